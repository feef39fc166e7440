"""A test's side of the game. The sketch runs in another process, where serving.py answers us.

Numbers, text and arrays come to us as copies. Any other object stays there, and we get a Remote.
"""

import operator
import pickle
import weakref
from collections.abc import Callable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

from classroom.running.advice import WrongCallError
from classroom.running.runner import WINDOW, Child
from classroom.running.screen import ComputerError

START_SECONDS = 120
LARGEST_SEED = 2**32 - 1  # numpy's
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod"]
OPERATORS = ["eq", "ne", "lt", "le", "gt", "ge", "neg", "call", "contains", "getitem", "setitem"]
CHANGERS = """append extend insert remove pop clear sort reverse add discard update setdefault
    popitem __setitem__ __delitem__"""


class SketchError(AssertionError):
    """The sketch crashed, never finished a frame, or does not have a name that was asked for."""


class Handle(NamedTuple):
    """Stands for one of the sketch's objects, in a message."""

    number: int
    copy: Any = None  # of a list, a set or a dict


def checked_seed(seed: Any) -> int:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= LARGEST_SEED:
        raise WrongCallError(
            f"A seed is a whole number from 0 to {LARGEST_SEED}, and not {seed!r}."
        )
    return int(seed)


def repacked(value: Any, pack: Callable[[Any], Any]) -> Any:
    """A plain list, tuple, set or dict like this one, with each thing in it packed."""
    if isinstance(value, dict):
        return {pack(key): pack(item) for key, item in value.items()}
    kind = next(kind for kind in (list, tuple, set, frozenset) if isinstance(value, kind))
    return kind(map(pack, value))


class Link:
    """Asks the other process to call a function, and waits for what comes of it."""

    def __init__(self, child: Child):
        self.child, self.ending = child, ""
        self.close = weakref.finalize(self, child.close)

    def ask(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True  # pytest then shows the test's own line
        if self.ending or not self.close.alive:
            raise SketchError(self.ending or "This game has been closed.")
        self.child.send(pickle.dumps((function, self.pack(args), self.pack(options))))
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
                raise WrongCallError(
                    "This object belongs to another game: compare its fields instead."
                )
            return Handle(value._number)
        return repacked(value, self.pack) if isinstance(value, list | tuple | set | dict) else value

    def unpack(self, value: Any) -> Any:
        if isinstance(value, Handle):
            original = Remote(self, value.number)
            if value.copy is None:
                return original
            copy = COPIES[type(value.copy)](repacked(value.copy, self.unpack))
            copy.original = original
            return copy
        if hasattr(value, "setflags"):  # a change to an array would not reach the sketch
            value.setflags(write=False)
        return repacked(value, self.unpack) if type(value) in (tuple, frozenset) else value


class Remote:
    """Whatever is done to this is done to the sketch's own object."""

    def __init__(self, link: Link, number: int):
        vars(self).update(_link=link, _number=number)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name.startswith("__"):  # numpy and pytest ask for these, to learn what we are
            raise AttributeError(name)
        return self._link.ask(getattr, self, name)

    def __iter__(self) -> Any:
        return iter(self._link.ask(list, self))


def forwarded(function: Callable[..., Any], is_reflected: bool = False) -> Callable[..., Any]:
    def method(self: Remote, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        return self._link.ask(
            function, *([*args, self] if is_reflected else [self, *args]), **options
        )

    return method


for built_in in setattr, len, bool, repr, str, hash, abs, int, float, dir, format, round:
    setattr(Remote, f"__{built_in.__name__}__", forwarded(built_in))
for word in [*OPERATORS, *ARITHMETIC]:
    setattr(Remote, f"__{word}__", forwarded(getattr(operator, word)))
for word in ARITHMETIC:
    setattr(Remote, f"__r{word}__", forwarded(getattr(operator, word), is_reflected=True))


def copy_class(kind: type) -> type:
    """A list, set or dict as it was when it was read. A change to it reaches the sketch's too."""

    def changer(name: str) -> Callable[..., Any]:
        def change(self: Any, *args: Any, **options: Any) -> Any:
            self.original._link.ask(getattr(kind, name), self.original, *args, **options)
            return getattr(kind, name)(self, *args, **options)

        return change

    changers = {name: changer(name) for name in CHANGERS.split() if hasattr(kind, name)}
    return type(kind.__name__, (kind,), changers)


COPIES = {kind: copy_class(kind) for kind in (list, set, dict)}


class RunningSketch(Remote):
    """A sketch that is being played. It has every method of Play, in playing.py."""

    def __init__(self, file: Path, seed: int, args: Sequence[str]):
        __tracebackhide__ = True
        arguments = [checked_seed(seed), list(args)]
        child = Child("classroom.testing.serving:serve", file, arguments, WINDOW)
        super().__init__(Link(child), 0)
        try:
            self._link.answer(START_SECONDS)
        except BaseException:
            self.close()
            raise

    def __repr__(self) -> str:
        return f"<the game {self._link.child.file.name}>"

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f'To set one of the sketch\'s variables, write game["{name}"] = ...')

    def pixels(self) -> Any:
        return self.__getattr__("pixels")().copy()

    # The sketch runs in its own folder, but these files go where the test says.
    def save_picture(self, file: str | Path) -> None:
        self.__getattr__("save_picture")(Path(file).absolute())

    def save_gif(self, file: str | Path, width: int = 480) -> None:
        self.__getattr__("save_gif")(Path(file).absolute(), width)

    def close(self) -> None:
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
