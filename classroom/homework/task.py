"""An assignment or an exercise, read from its folder: task.md, and any checks and model answer."""

import ast
import hashlib
import importlib
import inspect
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote, urlsplit

from classroom import ROOT
from classroom.homework import tools
from classroom.homework.answers import as_utf_8, read_answer
from classroom.homework.task_text import EXAMPLE, TaskError, TaskText
from classroom.running.advice import is_students, places_of
from classroom.running.sketch_file import imported_files, own_modules, tree_of
from classroom.running.spelling import suggestion
from classroom.setup.student_copy import HOW_TO_GET_ANSWERS, is_an_answer

PACKAGE = "teachers_folder"  # what Python calls the folder, while it reads checks.py
OWN_FILES = "task.md", "verified.txt", "pictures"
CLUTTER = "check-pictures", "__pycache__", "venv"
# A folder with these files is a hand-out, or a class's marks.
SIGNS_OF_OUTPUT = ["checker.pyz"], ["marks.csv", "overview.html"]
MEDIA = ".png .jpg .jpeg .gif .svg .obj .mtl .glsl .ttf .otf .wav .mp3 .ogg"
WRITES = re.compile(r"(\w+\.)?((save\w*|to_csv|print|text)\(|open\(.*, (mode=)?'[wa]b?')")
LISTS_A_FOLDER = re.compile(r"\b(listdir|scandir|iterdir|r?glob)\(")
PACKAGES = "lib", "classroom", "sketches"
OUR_MODULE = r"\b(?:lib|sketches\.common)\.[a-z]\w+"
FOR_STUDENTS = r"lib/|sketches/(common/|__init__)"  # and never a finished game
STARTS_OUR_GAMES = "classroom/launcher.py", "classroom/homework/in_a_game.py"  # never handed out
DATA = dict.fromkeys(["lib/quests.py", "lib/reading/tables.py"], "lib/data/quests.toml")
DATA["sketches/common/draw/models.py"] = "sketches/common/data/*.txt"
DATA["classroom/watch/command.py"] = "classroom/watch/page/*.*"
LEFT_OUT = """\
def {name}(*args, **options):
    raise NotImplementedError("{name} is left out, because it would answer your task.")
"""

Files = dict[str, bytes]  # by their names, such as "data/fox.png"


