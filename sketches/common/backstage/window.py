"""py5's window: its size, what it needs before it opens, and what is kept while it is open."""

import atexit
import gc
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

import py5

from sketches.common.backstage import java
from sketches.common.backstage.crashes import close_on_error
from sketches.common.backstage.options import CommonOptions
from sketches.common.backstage.py5_private import before, java_of
from sketches.common.backstage.startup import smooth_only_with_a_graphics_card
from sketches.common.window_size import HEIGHT, WIDTH

Function = TypeVar("Function", bound=Callable[..., Any])

FASTEST_3D = 1000  # frames a second; P3D complains of more

_caches: list[Any] = []
atexit.register(java.hush)  # for a student's own 3D sketch, which does not call close_window

BARS = 80  # pixels of the screen's height that a title bar and a task bar may take


def remembered(most: int | None = None) -> Callable[[Function], Function]:
    """Like lru_cache, for shapes and images. A new window starts with an empty cache."""

    def remember(function: Function) -> Function:
        _caches.append(lru_cache(most)(function))
        return cast(Function, _caches[-1])

    return remember


@remembered()
def is_3d() -> bool:
    return bool(java_of(py5.get_current_sketch().get_graphics()).is3D())


@remembered()
def page() -> tuple[int, int, float]:
    """The left and top of the games' page of 750 by 500 in the window, and its enlargement."""
    width, height = py5.get_current_sketch().width, py5.get_current_sketch().height
    zoom = min(width / WIDTH, height / HEIGHT)
    return int((width - WIDTH * zoom) / 2), int((height - HEIGHT * zoom) / 2), zoom


def prepare_window(options: CommonOptions) -> None:
    """Everything that Java and py5 need before size()."""
    sketch = py5.get_current_sketch()
    for cache in _caches:
        cache.cache_clear()
    close_on_error(sketch)
    java.wait_for_slow_frames()
    smooth_only_with_a_graphics_card()
    if options.fullscreen:
        sketch.full_screen()
    before(sketch, "setup", partial(tune, options))  # the rest needs an open window


def tune(options: CommonOptions, sketch: py5.Sketch) -> None:
    sketch.frame_rate(min(options.fps, FASTEST_3D) if is_3d() else options.fps)
    if is_3d():
        java.speed_up_textures(sketch.get_graphics())
        sketch.hint(py5.DISABLE_TEXTURE_MIPMAPS)  # pictures are drawn at their own size
        sketch.bezier_detail(4)  # enough for the corners of a panel
        sketch.hint(py5.ENABLE_KEY_REPEAT)  # without this, P3D loses some key presses
    else:
        java.make_buffers(sketch.get_surface().get_native())
    # Whenever Java collects garbage, Python does too. Looking through all of py5's objects
    # would stall the game for several frames, so they are set aside until it ends.
    gc.freeze()
    # JPype also has Java collect all of its garbage when Python does, which stops a game for
    # 25 ms. Java's own collections are short.
    gc.callbacks[:] = [each for each in gc.callbacks if getattr(each, "__module__", "") != "_jpype"]


def window_size(options: CommonOptions) -> tuple[int, int]:
    """Get the window ready, and return the size asked for, or the largest that fits the screen."""
    prepare_window(options)
    sketch = py5.get_current_sketch()
    if options.fullscreen:
        return sketch.display_width, sketch.display_height
    scale = min(
        options.scale, sketch.display_width / WIDTH, (sketch.display_height - BARS) / HEIGHT
    )
    if scale < options.scale:
        print(
            f"scale={options.scale:g} does not fit on this screen, so the window has "
            f"scale={scale:.3g}. The option fullscreen uses the whole screen.",
            file=sys.stderr,
        )
    return int(WIDTH * scale), int(HEIGHT * scale)
