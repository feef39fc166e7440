"""Read task.md: its title, its steps and their marks, and the lines that begin with a label."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.tools import Check
from lib.textfile import read_text

MAX_BYTES = 250_000
HEADING = re.compile(r" {0,3}(#+) *(.*?)[ #]*")
MARKS = re.compile(
    r"(?:step *\d+\W+|\d+[.)] +)?(?P<title>.*?)[\s:,–—-]*"
    r"(?:[(\[] *(?P<bare>\d+) *[)\]]"
    r"|[(\[]? *(?P<marks>-?[\d.,]+) *(?:marks?|points?|pts?)\.? *[)\]]?)",
    re.IGNORECASE,
)
LABEL = re.compile(r"[\s*_-]*(adds?|keep out|hint|answer|starter)[\s*_]*:[\s*]*(.*)", re.IGNORECASE)
FENCE = "```", "~~~"


class TaskError(ValueError):
    """A mistake in the teacher's files. It is never the student's fault."""

    def __init__(self, file: Path, line: int | None, advice: str):
        super().__init__(f"{file}, line {line}: {advice}" if line else f"{file}: {advice}")


@dataclass
class Section:
    """The introduction, or one step."""

    title: str = ""
    marks: int = 0
    line: int = 1
    text: str = ""  # in Markdown
    adds: dict[str, int] = field(default_factory=dict)  # each name, and the line that lists it
    checks: list[Check] = field(default_factory=list)
    pose: Check | None = None


@dataclass
class TaskText:
    introduction: Section = field(default_factory=Section)  # its title is the task's
    steps: list[Section] = field(default_factory=list)
    files: dict[str, tuple[str, int]] = field(default_factory=dict)  # "answer" and "starter"
    keep_out: list[str] = field(default_factory=list)


def read_task_text(file: Path) -> TaskText:
    task = TaskText()
    section, is_code, label, plain_heading = task.introduction, False, "", (0, 9)
    step_level = 2
    for number, line in enumerate(read_text(file, MAX_BYTES).splitlines(), 1):
        is_code ^= line.lstrip().startswith(FENCE)
        heading = None if is_code else HEADING.fullmatch(line.rstrip())
        found = None if is_code else LABEL.fullmatch(line.rstrip())
        label = found[1].lower() if found else label if line.strip() and not heading else ""
        words = found[2] if found else line
        if heading and (step := read_step(file, number, heading[2])):
            task.steps.append(section := step)
            step_level, plain_heading = len(heading[1]), (0, 9)
        elif heading and not task.introduction.title and not task.steps:
            section.title = heading[2]
        elif label.startswith("add"):
            if not task.steps or plain_heading[1] <= step_level:
                raise TaskError(
                    file, plain_heading[0] or number, f"`Adds:` is in no step. {EXAMPLE}"
                )
            section.adds |= dict.fromkeys(names_in(words), number)
        elif label == "keep out":
            task.keep_out += names_in(words)
        elif found and label in ("answer", "starter") and words.strip("` ").endswith(".py"):
            task.files[label] = words.strip("` "), number
        else:
            plain_heading = (number, len(heading[1])) if heading else plain_heading
            section.text += f"\nHint: {words}\n" if found and label == "hint" else f"{line}\n"
    if is_code:
        raise TaskError(file, None, "A block of code begins with ``` and never ends.")
    if not task.introduction.title:
        raise TaskError(file, 1, "Begin with the task's title, as in `# Catch`.")
    if not task.steps:
        raise TaskError(file, None, f"There are no steps. {EXAMPLE}")
    titles = [plain(step.title) for step in task.steps]
    for index, step in enumerate(task.steps):
        if titles.index(titles[index]) < index:
            raise TaskError(file, step.line, f"Two steps are called {step.title}: rename one.")
    return task


EXAMPLE = "A step begins with its title and its marks, as in `## The paddle (30 marks)`."


def read_step(file: Path, number: int, heading: str) -> Section | None:
    found = MARKS.fullmatch(heading.replace("*", ""))
    if not found:
        if re.search(r"\d.*\bmarks?\b|\bmarks?\b.*\d| \(\d", heading, re.IGNORECASE):
            raise TaskError(file, number, f"I cannot read these marks. {EXAMPLE}")
        return None
    marks = found["marks"] or found["bare"]
    if not marks.isdecimal() or not int(marks) or not found["title"]:
        raise TaskError(file, number, f"A step needs a title and a whole number above 0. {EXAMPLE}")
    return Section(found["title"], int(marks), number)


def names_in(words: str) -> list[str]:
    return [word.strip(".") for word in re.split(r"[\s,;`()]+", words) if word.strip(".")]


def plain(title: str) -> str:
    """The same for "The paddle" as for "the  Paddle."."""
    return "".join(filter(str.isalnum, title.casefold())) or title


def step_called(title: str, steps: list[Section]) -> Section:
    """Raises LookupError, with advice."""
    title = re.sub(r"^(step *\d+\W+|\d+[.)] +)", "", title, flags=re.IGNORECASE)
    for step in steps:
        if plain(step.title) == plain(title):
            return step
    titles = ", ".join(f'"{step.title}"' for step in steps)
    raise LookupError(f'task.md has no step called "{title}". Its steps are {titles}. {EXAMPLE}')
