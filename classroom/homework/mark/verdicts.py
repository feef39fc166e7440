"""Choose the file with which each student answers a task, and get the checks' verdict on it.

Every finished report is kept in a file at once, so that marking can stop and go on.
"""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.finding import our_tasks, tasks_answered
from classroom.homework.jobs import judge_answer, try_the_model_answer
from classroom.homework.mark import owners
from classroom.homework.mark.download import COPY_MARK, our_copy
from classroom.homework.mark.owners import NO_ANSWER, Student, Submission, Upload, used_beside, uses
from classroom.homework.mark.similarity import Likeness, likeness, steps_given
from classroom.homework.showing import printable
from classroom.homework.task import Task
from classroom.running.report import NO_START, Report, report_from
from classroom.running.runner import on_every_core
from lib.backstage.storage import read_stored, write_stored

VERSION, MAX_BYTES = 1, 200_000_000  # of a kept report
SPARE = re.compile(
    r"(?i)(?<![a-z])(tests?|old|older|backups?|bak|copy|draft|orig|original|scratch)(?![a-z])"
)
DRAWS = re.compile(r"(?m)^(def +(setup|draw)\b|for |[\w.]+\()")  # unlike a module of helpers
FINAL = re.compile(r"(?i)final")
DEFINED = re.compile(rb"(?m)^(?:def +|class +|(?=\w+ *[=:]))(\w+)")
LONGEST_REASON = 300  # characters
MOST_VERSIONS = 4  # more files than this may be a whole class in one folder
NOTHING = "There is no Python file or notebook here that the student wrote."
NO_TASK = "I cannot tell which task it answers. Add --task, with a name of ours or your own folder."


class Program(NamedTuple):
    upload: Upload
    text: str
    tasks: list[Task]


@dataclass(frozen=True, eq=False)
class Choice:
    """A student, a task, and the file to mark. Each choice becomes one row of marks.csv."""

    student: Student
    task: Task | None
    file: str = ""  # its name in the download
    notes: list[str] = field(default_factory=list)  # for the teacher alone
    submission: Submission | None = None  # None if we have none of the student's files
    uploads: list[Upload] = field(default_factory=list)  # several, if it may be any of them
    is_recognised: bool = False  # if not, it is marked only because the class had this task
    likeness: Likeness = field(default_factory=Likeness)
    is_late: bool = False
    file_hash: str = NO_ANSWER  # it changes whenever one of the student's files does
    is_absent: bool = False  # it comes from an earlier download
    earlier: str = ""  # the key of the report that stands for it, if its files were not kept

    @property
    def task_name(self) -> str:
        return self.task.name if self.task else ""

    @property
    def upload_number(self) -> int:
        return self.uploads[-1].label.number if self.uploads else 0


class Job(NamedTuple):
    key: str
    task: Task
    submission: Submission
    upload: Upload


class Verdict(NamedTuple):
    """What the checks made of a choice. With no report, they give no mark."""

    notes: tuple[str, ...] = ()
    key: str = ""  # under which the report is kept
    report: Report | None = None  # without its pictures, which would fill the memory
    code: str = ""
    is_unfinished: bool = False  # the computer was at fault, so the next run tries again


def choose(
    submissions: list[Submission], scheme: str, task: Task | None, work: Path
) -> list[Choice]:
    """At least one choice for each student. Nothing is run yet."""
    has_dates = scheme != owners.FROM_MOODLE  # there, every file has the date of the download
    choices = [c for each in submissions for c in choices_of(each, task, has_dates, work)]
    choices = with_loose_files(choices) if scheme == owners.PLAIN else choices
    tasks = {choice.task for choice in choices if choice.task}
    return (
        [replace(each, task=next(iter(tasks))) for each in choices] if len(tasks) == 1 else choices
    )


