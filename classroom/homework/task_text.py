"""Read task.md: its title, its steps and their marks, and the lines that begin with a label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from classroom import ROOT
from classroom.homework.tools import Check
from classroom.running.spelling import plain
from classroom.setup.student_copy import is_an_answer
from lib.reading.textfile import read_text

MAX_BYTES = 250_000
EXAMPLE = "A step begins with its title and its marks, as in `## The paddle (30 marks)`."
HEADING = re.compile(r" {0,3}(#+)\s*(.*?)(?:\s+#+)?")
NUMBERING = re.compile(r"^(step\s*\d+[\s:.)–—-]+|\d+[.)]\s+)(?=\S)", re.IGNORECASE)
MARKS = re.compile(
    r"""(?P<title>.*?) (?:
          [\s:,–—-]* [(\[] \s* (\d{1,3}) \s* [)\]]                               # (30)
        | [\s:,–—-]* [(\[] \s* (-?[\d.,]+) \s* (?:marks?|points?|pts?\.?) \s* [)\]]  # (30 marks)
        | (?:\s*[:,–—]\s*|\s+-\s+) ([\d.,]+) \s* (?:marks?|points?|pts?)         # - 30 points
        | \s+ ([\d.,]+) \s* marks?                     # but "Draw 3 points" gives no marks
    ) [.:]?""",
    re.IGNORECASE | re.VERBOSE,
)
LABEL = re.compile(
    r"[\s*_-]*(adds?|keep[ -]?out|hand[ -]out|hint|answer|starter|pictures?)"
    r"[\s*_]*:(?:[*_]+(?!\S))?\s*(.*)",
    re.IGNORECASE,
)
FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
CODE_OR_NOTE = re.compile(
    r"""(`+) (?: <!--[^`\n]* | (?:(?!<!)[^`\n])+ ) \1  # code, which may show how to write a note
      | (?P<note> <![-–—] (?:(?!<!--).)*? (?:--|[–—])> )  # a word processor joins the dashes
      | (?P<endless> <![-–—] )""",
    re.DOTALL | re.VERBOSE,
)
FILE_NAME = re.compile(r"""[`"“]([^`"”]+)[`"”]|([^\s,;]+)""")


class TaskError(ValueError):
    """A mistake in the teacher's files. It is never the student's fault."""

    def __init__(self, file: Path, line: int | None, advice: str):
        super().__init__(f"{file}, line {line}: {advice}" if line else f"{file}: {advice}")


@dataclass
class Section:
    """The introduction, or one step."""

    title: str = ""
    marks: int = 0
    text: str = ""  # in Markdown
    adds: dict[str, int] = field(default_factory=dict)  # each name, and the line that lists it
    checks: list[Check] = field(default_factory=list)
    pose: Check | None = None


class TaskText:
    """All that a folder's task.md says."""

    def __init__(self, folder: Path):
        self.folder, file = folder, folder / "task.md"
        self.title, self.introduction = "", Section()
        self.steps: list[Section] = []
        self.step_level = 0  # how many # signs begin each step
        self.answer = folder / "answer.py"  # it does not exist in a hand-out or a student's copy
        # With no starter of the teacher's, one is cut from the answer.
        self.starter = next(filter(Path.is_file, [folder / "starter.py"]), None)
        self.keep_out: list[str] = []  # parts of lib that would do the task, as "lib.motion.clamp"
        self.hand_out: list[str] = []  # the files that it lists
        self.has_pictures = True  # of the model answer, on the sheet
        self.label = ""  # such as "adds", for as long as its list goes on
        for number, line, is_code in lines_of(file):
            try:
                self.read_line(number, line, is_code)
            except ValueError as advice:
                raise TaskError(file, number, str(advice)) from None
        if not self.title:
            raise TaskError(file, 1, "Begin with the task's title, as in `# Catch`.")
        if not self.steps:
            raise TaskError(file, None, f"There are no steps. {EXAMPLE}")

    def read_line(self, number: int, line: str, is_code: bool) -> None:
        section = [self.introduction, *self.steps][-1]
        heading = None if is_code else HEADING.fullmatch(line.rstrip())
        found = None if is_code else LABEL.fullmatch(line.rstrip())
        if found or heading or is_code or not line.strip():
            self.label = plain(found[1]) if found else ""
        words = found[2] if found else line
        name = words.strip("`\"' ").rstrip(".`")
        if heading and not self.title and (heading[1] == "#" or not read_step(heading[2])):
            self.title = heading[2].replace("**", "")
        elif heading and (step := read_step(heading[2])):
            self.add_step(step, len(heading[1]))
        elif heading and len(heading[1]) <= self.step_level:
            other = f"If it is not a step, begin it with {'#' * (self.step_level + 1)}."
            raise ValueError(f"This heading has no marks. {EXAMPLE} {other}")
        elif self.label.startswith("add"):
            if not self.steps:
                raise ValueError(f"`Adds:` is in no step. {EXAMPLE}")
            section.adds |= dict.fromkeys(names_in(words), number)
        elif self.label == "keepout":
            self.keep_out += map(part_of_lib, names_in(words))
        elif self.label == "handout":
            self.hand_out += files_in(words, self.folder)
        elif self.label.startswith("picture") and plain(words) in ("none", "no", "off"):
            self.has_pictures = False
        elif found and self.label in ("answer", "starter") and name.endswith(".py"):
            file = (self.folder / name.replace("\\", "/")).resolve()
            if not file.is_file() and not is_an_answer(file):
                raise ValueError(f"There is no file {file}.")
            setattr(self, self.label, file)
        else:
            section.text += f"\nHint: {words}\n" if found and self.label == "hint" else f"{line}\n"

    def add_step(self, step: Section, level: int) -> None:
        if self.step_called(step.title):
            raise ValueError(f"Two steps are called {step.title}: rename one.")
        if plain(step.title) in ("total", "totalmarks"):
            raise ValueError(
                "A total would count as one more step. Delete it, since the sheet shows one. "
                "If it is a real step, give it a longer title."
            )
        if self.step_level not in (0, level):
            raise ValueError(
                "These marks might be counted twice. Begin every step with the same number of # "
                "signs, and put no marks in any other heading."
            )
        self.steps.append(step)
        self.step_level = level

    def step_called(self, title: str) -> Section | None:
        wanted = plain(NUMBERING.sub("", title))
        return next((step for step in self.steps if plain(step.title) == wanted), None)


def lines_of(file: Path) -> Iterator[tuple[int, str, bool]]:
    """Each line's number, its text without <!-- comments -->, and whether it is in a code block."""

    def without_note(found: re.Match[str]) -> str:
        if found["endless"]:
            line = found.string.count("\n", 0, found.start()) + 1
            raise TaskError(file, line, "This note never ends. End it with -->.")
        return "\n" * found[0].count("\n") if found["note"] else found[0]

    text = CODE_OR_NOTE.sub(without_note, read_text(file, MAX_BYTES))
    lines, fence, opened = text.split("\n"), "", 0
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if fence:
            fence = "" if line.strip().startswith(fence) else fence
        elif found := FENCE.match(line):
            fence, opened = found[1], number
        elif line[:1] != "#" and MARKS.fullmatch(line.replace("**", "").strip()):
            is_bold = re.fullmatch(r"\*\*[^*]+\*\*\s*(\(.*\))?", line.strip())
            if is_bold or re.fullmatch(r"[-=]{3,}", below.strip()):
                raise TaskError(file, number, f"This looks like a step, but has no ##. {EXAMPLE}")
        yield number, line, bool(fence)
    if fence:
        raise TaskError(file, opened, f"This block of code never ends. End it with {fence}.")


def read_step(heading: str) -> Section | None:
    found = MARKS.fullmatch(re.sub(r"\*\*|\*(?=\()|(?<=\))\*", "", heading))
    if not found:
        if re.search(r"\d.*\bmarks?\b|\bmarks?\b.*\d|\d\s*%\W*$", heading, re.IGNORECASE):
            raise ValueError(f"I cannot read these marks. {EXAMPLE}")
        return None
    title, marks = NUMBERING.sub("", found["title"]), "".join(found.groups("")[1:])
    if not marks.isdecimal() or not int(marks) or not title:
        raise ValueError(f"A step needs a title and a whole number above 0. {EXAMPLE}")
    return Section(title, int(marks))


def names_in(words: str) -> list[str]:
    names = [word.strip(".*-") for word in re.split(r"""[\s,;`()"']+""", words)]
    return [name for name in names if name not in ("", "and")]


def files_in(words: str, folder: Path) -> Iterator[str]:
    """The files that a `Hand out:` line lists. A folder stands for all that is in it."""
    for name in map("".join, FILE_NAME.findall(words)):
        path = folder / name.replace("\\", "/").rstrip(".")
        if name in ("and", "-", "*", "."):
            continue
        if not path.exists() or ".." in path.parts or folder not in path.parents:
            raise ValueError(
                f"`Hand out:` lists {name}, which is not in the task's folder. Put quotes round a "
                "name that has a space, and leave an empty line after the list."
            )
        yield from (each.relative_to(folder).as_posix() for each in [path, *path.rglob("*")])


def part_of_lib(name: str) -> str:
    """A misspelt name would keep nothing out, and so give the answer away."""
    if found := re.fullmatch(r"lib\.(\w+)(?:\.(\w+))?", name):
        file = ROOT / "lib" / f"{found[1]}.py"
        definition = rf"(?m)^(def|class) {found[2]}\b" if found[2] else ""
        if file.is_file() and re.search(definition, file.read_text(encoding="utf-8")):
            return name
    raise ValueError(
        f"`Keep out:` lists {name}, which is not in lib. Name a module, or a function or class "
        "that it defines, as in lib.motion.clamp. Leave an empty line after the list."
    )
