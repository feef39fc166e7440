"""The files of a watched sketch: as they were saved, and with the numbers that were dragged."""

import io
import re
import tokenize
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from classroom.games import refuse_if_missing
from classroom.running.advice import sentence
from lib.backstage.storage import write_whole

MOST_BYTES = 500_000  # in one file
NUMBER = re.compile(r"-?(\d{1,15}\.?\d{0,20}|\.\d{1,20})")
QUOTE = re.compile(r"\n\n(?:(.+), )?line (\d+):  ")
EDITED = "Your file has been saved since you dragged that number, so the number was not kept."

Place = tuple[str, int]  # the name of a file, and a line in it


class Problem(NamedTuple):
    words: str
    place: Place | None = None


class Sources:
    """Each file goes by its path from the sketch's folder."""

    def __init__(self, file: Path):
        refuse_if_missing(file)
        if file.suffix.lower() != ".py" or file.stat().st_size > MOST_BYTES:
            raise ValueError(f"{file} is not a sketch: name a .py file of up to 500 kB.")
        self.file, self.saved = file, {file.name: file.read_bytes()}
        self.tweaks: dict[tuple[str, int, int], tuple[str, str]] = {}  # the old and new number
        self.running: dict[str, str] = {}  # the last code that Python could read
        self.version = 0
        self.read()

    def follow(self, names: Iterable[str]) -> None:
        """Watch these modules too. The sketch has just imported them."""
        for name in set(names) - self.saved.keys():
            self.saved[name] = self.on_disk(name) or b""
            self.read()

    def on_disk(self, name: str) -> bytes | None:
        """While an editor saves a file, it may be missing or empty for a moment."""
        with suppress(OSError):
            return (self.file.parent / name).read_bytes() or None
        return None

    def look_for_a_save(self) -> bool:
        now = {name: self.on_disk(name) or data for name, data in self.saved.items()}
        if is_saved := now != self.saved:
            self.saved, self.tweaks = now, {}
            self.read()
        return is_saved

    def read(self) -> None:
        self.version += 1
        self.problem: Problem | None = None
        self.shown, texts = {}, {}
        for name, data in self.saved.items():
            self.shown[name] = data.decode(errors="replace")
            try:
                self.shown[name] = decode_source(data)
                texts[name] = decode_source(self.tweaked(name))
                compile(texts[name], name, "exec", dont_inherit=True)
            except SyntaxError as error:
                self.problem = Problem(sentence(error, self.file), (name, error.lineno or 1))
            except ValueError:
                self.problem = Problem(f"Python cannot read {name}: save it as UTF-8.")
        if not self.problem:
            self.running = texts

    def problem_in(self, advice: str) -> Problem:
        """Advice ends with the student's line, which the page marks in the code instead."""
        if not (quote := QUOTE.search(advice)):
            return Problem(advice)
        names = [name for name in self.saved if Path(name).name == quote[1]] or [self.file.name]
        return Problem(advice[: quote.start()], (names[0], int(quote[2])))

    def tweak(self, name: str, line: int, column: int, old: str, new: str) -> None:
        lines = self.shown.get(name, "").split("\n")[line - 1 : line]
        is_there = lines and lines[0].startswith(old, column)
        if not (is_there and NUMBER.fullmatch(old) and NUMBER.fullmatch(new)):
            raise ValueError(EDITED)
        self.tweaks[name, line, column] = old, new
        if old == new:
            del self.tweaks[name, line, column]
        self.read()

    def tweaked(self, name: str) -> bytes:
        """The file with its dragged numbers. Its encoding and its line endings stay as they are."""
        data = self.saved[name]
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        lines = io.StringIO(data.decode(encoding), newline="").readlines()
        for (file, line, column), (old, new) in sorted(self.tweaks.items(), reverse=True):
            if file == name:
                text = lines[line - 1]
                lines[line - 1] = text[:column] + new + text[column + len(old) :]
        return "".join(lines).encode(encoding)

    def keep_tweaks(self) -> list[str]:
        """Write the dragged numbers into their files, and return the names of those."""
        names = sorted({name for name, _, _ in self.tweaks})
        if not names or any(self.on_disk(name) != self.saved[name] for name in names):
            raise ValueError(EDITED)
        for name in names:
            write_whole(self.file.parent / name, data := self.tweaked(name))
            self.saved[name] = data
        self.drop_tweaks()
        return names

    def drop_tweaks(self) -> None:
        self.tweaks = {}
        self.read()
