"""A sketch's variables, as a tree for the page or as a test's assertions.

Looking must not change the game, so none of the sketch's own methods or properties is called.
"""

import json
import math
import sys
from collections import deque
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from types import ModuleType
from typing import Any

import numpy as np

MOST_VALUES = 1500  # in one frame
MOST_PARTS = 100  # of one list or object
LONGEST_TEXT = 200  # characters
HUGE = 10**LONGEST_TEXT
DEEPEST = 5
NO_ROOM = ["", "(there is no room to show more)", None]
PLAIN = bool, int, float, str, type(None)
SEQUENCES = list, tuple, deque, np.ndarray

Part = tuple[str, Any]  # a label such as "[0]" or ".x", and the value there


def is_data(name: str, value: Any) -> bool:
    return not (name.startswith("__") or callable(value) or type(value).__module__ == "typing")


def unwrapped(value: Any) -> Any:
    """numpy has numbers of its own, and py5's constrain() returns one."""
    is_a_number = isinstance(value, np.generic | np.ndarray) and not value.ndim
    return value.item() if is_a_number else value


def parts_of(value: Any) -> Iterator[Part] | None:
    """None for a value that does not open. A part with no label cannot be named in a test."""
    if isinstance(value := unwrapped(value), (*PLAIN, Enum)):
        return None
    if isinstance(value, dict):
        return ((f"[{text_of(key)}]", item) for key, item in value.items())
    if isinstance(value, set | frozenset):
        return (("", item) for item in sorted(islice(value, MOST_PARTS + 1), key=text_of))
    if isinstance(value, tuple) and (fields := getattr(value, "_fields", None)):
        return ((f".{name}", item) for name, item in zip(fields, value, strict=True))
    if isinstance(value, SEQUENCES):
        return ((f"[{index}]", item) for index, item in enumerate(value))
    if type(value).__name__.startswith("Py5Vector"):
        return ((f".{axis}", item) for axis, item in zip("xyzw", value.tolist(), strict=False))
    if type(value).__module__.startswith(("py5.", "jpype", "java", "processing", "threading")):
        return None
    slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
    fields = getattr(value, "__dict__", {}) | {name: getattr(value, name) for name in slots}
    own = [(f".{name}", item) for name, item in fields.items() if is_data(name, item)]
    return iter([part for part in own if not isinstance(part[1], ModuleType)]) if own else None


def text_of(value: Any) -> str:
    value = unwrapped(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, float):
        return repr(round(value, 3)) if abs(value) >= 0.001 else f"{value:.3}"
    if isinstance(value, str):
        cut = f" (cut after {LONGEST_TEXT} characters)" * (len(value) > LONGEST_TEXT)
        return json.dumps(value[:LONGEST_TEXT], ensure_ascii=False) + cut
    if isinstance(value, PLAIN):
        return "a huge number" if isinstance(value, int) and abs(value) > HUGE else str(value)
    is_short = isinstance(value, tuple | list) and 0 < len(value) <= 4
    if is_short and all(isinstance(each, PLAIN) for each in value):
        inside = ", ".join(map(text_of, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, np.ndarray):
        return f"array of {' × '.join(map(str, value.shape))}"
    if isinstance(value, (*SEQUENCES, dict, set, frozenset)):
        return f"{type(value).__name__} of {len(value)}"
    return type(value).__name__


def tree_of(variables: dict[str, Any]) -> list[Any]:
    """Each value is [label, text, its parts]. If there is no room, the deepest are left out."""
    top: list[Any] = []
    waiting: deque[tuple[list[Any], Iterator[Part], int]] = deque(
        [(top, iter(variables.items()), 0)]
    )
    room = MOST_VALUES
    while waiting:
        rows, parts, depth = waiting.popleft()
        for label, value in parts:
            if room <= 0 or depth > DEEPEST or (depth and len(rows) == MOST_PARTS):
                rows.append(NO_ROOM)
                break
            try:
                inner, text = parts_of(value), text_of(value)
            except Exception:  # noqa: BLE001 - a sketch's own class may do anything
                inner, text = None, type(value).__name__
            rows.append([label, text, None if inner is None else []])
            room -= 1
            if inner is not None:
                waiting.append((rows[-1][2], inner, depth + 1))
    return top


def assertions(variables: dict[str, Any], paths: list[list[str]]) -> Iterator[str]:
    for name, *labels in paths:
        found = [variables[name]] if name in variables else []
        for label in labels:
            parts = islice(parts_of(found[0]) or [], MOST_PARTS) if found else iter([])
            found = [value for each, value in parts if each == label and can_be_typed(label)]
        for value in found[:1]:
            yield from about(f"game[{json.dumps(name)}]{''.join(labels)}", value, 2)


def can_be_typed(label: str) -> bool:
    """A dict's key may be an object, or a number that text_of() has rounded."""
    key = label[1:-1]
    is_text = key[:1] == key[-1:] == '"'
    return label[1:].isidentifier() or is_text or key.removeprefix("-").isdecimal()


def about(code: str, value: Any, depth: int) -> Iterator[str]:
    value = unwrapped(value)
    if isinstance(value, Enum):
        yield f"assert {code}.name == {value.name!r}"
    elif value is None:
        yield f"assert {code} is None"
    elif isinstance(value, bool):
        yield f"assert {'' if value else 'not '}{code}"
    elif isinstance(value, float) and math.isfinite(value):
        yield f"assert {code} == approx({float(value):.10g})"
    elif isinstance(value, str) or (isinstance(value, int) and abs(value) <= sys.maxsize):
        yield f"assert {code} == {value!r}"
    elif isinstance(value, (*SEQUENCES, dict, set, frozenset)):
        yield f"assert len({code}) == {len(value)}"
    for label, part in islice(parts_of(value) or [], 20 if depth else 0):
        if can_be_typed(label):
            yield from about(code + label, part, depth - 1)
