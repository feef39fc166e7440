"""Turn a student's file into a module, whatever it is called and however it was saved."""

import io
import re
import sys
import tokenize
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from lib.reading.textfile import DOS_END_OF_FILE, LINE_END, RICH_TEXT_START, read_text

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


def load(file: Path) -> ModuleType:
    """Run the file, except for any part under `if __name__ == "__main__":`."""
    sys.path.append(str(file.parent))  # last, so that a random.py there cannot hide Python's
    module = sys.modules["student_answer"] = ModuleType("student_answer")
    module.__file__ = str(file)
    exec(compile(read_answer(file), str(file), "exec"), vars(module))
    return module


def as_utf_8(text: str) -> bytes:
    """A line that names another encoding is no longer true, so it is switched off."""
    return re.sub(r"\A(.*\n)??([ \t]*#.*?coding)[:=]", r"\1\2 was", text).encode()
