"""The statistics that S shows: a card, or a strip above an open menu or the help."""

import math

from lib.palette import GOLD, MIST
from sketches.common.draw import flat
from sketches.common.draw.flat import CENTRE, LARGE, NORMAL, RIGHT, SMALL
from sketches.common.draw.layout import layout
from sketches.common.play.menus import Box
from sketches.common.play.session import Screen, Session

STRIP = Box(50, 38, 650, 54)
CARD_X, CARD_TOP, CARD_WIDTH = 480, 70, 220  # pixels
ROW = 26
END_COLUMNS = 4
END_STRIP = Box(350, 10, 390, 54)  # above the last picture; more statistics make it taller


def plan_statistics(session: Session) -> Box | None:
    """Where the statistics go in this frame, if they are shown. They hide other panels."""
    if layout.dialogs:
        shown, box = session.switches.paused, STRIP
    elif session.screen is Screen.END:
        lines = math.ceil(len(session.game.statistics()) / END_COLUMNS)
        shown, box = True, END_STRIP._replace(height=END_STRIP.height * lines)
    else:
        studying = session.in_game and session.stepping
        shown = session.switches.paused and not studying
        box = Box(CARD_X, CARD_TOP, CARD_WIDTH, 56 + ROW * len(session.game.statistics()))
    if shown:
        layout.dialogs.append(box)
    return box if shown else None


def draw_statistics(rows: dict[str, int], box: Box) -> None:
    flat.draw_panel(box, opacity=255, fades=False)
    if box.width > CARD_WIDTH:
        columns = len(rows) if box == STRIP else END_COLUMNS
        for index, (name, value) in enumerate(rows.items()):
            line, column = divmod(index, columns)
            x, y = box.x + box.width * (column + 0.5) / columns, box.y + STRIP.height * line
            flat.draw_text(name, x, y + 15, SMALL, MIST, CENTRE)
            flat.draw_text(str(value), x, y + 37, NORMAL, GOLD, CENTRE)
        return
    flat.draw_text("Statistics", box.centre[0], box.y + 25, LARGE, GOLD, CENTRE)
    for row, (name, value) in enumerate(rows.items()):
        y = box.y + 59 + ROW * row
        flat.draw_text(name, box.x + 16, y)
        flat.draw_text(str(value), box.x + box.width - 16, y, colour=GOLD, align=RIGHT)
