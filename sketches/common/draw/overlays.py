"""What is drawn on top of every game: messages, menus, notes, the medal and the help screen."""

import math
from collections.abc import Sequence

import py5

from lib.palette import BLUE, CREAM, DUSK, GOLD, GREEN, INK, MIST, PINK, RED, Colour, mix
from sketches.common.draw import flat
from sketches.common.draw.effects import Wipe, draw_message
from sketches.common.draw.flat import CENTRE, LARGE, NORMAL, RIGHT, SMALL
from sketches.common.draw.layout import layout
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.flow import Flow, Screen
from sketches.common.play.game import STEP
from sketches.common.play.inputs import buttons_of, menu_of
from sketches.common.play.medals import MEDALS, Medal, Result, stopwatch
from sketches.common.play.menus import HEADING, HIGHEST, MENU_X, NOTE_LINE, Box, Menu
from sketches.common.window_size import HEIGHT, WIDTH

BOTTOM_LINE, MESSAGE_LINE = 480, 446  # pixels from the top
MARGIN = 50  # pixels at each side, where Quest has its bars
HINT_SECONDS = 5  # how long a new game shows its seed and the help key
VEIL = 130  # opacity, of 255, of the shade behind a panel

wipe = Wipe()

RESULTS = Box(30, 108, 280, 208)
TEXT_X = 132  # pixels; the medal is to the left of the results' text


def plan_panels(flow: Flow) -> None:
    """Call this before drawing a frame, so that an open menu hides the panels behind it."""
    layout.clear()
    menu = menu_of(flow)
    if flow.switches.help_shown:
        layout.dialogs.append(help_box(flow))
    elif menu and menu.panel:
        layout.dialogs.append(menu.panel)


def draw_overlays(flow: Flow, level: int = 0, notes: Sequence[str] = ()) -> None:
    """When `level` changes, a curtain crosses the window. `notes` go at the bottom left."""
    flat.begin_flat()
    menu, switches = menu_of(flow), flow.switches
    if flow.screen is Screen.END:
        draw_results(flow)
    if not flow.in_game:
        flat.draw_label(f"Seed {flow.seed}", WIDTH - 10, BOTTOM_LINE, SMALL, MIST, RIGHT)
    elif not (menu or switches.help_shown):
        for button in buttons_of(flow):
            flat.draw_button(button, selected=button.box.holds(*flat.pointer()))
        flat.stack_labels([*common_notes(flow), *notes], MARGIN, BOTTOM_LINE, SMALL, MIST)
        if switches.paused:
            draw_pause_notice(flow)
        else:
            draw_message(flow.effects, MESSAGE_LINE)
        flat.draw_tags()
    if switches.help_shown:
        draw_help(flow)
    elif menu:
        draw_menu(menu, flow.menus.selected)
    wipe.draw(flow, level)
    layout.clear()


def common_notes(flow: Flow) -> list[str]:
    switches = flow.switches
    hints = switches.paused or (flow.effects.time < HINT_SECONDS and not switches.autopilot)
    wanted = {
        f"Seed {flow.seed}  ·  H help": hints,
        "Muted": not switches.sound,
        "Autopilot (Tab)": switches.autopilot,
    }
    return [note for note in wanted if wanted[note]]


def draw_pause_notice(flow: Flow) -> None:
    layout.in_sight.clear()  # nothing moves, so this need not fade
    if flow.stepping or flow.switches.xray:  # in a corner, so that it hides less
        step = round(flow.game.time / STEP)
        flat.stack_labels([f"Paused at step {step}"], 580, MESSAGE_LINE, NORMAL, GOLD, RIGHT)
    else:
        keys = next(key.caption for key in flow.keys if key.job == "paused")
        hint = "Comma steps back. Full stop steps forward."
        notice = f"Paused. Press {keys} to continue."
        flat.stack_labels([hint], WIDTH / 2, 414, SMALL, MIST, CENTRE)
        flat.stack_labels([notice], WIDTH / 2, 384, NORMAL, GOLD, CENTRE)


def draw_dialog(box: Box, title: str) -> None:
    flat.draw_veil(INK, VEIL)
    flat.draw_panel(box, opacity=255, fades=False)
    flat.draw_text(title, WIDTH / 2, box.y + 29, LARGE, GOLD, CENTRE)
    layout.clear()  # so that it does not hide its own buttons


def draw_menu(menu: Menu, selected: int) -> None:
    if menu.panel:
        draw_dialog(menu.panel, menu.title)
        for row, note in enumerate(menu.notes):
            y = menu.panel.y + HEADING + NOTE_LINE * (row + 0.3)
            flat.draw_text(note, WIDTH / 2, y, SMALL, MIST, CENTRE)
    for index, button in enumerate(menu.buttons):
        flat.draw_button(button, index == selected, greyed=button.label in menu.greyed)


