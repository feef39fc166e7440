"""Prove that a task's answer, checks and starters agree, and take the task sheet's pictures.

A task that has passed gets a file verified.txt, so that nothing needs proving until it changes.
"""

import base64
import hashlib
from contextlib import suppress
from typing import NamedTuple

from classroom.homework.answers import read_answer
from classroom.homework.jobs import judge_text, try_the_model_answer
from classroom.homework.starters import starter, starter_modules
from classroom.homework.task import Task, encoded
from classroom.running.report import Report
from classroom.running.runner import on_every_core
from lib.backstage.storage import write_whole

STAMP = "Version 1. `sketchbook verify` passed this task when its files had this fingerprint:\n{}\n"


class Proof(NamedTuple):
    pictures: dict[int, bytes]  # by the number of the step
    problems: dict[int, str]  # with each starter, by the number of steps that it has done
    giveaways: set[int]  # the starters that earn marks for a step that is still to do


def fingerprint(task: Task) -> str:
    """It changes with all that the marks and the pictures depend on."""
    files = [task.folder / "task.md", task.answer, *filter(None, [task.starter])]
    whole = hashlib.sha256("\0".join(map(read_answer, files)).encode())
    for name, data in sorted((task.data_files | task.checks_files | encoded(task.modules)).items()):
        whole.update(name.encode() + data.replace(b"\r\n", b"\n"))
    return whole.hexdigest()


def is_verified(task: Task) -> bool:
    stamp = task.folder / "verified.txt"
    return (
        stamp.is_file()
        and task.answer.is_file()
        and fingerprint(task).encode() in stamp.read_bytes()
    )


def pictured_steps(task: Task) -> list[int]:
    steps = enumerate(task.steps, 1) if task.is_sketch else []
    return [number for number, step in steps if step.checks or step.pose]


def stored_proof(task: Task) -> Proof | None:
    files = {n: task.folder / "pictures" / f"step-{n}.png" for n in pictured_steps(task)}
    if not is_verified(task) or not all(file.is_file() for file in files.values()):
        return None
    return Proof({number: file.read_bytes() for number, file in files.items()}, {}, set())


def prove(task: Task) -> Proof:
    """Print each result as it comes. Raise an error if the answer does not earn every mark."""
    last = max(number for number, step in enumerate(task.steps, 1) if step.checks)
    reports = {last: try_the_model_answer(task, pose=last - 1)}
    print(f"ok       The model answer gets {reports[last].score}.", flush=True)
    proof = Proof({}, {}, set())

    def judge_starter(done: int) -> tuple[int, Report]:
        modules = starter_modules(task, done)
        return done, judge_text(task, starter(task, done), max(done - 1, 0), modules)

    stages = sorted({*range(last), *pictured_steps(task)} - {last})
    for done, report in on_every_core(judge_starter, stages, in_order=True):
        reports[done] = report
        if any(part.mark for part in report.parts[done:]):
            proof.giveaways.add(done)
        if done > last or (done and not task.has_adds):  # there is no such starter to hand out
            continue
        name = f"The starter for step {done + 1}" if done else "The starter"
        if problem := problem_with(report, done):
            proof.problems[done] = f"{name} {problem}"
        print(
            f"PROBLEM  {name} {problem}" if problem else f"ok       {name} gets {report.score}.",
            flush=True,
        )
    proof.pictures.update({n: base64.b64decode(reports[n].screen) for n in pictured_steps(task)})
    if not proof.problems:
        with suppress(OSError):  # the folder may be read-only, and then we prove it again next time
            store(task, proof)
    return proof


def problem_with(report: Report, done: int) -> str:
    if report.crash_cost or not report.did_start:
        return f"crashes. Check the names in each `Adds:` line.\n{''.join(report.advice[:1])}"
    for number, part in enumerate(report.parts, 1):
        if number <= done and (failure := part.failure):
            return (
                f"loses marks for step {number}, which it should have done. Does that step use a "
                f"name from `Adds:` of a later step?\n{failure.title}\n{failure.advice}"
            )
        if number > done and part.mark:
            passed = next(check.title for check in part.checks if check.passed)
            return (
                f"already earns {part.mark} for step {number}, {part.title}. List that step's "
                "names in its `Adds:` line, or give starter_passes=True to a check that passes "
                f"with no work.\n{passed}"
            )
    return ""


def store(task: Task, proof: Proof) -> None:
    for number, picture in proof.pictures.items():
        (task.folder / "pictures").mkdir(exist_ok=True)
        write_whole(task.folder / "pictures" / f"step-{number}.png", picture)
    write_whole(task.folder / "verified.txt", STAMP.format(fingerprint(task)).encode())
