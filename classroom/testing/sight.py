"""What is on the screen: Notes on all that was drawn, and the Sight that a player has of it.

Sight leaves out what a player cannot see, and joins up text that was drawn in pieces.
Painting the picture is slow. So a thing's pixels are looked at only if there is a reason to doubt
it: it has the colour of what is behind it, or something large was drawn over it.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from classroom.testing.drawn import THIN, Bounds, Colour, Drawn

SHAPES = """arc background bezier box circle curve ellipse end_shape image line lines point points
    quad rect shape sphere square text triangle"""
SHAPING = """begin_shape begin_closed_shape vertex vertices curve_vertex curve_vertices
    bezier_vertex bezier_vertices quadratic_vertex quadratic_vertices hint"""
MOST_THINGS = 20_000  # in one frame, after which only text is noted; and from earlier frames
DEPTH_TEST_OFF = 2  # Processing's number for this hint
ALIKE = 24  # two colours look the same if red, green and blue each differ by less than this
MOSTLY = 0.75
FAINT = 24  # an opacity
TINY = 5  # the height of a letter, in pixels
LARGE = 0.02  # of the window: a shape of this size may hide another
COVERS = "background", "rect", "square", "circle", "ellipse", "image", "quad", "end_shape"
SOLIDS = "box", "sphere", "shape"  # lights change their colours
# No more of the number may stand before it or after it. The dash in "Level-1" is no minus.
NUMBER_BEGINS = r"(?<!\d)(?<!\d[.,])(?<!(?<!\w)[-\N{MINUS SIGN}.])"
NUMBER_ENDS = r"(\.00?)?(?![.,]?\d)"  # 1.0 is 1
NUMBER = r"((?<!\w)[-\N{MINUS SIGN}])?(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(\.\d+)?"


class State(NamedTuple):
    """What one frame leaves for the next."""

    style: Any
    camera: list[Any]
    hints: frozenset[int]


class Notes:
    """On what has been drawn in a window, or on a layer from create_graphics()."""

    SHAPES = frozenset(SHAPES.split())

    def __init__(self, graphics: Any):
        self.graphics, self.is_gl = graphics, bool(graphics.isGL())
        # JPype hides a Java field behind a method of the same name, so we ask Java for these.
        fields = ["camera", "cameraInv", "projection", "modelview"] if self.is_gl else []
        self.matrices = [graphics.getClass().getField(name).get(graphics) for name in fields]
        self.hints = frozenset([] if graphics.is3D() else [DEPTH_TEST_OFF])  # those that are on
        self.vertices: list[Any] = []
        self.takes_shapes = True
        self.clear()

    def clear(self) -> None:
        self.latest: list[Drawn] = []  # from the last frame that drew anything
        self.old: dict[object, list[Drawn]] = {}  # from the frames before it, by their `shape`
        self.old_texts: dict[object, Drawn] = {}  # the same, for quick searching
        self.is_new_frame = False

    @property
    def has_depth_test(self) -> bool:
        return DEPTH_TEST_OFF not in self.hints

    @property
    def things(self) -> list[Drawn]:
        again = {thing.shape for thing in self.latest} if self.old else set()
        old = [thing for shape, same in self.old.items() if shape not in again for thing in same]
        return [*old, *self.latest]

    def put_aside(self) -> None:
        """The last frame stays on the screen. What it drew again takes the place of the old."""
        for shape in {thing.shape for thing in self.latest}:
            self.old.pop(shape, None)
        for thing in self.latest:
            thing.is_old = True
            self.old.setdefault(thing.shape, []).append(thing)
        self.old_texts |= {thing.shape: thing for thing in self.latest if thing.text}
        for shape in [*islice(self.old, max(0, len(self.old) - MOST_THINGS))]:
            self.forget(shape)
        self.latest, self.is_new_frame = [], False

    def forget(self, shape: object) -> None:
        del self.old[shape]
        self.old_texts.pop(shape, None)

    def add(self, name: str, args: Any, layer: "Notes | None") -> None:
        if name in self.SHAPES:
            self.add_shape(name, args, layer)
        elif name == "hint":  # a minus before its number turns it off
            self.hints = self.hints | {args[0]} if args[0] > 0 else self.hints - {-args[0]}
        elif name in ("begin_shape", "begin_closed_shape"):
            self.vertices = []
        elif name in ("vertex", "curve_vertex"):
            self.vertices.append(args[: 3 if len(args) in (3, 5) else 2])
        elif name.endswith("vertex"):  # its other points only pull at the curve
            self.vertices.append(args[-len(args) // (3 if name == "bezier_vertex" else 2) :])
        elif name.endswith("vertices"):
            for row in args[0]:
                self.add(name.replace("vertices", "vertex"), row, None)

    def add_shape(self, name: str, args: Any, layer: "Notes | None") -> None:
        is_full = len(self.latest) >= MOST_THINGS and not self.is_new_frame
        if not self.takes_shapes or (is_full and name not in ("text", "background")):
            return
        matrices = [matrix.get() for matrix in self.matrices] or [self.graphics.getMatrix()]
        values = tuple(self.vertices if name == "end_shape" else args)
        thing = Drawn(name, values, self.graphics, matrices)
        thing.has_depth, thing.places = self.has_depth_test, getattr(args, "places", ())
        thing.layer_things = layer.things if layer else ()
        if self.is_hidden_by(thing):
            self.clear()
        elif self.is_new_frame:
            self.put_aside()
        if self.old_texts and name in ("rect", "image"):  # a panel, or a fade
            for shape, text in [*self.old_texts.items()]:
                if thing.box.contains(*text.screen):
                    self.forget(shape)
        self.latest.append(thing)

    def is_hidden_by(self, thing: Drawn) -> bool:
        """Whether this covers the whole window."""
        if thing.name not in ("rect", "image"):
            return thing.name == "background"
        # A picture may have clear parts, and in 3D a rectangle may lie behind what came before it.
        # So these hide the rest only when they are the first thing in their frame.
        if (thing.name == "image" or self.has_depth_test) and self.latest and not self.is_new_frame:
            return False
        is_solid = thing.name == "image" or thing.is_solid
        corners = (0, 0), (self.graphics.width, self.graphics.height)
        return is_solid and all(thing.box.contains(x, y, margin=1) for x, y in corners)

    def begin_frame(self) -> None:
        self.is_new_frame = True
        self.reset_origin()

    def reset_origin(self) -> None:
        """Do what Processing does before each frame."""
        if self.is_gl:
            camera, inverse, _, modelview = self.matrices
            self.graphics.flush()
            modelview.set(camera)
            self.graphics.modelviewInv.set(inverse)
            self.graphics.updateProjmodelview()
            if self.graphics.is3D():
                self.graphics.noLights()
        else:
            self.graphics.beginDraw()  # this also ends a clip()

    def state(self) -> State:
        camera = [matrix.get() for matrix in self.matrices[:3]]
        return State(self.graphics.getStyle(), camera, self.hints)

    def go_back_to(self, state: State) -> None:
        self.graphics.flush()
        for hint in self.hints ^ state.hints:
            self.graphics.hint(hint if hint in state.hints else -hint)
        for matrix, old in zip(self.matrices, state.camera, strict=False):
            matrix.set(old)
        self.hints = state.hints
        self.reset_origin()
        self.graphics.style(state.style)
        if not state.style.textFont:  # Processing makes one of the size that is first asked for
            for name in "textFont", "textSize", "textLeading":
                value = getattr(state.style, name)
                field = self.graphics.getClass().getField(name)
                (field.setFloat if value else field.set)(self.graphics, value)
        self.graphics.setAmbient = False  # style() sets it, which would wash out lit colours


class Sight:
    def __init__(self, things: list[Drawn], window: Bounds, paint: Callable[[], NDArray[np.uint8]]):
        self.things = [thing for thing in with_layers(things) if thing.opacity]
        self.window, self.pixels = window, cache(paint)
        self.covers = [
            (index, thing)
            for index, thing in enumerate(self.things)
            if thing.name in COVERS and (thing.fill or thing.name == "image")
        ]
        self.has_solids = any(thing.name in SOLIDS for thing in self.things)
        least = LARGE * window.width * window.height
        self.large = [
            each for each in self.covers if each[1].box.width * each[1].box.height > least
        ]

    def shown(self, is_wanted: Callable[[Drawn], bool]) -> list[Drawn]:
        """A thing outside the window counts, since it is not hidden: the player is elsewhere."""
        return [
            thing
            for index, thing in enumerate(self.things)
            if is_wanted(thing) and not (self.is_doubtful(index, thing) and self.is_lost(thing))
        ]

    def is_doubtful(self, index: int, thing: Drawn) -> bool:
        if thing.name == "background":
            return False
        if thing.opacity < FAINT or (thing.text and thing.box.height < TINY):
            return True
        if thing.text and thing.has_depth and self.has_solids:
            return True
        for place, cover in self.covers if thing.text else self.large:
            is_alike = thing.name not in SOLIDS and are_alike(thing.colour, cover.fill)
            if (place > index or (place < index and is_alike)) and cover.box.contains(
                *thing.screen
            ):
                return True
        return False

    def is_lost(self, thing: Drawn) -> bool:
        """Whether its part of the picture is all one colour, or a text or a line melts into it."""
        margin = 0 if thing.text else 2 + thing.weight / 2
        left, top = (max(0, math.floor(edge - margin)) for edge in thing.box[:2])
        right, bottom = (max(0, math.ceil(edge + margin)) for edge in thing.box[2:])
        part = self.pixels()[top:bottom, left:right].astype(int)
        if not part.size:
            return False
        if np.ptp(part, axis=(0, 1)).max() < ALIKE / 2:
            return True
        is_own = abs(part - (thing.colour or -ALIKE)).max(axis=2) < ALIKE
        if thing.text:
            return bool(is_own.mean() > MOSTLY)
        edges = np.concatenate([is_own[0], is_own[-1], is_own[:, 0], is_own[:, -1]])
        return bool(thing.name in THIN and edges.mean() > MOSTLY)

    @cached_property
    def texts(self) -> list[Drawn]:
        """Each piece of text once, and then each line that is made of several pieces."""
        pieces = self.shown(lambda thing: thing.name == "text")
        inside = {
            (each.text, each.box): each for each in pieces if self.window.contains(*each.screen)
        }
        lines = [
            line[0].joined(line, words_of(line)) for line in lines_of(inside.values()) if line[1:]
        ]
        return [text for text in [*inside.values(), *lines] if text.text.strip()]


def with_layers(things: Iterable[Drawn]) -> Iterator[Drawn]:
    for thing in things:
        yield thing
        if thing.layer_things:
            yield from (each.shown_by(thing) for each in with_layers(thing.layer_things))


def pattern_for(words: str) -> re.Pattern[str]:
    """Finds these words, in capitals or not. A number in them is never a part of a longer one."""
    before = NUMBER_BEGINS if re.match(r"\.?\d", words) else ""
    after = NUMBER_ENDS if re.search(r"\d[.,]?$", words) else ""
    return re.compile(before + re.escape(words) + after, re.IGNORECASE)


def number_after(label: str, text: str) -> float | None:
    if not (found := re.search(rf"{pattern_for(label).pattern}\D*?{NUMBER}", text, re.IGNORECASE)):
        return None
    minus, digits, fraction = found.groups("")[-3:]
    return (float if fraction else int)("-" * len(minus) + digits.replace(",", "") + fraction)


def are_alike(one: Colour | None, other: Colour | None) -> bool:
    return bool(one and other and max(abs(a - b) for a, b in zip(one, other, strict=True)) < ALIKE)


def lines_of(pieces: Iterable[Drawn]) -> list[list[Drawn]]:
    """Pieces that were drawn one after another, from left to right."""
    lines: list[list[Drawn]] = []
    for piece in pieces:
        last = lines[-1][-1] if lines else piece
        across, down = np.subtract(piece.screen, last.screen)
        size = max(piece.text_size, last.text_size)
        if lines and piece.text == last.text and math.hypot(across, down) < size / 5:
            continue  # one of the two is a shadow
        is_beside = (
            across > 0 and abs(down) < 0.7 * size and piece.box.left - last.box.right < 2 * size
        )
        if lines and is_beside and "\n" not in piece.text + last.text:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines


def words_of(line: list[Drawn]) -> str:
    """Letters join up into a word, unless the gap between two is much wider than the others."""
    steps = np.diff([piece.screen[0] for piece in line])
    words = line[0].text
    for last, piece, step in zip(line, line[1:], steps, strict=False):
        gap = piece.box.left - last.box.right
        is_close = gap < piece.text_size / 5
        are_letters = len(last.text) == len(piece.text) == 1 and step < 1.5 * np.median(steps)
        words += piece.text if is_close or are_letters else f" {piece.text}"
    return " ".join(words.split())
