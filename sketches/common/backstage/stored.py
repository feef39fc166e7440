"""The small JSON files that the games keep for a player. Each has a version."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from lib.backstage.saving import write_whole
from lib.reading.textfile import read_text

LARGEST = 10**15  # of any number in a file

Data = dict[str, Any]


def data_folder() -> Path:
    return user_data_path("game-sketchbook", appauthor=False)


def read_stored(
    path: Path, version: int, max_bytes: int, check: Callable[[Data], None]
) -> Data | None:
    """The checked contents of the file, or None if there is no file.

    A bad file raises ValueError with the end of a sentence, such as "is damaged (...)".
    """
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists() raises in a locked folder
        return None
    try:
        data = json.loads(read_text(path, max_bytes))
        if whole_number(data, "version", 1) <= version:
            check(data)
            return dict(data)
    except (ValueError, RecursionError) as problem:
        cause = str(problem).removeprefix(f"{path} ")
        raise ValueError(f"is damaged ({cause})") from None
    raise ValueError("is from a newer version of the game")


def as_bytes(data: Data) -> bytes:
    return json.dumps(data, indent=2).encode()


def write_stored(path: Path, data: Data) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, as_bytes(data))


def whole_number(table: object, name: str, low: int, high: int = LARGEST) -> int:
    value = table.get(name) if isinstance(table, dict) else None
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} should be a whole number from {low} to {high}")
    return value
