"""What a tested sketch draws on, in place of a window.

With no window there is nothing that a person could close, cover or type into, and nothing that
takes the keyboard away from them. Processing's own renderers still do all the drawing.
"""

from typing import Any, Self

import py5
from jpype import JClass

APPLET = "processing.core.PApplet"
ABOUT_THE_WINDOW = """cursor no_cursor select_folder select_input select_output window_move
    window_resizable window_resize window_title"""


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
    private_field("insideSettings").setBoolean(applet, False)
    graphics = applet.g = private_method(APPLET, "createPrimaryGraphics").invoke(applet)
    surface = graphics.createSurface()
    private_field("surface").set(applet, surface)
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


def private_field(name: str) -> Any:
    field = JClass(APPLET).class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def private_method(owner: str, name: str, *parameters: Any) -> Any:
    method = JClass(owner).class_.getDeclaredMethod(name, *(each.class_ for each in parameters))
    method.setAccessible(True)
    return method
