"""Read the items and the attributes of quests from a spreadsheet's CSV or from a plain list."""

import csv
import io
import re

SEPARATORS = ",;\t"
TOML_LIST = re.compile(r"^\W*(items|attributes)\W*=", re.MULTILINE)
NOT_ONE_NAME = re.compile(r"""[,;:\t"“{]|^(?:[-*•]|\d+[.)])\s""")  # columns, quotes or bullets
NOTE = re.compile(r"^\s*#.*|\s#(\s.*|$)")  # but "C# manual" and "potion #9" are whole names


def read_columns(text: str) -> tuple[list[str], list[str]] | None:
    """Return the names under the headings "items" and "attributes", or None if it has none."""
    if TOML_LIST.search(text):
        return None
    lines = text.rstrip().removesuffix("```").split("\n")  # ``` ends a block from a web page
    for number, line in enumerate(lines, start=1):
        for separator in SEPARATORS:
            headings = [cell.strip().strip('":').lower() for cell in line.split(separator)]
            headings = [heading.removesuffix("s") for heading in headings]
            if "item" in headings and "attribute" in headings:
                return _read_rows("\n".join(lines[number:]), separator, headings, number)
    return None


def read_list(text: str) -> list[str]:
    """Return one item from each line. Skip empty lines, notes and the heading "items"."""
    items = []
    for number, line in enumerate(text.split("\n"), start=1):
        name = NOTE.sub("", line).strip()
        heading = name.lower().removesuffix(":").removesuffix("s")
        if heading == "attribute":
            raise ValueError(
                f"line {number}: a plain list holds only items: to give attributes too, "
                "put the two lists side by side in a spreadsheet and save it as CSV"
            )
        if not name or heading == "item":
            continue
        if NOT_ONE_NAME.search(name):
            raise ValueError(
                f"line {number}: write one item on each line and nothing else, "
                "or give a spreadsheet's columns the headings items and attributes, "
                'or write lists such as items = ["one", "two"]'
            )
        items.append(name)
    return items


def _read_rows(
    text: str, separator: str, headings: list[str], top: int
) -> tuple[list[str], list[str]]:
    """Read the rows below the headings, which are on line `top`."""
    names: dict[str, list[str]] = {"item": [], "attribute": []}
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            for column, cell in enumerate(row):
                heading = headings[column] if column < len(headings) else ""
                if cell.strip() and not heading:
                    raise ValueError(
                        f"line {top + rows.line_num}: column {column + 1} has no heading: "
                        f"empty it, or put quotes around a name that has {separator!r} in it"
                    )
                is_heading_again = cell.strip().lower().removesuffix("s") == heading
                if cell.strip() and heading in names and not is_heading_again:
                    names[heading].append(" ".join(cell.split()))
    except csv.Error:
        raise ValueError(
            f"line {top + rows.line_num}: a quote is wrong here or above: "
            "save the file again from the spreadsheet, as CSV"
        ) from None
    for heading, found in names.items():
        if not found:
            raise ValueError(f"line {top}: write at least one name under the heading {heading}s")
    return names["item"], names["attribute"]
