"""A sketch's lists, sets, dicts and arrays, as a test or a check gets them.

Each is a copy, so that it can be compared with what is there later. But it knows its original,
and a change is made to that first. Every other object is the sketch's own, with all that is in it.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

DEEPEST = 10  # lists inside lists; a list may hold itself
CONTAINERS = list, set, dict, tuple, frozenset
IN_PLACE = "iadd isub imul itruediv ifloordiv imod ipow iand ior ixor"
CHANGERS = """append extend insert remove pop clear sort reverse add discard update setdefault fill
    popitem difference_update intersection_update symmetric_difference_update __setitem__
    __delitem__""" + "".join(f" __{word}__" for word in IN_PLACE.split())


class Copy:
    kind: Any
    original: Any = None
    ask: Any = operator.call  # calls a function in the process that holds the original

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A copy of this copy is a plain one."""
        return (
            np.array(self).__reduce__() if self.kind is np.ndarray else (self.kind, (bare(self),))
        )


class ArrayParts:
    """An array is read-only, so that a change that we cannot pass on is refused, and not lost."""

    def __getitem__(self: Any, key: Any) -> Any:
        part = np.asarray(self)[key]
        if self.original is None or not isinstance(part, np.ndarray) or part.flags.writeable:
            return part
        return copy_of(self.original[key], part, self.ask)

    def __array_wrap__(self, result: Any, *context: Any) -> Any:
        return np.asarray(result) if result.ndim else result[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def changer(name: str) -> Callable[..., Any]:
    def change(self: Any, *args: Any, **options: Any) -> Any:
        if self.original is None:  # such as an array's copy()
            return getattr(self.kind, name)(self, *args, **options)
        if name == "sort" and self.kind is list:  # its key may be a function of the test's own
            return self.__setitem__(slice(None), sorted(self, **options))
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
        result, now = self.ask(changed, self.original, name, args, options)
        refill(self, now)
        return self if name[2:-2] in IN_PLACE.split() else result

    return change


def changed(original: Any, name: str, args: Any, options: Any) -> Any:
    return copied((getattr(original, name)(*given(args), **given(options)), original))


def copy_class(kind: type, *helpers: type) -> Any:
    changers = {name: changer(name) for name in CHANGERS.split() if hasattr(kind, name)}
    fields = {"kind": kind, "__module__": kind.__module__}  # advice takes it for the sketch's own
    return type(kind.__name__, (Copy, *helpers, kind), fields | changers)


COPIES: dict[type, Any] = {kind: copy_class(kind) for kind in (list, set, dict)}
COPIES[np.ndarray] = copy_class(np.ndarray, ArrayParts)


def copy_of(original: Any, contents: Any, ask: Any = operator.call) -> Any:
    if isinstance(contents, np.ndarray):
        copy: Any = contents.view(COPIES[np.ndarray])
        copy.flags.writeable = False
    else:
        copy = COPIES[type(contents)](contents)
    copy.original, copy.ask = original, ask
    return copy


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
        return copy_of(value, value.copy()) if value.ndim else value[()]  # as constrain() gives
    if type(value) not in CONTAINERS or depth >= DEEPEST:
        return value
    contents = rebuilt(value, partial(copied, depth=depth + 1))
    return copy_of(value, contents) if type(value) in COPIES else contents


def given(value: Any) -> Any:
    """What the sketch gets for a test's value. An up-to-date copy stands for its original."""
    if not isinstance(value, Copy):
        return value.copy() if type(value) is np.ndarray else rebuilt(value, given)
    contents = rebuilt(bare(value), given)
    with suppress(ValueError):  # arrays cannot always be compared
        if np.all(contents == value.original):
            return value.original
    return contents


def refill(old: Any, new: Any) -> None:
    """Give a list, set, dict or array the contents of another. An original is left alone."""
    kind = type(old).kind if isinstance(old, Copy) else type(old)
    if kind is np.ndarray and not np.array_equal(old, new):
        was, old.flags.writeable = old.flags.writeable, True
        np.copyto(np.asarray(old), new)
        old.flags.writeable = was
    elif kind in (list, set, dict):
        kind.clear(old)
        kind.__init__(old, new)
