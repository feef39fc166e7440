"""Look through all that is about to go out, for the code that a student is meant to write.

Code is compared word by word, so layout and comments make no difference. A passage of some length
is found with other names for its variables too. Pictures and PDFs cannot be read.
"""

import ast
import bz2
import gzip
import html
import io
import lzma
import mimetypes
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from classroom import ROOT
from classroom.homework.starters import (
    HOOK,
    Function,
    functions_in,
    name_of,
    starter,
    starter_modules,
    starts_blank,
    unused,
    variables_in,
    without_notes,
)
from classroom.homework.task import Files, Task, encoded, read_program
from classroom.homework.task_text import TaskError
from classroom.running.sketch_file import imported_files
from classroom.setup.student_copy import is_an_answer

# How many words and signs make a passage. What is shorter is a fair hint, or is there by chance.
ONE_RETURN, WHOLE_FUNCTION, PART_OF_A_FUNCTION = 4, 12, 30
WORD = re.compile(r"""\w+|[^\w\s()'"#;\\]""")
TEXT_IN_BYTES = re.compile(r"[\t\n -~]{20,}")  # such as those of a sound or a picture
COMMENT = re.compile(r"(?m)(^|\s)#.*")
# What stands before code in a comment, a quotation, a numbered listing or a list of changes.
MARGIN = re.compile(r"(?m)^[ \t]*(\d+( ?[:.|)│])?|[#>+|*/;%-]+|\.\.\.(?= )|In \[\d*\]:)")
IN_ANY_SKETCH = re.compile(rf"{HOOK.pattern}|main")
GAP = re.compile(r"(?i)\bpass\b|\.\.\.|…|___|\?\?|NotImplemented|\b(your|todo|(goes|code) here)\b")
UNPACKERS = {b"\x1f\x8b\x08": gzip, b"BZh": bz2, b"\xfd7z": lzma}
SEALED = re.compile(rb"(?s)..\r\n[\0-\3]\0\0\0|7z\xbc\xaf|Rar!\x1a")  # .pyc, .7z and .rar
UNREADABLE = OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError
LEAK = "This would go to the students, and it holds {}. {}"
TAKE_IT_OUT = (
    "Take that out, or move the file out of the task's folder. If students are meant to have "
    "that code, put it in the starter."
)
KEEP_IT_OUT = "Name that function in task.md, as in `Keep out: lib.motion.clamp`."
USES_THE_ANSWER = (
    "It imports the model answer, which students do not get. "
    "Write the results that you expect in the checks instead."
)
IS_AN_ANSWER = "The checks import this from our model answers. Write the results instead."
OUR_FILES = "task-sheet.html", "check_my_work.py", "watch_my_work.py", "checker.pyz"


def refuse_leaks(task: Task, steps_done: int) -> None:
    """Raise TaskError if this hand-out would hold the answer, or lack a file that it needs."""
    secret, modules = Secret(task, steps_done), encoded(starter_modules(task, steps_done))
    ours, teachers = {task.file_name, *OUR_FILES}, task.data_files | modules
    if name := min(ours & teachers.keys(), default=""):
        raise TaskError(
            task.folder / name, None, "The hand-out has a file of this name: rename it."
        )
    for file in (task.folder / name for name in task.checks_files if name.endswith(".py")):
        if task.answer in imported_files(read_program(file), task.folder, file):
            raise TaskError(file, None, USES_THE_ANSWER)
    for name in task.links - {*ours, *teachers, *task.lib_files}:
        is_a_picture = str(mimetypes.guess_type(name)[0]).startswith("image/")
        if not (is_a_picture and (task.folder / name).is_file()):
            advice = f"It links to {name}, which is not a file that students get."
            raise TaskError(task.folder / "task.md", None, f"{advice} A web page needs https://.")
        teachers[name] = (task.folder / name).read_bytes()  # it will be inside the sheet
    if found := secret.found_in(starter(task, steps_done).encode()):
        source = task.starter if task.starter and not steps_done else task.answer
        raise TaskError(source, None, f"The starter still holds {found}. Take that copy out.")
    sheet = "task.md", task.sheet_text.encode()
    for name, data in [sheet, *checks_to_give(task).items(), *teachers.items()]:
        if found := secret.found_in(data):
            raise TaskError(task.folder / name, None, LEAK.format(found, TAKE_IT_OUT))
    for name, data in task.checker_files.items():
        if is_an_answer(ROOT / name):
            raise TaskError(ROOT / name, None, IS_AN_ANSWER)
        if not name.startswith("classroom/") and (found := secret.found_in(data, is_ours=True)):
            raise TaskError(ROOT / name, None, LEAK.format(found, KEEP_IT_OUT))


