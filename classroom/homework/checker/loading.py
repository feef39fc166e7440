"""Turn a student's file into a module, whatever it is called and however it was saved."""

import io
import linecache
import sys
import tokenize
from contextlib import chdir, suppress
from pathlib import Path
from types import ModuleType

from lib.textfile import DOS_END_OF_FILE, LINE_END, RICH_TEXT_START, read_text

MAX_ANSWER_BYTES = 250_000


def read_answer(file: Path) -> str:
    """Read the file as Python does, which obeys a line such as `# coding: cp1251`.

    What Python cannot read, such as UTF-16, is read as any other text file is, or refused.
    """
    with suppress(OSError, SyntaxError, UnicodeError, LookupError):
        if file.is_file() and file.stat().st_size <= MAX_ANSWER_BYTES:
            data = file.read_bytes()
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
            text = data.decode(encoding)
            if "\0" not in text and not text.startswith(RICH_TEXT_START):
                return LINE_END.sub("\n", text).rstrip(DOS_END_OF_FILE)
    return read_text(file, MAX_ANSWER_BYTES)


def read_and_remember(file: Path) -> str:
    """Read the file, and keep its lines for tracebacks, which know fewer encodings than we do."""
    text = read_answer(file)
    linecache.cache[str(file)] = len(text), None, io.StringIO(text).readlines(), str(file)
    return text


def load(file: Path) -> ModuleType:
    """Run the file in its own folder, except for any part under `if __name__ == "__main__":`."""
    text = read_and_remember(file)
    sys.path.append(str(file.parent))  # last, so that a random.py there cannot hide Python's
    module = sys.modules["student_answer"] = ModuleType("student_answer")
    module.__file__ = str(file)
    with chdir(file.parent):
        exec(compile(text, str(file), "exec"), vars(module))
    return module
