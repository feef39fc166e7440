"""An assignment or an exercise, read from its folder: task.md, checks.py and the model answer."""

import ast
import importlib
import inspect
import re
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType

from classroom.homework import tools
from classroom.homework.answers import as_utf_8, read_answer
from classroom.homework.task_text import Section, TaskError, read_task_text, step_called
from classroom.running.advice import is_students, places_of
from classroom.running.spelling import suggestion
from classroom.setup.copying import HOW_TO_GET_ANSWERS, is_an_answer

PACKAGE = "teachers_folder"  # what Python calls the folder, while it reads checks.py
OWN_FILES = "task.md", "verified.txt", "pictures", "check-pictures", "__pycache__", "venv"
MEDIA = ".png .jpg .jpeg .gif .svg .obj .mtl .glsl .ttf .otf .wav .mp3 .ogg"


@dataclass(eq=False)
class Task:
    folder: Path
    title: str
    introduction: str  # in Markdown
    steps: list[Section]
    answer: Path  # it does not exist in a hand-out, or in a student's copy
    starter: Path | None  # if there is none, it is cut from the answer
    keep_out: list[str]  # the parts of lib that would do the task, such as "lib.motion.clamp"
    is_sketch: bool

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

    @cached_property
    def answer_text(self) -> str:
        if is_an_answer(self.answer) and not self.answer.is_file():
            raise ValueError(
                f"This copy has no model answer for {self.name}, and this command needs it. "
                + HOW_TO_GET_ANSWERS
            )
        if not self.answer.is_file():
            raise TaskError(
                self.answer, None, "This file is missing. Write the model answer in it."
            )
        text = read_answer(self.answer)
        try:
            ast.parse(text)
        except SyntaxError as error:
            raise TaskError(self.answer, error.lineno, f"SyntaxError: {error.msg}.") from None
        words = set(re.findall(r"\w+", text))
        for name, line in (item for step in self.steps for item in step.adds.items()):
            if name not in words:
                advice = f"`Adds:` lists {name}, but {self.answer.name} has no such name."
                raise TaskError(self.folder / "task.md", line, advice)
        return text

    @cached_property
    def other_files(self) -> dict[str, Path]:
        """All in the folder but the tool's own files, the answer, the starter and any hand-out."""
        found, folders = {}, [self.folder]
        for folder in folders:
            for path in sorted(folder.iterdir()):
                if (
                    path.name in OWN_FILES
                    or path.name[0] == "."
                    or path in (self.answer, self.starter)
                ):
                    continue
                if path.is_file():
                    found[path.relative_to(self.folder).as_posix()] = path
                elif not any((path / name).exists() for name in ("checker.pyz", "marks.csv")):
                    folders.append(path)
        return found

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """What a student gets besides the starter."""
        sources = [self.answer, self.starter]
        code = [read_answer(file) for file in sources if file and file.is_file()]
        words = [self.introduction, *(step.text for step in self.steps)]
        return self.files_named_in("\n".join(code + words))

    @cached_property
    def checks_files(self) -> dict[str, bytes]:
        """checks.py, and the modules and the data that it uses."""
        text = read_answer(self.folder / "checks.py")
        return {"checks.py": as_utf_8(text)} | self.files_named_in(text)

    def files_named_in(self, text: str) -> dict[str, bytes]:
        """A class list may lie in the folder too, so a file is taken only for a reason."""
        taken: dict[str, bytes] = {}
        while new := [
            name for name in self.other_files if name not in taken and is_needed(name, text)
        ]:
            taken |= {name: self.other_files[name].read_bytes() for name in new}
            text += "".join(read_answer(self.folder / name) for name in new if name.endswith(".py"))
        return taken


def is_needed(name: str, text: str) -> bool:
    path = Path(name)
    if path.suffix == ".py":
        module = re.escape(path.parts[0].removesuffix(".py"))
        importing = rf"(?m)^\s*(from \.?{module}\b|(from \. )?import [\w, ]*\b{module}\b)"
        return name not in ("checks.py", "play.py") and bool(re.search(importing, text))
    if path.parts[0] == "data" or (name == path.name and path.suffix.lower() in MEDIA.split()):
        return True
    # The code may put the name together, as in f"level{number}.txt" or "levels/" + name.
    pattern = re.sub(r"\d+", lambda _: r"(\d+|\{.*?\})", re.escape(path.name))
    folder = rf"""["']{re.escape(path.parts[0])}["'/]"""
    return bool(re.search(rf"(?<![\w.-]){pattern}(?!\w)|{folder}", text))


def read_task(folder: Path) -> Task:
    folder = folder.resolve()
    text = read_task_text(folder / "task.md")
    files = {"answer": folder / "answer.py", "starter": folder / "starter.py"}
    for label, (name, line) in text.files.items():
        files[label] = (folder / name.replace("\\", "/")).resolve()
        if not files[label].is_file() and not is_an_answer(files[label]):
            raise TaskError(folder / "task.md", line, f"There is no file {files[label]}.")
    checks = read_checks(folder / "checks.py")
    is_sketch = parameter_of(checks[0]) != "answer"
    for check in checks:
        try:
            step = step_called(check.step, text.steps)
        except LookupError as advice:
            raise TaskError(*check.place, str(advice)) from None
        if is_sketch == (parameter_of(check) == "answer"):
            raise TaskError(*check.place, "Every check must take `play`, or every check `answer`.")
        if check.is_a_pose:
            step.pose = check
        else:
            step.checks.append(check)
    for step in text.steps:
        if step.checks and all(check.starter_passes for check in step.checks):
            fix = f"Add a check of {step.title} that the starter fails, or it can earn no marks."
            raise TaskError(*step.checks[0].place, fix)
    starter = files["starter"] if files["starter"].is_file() else None
    title, introduction = text.introduction.title, text.introduction.text
    return Task(
        folder, title, introduction, text.steps, files["answer"], starter, text.keep_out, is_sketch
    )


def parameter_of(check: tools.Check) -> str:
    return next(iter(inspect.signature(check.function).parameters))


def read_checks(file: Path) -> list[tools.Check]:
    tools.found.clear()
    import_from_folder(file)
    if not tools.found:
        raise TaskError(file, None, 'There are no checks. Put @step("Its title") above each one.')
    return [*tools.found]


def import_from_folder(file: Path) -> ModuleType:
    """Run one of the teacher's files, which may import the others. Python then forgets them all,
    because a student may have a module with the same name."""
    if not file.is_file():
        raise TaskError(file, None, "This file is missing. docs/assignments.md says what it holds.")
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
