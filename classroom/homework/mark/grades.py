"""Where a student's grade is decided: the checks' verdict, and then what the teacher has typed."""

import re
from dataclasses import dataclass

from classroom.homework.mark.folder import Cells, Place, Record, step_key
from classroom.homework.mark.verdicts import Choice, Verdict
from classroom.homework.task import Task

OWN_NOTE = "your note"  # the column that takes what a teacher has typed in our `note`
OF = re.compile(r" +(?:out +)?of +", re.IGNORECASE)  # as in "9 of 10"


@dataclass(frozen=True, eq=False)
class Grade:
    """What one student gets for one task. The gradebook and the pages only read it."""

    choice: Choice
    place: Place
    verdict: Verdict
    record: Record
    steps: list[float | None]  # each one's mark: the teacher's, or else that of the checks
    mark: float | None  # the sum of the steps that have a mark
    final: float | None  # the mark that counts; there is none while the teacher must do something
    typed: Cells  # with each mark out of what its step or task has now
    notes: list[str]  # for the teacher alone

    @property
    def name(self) -> str:
        """The gradebook spells it best: Canvas squashes the name in a file."""
        return self.place.listed[0].name if self.place.gradebook_id else self.record.student

    @property
    def is_late(self) -> bool:
        return self.choice.is_late or self.place.is_late

    @property
    def comment(self) -> str:
        return self.typed.get("teacher_comment", "")

    @property
    def score(self) -> str:
        task = self.choice.task
        return f"{self.final:g} of {task.marks}" if task and self.final is not None else ""

    @property
    def waiting(self) -> list[str]:
        """The steps that the teacher must mark before this answer has a grade."""
        parts = self.verdict.report.parts if self.verdict.report and self.final is None else []
        return [f"step {n + 1}: {p.title}" for n, p in enumerate(parts) if self.steps[n] is None]


Notes = dict[Grade, str]


def grade_of(choice: Choice, place: Place, verdict: Verdict, record: Record) -> Grade:
    """A typed mark stays the same share of its step or task, whatever that is out of now."""
    notes = [*choice.notes, *place.notes, *verdict.notes]
    if choice.is_absent:
        counts = "The answer from an earlier run counts." if verdict.report else ""
        notes = [record.absence, counts, *notes]
    typed, out_of, report = dict(record.typed), marks_in(choice.task), verdict.report
    old_steps = [key for key in typed if is_a_mark(key) and out_of and key not in out_of]
    for key in old_steps:
        notes.append(
            f"Your {typed[key]} is for a step that the task no longer has. Move it to the right "
            "column, or empty that cell."
        )
    own: dict[str, float] = {}
    for key in [key for key in out_of if key in typed]:
        given, was = read_mark(record, title_of(choice.task, key), typed[key], out_of[key])
        own[key] = round(given * out_of[key] / was, 2)
        if was != out_of[key]:
            notes.append(f"Your {typed[key]} counts as {own[key]:g} of {out_of[key]}.")
        typed[key] = f"{own[key]:g}"

    checked = checked_marks(verdict)
    steps = [own.get(key, checked.get(key)) for key in out_of if key != "teacher_mark"]
    marks = [each for each in steps if each is not None]
    mark = max(0, sum(marks) - (report.crash_cost if report else 0)) if marks else None
    final = own.get("teacher_mark", None if None in steps or old_steps else mark)
    if record.has_a_new_answer:
        notes.append("The answer has changed since you typed, and what you typed is kept.")
        for key, given in own.items():
            counts = f"Your {given:g} for {title_of(choice.task, key)} still counts"
            if key == "teacher_mark":
                notes.append(f"{counts}. Empty it, if the steps' marks should count.")
            elif (now := checked.get(key)) not in (None, given):
                notes.append(f"{counts}, but the checks now give {now}. Empty it to use theirs.")
    return Grade(choice, place, verdict, record, steps, mark, final, typed, notes)


def checked_marks(verdict: Verdict) -> dict[str, float | None]:
    parts = verdict.report.parts if verdict.report else []
    return {step_key(part.title): part.mark for part in parts}


def marks_in(task: Task | None) -> dict[str, int]:
    """The columns that take a teacher's mark, and what each is out of."""
    steps = {step_key(step.title): step.marks for step in task.steps} if task else {}
    return steps | {"teacher_mark": task.marks} if task else {}


def title_of(task: Task | None, key: str) -> str:
    """What a message calls a column."""
    titles = {step_key(step.title): step.title for step in task.steps} if task else {}
    title = titles.get(key, key.replace("step:", "old step 0: "))
    return "the whole task" if key == "teacher_mark" else repr(title)


def is_a_mark(key: str) -> bool:
    return key == "teacher_mark" or key.startswith("step:")


def as_stored(record: Record, task: Task | None, key: str, text: str) -> str:
    """A mark is stored with what it is out of. Raises ValueError for one that cannot be."""
    if not (text and is_a_mark(key)):
        return text
    if not task:
        raise ValueError("This row has no task to give a mark for. Add --task")
    most = marks_in(task).get(key, task.marks)  # the task may have lost this step
    return "{:g} of {:g}".format(*read_mark(record, title_of(task, key), text, most))


def type_in(record: Record, task: Task | None, key: str, text: str, seen: str) -> str:
    """The one way in which a teacher's mark or comment is stored. No text takes it back.

    `seen` is what the text was typed over. A comment that was typed elsewhere since then stays.
    Return what the teacher should be told about their earlier typing.
    """
    before = record.typed.get(key, "")
    known = {*seen.splitlines(), *text.splitlines()}
    if key == "teacher_comment" and (unseen := [x for x in before.splitlines() if x not in known]):
        record.typed[key] = "\n".join([*unseen, text]).strip()
        return "You had typed another comment too, so both are kept."
    if text:
        if is_a_mark(key) or not any(map(is_a_mark, record.typed)):  # a comment confirms no mark
            record.hash_when_typed = record.file_hash
        record.typed[key] = text
    else:
        record.typed.pop(key, None)
    if before in ("", text) or key == OWN_NOTE:
        return ""
    what = f"Your {'mark for' if is_a_mark(key) else 'text under'} {title_of(task, key)}"
    old, new = (each if is_a_mark(key) else repr(each) for each in (before, text))
    return f"{what} is changed from {old} to {new}." if text else f"{what}, {old}, is taken back."


def read_mark(record: Record, title: str, text: str, most: int) -> tuple[float, float]:
    """A mark such as 7,5 or "7.5 of 10", and what it is out of."""
    first, *rest = OF.split(text, maxsplit=1)
    mark, out_of = number(first), number(rest[0]) if rest else most
    if mark is None or not out_of or not 0 <= mark <= out_of:
        fix = f"Write a number from 0 to {most}, alone or as in '1 of {most}'"
        raise ValueError(f"{record.student} has {text!r} for {title}. {fix}")
    return mark, out_of


def number(text: str) -> float | None:
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)", text, re.ASCII)
    return float(text.replace(",", ".")) if is_number else None
