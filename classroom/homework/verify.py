"""`sketchbook verify`: prove that a task's answer, checks and starters agree, and test the checks.

A task that has passed gets the sheet's pictures and a file verified.txt, so that nothing needs
proving until it changes.
"""

import argparse
import ast
import base64
import re
from collections.abc import Container, Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from classroom.homework.finding import task_called
from classroom.homework.jobs import InTurn, judge_text, try_the_model_answer
from classroom.homework.leaks import list_what_goes_out, refuse_leaks
from classroom.homework.showing import result_of
from classroom.homework.starters import (
    name_of,
    refuse_mixed_lines,
    starter,
    starter_modules,
    unused,
)
from classroom.homework.task import Task
from classroom.outputs import write_file
from classroom.running.report import Report
from classroom.running.runner import CORES, on_every_core

STAMP = "Version 1. `sketchbook verify` passed this task when its files had this fingerprint:\n{}\n"
PROGRESS_EVERY = 10  # faults
# These set up the window or talk to the programmer, so they are no part of how a game plays.
LEFT_ALONE = {"size", "full_screen", "smooth", "no_smooth", "pixel_density", "run_sketch", "print"}
LEFT_ALONE |= {"__init__"}  # without super().__init__(), any object is broken
OPPOSITES: dict[type, type] = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq}
OPPOSITES |= {ast.In: ast.NotIn, ast.Is: ast.IsNot, ast.Add: ast.Sub}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()} | {ast.USub: ast.UAdd}


class Proof(NamedTuple):
    pictures: dict[int, bytes]  # by the number of the step
    faulty: dict[int, Report]  # on each starter with a problem, by how many steps it has done


class Fault(NamedTuple):
    line: int
    what: str  # such as "`a < b` became `a >= b`"
    text: str  # the whole program, with the fault in it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder of your task, or one of ours")
    parser.add_argument("--quick", action="store_true", help="do not plant faults in the answer")


def run(args: argparse.Namespace) -> int:
    task = task_called(args.name)
    print(f"Verifying {task.title}.\n", flush=True)
    refuse_mixed_lines(task)
    if prove(task).faulty:
        print("\nMend those problems, and then verify it again.")
        return 1
    for done in starters_of(task):
        refuse_leaks(task, done)
    if task.has_answer:
        print("ok       I found the answer's code in nothing that students get.")
    elif task.has_checks:
        print("note     There is no answer.py, so nothing shows that the checks can be passed.")
    for number, step in enumerate(task.steps, 1):
        if not step.checks:
            print(f"note     Step {number}, {step.title}, has no checks, so you mark it yourself.")
    for name in forgotten_checks(task):
        print(f"note     Nothing uses {name}(). If it is a check, put @step(...) above it.")
    list_what_goes_out(task, 0)
    if task.has_answer and task.has_checks and not args.quick:
        list_unnoticed_faults(task)
    print(f"\n{task.title} is ready to hand out.")
    return 0


def pictured_steps(task: Task) -> list[int]:
    """With no `Adds:` lines the answer is the same after each step, so one picture is enough."""
    if not (task.is_sketch and task.has_answer and task.has_pictures):
        return []
    steps = enumerate(task.steps, 1)
    numbers = [n for n, step in steps if step.pose or (step.checks and task.has_adds)]
    return numbers or [len(task.steps)]


def picture_file(task: Task, number: int) -> Path:
    return task.folder / "pictures" / f"step-{number}.png"


def stored_proof(task: Task) -> Proof | None:
    files = {number: picture_file(task, number) for number in pictured_steps(task)}
    if not task.is_verified or not all(file.is_file() for file in files.values()):
        return None
    return Proof({number: file.read_bytes() for number, file in files.items()}, {})


