"""The inputs of every frame so far, and the pictures and variables that they gave.

A child process plays the sketch. To reach a frame it runs on, or starts again and replays. It
works for only a moment at a time, so a newer save or drag soon takes the place of a long replay.
"""

import json
import tempfile
import zlib
from bisect import bisect
from pathlib import Path
from typing import Any, NamedTuple

from classroom.running.confinement import Copy
from classroom.running.runner import WINDOW, Child
from classroom.running.screen import ComputerError
from classroom.watch.player import Stretch
from classroom.watch.sources import Problem, Sources

MOST_FRAMES = 54_000  # a quarter of an hour, at 60 frames a second
MOST_BYTES = 2_000_000_000  # of pictures on the disk; after that they are made again when needed
FRAMES_AT_ONCE = 2000
FILLED = 1200  # frames on each side of the user's, whose pictures are made while we are idle
REPLAY_SECONDS, FILL_SECONDS = 0.1, 0.01  # for one piece of work
TAKE_OVER = {"press", "press_button", "scroll"}  # a mouse may move by accident
INPUTS = {*TAKE_OVER, "release", "release_button", "move_mouse"}
DIFFERS = (
    "This replay does not give what you saw before. Does your sketch read a file that has changed, "
    "or something else from outside?"
)

Call = list[Any]  # of one of Play's methods, such as ["press", "left"]


class Ending(NamedTuple):
    frame: int  # the last one that can be shown; 0 if there is none
    problem: Problem | None  # None if the sketch has closed itself


