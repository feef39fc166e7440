"""A sketch's lists, sets, dicts and arrays, as a test or a check gets them.

Each is a copy, so that it can be compared with what is there later. But it knows its original,
and its methods change that too. Code such as heapq's goes round those methods, so each copy is
also watched: see pass_on_changes(). Every other object is the sketch's own, with all that is in it.
"""

import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from classroom.running.advice import WrongCallError

DEEPEST = 10  # lists inside lists; a list may hold itself
CONTAINERS = list, set, dict, tuple, frozenset
IN_PLACE = "iadd isub imul itruediv ifloordiv imod ipow iand ior ixor"
CHANGERS = """append extend insert remove pop clear sort reverse add discard update setdefault fill
    popitem difference_update intersection_update symmetric_difference_update __setitem__
    __delitem__""" + "".join(f" __{word}__" for word in IN_PLACE.split())
OUT_OF_DATE = (
    "You changed a list or an array that the sketch has also changed since you read it. "
    "Read it again just before you change it."
)

watched: WeakValueDictionary[int, "Copy"] = WeakValueDictionary()
unsent: dict[int, "Copy"] = {}  # those that were changed, and that the test no longer holds


class Copy:
    kind: Any
    original: Any = None  # it stays None in what is made from a copy, such as a part of an array
    seen: Any = None  # what it held when it was last the same as its original
    ask: Any = operator.call  # calls a function in the process that holds the original

    def remember(self) -> None:
        self.seen, self.stamp = bare(self), stamp_of(self)

    def has_changed(self) -> bool:
        return self.original is not None and stamp_of(self) != self.stamp

    def __del__(self) -> None:
        if self.has_changed():
            unsent[id(self)] = self

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A copy of this copy is a plain one."""
        return bare(self).__reduce__() if self.kind is np.ndarray else (self.kind, (bare(self),))

    def change(self: Any, name: str, *args: Any, **options: Any) -> Any:
        if self.original is None:
            return getattr(self.kind, name)(self, *args, **options)
        if name == "sort":  # its key may be a function of the test's own
            return self.__setitem__(slice(None), sorted(self, **options))
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
        result, now = self.ask(changed, self.original, name, args, options)
        refill(self, now)
        return result


class ArrayCopy(Copy):
    def change(self: Any, name: str, *args: Any, **options: Any) -> Any:
        """This may be only a row of the copy. So bring the whole up to date, and change it here."""
        whole = self if self.base is None else self.base
        if getattr(whole, "original", None) is not None:
            refill(whole, whole.ask(copied, whole.original))
        result = getattr(np.asarray(self), name)(*args, **options)
        pass_on_changes(getattr(whole, "ask", None))
        return result

    def __array_wrap__(self, result: Any, *context: Any) -> Any:
        return np.asarray(result) if result.ndim else result[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def changer(name: str) -> Callable[..., Any]:
    def method(self: Copy, /, *args: Any, **options: Any) -> Any:
        pass_on_changes(self.ask)
        if sys._getframe(1).f_globals.get("__name__") == "random":  # shuffle() writes what it read
            self.ask(expect_same, self.seen, self.original)
        result = self.change(name, *args, **options)
        return self if name[2:-2] in IN_PLACE.split() else result

    return method


def changed(original: Any, name: str, args: Any, options: Any) -> Any:
    return copied((getattr(original, name)(*given(args), **given(options)), original))


def copy_class(kind: type, parent: type = Copy) -> Any:
    changers = {name: changer(name) for name in CHANGERS.split() if hasattr(kind, name)}
    fields = {"kind": kind, "__module__": kind.__module__}  # advice takes it for the sketch's own
    return type(kind.__name__, (parent, kind), fields | changers)


COPIES: dict[type, Any] = {kind: copy_class(kind) for kind in (list, set, dict)}
COPIES[np.ndarray] = copy_class(np.ndarray, ArrayCopy)


def copy_of(original: Any, contents: Any, ask: Any = operator.call) -> Any:
    kind = COPIES[type(contents)]
    copy = contents.view(kind).copy() if isinstance(contents, np.ndarray) else kind(contents)
    copy.remember()
    copy.original, copy.ask, watched[id(copy)] = original, ask, copy
    return copy


def pass_on_changes(ask: Any = operator.call) -> None:
    """Call this before the sketch runs or is read. `ask` says which sketch's copies are meant."""
    copies = [copy for copy in (dict(watched.items()) | unsent).values() if copy.ask == ask]
    changes = [(copy, copy.seen, bare(copy)) for copy in copies if copy.has_changed()]
    for copy, _, _ in changes:  # all at once, because to ask calls this function again
        copy.remember()
        unsent.pop(id(copy), None)
    for copy, seen, now in changes:
        refill(copy, ask(replaced, copy.original, seen, now))


def replaced(original: Any, seen: Any, now: Any) -> Any:
    expect_same(seen, original)
    refill(original, given(now))
    return copied(original)


def expect_same(seen: Any, original: Any) -> None:
    if original is not None and not is_same(given(seen), original):
        raise WrongCallError(OUT_OF_DATE)


def is_same(contents: Any, original: Any) -> bool:
    if isinstance(original, np.ndarray):
        return stamp_of(contents) == stamp_of(original)
    with suppress(ValueError):  # lists of arrays cannot always be compared
        return original is not None and bool(contents == original)
    return False


def stamp_of(value: Any) -> object:
    """It differs after any change, as long as the things that were there before are kept."""
    if isinstance(value, np.ndarray):
        return value.tobytes()
    return [*map(id, value), *map(id, value.values() if isinstance(value, dict) else ())]


def bare(copy: Any) -> Any:
    """The same things in a plain list, set, dict or array."""
    return np.array(copy) if copy.kind is np.ndarray else copy.kind(copy)


def rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """One of the CONTAINERS, with each thing in it changed. Anything else stays as it is."""
    if type(value) is dict:
        return {change(key): change(item) for key, item in value.items()}
    return type(value)(map(change, value)) if type(value) in CONTAINERS else value


def copied(value: Any, depth: int = 0) -> Any:
    """What a test gets for one of the sketch's values."""
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return copy_of(value, value) if value.ndim else value[()]  # as constrain() gives
    if type(value) not in CONTAINERS or depth >= DEEPEST:
        return value
    contents = rebuilt(value, partial(copied, depth=depth + 1))
    return copy_of(value, contents) if type(value) in COPIES else contents


def given(value: Any) -> Any:
    """What the sketch gets for a test's value. An up-to-date copy stands for its original."""
    if not isinstance(value, Copy):
        return value.copy() if type(value) is np.ndarray else rebuilt(value, given)
    contents = rebuilt(bare(value), given)
    return value.original if is_same(contents, value.original) else contents


def refill(old: Any, new: Any) -> None:
    """Give a list, set, dict or array the contents of another. An original is left alone."""
    kind = type(old).kind if isinstance(old, Copy) else type(old)
    if kind is np.ndarray and not is_same(new, old):
        np.copyto(np.asarray(old), new)
    elif kind in (list, set, dict):
        kind.clear(old)
        kind.__init__(old, new)
    if isinstance(old, Copy):
        old.remember()
