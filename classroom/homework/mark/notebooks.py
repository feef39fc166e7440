"""Turn a Jupyter notebook into one Python program."""

import json
import re

# Magics, ! lines and ? become calls of jupyter(), which do nothing. Only %run has an effect.
STAND_INS = """\
from __future__ import annotations
from unittest.mock import MagicMock as jupyter
display = print
"""
# A page shows this in their place. It has as many lines, so that line numbers stay true.
ABOUT_STAND_INS = """\
# These are the notebook's code cells, joined into one program.
# A line that began with % or ! may look different here.

"""
RUNS_ITS_CELL = "time", "capture", "prun"
CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
TIMED = re.compile(r"(?m)^([ \t]*(?:[\w, ]+= *)?)%(?:time|prun) +")
RUN = re.compile(r"""(?m)^([ \t]*)%run +(?:-\w +)*["']?([\w./ -]+?)(?:\.py|\.ipynb)?["']? *$""")
RUN_IN_PYTHON = (
    r"\1exec(__import__('pathlib').Path(__file__, '..', '\2.py').resolve().read_bytes())"
)
# In a cell of one line, Jupyter lets a magic go without its %.
BARE_MAGIC = re.compile(
    r"\s*(pip|conda|cd|ls|pwd|cat|mkdir|matplotlib|time|timeit|run|whos?)( +[^=(\s].*)?\s*"
)


def notebook_files(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """The program, and the files that its cells write with %%writefile."""
    from IPython.core.inputtransformer2 import TransformerManager  # it is slow to import

    try:
        cells = [
            "".join(c["source"]) for c in json.loads(data)["cells"] if c["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("is not a notebook that Jupyter can open") from None
    code: list[str] = []
    written: dict[str, bytes] = {}
    for cell in cells:
        if BARE_MAGIC.fullmatch(cell):
            cell = f"%{cell.strip()}"
        while (magic := CELL_MAGIC.match(cell)) and magic[1] in RUNS_ITS_CELL:
            cell = cell[magic.end() :]
        if not magic:
            cell = RUN.sub(RUN_IN_PYTHON, TIMED.sub(r"\1", cell))
            cell = re.sub(r"(?m)^from __future__ .*", "", cell)  # it may only come first
            code.append(TransformerManager().transform_cell(cell))
        elif magic[1] in ("writefile", "file") and (options := magic[2].split()):
            name = options[-1].strip("\"'")
            before = written.get(name, b"") if {"-a", "--append"} & {*options} else b""
            written[name] = before + f"{cell[magic.end() :]}\n".encode(errors="replace")
    program = STAND_INS + "\n".join(code).replace("get_ipython()", "jupyter()")
    return program.encode(errors="replace"), written
