"""What all the checks share: saying that an answer is wrong, and reading its results."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from reprlib import repr as brief  # like repr, but cuts long values short
from typing import Any

Answer = Any  # the student's module, which may hold anything
Cases = Iterator[str]

SEEDS = range(1, 11)
LONGEST_LIST = 100_000  # far more than any right answer returns


class WrongAnswerError(Exception):
    """Its message is what a tutor would say."""


def expect(condition: object, advice: str, picture: str = "") -> None:
    if not condition:
        raise WrongAnswerError(f"{advice}\n\n{picture}".strip())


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
