"""Flat drawing in the games' style: text, panels and buttons, on a page of 750 by 500."""

import math
from typing import NamedTuple

import py5

from lib.motion import Spot
from lib.palette import CREAM, DUSK, GOLD, INK, LILAC, NIGHT, Colour, mix
from sketches.common.backstage import java
from sketches.common.backstage.window import is_3d, page, remembered
from sketches.common.draw.layout import Tag, layout
from sketches.common.play.menus import Box, Button
from sketches.common.window_size import HEIGHT, WIDTH

SMALL, NORMAL, LARGE, HUGE = 17, 21, 30, 62  # sizes of text, in pixels
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # which part of a line of text is put at x
REMEMBERED = 100  # how many pictures of text are kept
CORNER = 8  # pixels of rounding
FRAME = 8  # pixels of thickness
PADDING = 8  # pixels on each side of a label's text
OPACITY = 235  # of a panel, out of 255


class Text(NamedTuple):
    """A line on a card. Its x and y are measured from the card's top left corner."""

    words: str
    x: float
    y: float
    size: int = NORMAL
    colour: Colour = CREAM
    align: float = LEFT


@remembered()
def sharpness() -> float:
    """The screen's own pixels in one pixel of the page. A very sharp screen has twice as many."""
    sketch = py5.get_current_sketch()
    return page()[2] * sketch.pixel_width / sketch.width


def pointer() -> Spot:
    """Where the mouse is on the page."""
    sketch, (left, top, zoom) = py5.get_current_sketch(), page()
    return (sketch.mouse_x - left) / zoom, (sketch.mouse_y - top) / zoom


def begin_flat() -> None:
    """Start drawing flat, over whatever is there already."""
    if is_3d():
        py5.hint(py5.DISABLE_DEPTH_TEST)
        py5.camera()
        py5.perspective()
    else:
        py5.reset_matrix()
    left, top, zoom = page()
    py5.translate(left, top)
    py5.scale(zoom)
    py5.no_stroke()


def new_picture(
    width: float, height: float, paper: Colour, opacity: int, *lines: Text
) -> py5.Py5Image:
    """A panel and its text as one image, as sharp as the screen."""
    zoom = sharpness()
    picture = py5.create_image(round(width * zoom), round(height * zoom), py5.ARGB)
    lettering: list[java.Lettering] = [
        (words, round(x - width_of(words, size) * align) * zoom, round(y) * zoom, size * zoom, ink)
        for words, x, y, size, ink, align in lines
    ]
    java.paint(picture, (*paper, opacity), CORNER * zoom, lettering)
    return picture


picture_of = remembered(REMEMBERED)(new_picture)  # it is painted again only when it is different


def draw_picture(picture: py5.Py5Image, box: Box) -> None:
    """In 3D a picture must lie exactly on the pixels of the screen, or it loses some of its own."""
    zoom = sharpness() if is_3d() else 1
    py5.image(picture, *[round(each * zoom) / zoom for each in box])


@remembered(REMEMBERED)
def width_of(words: str, size: int = NORMAL) -> float:
    return java.text_width(words, size * sharpness()) / sharpness()


def draw_text(
    words: str, x: float, y: float, size: int = NORMAL, colour: Colour = CREAM, align: float = LEFT
) -> None:
    """Write one line, whose middle is at height y."""
    if layout.hides(x, y):
        return
    width, half = width_of(words, size), round(size * 0.8)
    box = Box(round(x - width * align), round(y) - half, int(width) + 3, 2 * half)
    line = Text(words, 0, half, size, colour)
    draw_picture(picture_of(box.width, box.height, colour, 0, line), box)


def wrap(words: str, width: float, size: int = NORMAL) -> list[str]:
    """Break text into lines that fit, at spaces where there are any."""
    lines = []
    while len(words) > 1 and width_of(words, size) > width:
        fits = max(1, int(len(words) * width / width_of(words, size)))
        while fits > 1 and width_of(words[:fits], size) > width:
            fits -= 1
        space = words.rfind(" ", 1, fits + 1)
        cut = space if space > 0 else fits
        lines.append(words[:cut])
        words = words[cut:].lstrip()
    return [*lines, words]


def draw_title(words: str, x: float, y: float, colour: Colour = GOLD) -> None:
    """Huge letters with an outline and some depth, which are easy to read on any picture."""
    for eighth in range(8):
        dx, dy = 3 * math.cos(eighth * math.tau / 8), 3 * math.sin(eighth * math.tau / 8)
        draw_text(words, x + dx, y + dy + 4 * (dy > 1), HUGE, INK, CENTRE)
    draw_text(words, x, y + 3, HUGE, mix(colour, INK, 0.4), CENTRE)
    draw_text(words, x, y, HUGE, colour, CENTRE)


