"""Read a CSV file, whichever separator it was saved with."""

import csv
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lib.reading.textfile import read_text

MAX_BYTES = 5_000_000
WORKBOOKS = ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers"


class Table(NamedTuple):
    separator: str
    header: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows beside each

    def as_csv(self) -> bytes:
        """Excel needs the byte order mark to read accents."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.header, *self.rows.values()])
        return text.getvalue().encode("utf-8-sig", errors="replace")


def read_table(file: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Anything above the header is left out. None means that there is no such header."""
    if file.suffix.lower() in WORKBOOKS:
        raise ValueError(
            f"{file} is not a CSV file. Download it again as CSV, or open it and choose Save As, "
            "CSV UTF-8."
        )
    text = read_text(file, MAX_BYTES)
    for separator in ",;\t":
        try:
            lines = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
        except csv.Error:
            continue
        for index, header in enumerate(lines):
            if is_header(header):
                rows = enumerate(lines[index + 1 :], index + 2)
                return Table(
                    separator, header, {n: row for n, row in rows if any(map(str.strip, row))}
                )
    return None