def checks_to_give(task: Task) -> Files:
    """A note beside a check often says how to pass it, and no student needs one."""
    programs = [name for name in task.checks_files if name.endswith(".py")]
    bare = {name: without_notes(read_program(task.folder / name)) for name in programs}
    return task.checks_files | encoded(bare)


def list_what_goes_out(task: Task, steps_done: int) -> None:
    modules = starter_modules(task, steps_done)
    whole = {name for name, text in modules.items() if text.split() == task.modules[name].split()}
    taken = {*task.data_files, *task.checks_files, *modules, "play.py"}
    spare = () if starts_blank(task) else unused(task, steps_done)
    lists = {
        "Students get these files of yours, whole": [*task.data_files, *sorted(whole)],
        "They get these modules, cut as the answer is": sorted(modules.keys() - whole),
        "Cut, as code that the starter does not use and the sheet does not name": sorted(spare),
        "They can read these inside checker.pyz": [*task.checks_files],
        "Left out, because no code loads them": [n for n in task.other_files if n not in taken],
    }
    for title, names in lists.items():
        if names:
            print(f"{title}: {', '.join(names)}.")
    if task.other_files.keys() - taken or modules.keys() - whole:
        print("To give students a file as it is, list it in task.md, as in `Hand out: words.txt`.")


class Secret:
    """All that the answer has, and one of its starters does not."""

    def __init__(self, task: Task, steps_done: int):
        answer = parsed(task.answer_text, *task.modules.values())
        given = parsed(starter(task, steps_done), *starter_modules(task, steps_done).values())
        self.fixed_words = set(WORD.findall(ast.unparse(answer))) - own_names(answer)
        self.given = [(name_of(each), lines_of(each)) for each in [given, *functions_in(given)]]
        self.to_write: dict[str, int] = {}  # each function, and how many parameters it has
        self.passages: dict[str, str] = {}  # each passage, and where it is in the answer
        for each in [answer, *functions_in(answer)]:
            name, lines = name_of(each), lines_of(each)
            held = {line for other, kept in self.given if other == name for line in kept}
            where = f"code from the answer's {name}()" if name else "code from the answer"
            self.passages |= dict.fromkeys(passages(name, lines, held, task.is_sketch), where)
            if isinstance(each, Function) and {*lines} - held and not IN_ANY_SKETCH.fullmatch(name):
                self.to_write[name] = len(each.args.args)
        # A starter may hold the twin of a function, such as the other paddle's, if it is in use.
        uses = " ".join([ast.unparse(answer), *(" ".join([s.text, *s.adds]) for s in task.steps)])
        for name, lines in self.given:
            if IN_ANY_SKETCH.fullmatch(name) or re.findall(rf"\b{name}\b", uses)[1:]:
                for passage in self.passages_in(words_of("\n".join(lines))):
                    del self.passages[passage]

    def found_in(self, data: bytes, is_ours: bool = False) -> str:
        """What the file gives away, if anything. Our own lib may use any name for a function."""
        try:
            texts = list(texts_in(data))
        except UNREADABLE:
            return "compiled or packed data, which cannot be searched for the answer"
        for text in texts:
            comments = "\n".join(found[0] for found in COMMENT.finditer(text))
            views = text, comments, COMMENT.sub("", text), COMMENT.sub("", MARGIN.sub("", text))
            for passage in self.passages_in("\n".join(map(words_of, set(views)))):
                return self.passages[passage]
            for function in () if is_ours else finished_functions(text, MARGIN.sub("", text)):
                parameters = [parameter.arg for parameter in function.args.args]
                if (
                    len(parameters) == self.to_write.get(function.name)
                    and parameters[:1] not in (["play"], ["answer"])  # that is a check
                    and (function.name, lines_of(function)) not in self.given
                ):
                    return f"a finished {function.name}()"
        return ""

    def passages_in(self, words: str) -> list[str]:
        def shape(text: str) -> str:
            """The text, with _ for each name that could be changed."""
            return re.sub(r"[^\W\d]\w*", lambda w: w[0] if w[0] in self.fixed_words else "_", text)

        shapes = shape(words)
        return [
            each
            for each in self.passages
            if (each in words if len(each.split()) < WHOLE_FUNCTION else shape(each) in shapes)
        ]


