"""What a game does at the end of each frame, and when its window closes."""

import gc
import json
import statistics

import py5

from lib.palette import INK
from sketches.common.backstage import java
from sketches.common.backstage.crashes import in_notebook
from sketches.common.backstage.options import save_shot
from sketches.common.backstage.window import is_3d, page
from sketches.common.play.flow import Flow
from sketches.common.sound import close_sounds, play_sound
from sketches.common.window_size import HEIGHT, WIDTH

WARM_UP_FRAMES = 60  # Java is still compiling itself during these


def finish_frame(flow: Flow) -> None:
    """Play the sounds of this frame, and quit if it is time to."""
    sketch, frames = py5.get_current_sketch(), flow.options.frames
    if flow.options.fullscreen:
        cover_margins()
    flow.keyboard.watch_focus(sketch.focused)
    if flow.switches.sound:
        for name in {event.sound for event in flow.events if event.sound}:
            play_sound(name)
    flow.events.clear()
    pilot_has_won = flow.switches.autopilot and flow.game.won
    if flow.quitting or (frames and (sketch.frame_count >= frames or pilot_has_won)):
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


def close_window(flow: Flow) -> None:
    """Save the game if it is one that is saved, and do what the options ask for on quitting."""
    flow.mode.before_leaving()
    close_sounds()
    gc.unfreeze()
    save_shot(py5.get_current_sketch(), flow.options)
    if flow.options.report:
        frames = list(flow.clock.frames)
        frame_ms = round(statistics.median(frames[WARM_UP_FRAMES:] or frames or [0]) * 1000, 2)
        print(json.dumps(flow.report() | {"frame_ms": frame_ms}), flush=True)
    if is_3d():
        java.forget_old_windows()
    if not in_notebook():
        java.hush()
