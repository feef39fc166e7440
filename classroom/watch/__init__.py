"""Pause, rewind and edit any py5 sketch while it runs. See docs/watch.md.

    page/: keys, mouse, timeline -> recording.py: the inputs of each frame -> player.py, in a child
    sources.py: a file is saved  -> load it again, and replay those inputs

The code, the seed and the inputs are the whole state, so nothing of the sketch's is ever copied.
"""

from classroom.watch.command import watch

__all__ = ["watch"]
