"""A py5 sketch whose frames come when we ask for them.

py5 starts the sketch as usual, but we never return from its settings(). The whole game is played
from there, before Processing has opened a window. So there is nothing that a person could close,
cover or type into, and nothing takes the keyboard away from them. Processing's own renderers still
do all the drawing.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial, wraps
from time import monotonic
from typing import Any, Self

import py5
from jpype import JClass
from py5.reference import METHODS

from classroom.running import inside
from classroom.running.advice import CrashError, WrongAnswerError, WrongCallError, explain
from classroom.running.chance import Chance
from classroom.running.sketch_file import SketchFile
from classroom.running.spelling import suggestion
from classroom.running.watchdog import watchdog
from classroom.testing.canvas import DRAWING, Canvas, OtherCalls
from classroom.testing.controls import KeysAndMouse
from classroom.testing.copies import pass_on_changes
from classroom.testing.frame_clock import FrameClock
from sketches.common.backstage import crashes, py5_private

FRAME_SECONDS = 5.0  # of the processor's time; a frame that draws very much gets more
START_SECONDS = 15.0  # for the top of the file and for setup(), which may have much to make
FULL_SCREEN = 1000, 700  # the same on every computer
LARGEST_WINDOW = 4000  # pixels each way
UNOPENED = 100  # py5's width and height before size() is called
SETTINGS = "size", "full_screen", "smooth", "no_smooth", "pixel_density"
APPLET = "processing.core.PApplet"
ABOUT_THE_WINDOW = """cursor no_cursor select_folder select_input select_output window_move
    window_resizable window_resize window_title"""


class Window:
    canvas: Canvas  # once it is open

    def __init__(self, program: SketchFile, start: float, postpones: bool):
        self.program, self.postpones = program, postpones
        self.clock, self.chance = FrameClock(start), Chance()
        self.applet = py5_private.java_of(self.program.sketch)
        self.error: BaseException | None = None  # the crash that has ended this game
        self.size: tuple[int, int] | None = None  # once it is open
        self.needs_settings = True
        self.controls = KeysAndMouse(self.applet, self.send, lambda: self.clock.seconds)
        self.asked: list[tuple[Any, ...]] = []  # the calls of settings(), such as size()
        self.opened_with: list[tuple[Any, ...]] = []
        self.take_over_py5()
        self.other_calls = OtherCalls()
        # A finished game watches for errors in a thread, whose sleep would move our clock on.
        crashes.watch = lambda sketch: None

    def take_over_py5(self) -> None:
        real_size, real_density = py5.Sketch.size, py5.Sketch.pixel_density

        def size(sketch: Any, width: int, height: int, *renderer: str) -> None:
            if max(width, height) > LARGEST_WINDOW:
                raise WrongAnswerError(f"Keep your window within {LARGEST_WINDOW} pixels each way.")
            real_size(sketch, width, height, *renderer)

        def full_screen(sketch: Any, *args: Any) -> None:
            real_size(sketch, *FULL_SCREEN, *(arg for arg in args if isinstance(arg, str)))

        replacements: dict[str, Any] = {
            "size": size,
            "full_screen": full_screen,
            "pixel_density": lambda sketch, density: real_density(sketch, 1),
            "loop": lambda _: setattr(self, "is_looping", True),
            "no_loop": lambda _: setattr(self, "is_looping", False),
            "redraw": lambda _: setattr(self, "wants_a_frame", True),
            "exit_sketch": lambda _: self.controls.exit(),
            "intercept_escape": lambda _: self.controls.intercept_escape(),
        }
        for name, replacement in replacements.items():
            setattr(py5.Sketch, name, replacement)
        for name in SETTINGS:
            setattr(py5.Sketch, name, self.only_once(name, getattr(py5.Sketch, name)))
        ignore_calls_to_the_window()
        py5_private.catch_errors(self.note)

    def only_once(self, name: str, setting: Callable[..., None]) -> Callable[..., None]:
        """When settings() runs again, the picture has its size already."""

        @wraps(setting)
        def call(*args: Any) -> None:
            if self.needs_settings:
                self.asked.append((name, *args[1:]))
            if not (self.size and self.needs_settings):
                setting(*args)

        return call

    def load(self, seed: int) -> None:
        """Run the sketch's file afresh, as far as run_sketch()."""
        self.error, self.is_looping, self.wants_a_frame = None, True, True
        self.has_exited = False
        self.clock.restart()
        self.chance.restart(seed)
        self.other_calls.restart()
        self.applet.frameCount, self.applet.width, self.applet.height = 0, UNOPENED, UNOPENED
        try:
            self.guarded(self.program.load)
        finally:
            self.applet.width, self.applet.height = self.size or (UNOPENED, UNOPENED)
        self.raise_any_crash()

    def open(self, job: Callable[[], None]) -> None:
        """Make a picture of the size that the sketch asks for, do the job, and end the process."""

        def settings() -> None:
            self.answer("settings")
            if not self.size:
                inside.then_finish(after_settings)

        def after_settings() -> None:
            start_drawing(self.applet)
            self.opened_with = [*self.asked]
            self.size, self.needs_settings = (self.applet.width, self.applet.height), False
            self.canvas = Canvas(self.program, self.postpones)
            job()

        hooks: dict[str, Callable[..., object]] = {
            name: partial(self.answer, name) for name in METHODS if name != "movie_event"
        }
        hooks["settings"] = settings
        parameters = {name: max(METHODS[name]) for name in hooks}
        assert self.program.start
        replace(self.program.start, hooks=hooks, parameters=parameters, block=True).go()
        raise RuntimeError(f"py5 could not open a window. {inside.printed.take()}")

    def answer(self, name: str, *event: Any) -> None:
        """py5 calls this in place of each of the sketch's hooks."""
        if name == "settings" and not self.size:
            self.applet.pixelDensity(1)
        if (hook := self.program.hooks.get(name)) and not self.error:
            self.guarded(hook, *event[: self.program.parameters.get(name, 0)])

    def guarded(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call the sketch's code. A crash is kept for raise_any_crash(), out of Java's way."""
        self.clock.threads.busy_since = monotonic()
        try:
            with watchdog.limit(FRAME_SECONDS if self.applet.frameCount else START_SECONDS):
                return function(*args)
        except BaseException as error:  # noqa: BLE001 - whatever it is, the student is told
            self.note(error)
        finally:
            self.clock.threads.busy_since = None

    def note(self, error: BaseException | None) -> None:
        self.error = self.error or error

    def raise_any_crash(self) -> None:
        if self.error:
            raise CrashError(explain(self.error, self.program.file)) from self.error

    def call_hook(self, name: str) -> None:
        if name in self.program.hooks:
            py5_private.call_hook(self.program.sketch, name)
        self.raise_any_crash()

    def start(self) -> None:
        """Run setup() and the first frame of the sketch that has just been loaded."""
        if self.needs_settings:
            self.asked = []
            try:
                self.call_hook("settings")
            finally:
                self.needs_settings = False
        self.call_hook("setup")
        self.frame()

    def restart(self, seed: int) -> None:
        self.program.hooks = {}
        self.controls.restart()
        self.canvas.restart()
        if self.applet.g.isGL():
            free_the_fonts(self.applet.g)
        for logger in logging.root, *logging.root.manager.loggerDict.values():
            getattr(logger, "handlers", []).clear()  # they hold the last game's files
        self.applet.finished = False
        self.load(seed)
        self.needs_settings = True
        self.start()

    @property
    def fits(self) -> bool:
        """False if a restart asked for another size or renderer, which needs a new process."""
        return self.asked == self.opened_with

    def send(self, event: Any) -> None:
        """Hand Processing a KeyEvent or a MouseEvent."""
        pass_on_changes()
        kind: Any = type(event)
        private_method(APPLET, f"handle{kind.class_.getSimpleName()}", kind).invoke(
            self.applet, event
        )

    def has_called(self, name: str, ever: bool) -> bool:
        if name in self.other_calls.real:
            return name in self.other_calls.called
        if name not in DRAWING:
            hint = suggestion(str(name), {*DRAWING, *self.other_calls.real})
            raise WrongCallError(
                f"called() watches py5's functions, and {name!r} is not one.{hint}"
            )
        ever = ever or "draw" not in self.program.hooks  # then setup() drew the only picture
        return name in self.canvas.called or (ever and name in self.canvas.called_before)

    @property
    def is_open(self) -> bool:
        return not self.applet.finished  # exit_sketch() and Esc set this

    def frame(self) -> None:
        """Do what Processing does for each frame."""
        pass_on_changes()
        self.raise_any_crash()
        self.clock.pass_time(1 / self.clock.rate)
        if not self.is_open:
            if not self.has_exited:
                self.has_exited = True
                self.call_hook("exiting")
            return
        self.controls.repeat()
        if self.is_looping or self.wants_a_frame:
            self.call_hook("predraw_update")
            self.applet.frameCount += 1
            self.controls.begin_frame()
            self.canvas.begin_frame()
            for hook in "pre_draw", "draw", "post_draw":
                self.call_hook(hook)
            self.wants_a_frame = False


class Nothing:
    """Stands for Java's own window, for a sketch that calls its methods."""

    def __getattr__(self, name: str) -> Self:
        return self

    def __call__(self, *args: Any) -> Self:
        return self


def ignore_calls_to_the_window() -> None:
    for name in ABOUT_THE_WINDOW.split():
        setattr(py5.Sketch, name, lambda *args, **options: None)
    for name in dir(py5.Py5Surface):
        if not name.startswith("_"):  # so is_stopped() is False, too
            setattr(py5.Py5Surface, name, Nothing() if name == "get_native" else lambda *_: False)


def start_drawing(applet: Any) -> None:
    """Do what Processing does between settings() and setup(), but open no window."""
    private_field(APPLET, "insideSettings").setBoolean(applet, False)
    graphics = applet.g = private_method(APPLET, "createPrimaryGraphics").invoke(applet)
    surface = graphics.createSurface()
    private_field(APPLET, "surface").set(applet, surface)
    surface.initOffscreen(applet)
    applet.setSize(graphics.width, graphics.height)
    if graphics.isGL():
        private_method("processing.opengl.PSurfaceJOGL", "initGL").invoke(surface)
        start_opengl(graphics.pgl, graphics.width, graphics.height)
    graphics.beginDraw()


def start_opengl(pgl: Any, width: int, height: int) -> None:
    """A pbuffer is a picture in memory that gets exactly the pixels that a window would."""
    wanted = pgl.getCaps().cloneMutable()
    factory = JClass("com.jogamp.opengl.GLDrawableFactory").getFactory(wanted.getGLProfile())
    if factory.canCreateGLPbuffer(None, wanted.getGLProfile()):
        wanted.setPBuffer(True)
        picture = factory.createOffscreenAutoDrawable(None, wanted, None, width, height)
    else:  # macOS has none. On Processing's own layer, only smoothed edges come out differently.
        picture = factory.createDummyAutoDrawable(None, True, wanted, None)
        pgl.enableFBOLayer()
    picture.setAutoSwapBufferMode(False)  # there is no screen to show it on
    picture.display()  # this makes its context
    picture.getContext().makeCurrent()
    pgl.getGL(picture)
    pgl.init(picture)


def free_the_fonts(graphics: Any) -> None:
    """Processing never lets go of a font's texture, so each restart would leave 2 MB behind."""
    graphics.flush()
    textures = private_field("processing.opengl.PGraphicsOpenGL", "fontMap").get(graphics)
    for texture in textures.values():
        private_method("processing.opengl.FontTexture", "dispose").invoke(texture)
    textures.clear()


def private_field(owner: str, name: str) -> Any:
    field = JClass(owner).class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


@cache
def private_method(owner: str, name: str, *parameters: Any) -> Any:
    method = JClass(owner).class_.getDeclaredMethod(name, *(each.class_ for each in parameters))
    method.setAccessible(True)
    return method
