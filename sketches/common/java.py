"""The few things that py5 has no words for, asked of Java itself."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from py5 import Py5Font

TYPEFACE = "font/ProcessingSansPro-Regular.ttf"  # inside py5's own jar, so on every system


def java_class(name: str) -> Any:
    from jpype import JClass  # here, so that importing this file needs no Java

    return JClass(name)


@cache
def typeface() -> Any:
    font = java_class("java.awt.Font")
    source = java_class("processing.core.PApplet").class_.getResourceAsStream("/" + TYPEFACE)
    return font.createFont(font.TRUETYPE_FONT, source).deriveFont(font.BOLD)


def bold_font(pixels: float) -> Py5Font:
    """The games' typeface. create_font() cannot make it bold, and a classroom needs bold."""
    from py5 import Py5Font

    return Py5Font(java_class("processing.core.PFont")(typeface().deriveFont(float(pixels)), True))


def speed_up_textures() -> None:
    """Turn off anisotropic filtering, which makes text and images crawl with no graphics card."""
    java_class("processing.opengl.PGraphicsOpenGL").anisoSamplingSupported = False


def hush() -> None:
    """Keep OpenGL's list of its X11 connections, which looks like an error, off the terminal."""
    nowhere = java_class("java.io.OutputStream").nullOutputStream()
    java_class("java.lang.System").setErr(java_class("java.io.PrintStream")(nowhere))


def array(numbers: object) -> Any:
    """A numpy array as a Java one, copied in one go. Left to py5 it takes four times as long."""
    from jpype import JArray

    return JArray.of(numbers)
