"""The sketch's side of a test: do what remote.py asks, and send back what came of it."""

import datetime
import pickle
from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from types import NoneType
from typing import Any

import numpy as np

from classroom.running import advice, inside
from classroom.running.slips import sure_slips
from classroom.running.watchdog import watchdog
from classroom.testing.opening import window_for
from classroom.testing.playing import Play
from classroom.testing.remote import Handle, SketchError, repacked

DEEPEST = 10  # lists inside lists; a list may hold itself
CALL_SECONDS = 10  # for a function of the sketch's that the test calls by itself
PLAIN = NoneType, bool, bytes, complex, range, np.generic, Path

objects: dict[int, Any] = {}  # all that the test has a Remote for


def serve(file: Path, seed: int, args: list[str]) -> None:
    nine_today = datetime.datetime.combine(datetime.date.today(), datetime.time(9))
    window = window_for(file, args, nine_today.timestamp(), postpones=False)

    def answer_for_ever() -> None:
        objects[0] = Play(window)
        for slip in sure_slips(window.program.tree(), file):
            print(f"{file.name}: {slip}")
        reply(file, window.start)
        while True:
            reply(file, partial(obey, inside.inbox.get()))

    try:
        window.load(seed)
    except advice.CrashError as crash:
        send(None, as_told(crash, file))
    else:
        window.open(answer_for_ever)


def obey(request: bytes) -> Any:
    function, args, options = pickle.loads(request)
    args = unpack(args)
    if getattr(args[0], "__self__", None) is objects[0]:  # each frame has a limit of its own
        return function(*args, **unpack(options))
    with watchdog.limit(CALL_SECONDS):
        return function(*args, **unpack(options))


def reply(file: Path, work: Callable[[], Any]) -> None:
    try:
        send(pack(work()), None)
    except BaseException as error:  # noqa: BLE001 - the test is told, whatever it is
        send(None, as_told(error, file))


def send(value: Any, error: Exception | None) -> None:
    inside.send(pickle.dumps((value, error, inside.printed.take())))


def as_told(error: BaseException, file: Path) -> Exception:
    """The error for the test. A plain one, such as a KeyError, stays what it is."""
    line = advice.quote_last(advice.places_of(error), file)
    if isinstance(error, advice.WrongCallError):
        return error
    if isinstance(error, advice.WrongAnswerError | advice.CrashError):
        return SketchError(f"{file.name}: {error}")
    if isinstance(error, Exception) and type(error).__module__ == "builtins" and not line:
        return error
    return SketchError(f"{file.name}: {advice.explain(error, file)}")


def pack(value: Any, depth: int = 0) -> Any:
    if isinstance(value, PLAIN):
        return value
    for kind in str, int, float:  # Java's own numbers and letters become Python's
        if isinstance(value, kind) and not isinstance(value, Enum):
            return kind(value)
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value
    copy = None
    if type(value) in (tuple, frozenset, list, set, dict) and depth < DEEPEST:
        copy = repacked(value, partial(pack, depth=depth + 1))
        if isinstance(copy, tuple | frozenset):
            return copy
    objects[id(value)] = value
    return Handle(id(value), copy)


def unpack(value: Any) -> Any:
    if isinstance(value, Handle):
        return objects[value.number]
    return repacked(value, unpack) if type(value) in (tuple, list, set, dict) else value
