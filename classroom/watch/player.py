"""The child process of `watch`. It plays the frames that recording.py asks for."""

import builtins
import io
import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from classroom.running import advice, inside
from classroom.running.sketch_file import runs_itself
from classroom.running.slips import sure_slips
from classroom.testing.playing import Play, window_for
from classroom.watch import shapes, values
from sketches.common.backstage.startup import smooth_only_with_a_graphics_card

MOST_PRINTED = 1000  # characters in one frame
PY5S_FIELDS = "Py5Utilities", "PixelArray"  # every Sketch has one of each
MOVES = "translate rotate rotate_x rotate_y rotate_z scale pop pop_matrix reset_matrix"


def serve(file: Path) -> None:
    _, *first_order = json.loads(inside.inbox.get())
    player, (start, *_, live, _) = Player(file), first_order
    player.use(start["texts"])
    player.guard.begin_frame(1, is_live=live == 1)
    try:
        player.window.load(start["seed"])
    except advice.CrashError as crash:
        inside.send(player.news(crash))
    else:
        player.window.open(lambda: player.obey(first_order))


class Player:
    def __init__(self, file: Path):
        self.file, self.window = file, window_for(file, [], postpones=True)
        smooth_only_with_a_graphics_card()
        self.program, self.guard = self.window.program, ReplayGuard()
        self.at, self.has_looked, self.has_started = 0, False, False
        self.seeks_modules = True  # which takes a while, so it is not done for every frame
        self.printed: list[tuple[int, str]] = []
        self.moves: list[dict[str, Any]] = []
        real, texts = SourceFileLoader.get_code, self.program.texts

        def get_code(loader: Any, name: str) -> Any:
            """A module may have a dragged number, or a newer file that Python cannot read."""
            text = texts.get(Path(loader.path))
            return compile(text, loader.path, "exec") if text else real(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]

    def obey(self, first_order: list[Any]) -> None:
        self.play, self.canvas = Play(self.window), self.window.canvas
        for name in MOVES.split():
            kind = sys.modules["py5"].Sketch
            setattr(kind, name, self.noted(name, getattr(kind, name)))
        inside.send(self.run(*first_order))
        while True:
            verb, *arguments = json.loads(inside.inbox.get())
            inside.send(getattr(self, verb)(*arguments))

    def use(self, texts: dict[str, str]) -> None:
        self.program.texts.update({self.file.parent / name: text for name, text in texts.items()})
        self.program.forget()

    def run(
        self, start: Any, inputs: list[Any], first: int, look_from: int, live: int, seconds: float
    ) -> bytes:
        """Send each frame that is looked at, and then the news. Only frame `live` is no replay."""
        self.seeks_modules = first % 60 == 1
        if start:
            self.use(start["texts"])
            if runs_itself(self.program.text(), self.file.parent) != self.program.runs_itself:
                return self.news(None, fits=False)
        deadline, crash = monotonic() + seconds, None
        for self.at, calls in enumerate(inputs, first):
            self.guard.begin_frame(self.at, is_live=self.at == live)
            self.has_looked, self.moves = self.at >= look_from, []
            # Without a background(), what this frame draws may still be there in a later one.
            stays = self.at == 1 or "background" not in self.canvas.called
            self.canvas.notes_places = self.has_looked or stays
            try:
                self.begin(start["seed"]) if self.at == 1 else self.step(calls)
            except advice.CrashError as error:
                crash = error
            if not self.window.fits:
                return self.news(None, fits=False)
            self.note_what_was_printed()
            if self.has_looked or crash or not self.play.is_open:
                self.look()
            if crash or not self.play.is_open or monotonic() > deadline:
                break
        return self.news(crash)

    def begin(self, seed: int) -> None:
        for slip in sure_slips(self.program.tree(), self.file):
            print(" ".join(slip.split()))
        has_started, self.has_started = self.has_started, True
        self.play.restart(seed) if has_started else self.window.start()

    def step(self, calls: list[Any]) -> None:
        for verb, *arguments in calls:
            getattr(self.play, verb)(*arguments)
        if not calls or calls[-1][0] != "scroll":  # which runs a frame by itself
            self.play.frames()

    def note_what_was_printed(self) -> None:
        if text := inside.printed.take():
            if len(text) > MOST_PRINTED:
                text = f"{text[:MOST_PRINTED]}\n(cut after {MOST_PRINTED} characters)"
            self.printed += [(self.at, line) for line in text.splitlines()]

    def look(self) -> None:
        tree = json.dumps(values.tree_of(self.variables()), separators=(",", ":"))
        picture = self.picture("JPEG", quality=90, subsampling=0)
        inside.send(f"{self.at}\n{tree}\n".encode() + picture)
        self.has_looked = True

    def news(self, crash: advice.CrashError | None, fits: bool = True) -> bytes:
        error = (crash.__cause__ or crash) if crash else None
        places = [each for each in advice.places_of(error) if self.owns(each[0])] if error else []
        modules = [*self.program.loaded_modules().values()] if self.seeks_modules or crash else []
        news = {
            "at": self.at if fits else 0,
            "has_looked": self.has_looked,
            "has_ended": fits and bool(crash or not self.window.is_open),
            "problem": crash and str(crash),
            "modules": [*modules, *(file for file, _ in places)],
            "printed": self.printed,
            "written": self.guard.written,
            "read": self.guard.read,
            "is_static": self.program.hooks.keys() <= {"settings", "setup"},
            "rate": self.window.clock.rate,
            "size": self.window.size or (0, 0),
        }
        self.printed, self.guard.written, self.guard.read = [], [], []
        return self.as_json(news)

    def owns(self, file: Path) -> bool:
        return advice.is_students(file, self.file)

    def as_json(self, value: object) -> bytes:
        folder = self.file.parent
        return json.dumps(value, default=lambda path: path.relative_to(folder).as_posix()).encode()

    def variables(self) -> dict[str, Any]:
        """The sketch's own, with its constants and its modules last."""
        py5, py5s = sys.modules["py5"], vars(sys.modules["py5"])
        names = vars(self.program.module) | vars(self.program).get("names", {})
        if type(self.program.sketch) is not py5.Sketch:
            names = names | vars(self.program.sketch)

        def is_own(name: str, value: Any) -> bool:
            if name.startswith("_") or (name in py5s and py5s[name] is value):
                return False
            if isinstance(value, ModuleType):
                return bool(self.canvas.own_file(vars(value).get("__file__") or "/"))
            is_py5s = isinstance(value, py5.Sketch) or type(value).__name__ in PY5S_FIELDS
            return values.is_data(name, value) and not is_py5s

        own = {name: value for name, value in names.items() if is_own(name, value)}
        last = [name for name in own if name.isupper() or isinstance(own[name], ModuleType)]
        return dict(sorted(own.items(), key=lambda pair: pair[0] in last))

    def noted(self, name: str, real: Callable[..., None]) -> Callable[..., None]:
        """Pointing at a translate() shows where it has put the axes."""

        def move(sketch: Any, *args: Any) -> None:
            if not self.has_looked or len(self.moves) == shapes.MOST_MOVES:
                return real(sketch, *args)
            before = shapes.axes_now(sketch, self.play.is_3d)
            real(sketch, *args)
            after = shapes.axes_now(sketch, self.play.is_3d)
            places = self.canvas.placed(args).places
            return self.moves.append(shapes.move(name, args, places, before, after))

        return move

    def shapes(self) -> bytes:
        things = shapes.described(self.canvas.things(), self.play.is_3d)
        return self.as_json([*things, *self.moves])

    def picture(self, kind: str, **options: int) -> bytes:
        self.canvas.picture(with_notes=False).save(data := io.BytesIO(), kind, **options)
        return data.getvalue()

    def png(self) -> bytes:
        return self.picture("PNG")

    def record(self) -> bytes:
        self.play.record()
        return inside.DONE

    def gif(self) -> bytes:
        film, self.play.film = self.play.film, None
        assert film
        return film.gif(self.play.width)

    def assertions(self, picked: list[list[str]]) -> bytes:
        return self.as_json([*dict.fromkeys(values.assertions(self.variables(), picked))])