class Album:
    """The variables and the picture of each frame. They are in a file, to spare the memory."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 - the Recording closes it
        self.clear()

    def clear(self) -> None:
        self.entries: dict[int, tuple[int, int, int]] = {}  # the start, the length and a checksum
        self.size = self.file.truncate(0)

    def __contains__(self, frame: int) -> bool:
        return frame in self.entries

    def add(self, frame: int, data: bytes) -> bool:
        """Return whether the frame was different the last time."""
        if self.size > MOST_BYTES:
            self.clear()
        checksum, old = zlib.crc32(data), self.entries.get(frame)
        same = [each for each in (old, self.entries.get(frame - 1)) if each and each[2] == checksum]
        self.entries[frame] = same[0] if same else (self.size, len(data), checksum)
        if not same:
            self.file.seek(self.size)
            self.size += self.file.write(data)
        return bool(old and old[2] != checksum)

    def get(self, frame: int) -> tuple[bytes, bytes]:
        """The variables as JSON, and the picture as a JPEG. Both are empty if they are not here."""
        start, length, _ = self.entries.get(frame, (0, 0, 0))
        self.file.seek(start)
        variables, _, picture = self.file.read(length).partition(b"\n")
        return variables, picture


class Recording:
    def __init__(self, sources: Sources, copy: Copy | None):
        self.sources, self.program = sources, copy or sources.file
        self.child: Child | None = None
        self.is_busy = False  # between begin_run() and finish_run()
        self.album, self.version, self.notice = Album(), 0, ""
        self.rate, self.size, self.is_static = 60.0, (0, 0), False
        self.start_again(1)

    def start_again(self, seed: int) -> None:
        self.seed, self.live_frame = seed, 1  # only that frame may make sounds and save files
        self.inputs: list[list[Call]] = [[]]  # those that come before each frame
        self.keys: list[list[Any]] = []  # each key's name, and the frames that it went down and up
        self.down: dict[tuple[str, str], list[Any]] = {}  # of those, the ones that are still down
        self.written: set[str] = set()  # the files that the sketch has saved
        self.forget()

    def forget(self) -> None:
        """The code has changed, so what it gave before is no longer true."""
        self.album.clear()
        self.printed: list[tuple[int, str]] = []
        self.ending: Ending | None = None
        self.at = self.furthest = 0  # frames: where the child is, and how far it has been
        self.has_looked = self.differs = False
        self.running, self.version = self.sources.running, self.version + 1

    @property
    def end(self) -> int:
        return self.ending.frame if self.ending else len(self.inputs)

    def take(self, frame: int, events: list[Call], held: list[Call] | None) -> None:
        """Go on to this frame with the user's inputs. With none, an earlier play is followed."""
        if any(call[0] not in INPUTS for call in [*events, *(held or [])]):
            raise ValueError("That is not a key or a movement of the mouse.")
        if 1 < frame <= self.end and any(call[0] in TAKE_OVER for call in events):
            self.cut(frame - 1)
        if frame == len(self.inputs) + 1 <= MOST_FRAMES and not self.ending:
            self.inputs.append([])
            self.live_frame = frame
            # Keys also go up and down while the play is paused, or follows an earlier one.
            touched = [call[1] for call in events]
            for verb, name in [*self.down] if held is not None else []:
                if [verb, name] not in (held or []) and name not in touched:
                    self.note([verb.replace("press", "release"), name])
            for call in [*events, *(held or [])]:
                self.note(call)
            self.inputs[-1].sort(key=lambda call: call[0] == "scroll")  # it runs the frame

    def note(self, call: Call) -> None:
        verb, name, frame = call[0], call[1], len(self.inputs)
        key = verb.replace("release", "press"), name
        if verb.startswith("press"):
            if key in self.down:
                return
            self.down[key] = [name if verb == "press" else f"{name} click", frame, None]
            self.keys.append(self.down[key])
        elif verb.startswith("release"):
            if key not in self.down:
                return
            self.down.pop(key)[2] = frame
        self.inputs[-1].append(call)

    def cut(self, last: int) -> None:
        kept, self.inputs, self.keys, self.down = self.inputs[:last], [], [], {}
        for calls in kept:
            self.inputs.append([])
            for call in calls:
                self.note(call)
        self.album.entries = {n: each for n, each in self.album.entries.items() if n <= last}
        self.printed = self.printed_up_to(last, len(self.printed))
        self.be_before(last + 1)
        self.furthest = min(self.furthest, last)
        self.ending, self.version = None, self.version + 1

    def printed_up_to(self, frame: int, most: int) -> list[tuple[int, str]]:
        end = bisect(self.printed, frame, key=lambda line: line[0])
        return self.printed[max(0, end - most) : end]

    def be_before(self, frame: int) -> None:
        """A sketch cannot run backwards, so it may have to start again."""
        if self.at >= frame:
            self.at = 0

    def is_at(self, frame: int) -> bool:
        return self.at == frame and self.has_looked

    def go_towards(self, frame: int) -> None:
        """The frame before it is looked at too, so that the page can tell what has changed."""
        self.be_before(frame)
        self.run(frame, frame if frame - 1 in self.album else frame - 1, REPLAY_SECONDS)

    def go_to(self, frame: int) -> None:
        while not self.is_at(frame):
            if not 1 <= frame <= self.end:
                raise ValueError(f"Choose a frame from 1 to {self.end}.")
            self.go_towards(frame)

    def fill_around(self, frame: int) -> bool:
        """Make a few of the pictures that are missing. Return whether there were any."""
        last = min(frame + FILLED, self.end)
        missing = (n for n in range(max(1, frame - FILLED), last + 1) if n not in self.album)
        if (first := next(missing, None)) is None or self.album.size > MOST_BYTES / 2:
            return False
        self.be_before(first)
        self.run(last, first, FILL_SECONDS)
        return True

    def run(self, last: int, look_from: int, seconds: float) -> None:
        self.begin_run(last, look_from, seconds)
        self.finish_run()

    def begin_run(self, last: int, look_from: int, seconds: float) -> None:
        """Have the child run frames until the `last`, or until the time is up."""
        self.child = self.child or Child("classroom.watch.player:serve", self.program, [], WINDOW)
        inputs = self.inputs[self.at : min(last, self.at + FRAMES_AT_ONCE)]
        first, texts = self.at + 1, {} if self.at else self.running
        stretch = Stretch(first, inputs, look_from, self.live_frame, seconds, self.seed, texts)
        self.send("run", *stretch)
        self.is_busy = True

    def finish_run(self) -> None:
        if not (self.child and self.is_busy):
            return
        self.is_busy = False
        while (message := self.child.receive()) and not message.startswith(b"{"):
            frame, _, moment = message.partition(b"\n")
            if self.album.add(int(frame), moment):
                self.notice, self.differs = DIFFERS, True
        if message:
            self.hear(json.loads(message))
        else:
            self.ending = Ending(self.at, self.sources.problem_in(self.child.ending().reason))
            self.end_the_child()

    def hear(self, news: dict[str, Any]) -> None:
        self.sources.follow(news["modules"])
        self.running = self.sources.running
        self.at, self.has_looked = news["at"], news["has_looked"]
        self.rate, self.size, self.is_static = news["rate"], news["size"], news["is_static"]
        self.printed += [(frame, line) for frame, line in news["printed"] if frame > self.furthest]
        self.furthest = max(self.furthest, self.at)
        if self.at >= self.live_frame:
            self.live_frame = 0  # the next time, it is a replay
        self.written.update(news["written"])
        if (changed := self.written & {*news["read"]}) and not self.differs:
            self.differs = True
            self.notice = (
                f"Your sketch reads {Path(min(changed)).name}, which it has changed. "
                "So this replay may not give what you saw before."
            )
        if news["has_ended"]:
            problem = news["problem"] and self.sources.problem_in(news["problem"])
            self.ending = Ending(self.at, problem)
        if not self.at:  # it has no window, or needs another one
            self.end_the_child()

    def send(self, *order: Any) -> None:
        assert self.child
        self.child.send(json.dumps(order).encode())

    def ask(self, *order: Any) -> bytes:
        """Call one of the Player's methods."""
        self.send(*order)
        if not (answer := self.child and self.child.receive()):
            self.end_the_child()
            raise ComputerError("Your sketch's process has stopped. Try again.")
        return answer

    def end_the_child(self) -> None:
        if self.child:
            self.child.close()
        self.child, self.at = None, 0

    def as_test(self, sketch: Path, last: int) -> list[str]:
        """The lines that make a test play up to this frame."""
        lines, waiting = [f"game = play({json.dumps(sketch.name)}, seed={self.seed})"], 0
        for calls in self.inputs[1:last]:
            if calls and waiting:
                lines.append(f"game.frames({waiting})")
            lines += [f"game.{verb}({json.dumps(args)[1:-1]})" for verb, *args in calls]
            waiting = int(calls[-1][0] != "scroll") if calls else waiting + 1
        return [*lines, f"game.frames({waiting})"] if waiting else lines
