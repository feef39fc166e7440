"""Reading options such as `seed=maple level=3 autopilot` from the command line."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar

from lib.backstage.storage import check_new, whole_file
from lib.reading.textfile import typed_path
from lib.seeds import LONGEST_SEED, daily_seed

Reader = Callable[[str], object]  # makes a value from text, or raises ValueError that gives the fix


def option(default: object, reader: Reader) -> Any:
    """Declare an option that is written name=value. A plain bool field is just a name."""
    return field(default=default, metadata={"reader": reader})


def number(low: float, high: float, kind: type[int] | type[float] = int) -> Reader:
    def read(text: str) -> float:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        raise ValueError(f"use a {'whole ' if kind is int else ''}number from {low} to {high}")

    return read


def one_of(choices: Collection[str]) -> Reader:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"choose from {', '.join(choices)}")
        return text.lower()

    return read


def seed_word(text: str) -> str:
    if not (text.strip() and text.isprintable() and len(text) <= LONGEST_SEED):
        raise ValueError(f"use a whole number or a word of up to {LONGEST_SEED} letters")
    return text


def png_path(text: str) -> Path:
    path = typed_path(text).absolute()
    if path.suffix.lower() != ".png" or path.is_dir() or not path.parent.is_dir():
        raise ValueError("name a .png file in a folder that exists")
    return path


def file_to_keep(text: str) -> Path:
    path = typed_path(text).absolute()
    if path.is_dir():
        raise ValueError("name a file, such as mine.json")
    return path


@dataclass(frozen=True)
class CommonOptions:
    """The options of every game. Each game adds its own in its options.py."""

    seed: str | None = option(None, seed_word)
    daily: bool = False
    play: bool = False
    autopilot: bool = False
    speed: float = option(1.0, number(0.1, 100, float))
    fps: int = option(60, number(5, 10_000))
    scale: float = option(1.0, number(1, 4, float))
    fullscreen: bool = False
    frames: int | None = option(None, number(1, 1_000_000_000))
    shot: Path | None = option(None, png_path)
    overwrite: bool = False
    report: bool = False
    mute: bool = False
    records: Path | None = option(None, file_to_keep)

    def __post_init__(self) -> None:
        check_new(self.shot, self.overwrite)
        if self.daily:
            if self.seed not in (None, daily_seed()):
                raise ValueError("daily chooses the seed: leave out either daily or the seed")
            object.__setattr__(self, "seed", daily_seed())  # the way to set a frozen field


def save_shot(sketch: Any, options: CommonOptions) -> None:
    """Do what shot= asks for, if it was given. Call this as the sketch's window closes."""
    if options.shot:
        try:
            check_new(options.shot, options.overwrite)  # it may have appeared during the game
            with whole_file(options.shot) as file:
                sketch.to_pil().convert("RGB").save(file, "PNG")
        except OSError as problem:
            print(f"Cannot save {options.shot}: {problem.strerror}", file=sys.stderr)
        except ValueError as problem:
            print(problem, file=sys.stderr)


AnyOptions = TypeVar("AnyOptions", bound=CommonOptions)


def option_names(kind: type[CommonOptions]) -> str:
    return ", ".join(each.name + ("=" if each.metadata else "") for each in fields(kind))


def options_help(kind: type[CommonOptions]) -> str:
    return f"Add options, as in seed=maple autopilot. Choose from {option_names(kind)}"


def parse_options(kind: type[AnyOptions], words: list[str]) -> AnyOptions:
    """Make options from words. If an option is given twice, the later one is used."""
    readers = {each.name: each.metadata.get("reader") for each in fields(kind)}
    values: dict[str, Any] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if name not in readers:
            raise ValueError(f"Unknown option {word!r}: choose from {option_names(kind)}")
        reader = readers[name]
        if reader is None and equals:
            raise ValueError(f"Bad option {word!r}: write just {name}, with no value")
        if reader and not equals:
            raise ValueError(f"Bad option {word!r}: write {name}=VALUE, with no spaces")
        try:
            values[name] = reader(text) if reader else True
        except (ValueError, OSError) as problem:
            raise ValueError(f"Bad option {word!r}: {problem}") from None
    return kind(**values)


def command_line(sketch_file: str) -> list[str]:
    """The words meant for the sketch, whether py5-run-sketch, Python or %run started it."""
    for flag in "--sketch-args", "--sketch_args":
        if flag in sys.argv:
            after = sys.argv[sys.argv.index(flag) + 1 :]
            return list(takewhile(lambda word: not word.startswith("--py5"), after))
    return sys.argv[1:] if Path(sys.argv[0]).name == Path(sketch_file).name else []


def as_words(values: dict[str, object]) -> list[str]:
    """From {"level": 3, "play": True, "seed": None} to ["level=3", "play"]."""
    return [
        name if value is True else f"{name}={value}"
        for name, value in values.items()
        if value is not None and value is not False
    ]


@contextmanager
def exit_on_mistake() -> Iterator[None]:
    """As a sketch starts, a mistake in what the user typed gets one line and no traceback."""
    try:
        yield
    except ValueError as mistake:
        print(mistake, file=sys.stderr)
        raise SystemExit(2) from mistake


@exit_on_mistake()
def read_options(kind: type[AnyOptions], sketch_file: str, **constants: object) -> AnyOptions:
    """Take the options from the sketch's constants, unless the command line gives others."""
    words = as_words(constants) + command_line(sketch_file)
    if {"--help", "-h", "help"} & set(words):
        print(options_help(kind))
        raise SystemExit(0)
    return parse_options(kind, words)
