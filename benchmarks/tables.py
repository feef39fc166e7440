"""Printing results as Markdown tables, a row at a time."""


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def target(words: str, met: bool) -> str:
    return words if met else f"{words}: **missed**"


def ratio(measure: str, value: float, least: float = 0, most: float = 0) -> None:
    """A row that sets a ratio beside its target, which is either a least or a most."""
    if least:
        row(measure, f"{value:.2f}×", target(f"at least {least:g}×", value >= least))
    else:
        row(measure, f"{value:.2f}×", target(f"at most {most:g}×", value <= most))
