"""One row of marks.csv: a student, a task, and what the checks and the teacher made of it."""

import re
from dataclasses import dataclass, field

from classroom.homework.mark.students import Student
from classroom.homework.mark.submissions import Submission, Upload
from classroom.homework.task import Task
from classroom.running.spelling import plain


@dataclass
class Answer:
    """What is kept in memory about one file. Its report stays on the disk, under its key."""

    key: str
    file: str  # its name in the download
    steps: list[int | None] = field(default_factory=list)  # their marks; empty with no report
    crash_cost: int = 0
    note: str = ""


@dataclass
class Row:
    student: Student
    task: Task | None
    file: str = ""
    notes: list[str] = field(default_factory=list)  # for the teacher alone
    submission: Submission | None = None
    choices: list[Upload] = field(default_factory=list)  # the files to mark: usually one
    is_recognised: bool = True  # if not, it is marked only because the class had this task
    answer: Answer | None = None
    listed: list[Student] = field(default_factory=list)  # in the gradebook: several for a group
    contested: list[Student] = field(default_factory=list)  # they match another row too
    is_late: bool = False
    typed: dict[str, str] = field(default_factory=dict)  # by the teacher, under each heading
    file_hash: str = ""  # it changes whenever the student's file does
    has_old_step: bool = False  # the teacher has marked a step that the task no longer has
    copy_page: str = ""  # shows the answer beside one that it is very like
    page: str = ""  # the name of the student's feedback page

    @property
    def task_name(self) -> str:
        return self.task.name if self.task else ""

    @property
    def upload(self) -> int:
        return self.choices[-1].label.number if self.choices else 0

    @property
    def gradebook_id(self) -> str:
        return self.listed[0].id if len(self.listed) == 1 else ""

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes))

    @property
    def comment(self) -> str:
        return self.typed.get("teacher_comment", "")

    @property
    def steps(self) -> list[float | None]:
        """Each step's mark: the teacher's if there is one, or else that of the checks."""
        steps = self.task.steps if self.task else []
        checked = self.answer.steps if self.answer else [None] * len(steps)
        typed = [self.typed.get(step_key(step.title)) for step in steps]
        return [number(own) if own else mark for own, mark in zip(typed, checked, strict=True)]

    @property
    def mark(self) -> float | None:
        """The sum of the steps that have a mark."""
        marks = [mark for mark in self.steps if mark is not None]
        crash_cost = self.answer.crash_cost if self.answer else 0
        return max(0, sum(marks) - crash_cost) if marks else None

    @property
    def final(self) -> float | None:
        """The mark that counts. There is none while a step is waiting for the teacher."""
        if typed := self.typed.get("teacher_mark"):
            return number(typed)
        return None if None in self.steps or self.has_old_step else self.mark

    @property
    def waiting(self) -> list[str]:
        """The steps that the teacher must mark before this answer has a grade."""
        steps = self.task.steps if self.task and self.answer and self.final is None else []
        return [
            f"step {index + 1}: {step.title}"
            for index, step in enumerate(steps)
            if self.steps[index] is None
        ]

    @property
    def score(self) -> str:
        return (
            f"{self.final:g} of {self.task.marks}" if self.task and self.final is not None else ""
        )


def step_key(title: str) -> str:
    """A step's column is known by its title, so the steps may be numbered again."""
    return f"step:{plain(title)}"


def is_a_mark(key: str) -> bool:
    return key == "teacher_mark" or key.startswith("step:")


def marks_in(task: Task) -> dict[str, int]:
    """The columns that take a teacher's mark, and what each is out of."""
    return {step_key(step.title): step.marks for step in task.steps} | {"teacher_mark": task.marks}


def number(text: str) -> float | None:
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)", text, re.ASCII)
    return float(text.replace(",", ".")) if is_number else None


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would take for a command."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
