"""What lies over every game: menus, the help screen and the strip along the bottom."""

from typing import Any

from lib.palette import CREAM, GOLD, HEIGHT, INK, MIST, WIDTH
from sketches.common.game import STEP
from sketches.common.menus import HEADING, NOTE_LINE, Box, Menu
from sketches.common.pen import CENTRE, LARGE, NORMAL, RIGHT, SMALL, Pen
from sketches.common.session import Session

BOTTOM_LINE = 476  # pixels from the top
VEIL = 130  # opacity, of 255, of the shade behind a panel


def draw_overlays(pen: Pen, session: Session[Any]) -> None:
    menu = session.menu()
    if session.in_game:
        draw_bottom_strip(pen, session)
    else:
        pen.label(f"Seed {session.seed}", WIDTH - 10, BOTTOM_LINE, SMALL, MIST, RIGHT)
    if session.on["help_shown"]:
        draw_help(pen, session)
    elif menu:
        draw_menu(pen, menu, session.menus.selected)
    elif session.on["paused"]:
        draw_pause_notice(pen, session)


def draw_pause_notice(pen: Pen, session: Session[Any]) -> None:
    if session.stepping or session.on["xray"]:  # out of the way of what is being studied
        step = round(session.game.time / STEP)
        pen.label(f"Paused at step {step}", WIDTH - 64, 436, NORMAL, GOLD, RIGHT)
    else:
        keys = session.binding_for("paused").caption
        pen.label(f"Paused. Press {keys} to play on.", WIDTH / 2, 392, LARGE, GOLD, CENTRE)
        pen.label("Comma steps back. Full stop steps forward.", WIDTH / 2, 433, SMALL, MIST, CENTRE)


def draw_bottom_strip(pen: Pen, session: Session[Any]) -> None:
    notes = [f"Seed {session.seed}", "H help"]
    if session.on["autopilot"]:
        notes.append("Autopilot (Tab)")
    if not session.on["sound"]:
        notes.append("Muted")
    pen.label("  ·  ".join(notes), 10, BOTTOM_LINE, SMALL, MIST)
    for button in session.hud_buttons():
        pen.button(button, selected=button.box.holds(*pen.pointer))


def draw_menu(pen: Pen, menu: Menu, selected: int) -> None:
    if menu.panel:
        pen.veil(INK, VEIL)
        pen.panel(menu.panel, opacity=255)
        pen.text(menu.title, WIDTH / 2, menu.panel.y + 32, LARGE, GOLD, CENTRE)
        for row, note in enumerate(menu.notes):
            y = menu.panel.y + HEADING + NOTE_LINE * (row + 0.3)
            pen.text(note, WIDTH / 2, y, SMALL, MIST, CENTRE)
    for index, button in enumerate(menu.buttons):
        pen.button(button, selected=index == selected)


def draw_help(pen: Pen, session: Session[Any]) -> None:
    """The goal, and every key, in two columns."""
    goal = pen.wrap(session.goal(), 600)
    bindings = [each for each in session.bindings if each.caption]
    rows = (len(bindings) + 1) // 2
    height = 116 + 27 * len(goal) + 28 * rows
    panel = Box(50, (HEIGHT - height) / 2 + 20, WIDTH - 100, height)
    pen.veil(INK, VEIL)
    pen.panel(panel, opacity=255)
    pen.text("How to play", WIDTH / 2, panel.y + 30, LARGE, GOLD, CENTRE)
    for row, line in enumerate(goal):
        pen.text(line, WIDTH / 2, panel.y + 66 + 27 * row, align=CENTRE)
    for index, binding in enumerate(bindings):
        side, row = divmod(index, rows)
        x, y = (195, 490)[side], panel.y + 80 + 27 * len(goal) + 28 * row
        pen.text(binding.caption, x, y, NORMAL, GOLD, RIGHT)
        pen.text(binding.label, x + 14, y, NORMAL, CREAM)
    footer = ("The game is paused. " if session.on["paused"] else "") + "H or a click closes this."
    pen.text(footer, WIDTH / 2, panel.y + height - 22, SMALL, MIST, CENTRE)
