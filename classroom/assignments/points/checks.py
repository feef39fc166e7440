"""The checks of exercise 1: the Point classes."""

from random import Random
from typing import Any
from unittest.mock import patch

from classroom.homework import expect, expect_names, step
from classroom.homework.tools import SEEDS, Answer, Cases
from classroom.running.spelling import near_miss

STEP = "The three classes"
Values = tuple[float, ...]

FIELDS = ("posx", "posy", "r", "g", "b")
FIRST, SECOND, ZEROS = (1.5, -2, 30, 40, 50), (6, 7.5, 80, 90, 100), (0, 0, 0, 0, 0)
CHILDREN = "PlayerPoint", "CollectiblePoint"
PASS_ON = "Pass the five values on, with super().__init__(...)."


def random_values(seed: int) -> Values:
    rng = Random(seed)
    place = [round(rng.uniform(-2000, 2000), 3) for _ in range(2)]
    return *place, *rng.sample(range(256), 3)


SAMPLES = [SECOND, ZEROS, (-1, -0.5, 255, 255, 255), *map(random_values, SEEDS)]


def expect_fields(point: object, values: Values, hint: str) -> None:
    for field, value in zip(FIELDS, values, strict=True):
        if not hasattr(point, field):
            slip = near_miss(field, dir(point))
            expect(False, f"The object has no field called {field}.{slip or ' ' + hint}")
        found = getattr(point, field)
        expect(found == value, f"Its {field} is {found!r}, but should be {value}. {hint}")


def expect_flag(point: Any, flag: str, wanted: bool, hint: str) -> None:
    for again in "", " when it was asked again":
        found = getattr(point, f"get_is_{flag}")()
        expect(found is wanted, f"get_is_{flag}() returned {found!r}{again}, not {wanted}. {hint}")


def keeps_values(kind: Any, name: str, hint: str) -> Cases:
    if "__init__" not in vars(kind) and (slip := near_miss("__init__", vars(kind))):
        yield f"{name}{FIRST}"
        expect(False, f"{name} has no __init__, with two underscores on each side.{slip}")
    for values in FIRST, *SAMPLES:
        yield f"{name}{values}, and then another {name}"
        point, _ = kind(*values), kind(*SECOND)
        expect_fields(point, values, hint)
    yield f"{name}()"
    expect_fields(kind(), ZEROS, "Give each of the five parameters the default 0.")
    for field in FIELDS:
        yield f"{name}({field}=7)"
        expect_fields(kind(**{field: 7}), tuple(7 * (each == field) for each in FIELDS), hint)


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "Point", "PlayerPoint", "CollectiblePoint")


@step(STEP)
def point_keeps_values(answer: Answer) -> Cases:
    """a Point keeps its place and its colour"""
    return keeps_values(answer.Point, "Point", "Store each value on self, as in self.r = r.")


@step(STEP)
def point_can_be_set(answer: Answer) -> Cases:
    """set() changes a Point"""
    yield f"Point{FIRST}, twice"
    point, other = answer.Point(*FIRST), answer.Point(*FIRST)
    for values in SAMPLES:
        yield f"set{values} on a Point"
        point.set(*values)
        expect_fields(point, values, "set() must store all five values on self.")
        expect_fields(other, FIRST, "This is another Point, which set() must not change.")


@step(STEP)
def children_inherit(answer: Answer) -> Cases:
    """both children inherit from Point"""
    for name in CHILDREN:
        yield f"issubclass({name}, Point)"
        inherits = issubclass(getattr(answer, name), answer.Point)
        expect(
            inherits, f"{name} does not inherit from Point yet. Begin it with: class {name}(Point):"
        )


def child_works(answer: Answer, name: str, flag: str, parameter: str, default: bool) -> Cases:
    kind, setter = getattr(answer, name), f"set_is_{flag}"
    yield from keeps_values(kind, name, PASS_ON)
    yield f"{name}()"
    expect_flag(kind(), flag, default, f"The default for {parameter} is {default}.")
    for value in True, False:
        yield f"{name}{(*FIRST, value)}"
        point = kind(*FIRST, value)
        expect_fields(point, FIRST, PASS_ON)
        expect_flag(point, flag, value, "Store the flag in __init__, and only return it here.")

        yield f"{name}(..., {parameter}={not value}) beside another {name}"
        other = kind(*FIRST, **{parameter: not value})
        expect_flag(other, flag, not value, "Store the flag in __init__, and only return it here.")
        expect_flag(point, flag, value, "Each object needs a flag of its own, on self.")

        calls = f"{name}{(*FIRST, value)}"
        for wanted in not value, not value, value, value:
            calls += f", then {setter}({wanted})"
            yield calls
            getattr(point, setter)(wanted)
            hint = "The setter must store the value it is given, in the same field as the getter's."
            expect_flag(point, flag, wanted, hint)
            expect_fields(point, FIRST, f"{setter}() must change only the flag.")
            expect_flag(other, flag, not value, "Each object needs a flag of its own, on self.")

        for index, values in enumerate(SAMPLES):
            wanted = index % 4 < 2  # the same twice, and then the other twice
            yield f"set{(*values, wanted)} on a {name}"
            point.set(*values, wanted)
            expect_fields(point, values, "Pass the five values on, with super().set(...).")
            expect_flag(point, flag, wanted, "A child's set() changes its flag too.")
            expect_fields(other, FIRST, f"This is another {name}, which set() must not change.")
            expect_flag(other, flag, not value, "Each object needs a flag of its own, on self.")


@step(STEP)
def player_works(answer: Answer) -> Cases:
    """a PlayerPoint knows whether it has finished"""
    return child_works(answer, "PlayerPoint", "finished", "finished", default=False)


@step(STEP)
def collectible_works(answer: Answer) -> Cases:
    """a CollectiblePoint knows whether it is visible"""
    return child_works(answer, "CollectiblePoint", "visible", "is_visible", default=True)


@step(STEP)
def children_call_parent(answer: Answer) -> Cases:
    """each child's set() calls its parent's"""
    for name in CHILDREN:
        yield f"{name}().set{(*FIRST, True)}"
        point = getattr(answer, name)()
        with patch.object(answer.Point, "set", autospec=True, side_effect=answer.Point.set) as spy:
            point.set(*FIRST, True)
        expect(
            spy.called,
            f"{name}'s set() does not call Point's set(). Do not repeat the parent's code: "
            "pass the five values on, with super().set(...).",
        )


@step(STEP)
def flags_are_private(answer: Answer) -> Cases:
    """the flags are private"""
    for name in CHILDREN:
        yield f"{name}{(*FIRST, True)} and {name}{(*FIRST, False)}"
        on, off = (getattr(answer, name)(*FIRST, value) for value in (True, False))
        for field in dir(on):
            is_flag = getattr(on, field, None) is True and getattr(off, field, None) is False
            is_public = not field.startswith("_") and field in getattr(on, "__dict__", ())
            expect(not (is_flag and is_public), f"self.{field} is public. Call it self.__{field}.")
