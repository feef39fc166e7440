"""The few things that py5 cannot do, so that we must ask Java itself.

Call these from the drawing thread only. JPype, the bridge to Java, can crash the whole program
when two threads hand Java an object of a class that neither has used before.
"""

import platform
from functools import cache, lru_cache
from typing import Any

import py5_tools
from jpype import JArray, JClass, isJVMStarted

from sketches.common.backstage.py5_private import java_of

TYPEFACE = "font/ProcessingSansPro-Regular.ttf"  # inside py5's own jar, so on every system
ARC = 1.7  # Java's circular corner looks like that of py5's rect() when it is this much wider
NEAREST_PIXEL = 2  # Processing's Texture.POINT

Paint = tuple[int, ...]  # red, green, blue and perhaps opacity
Lettering = tuple[str, float, float, float, Paint]  # words, their left, middle, size and colour


def keep_windows_sharp() -> None:
    """Stop Windows from stretching the window at 125% or 150%. Java reads this only as it starts.

    With the first option alone, Processing would take 150% for 200%.
    """
    if platform.system() == "Windows" and not py5_tools.is_jvm_running():
        options: list[Any] = ["-Dsun.java2d.dpiaware=true", "-Dsun.java2d.uiScale=1"]
        py5_tools.add_options(*options)


def wait_for_slow_frames() -> None:
    """Call this before the first 3D window opens.

    After frame_rate(), a new thread draws the window, as soon as the old one has finished its
    frame. OpenGL would let it wait for only 5 seconds, so a slow setup() would freeze the window.
    """
    an_hour = str(60 * 60 * 1000)
    JClass("java.lang.System").setProperty("jogamp.common.utils.locks.Lock.timeout", an_hour)


@cache
def typeface() -> Any:
    font = JClass("java.awt.Font")
    source = JClass("processing.core.PApplet").class_.getResourceAsStream("/" + TYPEFACE)
    return font.createFont(font.TRUETYPE_FONT, source).deriveFont(font.BOLD)


@lru_cache(maxsize=1024)
def font_for(words: str, pixels: float) -> Any:
    """The games' typeface, or the system's for a script that ours does not have."""
    font = typeface()
    if font.canDisplayUpTo(words) != -1:
        font = JClass("java.awt.Font")("SansSerif", font.BOLD, 1)
    return font.deriveFont(float(pixels))


@lru_cache(maxsize=1024)
def text_width(words: str, pixels: float) -> float:
    hints = JClass("java.awt.RenderingHints")
    smooth_and_exact = JClass("java.awt.font.FontRenderContext")(
        None, hints.VALUE_TEXT_ANTIALIAS_ON, hints.VALUE_FRACTIONALMETRICS_ON
    )
    return float(font_for(words, pixels).getStringBounds(words, smooth_and_exact).getWidth())


def paint(picture: Any, paper: Paint, corner: float, lines: list[Lettering]) -> None:
    """Fill a py5 image with a panel that has rounded corners, and write on it.

    P3D's own text() sets one letter at a time, which is slow, and wrong for joined-up scripts.
    """
    width, height = picture.width, picture.height
    images, hints = JClass("java.awt.image.BufferedImage"), JClass("java.awt.RenderingHints")
    colours, rounded = JClass("java.awt.Color"), JClass("java.awt.geom.RoundRectangle2D$Float")
    image = images(width, height, images.TYPE_INT_ARGB)
    canvas = image.createGraphics()
    canvas.setRenderingHint(hints.KEY_ANTIALIASING, hints.VALUE_ANTIALIAS_ON)
    canvas.setRenderingHint(hints.KEY_FRACTIONALMETRICS, hints.VALUE_FRACTIONALMETRICS_ON)
    canvas.setColor(colours(*paper))
    canvas.fill(rounded(0, 0, width, height, corner * ARC, corner * ARC))
    for words, left, middle, pixels, colour in lines:
        canvas.setColor(colours(*colour))
        canvas.setFont(font_for(words, pixels))
        canvas.drawString(words, round(left), round(middle + pixels * 0.32))
    canvas.dispose()
    image.getRaster().getDataElements(0, 0, width, height, java_of(picture).pixels)


def speed_up_textures(graphics: Any) -> None:
    """Copy the pixels of images as they are. Mixing them is very slow with no graphics card."""
    JClass("processing.opengl.PGraphicsOpenGL").anisoSamplingSupported = False
    java_of(graphics).textureSampling(NEAREST_PIXEL)


def make_buffers(canvas: Any) -> None:
    """Make a 2D window's buffers before its first frame, on Java's own thread, and wait for that.

    Processing leaves it to whichever thread paints first. If Java's thread and the game's both do
    it at once, one throws away the buffers that the other is using, and the game freezes.
    """
    JClass("java.awt.EventQueue").invokeAndWait(lambda: canvas.createBufferStrategy(2))


def forget_old_windows() -> None:
    """In a notebook, Processing would free a closed window's shapes in the next one, and crash."""
    opengl = JClass("processing.opengl.PGraphicsOpenGL").class_
    watched, dead = (opengl.getDeclaredField(n) for n in ("reachableWeakReferences", "refQueue"))
    watched.setAccessible(True)
    dead.setAccessible(True)
    watched.get(None).clear()
    while dead.get(None).poll() is not None:
        pass


def hush() -> None:
    """Keep OpenGL's list of its X11 connections, which looks like an error, off the terminal."""
    if isJVMStarted():
        nowhere = JClass("java.io.OutputStream").nullOutputStream()
        JClass("java.lang.System").setErr(JClass("java.io.PrintStream")(nowhere))


def array(numbers: object) -> Any:
    """A numpy array as a Java one, copied in one go. Left to py5 it takes four times as long."""
    return JArray.of(numbers)
