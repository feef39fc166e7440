"""Read a text file that a person typed, whichever editor saved it."""

import codecs
import re
from pathlib import Path

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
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
        text = _decode(data).lstrip(BYTE_ORDER_MARK).rstrip(DOS_END_OF_FILE)
    except UnicodeDecodeError:
        raise ValueError(not_text) from None
    if CONTROL_CHARACTER.search(text) or text.startswith(RICH_TEXT_START):
        raise ValueError(not_text)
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


def _decode(data: bytes) -> str:
    """Work out which encoding the bytes are in, and return their text."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 pairs each English letter with a zero byte: after it (LE) or before it (BE).
    pairs = len(data) // 2
    if data[1::2].count(0) > pairs / 2:
        return data.decode("utf-16-le")
    if data[0::2].count(0) > pairs / 2:
        return data.decode("utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")  # what older Windows editors call "ANSI"
