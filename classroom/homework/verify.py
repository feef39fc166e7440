"""`sketchbook verify`: test an assignment before it is handed out."""

import argparse
import re
from contextlib import closing
from itertools import count

from classroom.homework.faults import Fault, planted_faults
from classroom.homework.finding import task_called
from classroom.homework.handout.contents import contents, list_what_goes_out, refuse_leaks
from classroom.homework.jobs import InTurn
from classroom.homework.proof import prove
from classroom.homework.task import Task
from classroom.running.runner import CORES, on_every_core

PROGRESS_EVERY = 10  # faults


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder of your task, or one of ours")
    parser.add_argument("--quick", action="store_true", help="do not plant faults in the answer")


def run(args: argparse.Namespace) -> int:
    task = task_called(args.name)
    print(f"Verifying {task.title}.\n", flush=True)
    if prove(task).problems:
        print("\nMend those problems, and then verify it again.")
        return 1
    contents(task, 0, {})  # this refuses a hand-out that would hold the answer
    for done in range(1, len(task.steps) if task.has_adds else 0):
        refuse_leaks(task, done, {})
    print("ok       The answer's code is in nothing that students get.\n")
    list_what_goes_out(task, 0)
    for number, step in enumerate(task.steps, 1):
        if not step.checks:
            print(f"note     Step {number}, {step.title}, has no checks, so you mark it yourself.")
    for name in forgotten_checks(task):
        print(f"note     Nothing uses {name}(). If it is a check, put @step(...) above it.")
    if not args.quick:
        list_unnoticed_faults(task)
    print(f"\n{task.title} is ready to hand out.")
    return 0


def forgotten_checks(task: Task) -> list[str]:
    text = b"\n".join(task.checks_files.values()).decode(errors="replace")
    used = [
        check.function.__name__
        for step in task.steps
        for check in [*step.checks, step.pose]
        if check
    ]
    functions = re.findall(r"(?m)^def (\w+)\((?:play|answer)\b[^,]*\)", text)
    return [name for name in functions if name not in used and text.count(name) == 1]


def list_unnoticed_faults(task: Task) -> None:
    faults, tried = planted_faults(task.answer_text), count(1)
    print(
        f"\nPlanting {len(faults)} small faults in {task.answer.name}, one at a time.", flush=True
    )

    def unnoticed_among(share: list[Fault]) -> list[Fault]:
        unnoticed = []
        with closing(InTurn(task, is_quick=True)) as judge:
            for fault in share:
                report = judge.report_on(fault.text)
                unnoticed += [fault] if report.is_perfect and not report.stopped else []
                if (number := next(tried)) % PROGRESS_EVERY == 0:
                    print(f"  {number} of {len(faults)}", flush=True)
        return unnoticed

    shares = [faults[core::CORES] for core in range(CORES)]
    unnoticed = sorted(fault for share in on_every_core(unnoticed_among, shares) for fault in share)
    print(f"\nThe checks noticed {len(faults) - len(unnoticed)} of the {len(faults)} faults.")
    if unnoticed:
        print("No check noticed these. Add one wherever the fault breaks a rule of your task.")
    for fault in unnoticed:
        print(f"  line {fault.line}: {fault.what}")
