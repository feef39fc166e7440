"""What py5's window needs before it opens, after each frame, and when it closes."""

import atexit
import gc
import json
import os
import statistics
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import py5

from lib.palette import INK
from lib.saving import whole_file
from sketches.common.backstage import java, sound
from sketches.common.backstage.crashes import close_on_error, in_notebook
from sketches.common.backstage.options import CommonOptions
from sketches.common.backstage.screen import fit_page
from sketches.common.play.session import Session
from sketches.common.window_size import HEIGHT, WIDTH

Function = TypeVar("Function", bound=Callable[..., Any])

WARM_UP_FRAMES = 60  # Java is still compiling itself during these
FASTEST_3D = 1000  # frames a second; P3D complains of more

_caches: list[Any] = []
atexit.register(java.hush)  # for a student's own 3D sketch, which does not call close_window


def remembered(most: int | None = None) -> Callable[[Function], Function]:
    """Like lru_cache, for shapes and images. A new window starts with an empty cache."""

    def remember(function: Function) -> Function:
        _caches.append(lru_cache(most)(function))
        return cast(Function, _caches[-1])

    return remember


@remembered()
def is_3d() -> bool:
    return bool(py5.get_current_sketch().get_graphics()._instance.is3D())


@remembered()
def page() -> tuple[int, int, float]:
    return fit_page(py5.get_current_sketch().width, py5.get_current_sketch().height)


def prepare_window(options: CommonOptions) -> None:
    """Everything that Java and py5 need. Call this in settings(), before size()."""
    sketch = py5.get_current_sketch()
    for cache in _caches:
        cache.cache_clear()
    close_on_error(sketch)
    smooth_only_with_a_graphics_card()
    if options.fullscreen:
        sketch.full_screen()
    # The rest needs an open window. py5 has no public way to say "just before setup()".
    sketch._add_pre_hook("setup", "sketchbook", partial(tune, options))  # type: ignore[no-untyped-call]


def smooth_only_with_a_graphics_card() -> None:
    """Smoothed edges halve the frame rate of Linux's software renderer.

    no_smooth() still asks for a window with four samples a pixel, so Mesa itself must be told.
    """
    has_card = any(Path("/dev", name).exists() for name in ("dri", "nvidiactl", "dxg"))
    if sys.platform == "linux" and (not has_card or os.environ.get("LIBGL_ALWAYS_SOFTWARE") == "1"):
        os.environ.setdefault("DRI_NO_MSAA", "1")


def tune(options: CommonOptions, sketch: py5.Sketch) -> None:
    sketch.frame_rate(min(options.fps, FASTEST_3D) if is_3d() else options.fps)
    if is_3d():
        java.speed_up_textures()
        sketch.hint(py5.DISABLE_TEXTURE_MIPMAPS)  # pictures are drawn at their own size
        sketch.bezier_detail(4)  # enough for the corners of a panel
        sketch.hint(py5.ENABLE_KEY_REPEAT)  # without this, P3D loses some key presses
    # Whenever Java collects garbage, Python does too. Looking through all of py5's objects
    # would stall the game for several frames, so they are set aside until it ends.
    gc.freeze()


def finish_frame(session: Session) -> None:
    """Play the sounds of this frame, and quit if it is time to."""
    sketch, frames = py5.get_current_sketch(), session.options.frames
    if session.options.fullscreen:
        cover_margins()
    session.keyboard.watch_focus(sketch.focused)
    if session.switches.sound:
        for name in {event.sound for event in session.events if event.sound}:
            sound.play(name)
    session.events.clear()
    pilot_has_won = session.switches.autopilot and session.game.won
    if session.quitting or (frames and (sketch.frame_count >= frames or pilot_has_won)):
        sketch.exit_sketch()


def cover_margins() -> None:
    """A screen of another shape than the page has a plain strip on two sides."""
    py5.fill(*INK)
    left, top, zoom = page()
    wide, tall = left / zoom + 1, top / zoom + 1
    py5.rect(-wide, 0, wide, HEIGHT)
    py5.rect(WIDTH, 0, wide, HEIGHT)
    py5.rect(0, -tall, WIDTH, tall)
    py5.rect(0, HEIGHT, WIDTH, tall)


def close_window(session: Session) -> None:
    """Save the game if it is one that is saved, and do what the options ask for on quitting."""
    options = session.options
    session.mode.before_leaving()
    sound.close()
    gc.unfreeze()
    if options.shot:
        try:
            with whole_file(options.shot) as file:
                py5.to_pil().convert("RGB").save(file, "PNG")
        except OSError as problem:
            print(f"Cannot save {options.shot}: {problem.strerror}", file=sys.stderr)
    if options.report:
        frames = list(session.clock.frames)
        frame_ms = round(statistics.median(frames[WARM_UP_FRAMES:] or frames or [0]) * 1000, 2)
        print(json.dumps(session.report() | {"frame_ms": frame_ms}), flush=True)
    if is_3d():
        java.forget_old_windows()
    if not in_notebook():
        java.hush()
