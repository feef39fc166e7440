"""A test's line to its game. The sketch runs in another process, where serve() answers the test.

Numbers, text and the copies of copies.py are sent over. Any other object stays where it is, and
the test gets a Remote. Java is slow to start, so a process is kept for the sketch's next game.
"""

import linecache
import operator
import os
import pickle
import sys
import tempfile
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, NamedTuple, Self

import numpy as np

from classroom.running import advice, inside
from classroom.running.runner import WINDOW, Child
from classroom.running.screen import ComputerError
from classroom.running.slips import sure_slips
from classroom.running.watchdog import watchdog
from classroom.testing import copies
from classroom.testing.copies import COPIES, IN_PLACE, Copy, bare, copied, copy_of, rebuilt, refill
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play, checked_seed, window_for

START_SECONDS = 120
CALL_SECONDS = 10  # for a function of the sketch's that the test calls by itself
MOST_SPARES = 2  # processes that wait for another game; each takes about 500 MB
OURS = "lib", "platformdirs"  # our games import these, and they remember nothing
PLAIN = NoneType, bool, bytes, complex, range, np.generic, Path
ARITHMETIC = "add sub mul truediv floordiv mod pow matmul and or xor"
OPERATORS = "eq ne lt le gt ge neg invert call contains getitem setitem delitem"


class SketchError(AssertionError):
    """The sketch crashed, never finished a frame, or does not have a name that was asked for."""


class Handle(NamedTuple):
    """Stands for one of the sketch's objects, in a message."""

    number: int
    kind: type | None = None  # if it is a list, a set, a dict or an array
    contents: Any = None  # if a copy of it is meant