def choices_of(own: Submission, task: Task | None, has_dates: bool, work: Path) -> list[Choice]:
    notes = [own.problem] if own.problem else []
    programs = [] if notes else list(programs_of(own, task, work, notes))
    groups = {each: group for each, group in by_task(programs, task).items() if group}
    placed = [each for group in groups.values() for each in group]
    others = [each for each in programs if each not in placed and not is_imported(each, placed)]
    others = [each for each in others if not (groups and is_a_starter(each))]
    if own.changed:
        changed = ", ".join(str(upload.path) for upload in own.changed[:10])
        notes.append(f"Not used, because we have our own files of these names: {changed}.")
    if others and groups:
        notes.append(f"Not marked, as no answer to this task: {names(others)}.")
    elif others:
        why = f"It does not look like an answer to {task.name}." if task else NO_TASK
        notes.append(f"{names(others)}: {why}")
    if not groups:
        files = ", ".join(str(upload.file.path) for upload in own.uploads[:3])
        return [Choice(own.student, task, files, notes or [NOTHING], own)]
    first, *rest = (choice_among(group, own, each, has_dates) for each, group in groups.items())
    return [replace(first, notes=first.notes + notes), *rest]


def programs_of(
    own: Submission, task: Task | None, work: Path, problems: list[str]
) -> Iterator[Program]:
    for upload in own.uploads:
        file = work / "program.py"
        try:
            if upload.file.problem or upload.is_program:
                path, data = next(iter(upload.files().items()))
                (file := work / path.name[-100:]).write_bytes(data)
                text = read_answer(file)
                by_eye = [task] if task and not task.has_checks and DRAWS.search(text) else []
                yield Program(upload, text, by_eye or tasks_answered(file, task))
        except ValueError as problem:
            problems.append(f"{upload.path} {str(problem).removeprefix(f'{file} ')}.")


def by_task(programs: list[Program], task: Task | None) -> dict[Task, list[Program]]:
    """An unchanged starter counts only if there is no real work."""
    if task:
        answers = [each for each in programs if task in each.tasks]
        if all(map(is_a_starter, answers)):  # so try the files that might answer it
            answers += [each for each in programs if not each.tasks]
        if not answers and task not in our_tasks():  # it may only look like an answer to ours
            answers = [each for each in programs if not is_a_starter(each)]
        return {task: answers}
    begun = [each for each in programs if each.tasks and not is_a_starter(each)]
    tasks = [task for each in begun or programs for task in each.tasks]
    return {task: [each for each in programs if task in each.tasks] for task in tasks}


def choice_among(programs: list[Program], own: Submission, task: Task, has_dates: bool) -> Choice:
    best = best_of(programs, task, has_dates)
    upload, text, tasks = best[-1]
    uploads, like = [each.upload for each in best], likeness(text, task)
    notes = [like.note]
    if any(needs_own_copy(text, changed) for changed in own.changed):
        uploads = []
        notes.insert(0, "It needs the student's changes in lib/: give a teacher_mark.")
    if given := steps_given(text, task):
        notes.append(f"It began from a starter with {given} of the steps done.")
    if left := [each for each in programs if each not in best and not is_imported(each, best)]:
        notes.append(f"Not counted: {names(left)}.")
    facts = task in tasks, like, upload.label.late, own.hash_with(uploads)
    return Choice(own.student, task, str(upload.file.path), notes, own, uploads, *facts)


def best_of(everything: list[Program], task: Task, has_dates: bool) -> list[Program]:
    """Narrow them down. If several are left, nothing says which one the student meant."""
    programs = everything
    for is_better in (
        lambda each: not likeness(each.text, task).is_a_starter,
        lambda each: not SPARE.search(str(each.upload.path)),
        lambda each: not is_imported(each, everything) or not task.is_sketch,
    ):
        programs = list(filter(is_better, programs)) or programs
    newest = max(each.upload.label.number for each in programs)
    programs = [each for each in programs if each.upload.label.number == newest]
    if len(programs) > MOST_VERSIONS:
        return programs
    by_date = programs
    by_name = [each for each in programs if FINAL.search(each.upload.path.stem)] or programs
    if len({COPY_MARK.sub("", str(each.upload.path)) for each in programs}) == 1:
        by_name = programs[-1:]  # maze.py, maze (1).py and maze (2).py are in that order
    # Files in different folders may be those of different students, so dates do not settle it.
    if has_dates and len({each.upload.path.parent for each in programs}) == 1:
        latest = max(each.upload.file.saved for each in programs)
        by_date = [each for each in programs if each.upload.file.saved == latest]
    agreed = [each for each in by_name if each in by_date]
    return list({each.text: each for each in agreed or by_name + by_date}.values())