def prove(task: Task) -> Proof:
    """Print each result as it comes. Raise an error if the answer does not earn every mark."""
    pictured, reports, faulty = pictured_steps(task), {}, {}
    if task.has_answer:
        last = max(pictured, default=len(task.steps))
        reports[last] = try_the_model_answer(task, pose=last - 1)
        print(f"ok       The model answer {result_of(reports[last])}.", flush=True)

    def judge_starter(done: int) -> Report:
        return judge_text(task, starter(task, done), max(done - 1, 0), starter_modules(task, done))

    can_fail = task.has_checks or task.starter or task.has_adds  # a blank one needs no Java
    to_try = starters_of(task) if can_fail else []
    to_play = sorted({*to_try, *pictured[:-1]})  # some only for their pictures
    results = on_every_core(judge_starter, to_play, in_order=True)
    for done, report in zip(to_play, results, strict=True):
        reports[done] = report
        name = f"The starter for step {done + 1}" if done else "The starter"
        if done in to_try and (problem := problem_with(report, done)):
            faulty[done] = report
            print(f"PROBLEM  {name} {problem}", flush=True)
        elif done in to_try:
            print(f"ok       {name} {result_of(report)}.", flush=True)
    pictures = {number: base64.b64decode(reports[number].screen) for number in pictured}
    if not faulty:
        with suppress(OSError):  # the folder may be read-only, and then we prove it again next time
            store(task, pictures)
    return Proof(pictures, faulty)


def starters_of(task: Task) -> list[int]:
    """For each starter that can be handed out, the number of steps that it has done."""
    return [done for done in range(len(task.steps)) if not done or task.names_after(done)]


def problem_with(report: Report, done: int) -> str:
    if report.crash_cost or not report.did_start or not (report.out_of or report.is_perfect):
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


def store(task: Task, pictures: dict[int, bytes]) -> None:
    for number, picture in pictures.items():
        write_file(picture_file(task, number), picture)
    write_file(task.folder / "verified.txt", STAMP.format(task.fingerprint).encode())


def forgotten_checks(task: Task) -> list[str]:
    text, checks = task.checks_text, [c for step in task.steps for c in [*step.checks, step.pose]]
    used = [check.function.__name__ for check in [*checks, task.film] if check]
    functions = re.findall(r"(?m)^def (\w+)\((?:play|answer)\b[^,)]*\)", text)
    return [name for name in functions if name not in used and text.count(name) == 1]


def list_unnoticed_faults(task: Task) -> None:
    never_used = unused(task, len(task.steps))  # even when every step is done
    faults, tried = planted_faults(task.answer_text, never_used), count(1)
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


def planted_faults(text: str, never_used: Container[str] = ()) -> list[Fault]:
    """The program once for each small fault that can be planted in it."""
    tree, faults = ast.parse(text), []
    for node in playing_parts(tree, never_used):
        for field, wrong in changes_to(node):
            right, before = getattr(node, field), ast.unparse(node)
            setattr(node, field, wrong)
            what = "was left out" if field == "value" else f"became `{ast.unparse(node)}`"
            faults.append(Fault(node.lineno, f"`{before}` {what}", ast.unparse(tree)))
            setattr(node, field, right)
    return faults


def changes_to(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Each field of the node that can go wrong, with its wrong value."""
    match node:
        case ast.Compare(ops=signs):
            for index, sign in enumerate(signs):
                yield "ops", [*signs[:index], OPPOSITES[type(sign)](), *signs[index + 1 :]]
        case ast.BinOp() | ast.AugAssign() | ast.UnaryOp() if type(node.op) in OPPOSITES:
            yield "op", OPPOSITES[type(node.op)]()
        case ast.Expr(ast.Call()):
            yield "value", ast.Constant(None)


def playing_parts(node: ast.AST, never_used: Container[str]) -> Iterator[Any]:
    """Every node in which a fault may be planted."""
    call = node.value if isinstance(node, ast.Expr) else node
    if isinstance(call, ast.Call) and name_of(call.func) in LEFT_ALONE:
        return
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in never_used:
        return
    if isinstance(node, ast.pattern) or (
        isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
    ):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        if child not in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            yield from playing_parts(child, never_used)