def draw_panel(box: Box, colour: Colour = INK, opacity: int = OPACITY, fades: bool = True) -> float:
    """Returns how strongly it shows: it fades over the action, and a menu hides it."""
    strength = layout.add_panel(box, fades)
    if strength:
        fill_panel(box, colour, opacity * strength)
    return strength


def fill_panel(box: Box, colour: Colour, opacity: float) -> None:
    py5.fill(*colour, opacity)
    py5.rect(*box, CORNER)


def draw_card(
    box: Box, *lines: Text, paper: Colour = INK, opacity: int = OPACITY, fades: bool = True
) -> float:
    """Like draw_panel and then draw_text, but as one picture, which is twice as quick.

    Text that does not fit is cut off. Write text that changes in every frame with draw_text.
    """
    strength = layout.add_panel(box, fades)
    left, top = round(box.x), round(box.y)
    box = Box(left, top, round(box.x + box.width) - left, round(box.y + box.height) - top)
    if strength == 1:
        draw_picture(picture_of(box.width, box.height, paper, opacity, *lines), box)
    elif strength:  # only the panel fades, so the text has a picture of its own
        fill_panel(box, paper, opacity * strength)
        draw_picture(picture_of(box.width, box.height, paper, 0, *lines), box)
    return strength


def label_box(words: str, x: float, y: float, size: int, align: float) -> Box:
    width, height = width_of(words, size) + 2 * PADDING, size + 7
    return Box(x - width * align, y - height / 2, width, height)


def draw_label(
    words: str, x: float, y: float, size: int = NORMAL, colour: Colour = CREAM, align: float = LEFT
) -> Box:
    """One line of text on a panel of its own."""
    box = label_box(words, x, y, size, align)
    draw_card(box, Text(words, PADDING, box.height / 2, size, colour))
    return box


def stack_labels(
    lines: list[str], x: float, y: float, size: int, colour: Colour, align: float = LEFT
) -> None:
    """Put each line in the first free row, between y and the middle of the window."""
    step = (size + 10) * (1 if y < HEIGHT / 2 else -1)
    rows = iter(range(round(y), HEIGHT // 2, step))
    for line in lines if step > 0 else reversed(lines):
        for row in rows:  # this goes on from the row after the last line's
            if layout.has_room_for(label_box(line, x, row, size, align)):
                draw_label(line, x, row, size, colour, align)
                break


def add_tag(
    words: str, x: float, y: float, colour: Colour, size: int = SMALL, paper: Colour = INK
) -> None:
    """Ask for a label that is centred here. It is left out if it would touch another panel."""
    layout.tags.append(Tag(words, x, y, size, colour, paper))


def draw_tags() -> None:
    for words, x, y, size, colour, paper in layout.tags:
        box = label_box(words, x, y, size, CENTRE)
        if box.overlaps(Box(0, 0, WIDTH, HEIGHT)) and layout.has_room_for(box):
            draw_card(box, Text(words, PADDING, box.height / 2, size, colour), paper=paper)


def draw_button(button: Button, selected: bool, greyed: bool = False) -> None:
    box, y = button.box, button.box.centre[1]
    face, ink = (GOLD, INK) if selected else (DUSK, CREAM)
    size = NORMAL if box.height > 28 else SMALL
    if greyed:  # dim, and flat on the menu
        face, ink = NIGHT if selected else mix(NIGHT, INK, 0.6), LILAC
    elif size == NORMAL:
        fill_panel(box._replace(y=box.y + 3), mix(face, INK, 0.55), 255)
    label = Text(button.label, box.width / 2, box.height / 2, size, ink, CENTRE)
    draw_card(box, label, paper=face, opacity=255, fades=not selected and size == SMALL)
    if selected and size == NORMAL:  # a pointer, so that colour is not the only sign
        py5.fill(*ink)
        py5.triangle(box.x + 12, y - 7, box.x + 12, y + 7, box.x + 22, y)


def draw_veil(colour: Colour, opacity: float) -> None:
    """Tint the whole window."""
    py5.fill(*colour, opacity)
    py5.rect(0, 0, WIDTH, HEIGHT)


def draw_frame(colour: Colour, opacity: float = 255) -> None:
    """A band along the four edges of the window."""
    py5.fill(*colour, opacity)
    for x in 0, WIDTH - FRAME:
        py5.rect(x, 0, FRAME, HEIGHT)
    for y in 0, HEIGHT - FRAME:
        py5.rect(FRAME, y, WIDTH - 2 * FRAME, FRAME)


def draw_diamond(x: float, y: float, size: float, squeeze: float = 1) -> None:
    py5.quad(x, y - size, x + size * squeeze, y, x, y + size, x - size * squeeze, y)