def is_a_starter(program: Program) -> bool:
    return any(likeness(program.text, task).is_a_starter for task in program.tasks)


def needs_own_copy(text: str, changed: Upload) -> bool:
    """Whether the code uses a name that is in the student's copy of our module, but not in ours."""
    ours = our_copy(changed.file.path)
    if not ours or ours.parent.name != "lib":
        return False
    added = set(DEFINED.findall(changed.file.read())) - set(DEFINED.findall(ours.read_bytes()))
    used = set(re.findall(rb"\w+", text.encode()))
    return ours.stem.encode() in used and bool(added & used)


def is_imported(program: Program, others: list[Program]) -> bool:
    return any(uses(each.text.encode(), program.upload) for each in others if each is not program)


def names(programs: list[Program]) -> str:
    return ", ".join(str(each.upload.path) for each in programs)


def with_loose_files(choices: list[Choice]) -> list[Choice]:
    """In a plain folder, files that answer nothing are no student if an answer uses them."""
    own = {each: each.submission for each in choices if each.submission}
    users = [each for each in own if each.uploads and each.is_recognised]
    spare = [upload for each in own if each not in users for upload in own[each].uploads]
    lent = {user: used_beside(user.uploads[-1], spare) for user in users}
    kept, all_lent = [], {upload for used in lent.values() for upload in used}
    for choice, submission in own.items():
        if used := lent.get(choice):
            more = replace(submission, uploads=used + submission.uploads)
            files = ", ".join(str(upload.path) for upload in used[:10])
            notes = [*choice.notes, f"It uses what lies beside it: {files}."]
            kept.append(replace(choice, submission=more, notes=notes))
        elif not (submission.uploads and {*submission.uploads} <= all_lent):
            kept.append(choice)
    return kept


def verdicts_for(choices: list[Choice], saved: Path, is_quiet: bool) -> dict[Choice, Verdict]:
    """Run the checks on the files that have no report in `saved` yet."""
    jobs = {choice: [*jobs_for(choice)] for choice in choices}
    distinct = {job.key: job for own in jobs.values() for job in own}  # twins are run once
    found = {key: kept_verdict(saved, key) for key in distinct}
    waiting = [job for key, job in distinct.items() if not found[key].key]
    if waiting or not is_quiet:
        print(f"Answers to mark: {len(waiting)}.", flush=True)
    for task in {job.task for job in waiting if job.task.has_answer}:
        try_the_model_answer(task)  # so that no student pays for a fault of this computer
    try:
        # A report is kept in this thread, because Ctrl-C cuts short those that are not here yet.
        for done, (job, report, code) in enumerate(on_every_core(run_checks, waiting), 1):
            verdict = found[job.key] = keep(job, report, code, saved)
            name, score = printable(job.submission.student.name), outcome(verdict.report)
            print(f"{done:>4}/{len(waiting)}  {name:<24} {job.task.name:<13} {score}", flush=True)
    except (KeyboardInterrupt, OSError):
        print("\nThe finished marks are kept. Run the same command to go on.")
        raise
    verdicts = {c: settled(c, [found[job.key] for job in own]) for c, own in jobs.items() if own}
    return {c: verdicts.get(c) or kept_verdict(saved, c.earlier) for c in choices}


def outcome(report: Report | None) -> str:
    if not report:
        return "no mark"
    score = report.score if report.out_of else "for you to mark"
    return printable(f"{score}  {why_no_start(report)}").strip()