class ReplayGuard:
    """In a replay, our sounds are silent and what the sketch writes goes to a scratch file."""

    def __init__(self) -> None:
        self.is_live = True
        self.written: list[str] = []  # in live frames, since the last news
        self.read: list[str] = []  # and in replayed ones
        self.rewritten: set[str] = set()  # in this replay
        self.left_open: WeakKeyDictionary[Any, str] = WeakKeyDictionary()  # and the real paths
        self.scratch = Path(tempfile.gettempdir())
        self.real_open = builtins.open
        builtins.open = io.open = self.open
        for name in "remove", "unlink", "rename", "replace", "rmdir":
            setattr(os, name, self.only_live(getattr(os, name)))
        kind = sys.modules["py5"].Sketch
        for name in "create_graphics", "begin_record", "begin_raw":  # Java writes these files
            setattr(kind, name, self.with_a_scratch_file(getattr(kind, name)))

    def begin_frame(self, frame: int, is_live: bool) -> None:
        self.is_live, os.environ["SKETCHBOOK_MUTE"] = is_live, "" if is_live else "1"
        if frame == 1:
            self.rewritten = set()
        while is_live and self.left_open:  # what is written from now on must reach the real file
            opened, path = self.left_open.popitem()
            if not opened.closed:
                opened.flush()
                with self.real_open(path, "ab") as real:
                    os.dup2(real.fileno(), opened.fileno())

    def only_live(self, real: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *args, **options: real(*args, **options) if self.is_live else None

    def with_a_scratch_file(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            is_a_file = len(args) > 2 and isinstance(args[-2], str) and not self.is_live
            return real(*args[:-1], str(self.scratch / "replay") if is_a_file else args[-1])

        return call

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if not isinstance(file, str | Path):
            return self.real_open(file, mode, *args, **options)
        path, writes = str(Path(file).absolute()), bool(set(mode) & set("wax+"))
        if self.is_live and writes:
            self.written.append(path)
        elif not self.is_live and (writes or path in self.rewritten):  # it may read it back
            opened = self.real_open(self.copy_of(path), mode.replace("x", "w"), *args, **options)
            if "r" not in mode and "+" not in mode:
                self.left_open[opened] = path
            return opened
        elif not self.is_live:
            self.read.append(path)
        return self.real_open(file, mode, *args, **options)

    def copy_of(self, path: str) -> Path:
        copy = self.scratch / f"replay-{hash(path)}"
        if path not in self.rewritten:
            self.rewritten.add(path)
            with self.real_open(copy, "wb") as new, suppress(OSError):  # there may be no such file
                new.write(self.real_open(path, "rb").read())
        return copy