def help_box(flow: Flow) -> Box:
    rows = (sum(bool(each.caption) for each in flow.keys) + 1) // 2
    height = 108 + 26 * (len(flat.wrap(flow.mode.goal, 600)) + rows)
    return Box(MARGIN, max(HIGHEST, (HEIGHT - height) / 2), WIDTH - 2 * MARGIN, height)


def draw_help(flow: Flow) -> None:
    """The goal, and every key, in two columns."""
    goal = flat.wrap(flow.mode.goal, 600)
    keys = [each for each in flow.keys if each.caption]
    rows = (len(keys) + 1) // 2
    panel = help_box(flow)
    draw_dialog(panel, "How to play")
    for row, line in enumerate(goal):
        flat.draw_text(line, WIDTH / 2, panel.y + 64 + 26 * row, align=CENTRE)
    for index, key in enumerate(keys):
        side, row = divmod(index, rows)
        x, y = (195, 490)[side], panel.y + 76 + 26 * (len(goal) + row)
        flat.draw_text(key.caption, x, y, NORMAL, GOLD, RIGHT)
        flat.draw_text(key.label, x + 14, y, NORMAL, CREAM)
    footer = (
        "The game is paused. " if flow.switches.paused else ""
    ) + "Press H or click to close this."
    flat.draw_text(footer, WIDTH / 2, panel.y + panel.height - 22, SMALL, MIST, CENTRE)


def draw_results(flow: Flow) -> None:
    result = flow.referee.result
    if result is None:
        flat.draw_label(f"Time: {minutes_and_seconds(flow.game.time)}", MENU_X, 258, align=CENTRE)
        return
    medal = result.medal
    if not flat.draw_panel(RESULTS, opacity=255):  # a menu covers it
        return
    draw_medal(medal, 82, 172)
    heading = f"{medal.name} medal" if medal else "No medal"
    flat.draw_text(heading, TEXT_X, 141, NORMAL, mix(medal.colour, CREAM, 0.3) if medal else MIST)
    flat.draw_text(f"Time: {stopwatch(result.time)}", TEXT_X, 175, LARGE - 2)
    lines = remarks(result)
    size = NORMAL if result.saved else SMALL  # smaller, to leave room for the reason
    for row, (line, colour) in enumerate(lines):
        flat.draw_text(
            line, MENU_X, 262 + (row - (len(lines) - 1) / 2) * (size + 6), size, colour, CENTRE
        )


def remarks(result: Result) -> list[tuple[str, Colour]]:
    """What the next medal needs, the best time, and why this one was not kept."""
    goal = result.next_medal or MEDALS[0]
    limit = minutes_and_seconds(goal.limit(result.par) / 10)
    lines = [(f"{goal.name} needs {limit}.", CREAM)]
    if result.is_record:
        lines.append((f"New best time: {stopwatch(result.time)}", GREEN))
    if result.best_before is not None:
        label = "Old best time" if result.is_record else "Best time"
        lines.append(
            (f"{label}: {stopwatch(result.best_before)}", MIST if result.is_record else GOLD)
        )
    if result.unfair:
        lines += [("No record, because", PINK), (f"{result.unfair}.", PINK)]
    elif not result.saved:
        lines.append(("Not saved: see the terminal.", PINK))
    return lines


def draw_medal(medal: Medal | None, x: float, y: float) -> None:
    """A star, a hexagon or a triangle on a ribbon, with its place. No medal is an empty ring."""
    if medal is None:
        for colour, width in (DUSK, 64), (INK, 54):
            py5.fill(*colour)
            py5.circle(x, y - 10, width)
        return
    for side, colour in (-1, BLUE), (1, RED):
        py5.fill(*colour)
        py5.quad(x + side * 28, y - 54, x + side * 10, y - 54, x - side * 8, y, x + side * 10, y)
    draw_outline(medal.corners, x, y + 4, mix(medal.colour, INK, 0.45))
    draw_outline(medal.corners, x, y, medal.colour)
    flat.draw_text(str(MEDALS.index(medal) + 1), x, y, LARGE, INK, CENTRE)


def draw_outline(corners: int, x: float, y: float, colour: Colour) -> None:
    py5.fill(*colour)
    py5.begin_shape()
    for corner in range(corners):
        is_notch = corners == 10 and corner % 2  # every second corner of a star is pulled in
        angle, radius = corner * math.tau / corners, 21 if is_notch else 38
        py5.vertex(x + radius * math.sin(angle), y - radius * math.cos(angle))
    py5.end_shape(py5.CLOSE)
