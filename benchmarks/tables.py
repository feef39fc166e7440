"""Printing results as Markdown tables, a row at a time."""


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ratio(measure: str, value: float, least: float = 0, most: float = 0) -> None:
    """A row that sets a ratio beside its target, which is either a least or a most."""
    met = value >= least if least else value <= most
    target = f"at least {least:g}×" if least else f"at most {most:g}×"
    row(measure, f"{value:.2f}×", target + ("" if met else ": **missed**"))