class Task(TaskText):
    is_sketch = True
    film: tools.Check | None = None  # what to play for the film of each answer

    def add(self, check: tools.Check) -> None:
        if check.is_a_film:
            self.film = self.film or check
        elif not (step := self.step_called(check.step)):
            titles = ", ".join(f'"{step.title}"' for step in self.steps)
            advice = f'task.md has no step called "{check.step}". Its steps are {titles}.'
            raise TaskError(*check.place, f"{advice} {EXAMPLE}")
        elif self.is_sketch != takes_a_sketch(check):
            raise TaskError(*check.place, "Every check must take `play`, or every check `answer`.")
        elif check.is_a_pose:
            step.pose = check
        else:
            step.checks.append(check)

    @property
    def has_checks(self) -> bool:
        """If not, the teacher gives every mark, and `check` only tries whether a sketch runs."""
        return any(step.checks for step in self.steps)

    @property
    def has_answer(self) -> bool:
        """Whether it has a model answer, or ought to."""
        return self.answer.is_file() or self.has_adds or is_an_answer(self.answer)

    @property
    def has_adds(self) -> bool:
        """If not, there is only one starter, in which every function is emptied."""
        return any(step.adds for step in self.steps)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def file_name(self) -> str:
        """What the student's file is called."""
        has_own_name = self.starter and self.starter.name != "starter.py"
        return self.starter.name if self.starter and has_own_name else f"{self.name}.py"

    @property
    def heading(self) -> str:
        """The first line of the starter, by which an answer is recognised."""
        return self.title if self.starter else f"Assignment: {self.title}"

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)

    def names_after(self, steps_done: int) -> set[str]:
        return {name for step in self.steps[steps_done:] for name in step.adds}

    @property
    def sheet_text(self) -> str:
        return "\n".join(section.text for section in [self.introduction, *self.steps])

    @cached_property
    def links(self) -> set[str]:
        """The files that the sheet shows or links to."""
        if not self.sheet_text.strip():  # as in a hand-out, where markdown_it is not installed
            return set()
        from markdown_it import MarkdownIt

        blocks = MarkdownIt("js-default").parse(self.sheet_text)
        parts = [part for block in blocks for part in block.children or []]
        urls = [urlsplit(str(part.attrGet("href") or part.attrGet("src") or "")) for part in parts]
        return {unquote(url.path).removeprefix("./") for url in urls if url.path and not url.scheme}

    @cached_property
    def answer_text(self) -> str:
        if not self.has_answer:
            return ""
        if is_an_answer(self.answer) and not self.answer.is_file():
            raise ValueError(
                f"This copy has no model answer for {self.name}, and this command needs it. "
                + HOW_TO_GET_ANSWERS
            )
        if not self.answer.is_file():
            raise TaskError(
                self.answer, None, "`Adds:` needs a model answer: write it in this file."
            )
        text = read_program(self.answer)
        words = set(re.findall(r"\w+", " ".join([text, *self.modules.values()])))
        for name, line in (item for step in self.steps for item in step.adds.items()):
            if name not in words:
                advice = f"`Adds:` lists {name}, but {self.answer.name} has no such name."
                raise TaskError(self.folder / "task.md", line, advice)
        return text

    @cached_property
    def other_files(self) -> dict[str, Path]:
        """All in the folder but the tool's own files, the answer, the starter and any hand-out."""
        own = [self.answer, self.starter, *(self.folder / name for name in OWN_FILES)]
        found, folders = {}, [self.folder]
        for folder in folders:
            for path in sorted(folder.iterdir()):
                if path in own or path.name in CLUTTER or path.name[0] in ".~":
                    continue
                if path.is_file():
                    found[path.relative_to(self.folder).as_posix()] = path
                elif not any(all((path / n).exists() for n in each) for each in SIGNS_OF_OUTPUT):
                    folders.append(path)
        return found

    @cached_property
    def starter_text(self) -> str:
        """The teacher's own starter, if there is one."""
        return read_answer(self.starter) if self.starter else ""

    @cached_property
    def modules(self) -> dict[str, str]:
        """The answer's own modules. They are a part of the answer, and are cut as it is."""
        names = sorted(name for name in self.used_by(self.answer) if name.endswith(".py"))
        return {name: read_program(self.folder / name) for name in names}

    @cached_property
    def data_files(self) -> Files:
        """What a student gets unchanged. A class list may lie here too, so each needs a reason."""
        names = self.used_by(self.answer) | self.used_by(self.starter) | self.links
        names |= set(self.hand_out)
        return {
            name: path.read_bytes()
            for name, path in self.other_files.items()
            if (name in names or name.startswith("data/")) and name not in self.modules
        }

    @cached_property
    def media(self) -> Files:
        """The pictures, sounds and fonts. An answer that loads one finds it when it is marked."""
        files = {name: path for name, path in self.other_files.items() if name == path.name}
        return {
            name: f.read_bytes() for name, f in files.items() if f.suffix.lower() in MEDIA.split()
        }

    @cached_property
    def checks_files(self) -> Files:
        """checks.py, and the modules and the data that it uses."""
        if not (checks := self.folder / "checks.py").is_file():
            return {}
        used = {name: self.other_files[name].read_bytes() for name in sorted(self.used_by(checks))}
        return {"checks.py": as_utf_8(read_answer(checks))} | used

    @property
    def checks_text(self) -> str:
        return b"\n".join(self.checks_files.values()).decode(errors="replace")

    @cached_property
    def fixed_names(self) -> set[str]:
        """The names that an answer must have: those that the checks ask for, or the starter has."""
        if self.starter and not self.is_sketch:
            return set(re.findall(r"(?m)^(?:def|class) +(\w+)", self.starter_text))
        asking = r"""play(?:\[|\.call\(|\.moved\()["']""" if self.is_sketch else r"\banswer\."
        return set(re.findall(rf"{asking}(\w+)", self.checks_text))

    @cached_property
    def lib_files(self) -> Files:
        """What the answer imports from lib or sketches.common, and what the sheet suggests."""
        named = re.findall(OUR_MODULE, self.sheet_text + self.starter_text)
        suggested = [f"import {module}" for module in named]
        files = self.our_modules([self.answer_text, *self.modules.values(), *suggested])
        return {name: data for name, data in files.items() if re.match(FOR_STUDENTS, name)}

    @cached_property
    def checker_files(self) -> Files:
        """All of ours that `check` and `watch` need for this task, outside the project."""
        programs = ["import classroom.__main__, classroom.homework.check"]
        programs += ["import classroom.watch.player"] * self.is_sketch
        programs += [read_program(self.folder / n) for n in self.checks_files if n.endswith(".py")]
        return self.our_modules(programs) | self.lib_files

    def our_modules(self, programs: list[str]) -> Files:
        """All that the programs import from this project, without what is to be kept out."""
        files: Files = {}
        waiting = [file for text in programs for file in imported_from_us(text)]
        for file in waiting:
            name = file.relative_to(ROOT).as_posix()
            if name.split("/")[0] in PACKAGES and name not in (*files, *STARTS_OUR_GAMES):
                text = file.read_text(encoding="utf-8")
                if name.endswith(".py"):
                    text = hollowed(text, name[:-3].replace("/", "."), self.keep_out)
                    waiting += imported_from_us(text)
                waiting += ROOT.glob(DATA[name]) if name in DATA else []
                files[name] = text.encode()
        return dict(sorted(files.items()))

    @cached_property
    def fingerprint(self) -> str:
        """It changes with all that the marks and the pictures depend on."""
        files = [file for file in (self.folder / "task.md", self.answer, self.starter) if file]
        whole = hashlib.sha256("\0".join(map(read_answer, filter(Path.is_file, files))).encode())
        others = self.media | self.data_files | self.checks_files | encoded(self.modules)
        for name, data in sorted(others.items()):
            whole.update(name.encode() + data.replace(b"\r\n", b"\n"))
        return whole.hexdigest()

    @property
    def is_verified(self) -> bool:
        """Whether `verify` has passed the task as it now is."""
        stamp = self.folder / "verified.txt"
        return stamp.is_file() and self.fingerprint.encode() in stamp.read_bytes()

    def used_by(self, program: Path | None) -> set[str]:
        """The other files that a program imports or loads, and those that they use in turn."""
        if not (program and program.is_file()):
            return set()
        imported = own_modules(read_answer(program), self.folder, program)
        modules = {name: path for name, path in self.other_files.items() if path in imported}
        trees = [tree_of(read_answer(file)) for file in [program, *modules.values()]]
        code = "\n".join(map(ast.unparse, trees))
        strings = {name.rpartition("/")[0] for name in modules}
        strings |= set(strings_in(ast.parse(code), Counter(re.findall(r"\w+", code))))
        data = [name for name in self.other_files if not name.endswith(".py")]
        loaded = spelt_by(strings, data)
        for kind in ".obj", ".mtl":  # a 3D model names its materials, and they name their pictures
            for name in [name for name in loaded if name.endswith(kind)]:
                words = self.other_files[name].read_text("utf-8", "replace").split()
                loaded |= {f"{name[: name.rfind('/') + 1]}{word}" for word in words} & {*data}
        for folder, slash, rest in (string.partition("/") for string in strings):
            inside = {name for name in data if name.startswith(f"{folder}/")}
            if LISTS_A_FOLDER.search(code) or (slash and not rest and not inside & loaded):
                loaded |= inside  # the code does not say which of them it loads
        return loaded | modules.keys()


