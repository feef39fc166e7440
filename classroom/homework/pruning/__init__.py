"""Take some names out of a program, and keep its comments and its layout.

Out go the definitions of those names, every statement that mentions one of them (with the comment
above it), and any block that this leaves empty. A variable that is left with no value goes in the
same way. Words in comments and strings do not count as mentions. `from library import name` stays,
because the student will need it, unless the library is one of the program's `own` modules.
"""

import ast
from collections.abc import Container

from classroom.homework.pruning.cutting import Cutter
from classroom.homework.pruning.page import CodePage
from classroom.homework.pruning.trimming import Trimmer
from classroom.homework.pruning.variables import lost_between


def without(text: str, names: set[str], own: Container[str] = ()) -> str:
    """The program with these names taken out, and all that depends on them."""
    text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    tree = ast.parse(text)
    lost: set[str] = set()
    while True:  # each cut may leave more variables with no value
        page = CodePage(text, tree)
        Cutter(Trimmer(page, tree, names, lost, own), tree).cut_block(tree.body)
        shorter = "".join(page.cells)
        newly_lost = lost_between(tree, ast.parse(shorter)) - lost
        if not newly_lost:
            return shorter
        lost |= newly_lost