class Link:
    """Asks the other process to call a function, and waits for what comes of it."""

    def __init__(self, child: Child, purpose: object):
        self.child, self.purpose, self.ending = child, purpose, ""
        self.close = weakref.finalize(self, child.close)

    def ask(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True  # pytest then shows the test's own line
        if self.ending or not self.close.alive:
            raise SketchError(self.ending or "This game has been closed.")
        copies.pass_on_changes(self.ask)
        try:
            message = pickle.dumps((function, self.pack(args), self.pack(options)))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise advice.WrongCallError(f"This cannot be sent to the sketch: {error}.") from None
        self.child.send(message)
        return self.answer()

    def answer(self, *seconds: float) -> Any:
        __tracebackhide__ = True
        try:
            message = self.child.receive(*seconds)
        except KeyboardInterrupt:  # its answer would be taken for that of the next question
            self.close()
            raise
        if not message:
            reason, is_own_fault = self.child.ending()
            self.ending = f"{self.child.file.name}: {reason}"
            raise SketchError(self.ending) if is_own_fault else ComputerError(self.ending)
        value, error, printed = pickle.loads(message)
        print(printed, end="")
        if error:
            raise error
        return self.unpack(value)

    def pack(self, value: Any) -> Any:
        if isinstance(value, Remote):
            if value._link is not self:
                raise advice.WrongCallError(
                    "This object belongs to another game: compare its fields instead."
                )
            return Handle(value._number)
        if isinstance(value, Copy) and value.ask == self.ask:
            return Handle(value.original._number, contents=self.pack(bare(value)))
        return rebuilt(bare(value) if isinstance(value, Copy) else value, self.pack)

    def unpack(self, value: Any) -> Any:
        if not isinstance(value, Handle):
            return rebuilt(value, self.unpack)
        original = Remote(self, value.number, value.kind)
        if value.contents is None:
            return original
        return copy_of(original, self.unpack(value.contents), self.ask)


spares: list[Link] = []


class Remote:
    """Whatever is done to this is done to the sketch's own object."""

    def __init__(self, link: Link, number: int, kind: type | None = None):
        vars(self).update(_link=link, _number=number, _kind=kind)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:  # so that isinstance(snake.body, list) is True
        return self._kind or type(self)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name == "__array__" and self._kind is np.ndarray:
            return lambda *args, **options: np.asarray(
                self._link.ask(copied, self), *args, **options
            )
        if name.startswith("__"):  # numpy and pytest ask for these, to learn what we are
            raise AttributeError(name)
        return self._link.ask(getattr, self, name)

    def __iter__(self) -> Any:
        return iter(self._link.ask(tuple, self))


def forwarded(function: Callable[..., Any], is_reflected: bool = False) -> Callable[..., Any]:
    def method(self: Remote, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        return self._link.ask(
            function, *([*args, self] if is_reflected else [self, *args]), **options
        )

    return method


for built_in in setattr, delattr, len, bool, repr, str, hash, abs, int, float, dir, format, round:
    setattr(Remote, f"__{built_in.__name__}__", forwarded(built_in))
for word in f"{OPERATORS} {ARITHMETIC} {IN_PLACE}".split():
    setattr(Remote, f"__{word}__", forwarded(getattr(operator, f"__{word}__")))
for word in ARITHMETIC.split():
    setattr(Remote, f"__r{word}__", forwarded(getattr(operator, f"__{word}__"), is_reflected=True))


class RunningSketch(Remote):
    """A sketch that is being played. It has every method of Play, in playing.py."""

    def __init__(self, file: Path, seed: int, args: Sequence[str]):
        __tracebackhide__ = True
        order = [checked_seed(seed), list(args), [os.path.abspath(each) for each in sys.path]]  # noqa: PTH100
        purpose = file, file.read_bytes(), order[1:], {**os.environ, "PYTEST_CURRENT_TEST": ""}
        try:
            for link in [spare for spare in spares if spare.purpose == purpose]:
                spares.remove(link)
                super().__init__(link, 0)
                if link.child.process.poll() is None and link.ask(begin_again, seed):
                    return
                link.close()
            super().__init__(Link(Child(f"{__name__}:serve", file, order, WINDOW), purpose), 0)
            self._link.answer(START_SECONDS)
        except BaseException:
            if vars(self):
                self.close()
            raise

    def __repr__(self) -> str:
        return f"<the game {self._link.child.file.name}>"

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name.startswith("__") or name not in self:
                raise
        raise AttributeError(f'To read one of the sketch\'s variables, write game["{name}"]')

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f'To set one of the sketch\'s variables, write game["{name}"] = ...')

    # These are given functions of the test's own, so they run on this side.
    wait_until, moved, picture_changed = Play.wait_until, Play.moved, Play.picture_changed

    def call(self, name: str, *args: Any) -> Any:
        __tracebackhide__ = True
        result, afterwards = self._link.ask(call_with, name, args)
        for mine, theirs in zip(args, afterwards, strict=True):
            refill(mine, theirs)
        return result

    # The sketch runs in its own folder, but these files go where the test says.
    def save_picture(self, file: str | Path) -> None:
        self.__getattr__("save_picture")(Path(file).absolute())

    def save_gif(self, file: str | Path, width: int = 480) -> None:
        self.__getattr__("save_gif")(Path(file).absolute(), width)

    def close(self) -> None:
        link = self._link
        with suppress(SketchError, ComputerError, advice.WrongCallError):
            if link.ask(tidy_up):
                link.close.detach()  # a new link takes over, so this game's objects stay closed
                spares.append(Link(link.child, link.purpose))
        link.close()
        while len(spares) > MOST_SPARES:
            spares.pop(0).close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


# The rest runs in the sketch's process.


class Server:
    def __init__(self, file: Path, args: list[str]):
        self.file = file
        self.window = window_for(file, args, postpones=False)
        self.objects: dict[int, Any] = {}  # all that the test has a Remote for; 0 is the Play
        self.modules = {name: dict(vars(each)) for name, each in sys.modules.items() if each}
        self.variables, self.path = dict(os.environ), list(sys.path)

    def answer_for_ever(self) -> None:
        self.reply(partial(self.begin, self.window.start))
        while True:
            self.reply(partial(self.obey, inside.inbox.get()))

    def begin(self, start: Callable[[], None]) -> None:
        self.objects[0] = Play(self.window)
        for slip in sure_slips(self.window.program.tree(), self.file):
            print(f"{self.file.name}: {slip}")
        start()

    def obey(self, request: bytes) -> Any:
        function, args, options = self.unpack(pickle.loads(request))
        owner = getattr(args[0], "__self__", args[0]) if args else None
        if isinstance(owner, Play | Drawn) or function in (begin_again, call_with):
            return self.pack(function(*args, **options))  # each frame has a limit of its own
        with watchdog.limit(CALL_SECONDS):
            return self.pack(function(*args, **options), is_sketchs=True)

    def reply(self, work: Callable[[], Any]) -> None:
        try:
            message: tuple[Any, Exception | None] = work(), None
        except BaseException as error:  # noqa: BLE001 - the test is told, whatever it is
            message = None, as_told(error, self.file)
        inside.send(pickle.dumps((*message, inside.printed.take())))

    def pack(self, value: Any, is_sketchs: bool = False) -> Any:
        """A list inside one of the sketch's objects stays here, like the object itself."""
        if isinstance(value, PLAIN) or (type(value) is np.ndarray and not value.ndim):
            return value
        for plain in str, int, float:  # Java's own numbers and letters become Python's
            if isinstance(value, plain) and not isinstance(value, Enum):
                return plain(value)
        if isinstance(value, Copy) and value.original is not None:
            contents = rebuilt(bare(value), partial(self.pack, is_sketchs=True))
            return self.pack(value.original, is_sketchs=True)._replace(contents=contents)
        kind = type(value) if type(value) in COPIES else None
        if type(value) in (tuple, frozenset) or (kind and not is_sketchs):
            return rebuilt(value, partial(self.pack, is_sketchs=is_sketchs))
        self.objects[id(value)] = value
        return Handle(id(value), None if kind is np.ndarray and value.dtype.hasobject else kind)

    def unpack(self, value: Any) -> Any:
        if not isinstance(value, Handle):
            return rebuilt(value, self.unpack)
        original = self.objects[value.number]
        return (
            original if value.contents is None else copy_of(original, self.unpack(value.contents))
        )


server: Server


def serve(file: Path, seed: int, args: list[str], tests_path: list[str]) -> None:
    global server
    sys.path += [folder for folder in tests_path if folder not in sys.path]
    server = Server(file, args)
    try:
        server.window.load(seed)
    except advice.CrashError as crash:
        inside.send(pickle.dumps((None, as_told(crash, file), inside.printed.take())))
        inside.exit_now()
    server.window.open(server.answer_for_ever)


def call_with(name: str, args: tuple[Any, ...]) -> Any:
    """The result, and the arguments as the sketch's function has left them."""
    return server.objects[0].call(name, *args), args


def tidy_up() -> bool:
    """Undo what a game may have changed. Return whether another can begin afresh here."""
    program = server.window.program
    server.window.clock.restart()  # which ends the sketch's threads
    for module in [sys.modules["builtins"], *program.names.values()]:
        if isinstance(module, ModuleType) and (before := server.modules.get(module.__name__)):
            for name in vars(module).keys() - before.keys():
                if not isinstance(vars(module)[name], ModuleType):
                    delattr(module, name)
            vars(module).update(before)
    os.environ.clear()
    os.environ.update(server.variables)
    sys.path[:] = server.path
    os.chdir(tempfile.gettempdir())  # Windows cannot delete a folder that a process is in
    server.objects.clear()
    vars(program.module).clear()  # which closes the sketch's files
    # Another library may remember things, and it cannot be loaded twice.
    known = {*sys.stdlib_module_names, *OURS, *(name.split(".")[0] for name in server.modules)}
    others = [each for name, each in sys.modules.items() if name.split(".")[0] not in known]
    files = [Path(file) for each in others if (file := getattr(each, "__file__", None))]
    return not watchdog.is_worn_out() and all(advice.is_students(f, server.file) for f in files)


def begin_again(seed: int) -> bool:
    """Return False if the sketch now needs another size or renderer, and so a new process."""
    os.chdir(server.file.parent)
    linecache.clearcache()  # one of its modules may have been edited
    try:
        server.begin(partial(server.window.restart, checked_seed(seed)))
    except advice.CrashError:
        if server.window.fits:
            raise
    return server.window.fits


def as_told(error: BaseException, file: Path) -> Exception:
    """The error for the test. A plain one, such as a KeyError, stays what it is."""
    line = advice.quote_last(advice.places_of(error), file)
    if isinstance(error, advice.WrongCallError):
        return error
    if isinstance(error, advice.WrongAnswerError | advice.CrashError):
        return SketchError(f"{file.name}: {error}".replace(advice.CALL_HINT, ""))  # with no task
    if isinstance(error, Exception) and type(error).__module__ == "builtins" and not line:
        return error
    return SketchError(f"{file.name}: {advice.explain(error, file)}".replace(advice.CALL_HINT, ""))