def why_no_start(report: Report | None) -> str:
    """In one line. It is empty if the answer did start."""
    if not report or report.did_start:
        return ""
    reasons = [*report.advice, *(failure.advice for _, _, failure in report.failures), ""]
    reason = re.sub(r"(?m)^(.*line \d+):  (.*)", r"See \1: `\2`.", reasons[0])
    return shorten(f"{NO_START} {reason}", LONGEST_REASON, placeholder=" ...")


def jobs_for(choice: Choice) -> Iterator[Job]:
    """A key changes with all that the report depends on: the files, the task and the marker."""
    if choice.task and choice.submission:
        for program in choice.uploads:
            key = hashlib.sha256(version_of(choice.task).encode())
            for upload in [*choice.submission.uploads, program]:
                key.update(str(upload.path).encode() + hashlib.sha256(upload.file.read()).digest())
            yield Job(key.hexdigest()[:24], choice.task, choice.submission, program)


@cache
def version_of(task: Task) -> str:
    patterns = "lib/**/*.py", "lib/data/*", "classroom/**/*.py", "sketches/common/**/*.py"
    files = sorted(file for pattern in patterns for file in ROOT.glob(pattern))
    return task.fingerprint + hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()


def run_checks(job: Job) -> tuple[Job, Report, str]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = job.submission.lay_out(Path(folder), job.upload)
        return job, judge_answer(job.task, file, films=True), read_answer(file)


def keep(job: Job, report: Report, code: str, saved: Path) -> Verdict:
    if report.trouble and not report.stopped:
        if job.task.has_answer:
            try_the_model_answer(job.task)  # if the computer has failed, this ends the marking
        return Verdict((report.trouble,), is_unfinished=True)
    stored = {"version": VERSION, "code": code, "report": asdict(report)}
    write_stored(saved / f"report-{job.key}.json", stored)
    return kept_verdict(saved, job.key)


def kept_verdict(saved: Path, key: str, with_pictures: bool = False) -> Verdict:
    """It is empty if there is no such report, or if that is damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if stored := read_stored(saved / f"report-{key}.json", VERSION, MAX_BYTES):
            report = report_from(stored["report"])
            if report.trouble:
                return Verdict((report.trouble,), key)
            if not with_pictures:
                parts = [replace(part, picture="", moments=[]) for part in report.parts]
                report = replace(report, parts=parts, screen="", film="", small_film="", still="")
            return Verdict((), key, report, stored["code"])
    return Verdict()


def settled(choice: Choice, verdicts: list[Verdict]) -> Verdict:
    """One verdict for all of a choice's files. It gives no mark where that would be a guess."""
    marks = [each.report.mark for each in verdicts if each.report]
    files, last = [upload.file.path for upload in choice.uploads], verdicts[-1]
    if len(marks) < len(files) or not last.report:
        trouble = " ".join(" ".join(note for each in verdicts for note in each.notes).split())
        is_unfinished = any(each.is_unfinished for each in verdicts)
        return Verdict((f"It could not be marked. {trouble}",), is_unfinished=is_unfinished)
    if len(set(marks)) > 1:
        scores = ", ".join(f"{file} gets {mark}" for file, mark in zip(files, marks, strict=True))
        return Verdict((f"I cannot tell which file is the answer: {scores}. Give a teacher_mark.",))
    is_by_eye = any(part.mark is None for part in last.report.parts)  # then the teacher will see
    if not (choice.is_recognised or marks[0] or is_by_eye):
        note = f"It does not look like an answer to {choice.task_name}, and earns nothing."
        return Verdict((note,))
    same = "may be the answer instead" if is_by_eye else "gets the same mark"
    notes = [f"{file} {same}." for file in files[:-1]]
    if not choice.likeness.is_a_starter:
        notes += [why_no_start(last.report), last.report.note.replace(NO_START, "").strip()]
    return last._replace(notes=tuple(notes))
