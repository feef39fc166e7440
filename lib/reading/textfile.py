"""Find and read a text file that a person typed, whichever editor saved it."""

import json
import locale
import os.path
import re
import sys
from functools import cache
from pathlib import Path

# What Windows calls "ANSI" is a code page, which depends on the country.
WESTERN = "cp1252"
LATIN_PAGES = (WESTERN, "cp1250", "cp1254", "cp1257", "cp1258")
OTHER_SCRIPTS = ("cp1251", "cp932", "gb18030")  # Cyrillic, Japanese and Chinese
BYTE_ORDER_MARK = "\ufeff"
DOS_END_OF_FILE = "\x1a"
RICH_TEXT_START = "{\\rtf"  # what TextEdit and WordPad save unless told otherwise
LINE_END = re.compile(r"\r{1,2}\n|\r")  # a twice-converted Windows file has \r\r\n
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read_text(path: str | Path, max_bytes: int) -> str:
    """Return the file's text with plain newlines, or raise a one-line ValueError."""
    data = _read_bytes(Path(path), max_bytes)
    not_text = f"{path} is not plain text: save it from a text editor as plain text (UTF-8)"
    try:
        text, guess = _decode(data)
    except UnicodeDecodeError:
        raise ValueError(not_text) from None
    text = text.lstrip(BYTE_ORDER_MARK).rstrip(DOS_END_OF_FILE)
    if CONTROL_CHARACTER.search(text) or text.startswith(RICH_TEXT_START):
        raise ValueError(not_text)
    if guess:
        _say_once(f"{path} was read as {guess}, which is a guess: save it as UTF-8 to be sure.")
    return LINE_END.sub("\n", text)


def _read_bytes(path: Path, max_bytes: int) -> bytes:
    """Return the bytes of an ordinary file that is no larger than max_bytes."""
    try:
        if not path.exists():
            raise ValueError(f"{path} does not exist: check its spelling and its folder")
        if path.is_dir():
            raise ValueError(f"{path} is a folder: name a text file inside it")
        if not path.is_file():  # opening a pipe or a device could wait for ever
            raise ValueError(f"{path} is not an ordinary file: name a saved text file")
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise ValueError(
            f"{path} cannot be read ({error.strerror}): check its name and its permissions"
        ) from None
    if len(data) > max_bytes:
        raise ValueError(f"{path} is too large: shorten it to {max_bytes:,} bytes or fewer")
    return data


def _decode(data: bytes) -> tuple[str, str | None]:
    """Return the text and, if it is not Unicode, the name of the encoding that was guessed."""
    unicode = json.detect_encoding(data)  # tells UTF-8, UTF-16 and UTF-32 apart, in any text
    # It misses UTF-16 that has no mark and starts in another script. That has a zero on each line.
    if unicode == "utf-8" and data.count(b"\0") >= max(1, data.count(b"\n")):
        unicode = "utf-16-le" if data.rindex(0) % 2 else "utf-16-be"
    try:
        return data.decode(unicode), None
    except UnicodeDecodeError:
        if unicode != "utf-8":
            raise
    guess = _guess_code_page(data)
    return data.decode(guess), guess


def _guess_code_page(data: bytes) -> str:
    """Return the most likely code page.

    Only one page for Latin letters is offered, because a few words cannot tell two of them
    apart: the same bytes are "crème" in one and "crčme" in another.
    """
    own = locale.getencoding() if sys.platform == "win32" else WESTERN
    if own.lower() in ("cp65001", "utf-8"):  # Windows can be set to have no code page
        own = WESTERN
    try:
        import chardet  # here, since few files need it and it is slow to load
    except ImportError:  # a student with a hand-out has only py5 and numpy
        return own
    offered = {own, own if own in LATIN_PAGES else WESTERN, *OTHER_SCRIPTS}
    return chardet.detect(data, include_encodings=offered, no_match_encoding=own)["encoding"] or own


@cache
def _say_once(line: str) -> None:
    print(line, file=sys.stderr)


def typed_path(text: str | Path) -> Path:
    """In ~/maze.txt the ~ means the home folder, but in ~maze.txt it is part of the name."""
    path = Path(text)
    first = path.parts[0] if path.parts else ""
    home = os.path.expanduser(first)  # noqa: PTH111 - Path.expanduser() can raise
    if first == "~" or (home != first and Path(home).is_dir()):
        return Path(home, *path.parts[1:])
    return path
