"""Stands between a sketch and py5's drawing functions, and takes notes on what is drawn."""

import inspect
import os
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import GeneratorType
from typing import Any

import numpy as np
import py5
from jpype import JClass, JException
from jpype.nio import convertToDirectBuffer
from PIL import Image
from py5_tools.reference import PY5_DIR_STR

from classroom.running.advice import EndlessLoopError, Place
from classroom.running.sketch_file import SketchFile
from classroom.running.watchdog import watchdog
from classroom.testing.drawn import Drawn
from classroom.testing.postponing import Postponer, Pushed
from classroom.testing.sight import SHAPES, SHAPING, Notes
from sketches.common.backstage.py5_private import java_of

SETTING = f"""{SHAPING} ambient ambient_light apply_matrix begin_camera begin_contour blend_mode
    camera color_mode directional_light ellipse_mode emissive end_camera end_contour fill frustum
    image_mode light_falloff light_specular lights no_fill no_lights no_stroke no_tint normal
    ortho perspective point_light pop pop_matrix pop_style push push_matrix push_style rect_mode
    reset_matrix rotate rotate_x rotate_y rotate_z scale set_matrix shape_mode shear_x shear_y
    shininess specular spot_light stroke stroke_cap stroke_join stroke_weight
    text_align text_font text_leading text_mode text_size texture tint translate"""
MOVING = "pop_matrix push_matrix rotate rotate_x rotate_y rotate_z scale translate"
USING_THE_ORIGIN = "get_matrix model_x model_y model_z print_matrix screen_x screen_y screen_z"
# These read or change the real picture, or make a setting that we cannot go back on.
# So the picture must be up to date first.
USING_PIXELS = """apply_filter blend clear copy get_np_pixels get_pixels load_np_pixels load_pixels
    set_np_pixels set_pixels update_np_pixels update_pixels begin_raw begin_record clip shader
    bezier_detail curve_detail curve_tightness sphere_detail texture_mode texture_wrap"""
CHANGING_AN_IMAGE = """apply_filter blend copy load_np_pixels load_pixels mask set_np_pixels
    set_pixels update_np_pixels update_pixels"""
TAKING_ROWS = {"points", "lines", *(name for name in SHAPING.split() if "vertices" in name)}
MOST_CALLS = 1_000_000  # in one frame
CALLS_A_SECOND = 10_000  # a frame gets one more second for each of these
GREY = 0xFFCCCCCC - 2**32  # an empty window, as a Java int
# Processing's settings that are no part of a style, and their values at the start.
USUAL = {"noClip": [], "curveTightness": [0], "textureMode": [py5.IMAGE]}
USUAL_IN_OPENGL = {"bezierDetail": [20], "curveDetail": [20], "sphereDetail": [30]}
USUAL_IN_OPENGL |= {"textureWrap": [py5.CLAMP], "resetShader": []}
DRAWING = {*f"{SHAPES} {SETTING} {USING_PIXELS} {CHANGING_AN_IMAGE} begin_draw".split()}
DRAWING |= set(USING_THE_ORIGIN.split())
NOT_THE_SKETCHS = tuple(f"{Path(file).parent}{os.sep}" for file in (py5.__file__, __file__))


class OtherCalls:
    """Which of py5's other functions, those that do not draw, the sketch has called."""

    def __init__(self) -> None:
        every = {name: inspect.getattr_static(py5.Sketch, name, None) for name in PY5_DIR_STR}
        self.real: dict[str, Any] = {
            name: function
            for name, function in every.items()
            if inspect.isroutine(function) and name not in {*DRAWING, "run_sketch"}
        }
        self.called = set(self.real)
        self.restart()

    def restart(self) -> None:
        while self.called:
            name = self.called.pop()
            setattr(py5.Sketch, name, FirstCall(name, self))


class FirstCall:
    """Stands in for a function until the sketch calls it, so that later calls cost nothing more."""

    def __init__(self, name: str, calls: OtherCalls):
        self.name, self.calls = name, calls

    def __get__(self, sketch: Any, kind: type) -> Any:
        caller, real = sys._getframe(1), self.calls.real[self.name]
        if caller.f_code.co_filename == py5.__file__:  # py5.random() only passes the call on
            caller = caller.f_back or caller
        if not caller.f_code.co_filename.startswith(NOT_THE_SKETCHS):
            self.calls.called.add(self.name)
            setattr(py5.Sketch, self.name, real)
        return real.__get__(sketch, kind)


class Placed(tuple[Any, ...]):
    """A call's arguments, with the student's lines that made it."""

    places: list[Place]


