"""Printing results as Markdown tables, a row at a time."""


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ratio(measure: str, value: float) -> None:
    row(measure, f"{value:.2f}×")