def encoded(programs: dict[str, str]) -> Files:
    return {name: as_utf_8(text) for name, text in programs.items()}


def read_program(file: Path) -> str:
    try:
        ast.parse(text := read_answer(file))
    except SyntaxError as error:
        raise TaskError(file, error.lineno, f"SyntaxError: {error.msg}.") from None
    return text


@cache
def imported_from_us(text: str) -> list[Path]:
    return list(imported_files(text, ROOT))


def hollowed(text: str, module: str, keep_out: list[str]) -> str:
    """Empty these functions and classes. Their names stay, so that every import still works."""
    if not any(f"{name}.".startswith(f"{module}.") for name in keep_out):
        return text
    lines = text.splitlines(keepends=True)
    definitions = [n for n in ast.parse(text).body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    for node in reversed(definitions):
        if module in keep_out or f"{module}.{node.name}" in keep_out:
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            lines[first - 1 : node.end_lineno] = [LEFT_OUT.format(name=node.name)]
    return "".join(lines)


def strings_in(node: ast.AST, uses: Counter[str]) -> Iterator[str]:
    """The strings that may name a file to load. One that is unused, or in `save()`, does not."""
    match node:
        case ast.Constant(str(string)):
            yield from re.split(r"\{.*?\}|%\w+", string.replace("\\", "/").removeprefix("./"))
        case ast.Expr(ast.Constant()):
            pass
        case ast.Assign([ast.Name(name)], ast.Constant()) if uses[name] == 1:
            pass
        case ast.Call(ast.Attribute(attr="write_text" | "write_bytes"), [data, *_]):
            yield from strings_in(data, uses)
        case ast.Call(args=arguments) if WRITES.match(ast.unparse(node)):
            for inner in (part for argument in arguments for part in ast.walk(argument)):
                yield from strings_in(inner, uses) if isinstance(inner, ast.Call) else ()
        case _:
            for child in ast.iter_child_nodes(node):
                yield from strings_in(child, uses)


def spelt_by(strings: set[str], names: list[str]) -> set[str]:
    """The names that are one string, or are put together from some, as in f"level{number}.txt"."""
    pieces = "|".join([r"\d", "/", *map(re.escape, strings - {""})])
    return {name for name in names if re.fullmatch(f"({pieces})+", name, re.IGNORECASE)}


def read_task(folder: Path) -> Task:
    task = Task(folder.resolve())
    if (file := task.folder / "checks.py").is_file():
        checks = read_checks(file)
        task.is_sketch = takes_a_sketch(checks[0])
        for check in checks:
            task.add(check)
    for step in task.steps:
        if step.checks and all(check.starter_passes for check in step.checks):
            fix = f"Add a check of {step.title} that the starter fails, or it can earn no marks."
            raise TaskError(*step.checks[0].place, fix)
    return task


def takes_a_sketch(check: tools.Check) -> bool:
    return "answer" not in inspect.signature(check.function).parameters


def read_checks(file: Path) -> list[tools.Check]:
    tools.found.clear()
    import_from_folder(file)
    if not tools.found:
        raise TaskError(file, None, 'There are no checks. Put @step("Its title") above each one.')
    return [*tools.found]


def import_from_folder(file: Path) -> ModuleType:
    """Run one of the teacher's files, which may import the others. Python then forgets them all,
    because a student may have a module with the same name."""
    before, writes_caches = set(sys.modules), sys.dont_write_bytecode
    package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
    package.__path__ = [str(file.parent)]
    sys.modules.setdefault("py5", None)  # type: ignore[arg-type]  # importing it would start Java
    sys.path.append(str(file.parent))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        return importlib.import_module(f"{PACKAGE}.{file.stem}")
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the teacher is told, whatever it is
        raise teachers_mistake(error, file.parent) from None
    finally:
        sys.path.remove(str(file.parent))
        sys.dont_write_bytecode = writes_caches
        for name in set(sys.modules) - before:
            origin = Path(getattr(sys.modules[name], "__file__", None) or "/")
            if name in (PACKAGE, "py5") or is_students(origin, file):
                del sys.modules[name]


def teachers_mistake(error: BaseException, folder: Path) -> TaskError:
    places = [place for place in places_of(error) if is_students(place[0], folder / "checks.py")]
    words = error.msg if isinstance(error, SyntaxError) else error
    if getattr(error, "name", "") == "py5":
        words = "A check cannot import py5. It does everything through `play`"
    elif isinstance(error, AttributeError) and error.name:
        words = f"{error}.{suggestion(error.name, dir(error.obj))}"
    advice = f"{type(error).__name__}: {words}".rstrip(". :")
    file, line = places[-1] if places else (folder / "checks.py", None)
    return TaskError(file, line, f"{advice}\nThis is a mistake in the task, not in an answer.")
