"""Notes on what has been drawn in a window, or on a layer from create_graphics()."""

from typing import Any, NamedTuple

from classroom.testing.drawn import Drawn

SHAPES = """arc background bezier box circle curve ellipse end_shape image line lines point points
    quad rect shape sphere square text triangle"""
SHAPING = """begin_shape begin_closed_shape vertex vertices curve_vertex curve_vertices
    bezier_vertex quadratic_vertex hint"""
MOST_THINGS = 20_000  # in one frame; after that, only text is noted
MOST_OLD_TEXTS = 200
DEPTH_TEST_OFF = 2  # Processing's number for this hint


class State(NamedTuple):
    """What one frame leaves for the next."""

    style: Any
    camera: list[Any]
    has_depth_test: bool


class Notes:
    SHAPES = frozenset(SHAPES.split())

    def __init__(self, graphics: Any):
        self.graphics, self.is_gl = graphics, bool(graphics.isGL())
        # JPype hides a Java field behind a method of the same name, so we ask Java for these.
        fields = ["camera", "cameraInv", "projection", "modelview"] if self.is_gl else []
        self.matrices = [graphics.getClass().getField(name).get(graphics) for name in fields]
        self.has_depth_test = bool(graphics.is3D())
        self.vertices: list[Any] = []
        self.clear()

    def clear(self) -> None:
        self.first: list[Drawn] = []  # from the first frame since the last background
        self.old_texts: list[Drawn] = []  # from the frames after that one
        self.latest: list[Drawn] = []
        self.is_new_frame = False

    @property
    def things(self) -> list[Drawn]:
        return [*self.first, *self.old_texts, *self.latest]

    def add(self, name: str, args: Any, layer: "Notes | None") -> None:
        if name in self.SHAPES:
            self.add_shape(name, tuple(self.vertices) if name == "end_shape" else args, layer)
        elif name == "hint" and abs(args[0]) == DEPTH_TEST_OFF:
            self.has_depth_test = args[0] != DEPTH_TEST_OFF
        elif name in ("begin_shape", "begin_closed_shape"):
            self.vertices = []
        elif name in ("vertex", "curve_vertex"):
            self.vertices.append(args[: 3 if len(args) in (3, 5) else 2])
        elif name.endswith("vertex"):  # its other points only pull at the curve
            self.vertices.append(args[-len(args) // (3 if name == "bezier_vertex" else 2) :])
        elif name.endswith("vertices"):
            self.vertices.extend(row[: 3 if len(row) in (3, 5) else 2] for row in args[0])

    def add_shape(self, name: str, args: Any, layer: "Notes | None") -> None:
        if self.is_new_frame:
            texts = [thing for thing in self.latest if thing.text] if self.first else []
            self.old_texts = [*self.old_texts, *texts][-MOST_OLD_TEXTS:]
            self.first, self.latest, self.is_new_frame = self.first or self.latest, [], False
        if len(self.latest) >= MOST_THINGS and name not in ("text", "background"):
            return
        matrices = [matrix.get() for matrix in self.matrices] or [self.graphics.getMatrix()]
        thing = Drawn(name, args, self.graphics, matrices)
        thing.has_depth = self.has_depth_test
        if self.is_hidden_by(thing):
            self.clear()
        elif name in ("rect", "image") and (self.first or self.old_texts):  # a panel, or a fade
            self.first, self.old_texts = (
                [old for old in things if not (old.text and thing.box.contains(*old.screen))]
                for things in (self.first, self.old_texts)
            )
        self.latest.append(thing)
        if layer:
            self.latest += [each.shown_by(thing) for each in layer.things]

    def is_hidden_by(self, thing: Drawn) -> bool:
        """Whether this covers the whole window."""
        if thing.name not in ("rect", "image"):
            return thing.name == "background"
        # A picture may have clear parts, and in 3D a rectangle may lie behind what came before it.
        # So these hide the rest only when they are the first thing in their frame.
        if (thing.name == "image" or self.has_depth_test) and self.latest:
            return False
        is_solid = thing.name == "image" or (thing.is_solid)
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
        return State(self.graphics.getStyle(), camera, self.has_depth_test)

    def go_back_to(self, state: State) -> None:
        if self.is_gl:
            self.graphics.hint(-DEPTH_TEST_OFF if state.has_depth_test else DEPTH_TEST_OFF)
        for matrix, old in zip(self.matrices, state.camera, strict=False):
            matrix.set(old)
        self.has_depth_test = state.has_depth_test
        self.reset_origin()
        self.graphics.style(state.style)
        self.graphics.setAmbient = False  # style() sets it, which would wash out lit colours
