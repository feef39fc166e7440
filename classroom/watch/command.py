"""`sketchbook watch`: start the server, and answer what the page asks."""

import argparse
import json
import re
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn

from classroom import games
from classroom.outputs import free_name
from classroom.running.confinement import Copy
from classroom.running.screen import variables_for_a_window
from classroom.server import Server
from classroom.testing.playing import checked_seed
from classroom.watch.recording import MOST_FRAMES, Recording
from classroom.watch.sources import EDITED, Sources
from lib.reading.textfile import typed_path

PAGE = {file.name: file for file in Path(__file__).with_name("page").iterdir()}
MOST_LINES = 100  # of what was printed
LONGEST_GIF = 30  # seconds
CELL = '<iframe src="{}" title="watch" style="width: 100%; height: 660px; border: 0"></iframe>'
FOR_PLAIN_PYTHON = """

if __name__ == "__main__":
    from classroom.testing import play

    {test}(play)
    print("The test passes.")
"""

in_notebook: dict[Path, "Watch"] = {}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="any py5 sketch, or the name of a game")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> NoReturn:
    file = games.sketch_file(args.file) if games.is_game(args.file) else typed_path(args.file)
    with closing(Watch(file)) as watched:
        watched.server.show_until_stopped(not args.no_browser)


def watch(file: str | Path) -> "Watch":
    """Make this the last line of a notebook's cell. Running it again closes the earlier page."""
    path = Path(file).resolve()
    if path in in_notebook:
        in_notebook.pop(path).close()
    in_notebook[path] = Watch(path)
    return in_notebook[path]