def passages(name: str, lines: list[str], held: set[str], is_sketch: bool) -> Iterator[str]:
    """The runs of a function's lines that give too much away. The starter has those `held`."""
    sizes = [0 if line in held else len(WORD.findall(line)) for line in lines]
    for first in range(len(lines)):
        ends = range(first + 3, len(lines) + 1)
        for end in [end for end in ends if sum(sizes[first:end]) >= PART_OF_A_FUNCTION][:1]:
            yield words_of("\n".join(lines[first:end]))
    if name in ("", "setup") or (is_sketch and len(lines) == 1):  # a sheet may spell these out
        return
    whole = words_of("\n".join(lines))
    if sum(sizes) > WHOLE_FUNCTION:
        yield whole.removeprefix(" return")  # a check may work out its result in the same way
    elif sum(sizes) == WHOLE_FUNCTION or (sum(sizes) >= ONE_RETURN and " return " in whole):
        yield whole


def parsed(*texts: str) -> ast.Module:
    whole = ast.Module([], [])
    for text in texts:
        with suppress(SyntaxError):  # a teacher's own starter may have one on purpose
            whole.body += ast.parse(text).body
    return whole


def own_names(tree: ast.Module) -> set[str]:
    """The names that a program chose for its variables and functions."""
    chosen = {name_of(node) for node in variables_in(tree)[1] if not isinstance(node, ast.alias)}
    return chosen - {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}


def lines_of(block: ast.Module | Function) -> list[str]:
    """The lines that do its work, in one layout. At the top of a file, a constant does none."""
    idle = ast.Global | ast.Import | ast.ImportFrom
    top = Function | ast.ClassDef | ast.Assign | ast.AnnAssign
    body = block.body[bool(ast.get_docstring(block)) :]
    work = [n for n in body if not isinstance(n, idle if name_of(block) else idle | top)]
    return [line.strip() for node in work for line in ast.unparse(node).splitlines()]


def words_of(text: str) -> str:
    words = WORD.findall(re.sub(r",\s*(?=[)\]}])", "", text))  # a last comma is only layout
    return f" {' '.join(words)} "


def finished_functions(*texts: str) -> Iterator[Function]:
    """The functions among any other words, unless they have a gap to fill or do nothing."""
    pattern = r"(?m)^(?=([ \t]*).*?\b(def \w+\([^`\n]*(\n+\1[ \t)].*)*))"
    for _, code, _ in (found for text in set(texts) for found in re.findall(pattern, text)):
        lines = [] if GAP.search(code) else code.splitlines()
        trees = (parsed("\n".join(lines[:end])) for end in range(len(lines), 0, -1))
        for function in functions_in(next((tree for tree in trees if tree.body), parsed())):
            if not all(re.fullmatch(r"return ?\w*\W*", line) for line in lines_of(function)):
                yield function


def texts_in(data: bytes) -> Iterator[str]:
    """All that can be read in a file of any kind. Raises one of UNREADABLE if it is sealed."""
    if SEALED.match(data):
        raise OSError("It is compiled, or packed in a way that Python cannot open.")
    if zipfile.is_zipfile(io.BytesIO(data)):  # so is a Word document
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from (
                text for name in archive.namelist() for text in texts_in(archive.read(name))
            )
    elif unpacker := UNPACKERS.get(data[:3]):
        yield from texts_in(unpacker.decompress(data))
    else:
        letters = data.replace(b"\0", b"").replace(b"\r\n", b"\n")  # this reads UTF-16 too
        text = letters.decode(errors="replace")
        text = (
            text if text.count("\ufffd") < len(text) / 10 else "".join(TEXT_IN_BYTES.findall(text))
        )
        yield text
        if "\\" in text:  # a notebook, rich text, or code in a string
            yield re.sub(r'\\t(ab )?|\\(?=")', " ", re.sub(r'\\n(",\s*")?|\\par\b', "\n", text))
        if "</" in text:  # a web page, or a document
            yield html.unescape(
                re.sub(r"<[^<>]*>", "", re.sub(r"</(w:|text:)?p>|<br>", "\n", text))
            )
