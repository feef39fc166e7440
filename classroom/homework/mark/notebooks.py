"""Turn a Jupyter notebook into one Python program."""

import json
import re

# Magics, ! lines and ? become calls of get_ipython(), which here do nothing.
STAND_INS = """\
from __future__ import annotations
from unittest.mock import MagicMock as get_ipython
display = print
"""
RUNS_ITS_CELL = "time", "capture", "prun"


def notebook_files(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """The program, and the files that its cells write with %%writefile."""
    from IPython.core.inputtransformer2 import TransformerManager  # it is slow to import

    try:
        cells = [
            "".join(c["source"]) for c in json.loads(data)["cells"] if c["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("is not a notebook that Jupyter can open") from None
    code, written = [], {}
    for cell in cells:
        if magic := re.match(r"\s*%%(\w+)(.*)\n?", cell):
            cell = cell[magic.end() :]
            if magic[1] == "writefile" and magic[2].split():
                written[magic[2].split()[-1]] = cell.encode(errors="replace")
            if magic[1] not in RUNS_ITS_CELL:
                continue
        cell = re.sub(r"(?m)^([ \t]*(?:[\w, ]+= *)?)%time +|^from __future__ .*", r"\1", cell)
        code.append(TransformerManager().transform_cell(cell))
    return (STAND_INS + "\n".join(code)).encode(errors="replace"), written