class Watch:
    """With a `copy`, the sketch is someone else's: it runs confined, and no file is written."""

    def __init__(self, file: Path, copy: Copy | None = None):
        self.sources, self.is_confined = Sources(file.absolute()), bool(copy)
        variables_for_a_window()  # so that a missing Java is told at once
        self.recording, self.lock = Recording(self.sources, copy), threading.Lock()
        self.wanted, self.saves, self.waiting_since, self.is_closed = 1, 0, 0.0, False
        verbs: list[Callable[..., Any]] = [self.show, self.restart, self.tweak, self.undo_numbers]
        if not copy:
            verbs += [self.keep_numbers, self.save_picture, self.save_gif, self.save_test]
        self.server = Server(
            lambda name: PAGE[name].read_bytes() if name in PAGE else None,
            {verb.__name__: partial(self.in_turn, verb) for verb in verbs},
        )

    def _repr_html_(self) -> str:
        return CELL.format(self.server.address)

    def close(self) -> None:
        self.is_closed = True
        self.server.close()
        if child := self.recording.child:
            child.kill()  # or we might wait for an endless loop
        with self.lock:
            self.recording.end_the_child()
            self.recording.album.file.close()

    def in_turn(self, verb: Callable[..., str | bytes | None], **values: Any) -> bytes:
        with self.lock:
            if self.is_closed:
                raise ValueError("The command has stopped. Run it again to go on.")
            self.recording.finish_run()
            had_tweaks = bool(self.sources.tweaks)
            if self.sources.look_for_a_save():
                self.saves += 1
                self.recording.notice = EDITED if had_tweaks else ""
            if self.sources.running != self.recording.running:
                self.recording.forget()
            answer = verb(**values) or ""
        return answer.encode() if isinstance(answer, str) else answer

    def show(self, frame: int, live: Any, extra: str, known: dict[str, Any]) -> bytes:
        """Do a moment's work towards this frame. The page is told only what it does not know."""
        recording, sources = self.recording, self.sources
        if live:
            recording.take(frame, **live)
        self.wanted = min(frame or self.wanted, len(recording.inputs))
        news: dict[str, Any] = {"progress": None}
        if extra == "ahead" and not recording.ending and recording.is_at(self.wanted - 1):
            # It is quicker if the child makes this frame while the page draws the one before.
            recording.begin_run(self.wanted, self.wanted, seconds=0)
        elif recording.running and recording.end:
            news = self.work(extra)
        frame, ending = min(self.wanted - recording.is_busy, recording.end), recording.ending
        problem = sources.problem or (ending.problem if ending else None)
        versions = {
            "code": f"{sources.version} {recording.seed}",
            "keys": f"{recording.version} {len(recording.keys)} {len(recording.down)}",
        }
        news |= {
            "wanted": self.wanted,
            "length": len(recording.inputs),
            "end": recording.end,
            "rate": recording.rate,
            "size": recording.size,
            "seed": recording.seed,
            "is_static": recording.is_static,
            "saves": self.saves,
            "known": versions,
            "picture": f"{recording.version} {frame}",
            "is_unreadable": bool(sources.problem),
            "is_confined": self.is_confined,
            "problem": problem and problem._asdict(),
            "stop": self.reason_to_stop(frame),
            "notice": recording.notice,
            "printed": recording.printed_up_to(frame, MOST_LINES),
        }
        recording.notice = ""
        if known.get("code") != versions["code"]:
            tweaks = [[*place, new] for place, (_, new) in sources.tweaks.items()]
            news |= {"files": sources.shown, "tweaks": tweaks}
        if known.get("keys") != versions["keys"]:
            news["keys"] = recording.keys
        is_known = known.get("picture") == news["picture"] and "shapes" not in news
        now, picture = recording.album.get(0 if is_known or news["progress"] is not None else frame)
        before = recording.album.get(frame - 1)[0] if picture else b""
        return b"\n".join([json.dumps(news).encode(), now, before, picture])

    def work(self, extra: str) -> dict[str, Any]:
        """The picture comes first, then the shapes to point at, and then the other pictures."""
        recording = self.recording
        news: dict[str, Any] = {}
        frame = min(self.wanted, recording.end)
        has_crashed = recording.ending and recording.ending.frame == frame  # do not do that again
        wants_shapes = extra == "shapes" and not has_crashed
        if frame not in recording.album or (wants_shapes and not recording.is_at(frame)):
            recording.go_towards(frame)
        elif has_crashed and max(1, frame - 1) not in recording.album:  # to show what changed
            recording.go_towards(frame - 1)
        elif extra == "fill":
            news["is_filling"] = recording.fill_around(frame)
        frame = min(self.wanted, recording.end)
        if extra == "shapes" and (recording.is_at(frame) or has_crashed):
            news["shapes"] = json.loads(recording.ask("shapes")) if recording.is_at(frame) else []
        elif wants_shapes:
            news["is_filling"] = True
        needed = [frame, frame - 1] if recording.ending and recording.end == frame else [frame]
        is_there = all(each in recording.album for each in needed if each > 0)
        self.waiting_since = 0 if is_there else self.waiting_since or monotonic()
        waited = 0 if is_there else monotonic() - self.waiting_since
        return news | {"progress": None if is_there else recording.at, "waited": waited}

    def reason_to_stop(self, frame: int) -> str:
        ending = self.recording.ending
        if self.sources.problem or (ending and ending.problem and ending.frame <= 1):
            return "Fix your file, and save it."
        if ending and ending.frame == frame:
            if ending.problem:
                return "Go back a frame (F7) to see why. Then fix your file, and save it."
            return "Your sketch has closed itself. Go back, or start again."
        if frame == MOST_FRAMES:
            return f"A play can be at most {MOST_FRAMES:,} frames long. Go back, or start again."
        return ""

    def restart(self, seed: int) -> None:
        self.recording.start_again(checked_seed(seed))

    def tweak(self, **number: Any) -> None:
        self.sources.tweak(**number)

    def undo_numbers(self) -> None:
        self.sources.drop_tweaks()

    def keep_numbers(self) -> str:
        names = " and ".join(self.sources.keep_tweaks())
        return f"It is now saved in {names}. If your editor asks, let it load the file again."

    def save_picture(self, frame: int) -> str:
        self.recording.go_to(frame)
        return self.save(f"{self.sources.file.stem}-frame-{frame}.png", self.recording.ask("png"))

    def save_gif(self, first: int, last: int) -> str:
        if not 0 < last - first <= LONGEST_GIF * self.recording.rate:
            most = f"{LONGEST_GIF * self.recording.rate:.0f} frames, or {LONGEST_GIF} seconds"
            raise ValueError(f"A GIF must end after it begins, and can have at most {most}.")
        self.recording.go_to(first)
        self.recording.ask("record")
        try:
            self.recording.go_to(last)
        finally:
            gif = self.recording.ask("gif")
        return self.save(f"{self.sources.file.stem}.gif", gif)

    def save_test(self, frame: int, picked: list[list[str]]) -> str:
        recording, file = self.recording, self.sources.file
        if self.sources.tweaks or self.sources.problem:
            raise ValueError("A test plays your saved file. Keep or undo your change first.")
        recording.at = 0  # the test will start afresh too
        recording.go_to(frame)
        if recording.differs:
            raise ValueError("No test was saved, because a replay of this play does not match it.")
        if recording.ending and recording.ending.problem and recording.end == frame:
            raise ValueError("Your sketch crashes at this frame. Fix it, or go back one frame.")
        if not (assertions := json.loads(recording.ask("assertions", picked))):
            raise ValueError("Tick the variables that the test should check, and try again.")
        name = re.sub(r"\W+", "_", file.stem, flags=re.ASCII).lower()
        head = ["from pytest import approx", "", ""] if "approx(" in "".join(assertions) else []
        body = [f"    {line}" for line in recording.as_test(file, frame) + assertions]
        test = f"test_{name}_at_frame_{frame}"
        lines = [*head, f"def {test}(play):", *body, FOR_PLAIN_PYTHON.format(test=test)]
        return self.save(f"test_{name}.py", "\n".join(lines).encode())

    def save(self, name: str, data: bytes) -> str:
        file = free_name(self.sources.file.with_name(name), joiner="_")
        with file.open("xb") as new:
            new.write(data)
        return f"Saved {file.name}, beside your sketch."