class Canvas:
    def __init__(self, program: SketchFile, postpones: bool):
        self.program, self.frames = program, 0
        self.graphics = java_of(program.sketch).g
        self.notes = Notes(self.graphics)
        self.layers: weakref.WeakKeyDictionary[Any, Notes] = weakref.WeakKeyDictionary()
        self.called: set[str] = set()  # in this frame
        self.called_before: set[str] = set()
        self.forget_calls()
        self.real = {name: getattr(py5.Sketch, name) for name in f"{SHAPES} {SETTING}".split()}
        self.postponer = Postponer(self.notes, self.do) if postpones else None
        for name in self.real:
            watched = self.painting if name in SHAPES.split() else self.setting
            setattr(py5.Sketch, name, watched(name))
        for name in f"{USING_PIXELS} {USING_THE_ORIGIN}".split():
            setattr(py5.Sketch, name, self.up_to_date(name, getattr(py5.Sketch, name)))
        for name in CHANGING_AN_IMAGE.split():  # a postponed image() must show it as it was
            setattr(py5.Py5Image, name, self.up_to_date(name, getattr(py5.Py5Image, name)))
        for name in f"{SHAPES} {SHAPING} clear begin_draw".split():
            setattr(py5.Py5Graphics, name, self.on_a_layer(name, getattr(py5.Py5Graphics, name)))
        self.untouched, self.py5s_own = self.notes.state(), dict(vars(py5.get_current_sketch()))
        self.colours = bytearray(4 * self.graphics.width * self.graphics.height + 1)
        self.javas_colours = convertToDirectBuffer(self.colours).asIntBuffer()  # the same memory
        self.notes_places = False  # whether each Drawn gets its `places`, which takes time

    @property
    def all_calls(self) -> tuple[int, int]:
        """This changes with every frame and every call."""
        return self.frames, self.calls

    def forget_calls(self) -> None:
        self.frames += 1
        self.called_before |= self.called
        self.called = set()
        self.calls, self.has_painted = 0, False
        self.wiping_line: int | None = None  # of a background() that covered this frame's own work

    def restart(self) -> None:
        """Make it as it is before any sketch has run."""
        for pop in self.graphics.popMatrix, self.graphics.popStyle:
            with suppress(JException):
                while True:
                    pop()
        for layer in self.layers:  # a crash may have left one open
            with suppress(JException):
                java_of(layer).endDraw()
        self.layers.clear()
        applet = java_of(self.program.sketch)
        applet.rwidth, applet.recorder = 0, None
        applet.noiseDetail(4, 0.5)
        for name, usual in (USUAL | USUAL_IN_OPENGL if self.notes.is_gl else USUAL).items():
            getattr(self.graphics, name)(*usual)
        vars(py5.get_current_sketch()).update(self.py5s_own)
        self.notes.go_back_to(self.untouched)
        self.notes.clear()
        self.graphics.background(GREY)
        self.forget_calls()
        self.called_before = set()
        if self.postponer:
            self.postponer.restart()

    def begin_frame(self) -> None:
        self.forget_calls()
        if self.postponer:
            self.postponer.end_frame()
        self.notes.begin_frame()
        if self.postponer:
            self.postponer.begin_frame()
        self.apply_window_ratio()

    def apply_window_ratio(self) -> None:
        """After window_ratio(), Processing begins each frame with a translate() and a scale()."""
        sketch, applet = self.program.sketch, java_of(self.program.sketch)
        if applet.rwidth:
            window = np.array([applet.width, applet.height], np.float32)  # to round as Java does
            wanted = np.array([applet.rwidth, applet.rheight], np.float32)
            scale = (window / wanted).min()
            applet.ratioLeft, applet.ratioTop = ((window - scale * wanted) / 2).tolist()
            applet.ratioScale = float(scale)
            sketch.translate(applet.ratioLeft, applet.ratioTop)
            sketch.scale(applet.ratioScale)

    def count(self, name: str) -> None:
        self.called.add(name)
        self.calls += 1
        if self.calls % CALLS_A_SECOND == 0:
            watchdog.allow_more(1)
            if self.calls >= MOST_CALLS:
                raise EndlessLoopError

    def painting(self, name: str) -> Callable[..., Any]:
        postponer, takes_rows, wipes = self.postponer, name in TAKING_ROWS, name == "background"

        def call(sketch: Any, *args: Any, **options: Any) -> Any:
            self.count(name)
            if takes_rows:
                args = with_own_rows(args)
            if self.notes_places:
                args = self.placed(args)
            if wipes:
                places = self.placed(args).places if self.has_painted else []
                lines = [line for file, line in places if file == self.program.file]
                self.wiping_line = lines[-1] if lines else None
            self.has_painted = not wipes
            if postponer and postponer.takes(name, args, options):
                return None
            return self.do(name, args, options)

        return call

    def setting(self, name: str) -> Callable[..., Any]:
        postponer, real = self.postponer, self.real[name]
        is_noted, moves = name in SHAPING.split(), name in MOVING.split()

        def call(sketch: Any, *args: Any, **options: Any) -> Any:
            self.count(name)
            if moves and postponer and not options and postponer.takes_move(name, args):
                return Pushed(sketch) if name == "push_matrix" else None
            if name in TAKING_ROWS:
                args = with_own_rows(args)
            if postponer and postponer.repeats(name, args, options):
                return None
            result = self.do(name, args, options) if is_noted else real(sketch, *args, **options)
            if postponer:
                postponer.after_setting(name, args, options)
            return result

        return call

    def placed(self, args: tuple[Any, ...]) -> Placed:
        placed, frame = Placed(args), sys._getframe()
        placed.places = []
        while frame.f_back:
            frame = frame.f_back
            if file := self.program.own_file(frame.f_code.co_filename):
                placed.places.insert(0, (file, frame.f_lineno))
        return placed

    def do(self, name: str, args: Any, options: Any, paints: bool = True) -> Any:
        """Make a call and note it. Without `paints`, a shape is only noted."""
        result, sketch = None, self.program.sketch
        if paints or name not in self.notes.SHAPES:
            result = self.real[name](sketch, *args, **options)
        is_layer = name == "image" and isinstance(args[0], py5.Py5Graphics)
        self.notes.add(name, args, self.layers.get(args[0]) if is_layer else None)
        return result

    def up_to_date(self, name: str, real: Callable[..., Any]) -> Callable[..., Any]:
        def call(sketch: Any, *args: Any, **options: Any) -> Any:
            self.count(name)
            if self.postponer and name in USING_THE_ORIGIN.split():
                self.postponer.make_moves()
            elif self.postponer:
                self.postponer.catch_up(for_good=name in ("clip", "shader") or "begin" in name)
            if name == "clear":
                self.notes.clear()
            is_window = sketch is self.program.sketch
            if is_window and self.notes.is_gl and name.startswith(("update", "set")):
                with self.sharp_pixels():
                    return real(sketch, *args, **options)
            return real(sketch, *args, **options)

        return call

    @contextmanager
    def sharp_pixels(self) -> Iterator[None]:
        """With no graphics card, anisotropic filtering blurs the window at each update_pixels()."""
        self.graphics.flush()  # what was drawn before keeps its usual filter
        opengl = JClass("processing.opengl.PGraphicsOpenGL")
        before, opengl.anisoSamplingSupported = opengl.anisoSamplingSupported, False
        try:
            yield
            self.graphics.flush()
        finally:
            opengl.anisoSamplingSupported = before

    def on_a_layer(self, name: str, real: Callable[..., Any]) -> Callable[..., Any]:
        def call(layer: Any, *args: Any, **options: Any) -> Any:
            self.count(name)
            result = real(layer, *args, **options)
            if layer not in self.layers:
                self.layers[layer] = Notes(java_of(layer))
            if name == "clear":
                self.layers[layer].clear()
            elif name == "begin_draw":
                self.layers[layer].is_new_frame = True
            else:
                self.layers[layer].add(name, self.placed(args) if self.notes_places else args, None)
            return result

        return call

    def things(self) -> list[Drawn]:
        if self.postponer:
            self.postponer.take_notes()
        return self.notes.things

    def picture(self) -> Image.Image:
        if self.postponer:
            self.postponer.catch_up()
        return self.glimpse().convert("RGB")

    def glimpse(self) -> Image.Image:
        """The picture, with no notes taken and no copy made. The next glimpse paints over it."""
        if self.postponer:
            self.postponer.paint_only()
        graphics = self.graphics
        theirs, graphics.pixels = graphics.pixels, None  # the sketch may be working on its own
        graphics.loadPixels()
        self.javas_colours.put(0, graphics.pixels)
        if theirs is not None:
            graphics.pixels = theirs
        # Java writes each pixel as alpha, red, green, blue. So we begin one byte later.
        size, colours = (graphics.width, graphics.height), np.asarray(self.colours)[1:]
        return Image.frombuffer("RGBX", size, colours, "raw", "RGBX", 0, 1)


def with_own_rows(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Copy the rows. The sketch may change them later, and a generator can be read only once."""

    def copied(rows: Any) -> Any:
        if isinstance(rows, GeneratorType | list | tuple):
            return [list(row) if isinstance(row, Iterable) else row for row in rows]
        return rows.copy() if isinstance(rows, np.ndarray) else rows

    return tuple(map(copied, args))
