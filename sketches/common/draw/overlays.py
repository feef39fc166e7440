"""What is drawn on top of every game: messages, menus, notes, the medal and the help screen."""

from collections.abc import Sequence

from lib.palette import CREAM, GOLD, INK, MIST
from sketches.common.draw import flat
from sketches.common.draw.effects import Wipe, draw_message
from sketches.common.draw.flat import CENTRE, LARGE, NORMAL, RIGHT, SMALL
from sketches.common.draw.layout import layout
from sketches.common.draw.results import draw_results
from sketches.common.play.common_menus import buttons_of, menu_of
from sketches.common.play.game import STEP
from sketches.common.play.menus import HEADING, HIGHEST, NOTE_LINE, Box, Menu
from sketches.common.play.session import Screen, Session
from sketches.common.window_size import HEIGHT, WIDTH

BOTTOM_LINE, MESSAGE_LINE = 480, 446  # pixels from the top
MARGIN = 50  # pixels at each side, where Quest has its bars
HINT_SECONDS = 5  # how long a new game shows its seed and the help key
VEIL = 130  # opacity, of 255, of the shade behind a panel

wipe = Wipe()


def plan_panels(session: Session) -> None:
    """Call this before drawing a frame, so that an open menu hides the panels behind it."""
    layout.clear()
    menu = menu_of(session)
    if session.switches.help_shown:
        layout.dialogs.append(help_box(session))
    elif menu and menu.panel:
        layout.dialogs.append(menu.panel)


def draw_overlays(
    session: Session, level: int = 0, notes: Sequence[str] = (), message_line: float = MESSAGE_LINE
) -> None:
    """When `level` changes, a curtain crosses the window. `notes` go at the bottom left."""
    flat.begin_flat()
    menu, switches = menu_of(session), session.switches
    if session.screen is Screen.END:
        draw_results(session)
    if not session.in_game:
        flat.draw_label(f"Seed {session.seed}", WIDTH - 10, BOTTOM_LINE, SMALL, MIST, RIGHT)
    elif not (menu or switches.help_shown):
        for button in buttons_of(session):
            flat.draw_button(button, selected=button.box.holds(*flat.pointer()))
        flat.stack_labels([*common_notes(session), *notes], MARGIN, BOTTOM_LINE, SMALL, MIST)
        if switches.paused:
            draw_pause_notice(session)
        else:
            draw_message(session.effects, message_line)
        flat.draw_tags()
    if switches.help_shown:
        draw_help(session)
    elif menu:
        draw_menu(menu, session.menus.selected)
    wipe.draw(session, level)
    layout.clear()


def common_notes(session: Session) -> list[str]:
    switches = session.switches
    hints = switches.paused or (session.effects.time < HINT_SECONDS and not switches.autopilot)
    wanted = {
        f"Seed {session.seed}  ·  H help": hints,
        "Muted": not switches.sound,
        "Autopilot (Tab)": switches.autopilot,
    }
    return [note for note in wanted if wanted[note]]


def draw_pause_notice(session: Session) -> None:
    if session.stepping or session.switches.xray:  # in a corner, so that it hides less
        step = round(session.game.time / STEP)
        flat.stack_labels([f"Paused at step {step}"], 580, MESSAGE_LINE, NORMAL, GOLD, RIGHT)
    else:
        keys = next(key.caption for key in session.keys if key.job == "paused")
        hint = "The comma key steps back. The full stop key steps forward."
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


def help_box(session: Session) -> Box:
    rows = (sum(bool(each.caption) for each in session.keys) + 1) // 2
    height = 108 + 26 * (len(flat.wrap(session.mode.goal, 600)) + rows)
    return Box(MARGIN, max(HIGHEST, (HEIGHT - height) / 2), WIDTH - 2 * MARGIN, height)


def draw_help(session: Session) -> None:
    """The goal, and every key, in two columns."""
    goal = flat.wrap(session.mode.goal, 600)
    keys = [each for each in session.keys if each.caption]
    rows = (len(keys) + 1) // 2
    panel = help_box(session)
    draw_dialog(panel, "How to play")
    for row, line in enumerate(goal):
        flat.draw_text(line, WIDTH / 2, panel.y + 64 + 26 * row, align=CENTRE)
    for index, key in enumerate(keys):
        side, row = divmod(index, rows)
        x, y = (195, 490)[side], panel.y + 76 + 26 * (len(goal) + row)
        flat.draw_text(key.caption, x, y, NORMAL, GOLD, RIGHT)
        flat.draw_text(key.label, x + 14, y, NORMAL, CREAM)
    footer = (
        "The game is paused. " if session.switches.paused else ""
    ) + "Press H or click to close this."
    flat.draw_text(footer, WIDTH / 2, panel.y + panel.height - 22, SMALL, MIST, CENTRE)
