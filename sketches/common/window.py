"""The link between py5's window and a Session: time, keys, clicks, sound and quitting."""

from __future__ import annotations

import gc
import json
import os
import statistics
import sys
import time
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sketches.common import java
from sketches.common.crashes import in_notebook
from sketches.common.effects import Effects
from sketches.common.keyboard import key_name
from sketches.common.overlays import draw_overlays
from sketches.common.pen import Pen
from sketches.common.session import Screen, Session
from sketches.common.sound import Speaker

if TYPE_CHECKING:
    from py5 import Py5KeyEvent, Sketch

WARM_UP_FRAMES = 60  # Java is still compiling itself during these
TIMED_FRAMES = 10_000
FASTEST_3D = 1000  # frames a second; P3D complains of more


def smooth_only_with_a_graphics_card() -> None:
    """Call this before size(). Smoothed edges halve the frame rate of Linux's software renderer.

    no_smooth() still asks for a window with four samples a pixel, so Mesa itself must be told.
    """
    has_card = any(Path("/dev", name).exists() for name in ("dri", "nvidiactl", "dxg"))
    if sys.platform == "linux" and (not has_card or os.environ.get("LIBGL_ALWAYS_SOFTWARE") == "1"):
        os.environ.setdefault("DRI_NO_MSAA", "1")


class Window:
    def __init__(self, sketch: Sketch, session: Session[Any], in_3d: bool = False):
        self.sketch = sketch
        self.session = session
        self.pen = Pen(sketch, session.options.scale, in_3d)
        self.effects = Effects(self.pen)
        self.speaker = Speaker()
        self.time = 0.0  # seconds since the first frame
        self.elapsed = 0.0  # seconds since the previous frame
        self.frame_start = time.perf_counter()
        self.frame_seconds: deque[float] = deque(maxlen=TIMED_FRAMES)
        self.game_time = 0.0  # as of the last frame
        sketch.window_title(session.title)
        sketch.frame_rate(min(session.options.fps, FASTEST_3D) if in_3d else session.options.fps)
        if in_3d:
            java.speed_up_textures()
            sketch.hint(sketch.DISABLE_TEXTURE_MIPMAPS)  # pictures are drawn at their own size
            sketch.bezier_detail(4)  # enough for the corners of a panel
            sketch.hint(sketch.ENABLE_KEY_REPEAT)  # without this, P3D loses some key presses
        # Whenever Java collects garbage, Python does too. Looking through all of py5's objects
        # would stall the game for several frames, so they are set aside until it ends.
        gc.freeze()

    def run_rules(self) -> None:
        """Play the steps that are due since the last frame, and voice what happened in them."""
        session, now = self.session, time.perf_counter()
        self.elapsed, self.frame_start = now - self.frame_start, now
        self.frame_seconds.append(self.elapsed)
        self.time += self.elapsed
        session.keyboard.watch_focus(self.sketch.focused)

        session.advance(self.elapsed)
        if session.running or session.screen is Screen.END:
            self.effects.time += self.elapsed
        if session.game.time < self.game_time:  # a new game, or a step back
            self.effects.clear()
        self.game_time = session.game.time
        for event in session.events:
            self.effects.add(event)
        if session.on["sound"]:
            for sound in {event.sound for event in session.events if event.sound}:
                self.speaker.play(sound)
        session.events.clear()

    def finish_frame(self) -> None:
        """Draw the messages and menus on top, and quit if it is time to."""
        session, frames = self.session, self.session.options.frames
        self.pen.begin()
        if session.running:
            self.effects.draw_message(raised=session.on["xray"])  # clear of the legend
        draw_overlays(self.pen, session)
        pilot_has_won = session.on["autopilot"] and session.game.won
        if session.quitting or (frames and (self.sketch.frame_count >= frames or pilot_has_won)):
            self.sketch.exit_sketch()

    def key_pressed(self, event: Py5KeyEvent) -> None:
        name = key_name(event.get_key(), event.get_key_code())
        if name == "escape":
            self.sketch.intercept_escape()  # or Processing would quit
        if not (event.is_alt_down() or event.is_meta_down()):  # Alt+Tab is not for the game
            self.session.press(name)

    def key_released(self, event: Py5KeyEvent) -> None:
        if not event.is_auto_repeat():  # in P3D a held key keeps sending releases
            self.session.release(key_name(event.get_key(), event.get_key_code()))

    def close(self) -> None:
        """Do what the options ask for on quitting."""
        options = self.session.options
        self.session.finish()
        self.speaker.close()
        gc.unfreeze()
        if options.shot:
            try:
                self.sketch.to_pil().convert("RGB").save(options.shot, "PNG")
            except OSError as problem:
                print(f"Cannot save {options.shot}: {problem.strerror}", file=sys.stderr)
        if options.report:
            warm = list(self.frame_seconds)[WARM_UP_FRAMES:] or self.frame_seconds or [0.0]
            frame_ms = round(statistics.median(warm) * 1000, 2)
            print(json.dumps(self.session.report() | {"frame_ms": frame_ms}), flush=True)
        if not in_notebook():
            java.hush()
