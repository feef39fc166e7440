"""The child process of `watch`. It plays the frames that recording.py asks for."""

import io
import json
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple

from classroom.running import advice, inside
from classroom.running.sketch_file import runs_itself
from classroom.running.slips import sure_slips
from classroom.running.watchdog import watchdog
from classroom.testing.playing import Play, window_for
from classroom.watch import shapes, values
from classroom.watch.replay_guard import ReplayGuard
from sketches.common.backstage.startup import smooth_only_with_a_graphics_card

MOST_PRINTED = 1000  # characters in one frame
PY5S_FIELDS = "Py5Utilities", "PixelArray"  # every Sketch has one of each
MOVES = "translate rotate rotate_x rotate_y rotate_z scale pop pop_matrix reset_matrix"


class Stretch(NamedTuple):
    """Some frames to play, one after another."""

    first: int  # if it is 1, the sketch starts again
    inputs: list[Any]  # for each frame, the calls of Play's methods that come before it
    look_from: int  # the first frame whose picture is wanted
    live_frame: int  # the only one that is not a replay
    seconds: float  # after these, the rest is left for another time
    seed: int
    texts: dict[str, str]  # the code of each file, for a start


def serve(file: Path) -> None:
    _, *first_order = json.loads(inside.inbox.get())
    player, stretch = Player(file), Stretch(*first_order)
    player.use(stretch.texts)
    player.guard.begin_frame(1, is_live=stretch.live_frame == 1)
    try:
        player.window.load(stretch.seed)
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
        self.printed: list[tuple[int, str]] = []
        self.moves: list[shapes.Move] = []
        self.moved_at: set[object] = set()  # the places in the code that made them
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

    def run(self, *order: Any) -> bytes:
        """Send each frame that is looked at, and then the news."""
        stretch = Stretch(*order)
        if stretch.first == 1 and self.has_started:
            self.use(stretch.texts)
            mode = runs_itself(self.program.text(), self.file.parent)
            if mode != self.program.runs_itself or watchdog.is_worn_out():
                return self.news(None, fits=False)
        deadline, crash = monotonic() + stretch.seconds, None
        for self.at, calls in enumerate(stretch.inputs, stretch.first):
            if self.has_started:  # serve() has begun the very first one
                self.guard.begin_frame(self.at, is_live=self.at == stretch.live_frame)
            self.has_looked, self.moves, self.moved_at = self.at >= stretch.look_from, [], set()
            # Without a background(), what this frame draws may still be there in a later one.
            stays = self.at == 1 or "background" not in self.canvas.called
            self.canvas.notes_places = self.has_looked or stays
            try:
                self.begin(stretch.seed) if self.at == 1 else self.step(calls)
            except advice.CrashError as error:
                crash = error
            self.guard.end_frame()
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
        self.canvas.glimpse().save(jpeg := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        inside.send(f"{self.at}\n{tree}\n".encode() + jpeg.getvalue())
        self.has_looked = True

    def news(self, crash: advice.CrashError | None, fits: bool = True) -> bytes:
        error = (crash.__cause__ or crash) if crash else None
        blamed = [file for file, _ in advice.places_of(error)] if error else []
        modules = [*self.program.loaded_modules().values(), *map(self.program.own_file, blamed)]
        news = {
            "at": self.at if fits else 0,
            "has_looked": self.has_looked,
            "has_ended": fits and bool(crash or not self.window.is_open),
            "problem": crash and str(crash),
            "modules": [*filter(None, modules)],
            "printed": self.printed,
            "written": self.guard.written,
            "read": self.guard.read,
            "is_static": self.program.hooks.keys() <= {"settings", "setup"},
            "rate": self.window.clock.rate,
            "size": self.window.size or (0, 0),
        }
        self.printed, self.guard.written, self.guard.read = [], [], []
        return self.as_json(news)

    def as_json(self, value: object) -> bytes:
        folder = self.file.parent
        return json.dumps(value, default=lambda path: path.relative_to(folder).as_posix()).encode()

    def variables(self) -> dict[str, Any]:
        """The sketch's own, with its constants and its modules last."""
        py5, py5s = sys.modules["py5"], vars(sys.modules["py5"])
        names = vars(self.program.module) | self.program.names
        if type(self.program.sketch) is not py5.Sketch:
            names = names | vars(self.program.sketch)

        def is_own(name: str, value: Any) -> bool:
            if name.startswith("_") or (name in py5s and py5s[name] is value):
                return False
            if isinstance(value, ModuleType):
                return bool(self.program.own_file(vars(value).get("__file__") or "/"))
            is_py5s = isinstance(value, py5.Sketch) or type(value).__name__ in PY5S_FIELDS
            return values.is_data(name, value) and not is_py5s

        own = {name: value for name, value in names.items() if is_own(name, value)}
        last = [name for name in own if name.isupper() or isinstance(own[name], ModuleType)]
        return dict(sorted(own.items(), key=lambda pair: pair[0] in last))

    def noted(self, name: str, real: Callable[..., None]) -> Callable[..., None]:
        """Pointing at a translate() shows where it has put the axes."""

        def move(sketch: Any, *args: Any) -> None:
            if not self.has_looked:
                return real(sketch, *args)
            # Our caller may be py5's own translate(), and then the student's line comes before it.
            caller, before_it = sys._getframe(1), sys._getframe(2)
            line = caller.f_code, caller.f_lasti, before_it.f_code, before_it.f_lasti
            if line in self.moved_at and len(self.moves) >= shapes.MOST_MOVES:
                return real(sketch, *args)
            self.moved_at.add(line)
            before = shapes.units_now(sketch, self.play.is_3d)
            real(sketch, *args)
            after = shapes.units_now(sketch, self.play.is_3d)
            places = self.canvas.placed(args).places
            return self.moves.append(shapes.Move(name, args, places, before, after))

        return move

    def shapes(self) -> bytes:
        things = shapes.described(self.canvas.things(), self.play.is_3d)
        return self.as_json([*things, *(move.description() for move in self.moves)])

    def png(self) -> bytes:
        self.canvas.picture().save(data := io.BytesIO(), "PNG")
        return data.getvalue()

    def record(self) -> bytes:
        self.play.record()
        return inside.DONE

    def gif(self) -> bytes:
        film, self.play.film = self.play.film, None
        assert film
        return film.gif(self.play.width)

    def assertions(self, picked: list[list[str]]) -> bytes:
        return self.as_json([*dict.fromkeys(values.assertions(self.variables(), picked))])
