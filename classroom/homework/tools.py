"""What checks are written with: naming their step, failing, and reading an answer's results."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from reprlib import repr as brief  # like repr, but cuts long values short
from typing import Any, NamedTuple, TypeVar

from classroom.running.advice import WrongAnswerError
from classroom.running.spelling import near_miss

Answer = Any  # the student's module, which may hold anything
Cases = Iterator[str]  # a check may yield what it is about to try, to be shown if that fails
Function = TypeVar("Function", bound=Callable[[Any], Any])

SEEDS = range(1, 11)
LONGEST_LIST = 100_000  # far more than any right answer returns


class Check(NamedTuple):
    """A function in a teacher's checks.py, and the step that it belongs to."""

    function: Callable[[Any], Any]
    step: str
    starter_passes: bool = False
    is_a_pose: bool = False  # it only plays up to the moment that the task sheet shows
    is_a_film: bool = False  # it only plays what the sketch's film shows

    @property
    def title(self) -> str:
        """What the student reads."""
        name = self.function.__name__.replace("_", " ")
        return " ".join((self.function.__doc__ or name).split())

    @property
    def place(self) -> tuple[Path, int]:
        code = inspect.unwrap(self.function).__code__
        return Path(code.co_filename), code.co_firstlineno


found: list[Check] = []  # in the checks.py that is being read


def step(title: str, starter_passes: bool = False) -> Callable[[Function], Function]:
    """Make the function below a check of this step.

    With `starter_passes`, it counts only once another check of the step passes.
    """
    return adder(title, starter_passes=starter_passes)


def picture(title: str) -> Callable[[Function], Function]:
    """The function below plays up to the moment that the task sheet shows for this step."""
    return adder(title, is_a_pose=True)


def film(function: Function) -> Function:
    """The function below plays what each answer's film shows. It changes no mark."""
    return adder("", is_a_film=True)(function)


def adder(title: str, **options: bool) -> Callable[[Function], Function]:
    if not isinstance(title, str):
        raise TypeError('Give the title of the step in brackets, as in @step("The paddle")')

    def add(function: Function) -> Function:
        if len(inspect.signature(function).parameters) != 1:
            raise TypeError(f"Give {function.__name__}() one parameter: `play` or `answer`")
        found.append(Check(function, title, **options))
        return function

    return add


def expect(condition: object, advice: str, diagram: str = "") -> None:
    """Fail the check, with this advice, unless the condition is true."""
    if not condition:
        raise WrongAnswerError(f"{advice}\n\n{diagram}".strip())


def expect_names(answer: Answer, *names: str) -> None:
    """Fail the check unless an exercise's answer has each of these functions or classes."""
    for name in names:
        expect(
            callable(getattr(answer, name, None)),
            f"The file has no function or class called {name}. "
            "Spell it as the task does, and do not indent its first line."
            + near_miss(name, vars(answer).keys() - names),
        )


def wrong_type(result: object, wanted: str) -> str:
    if result is None:
        return (
            f"It returned None, not {wanted}. Does it reach a return in every case? "
            "Note that a list's reverse(), sort() and append() give None."
        )
    return f"It returned the {type(result).__name__} {brief(result)}, not {wanted}."


def as_list(result: Any, wanted: str) -> list[Any]:
    """A list will do, and so will anything else that a for loop can go through in its place."""
    is_listlike = isinstance(result, Iterable) and not isinstance(result, str | Mapping)
    expect(is_listlike, wrong_type(result, wanted))
    values = list(islice(result, LONGEST_LIST))
    expect(len(values) < LONGEST_LIST, "The result never ends. Look for a loop that never ends.")
    return values


def follows_the_seed(
    call: str, make: Callable[[int], object], things: str, least: int = 2
) -> Cases:
    """Check that make(seed) depends only on the seed, and has at least so many results."""
    results = []
    for seed in SEEDS:
        yield f"{call} twice, with seed {seed}"
        results.append(make(seed))
        expect(
            make(seed) == results[-1],
            f"One seed gave different {things}. Take all random numbers from rng, not from the "
            "random "
            "module, and keep nothing in a global or class variable.",
        )
    yield f"{call} with the seeds {SEEDS[0]} to {SEEDS[-1]}"
    kinds = sum(result not in results[:index] for index, result in enumerate(results))
    expect(kinds > 1, f"Every seed gave the same {things}. Let rng make some of the choices.")
    expect(
        kinds >= least,
        f"They gave only {kinds} different {things}. Use rng for more of the choices.",
    )
