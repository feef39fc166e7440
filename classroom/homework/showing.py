"""Print the result of checking one file, for the student who wrote it."""

import base64
import textwrap
from pathlib import Path

from classroom.homework.task import Task
from classroom.outputs import free_name
from classroom.running.report import Outcome, Report
from lib.backstage.storage import write_whole

WIDTH = 88  # characters in a line of advice
PICTURES = "check-pictures"  # a folder beside the sketch
VERDICTS = {True: "pass", False: "FAIL", None: "-"}


def show_report(report: Report, file: Path, task: Task) -> None:
    """A task of one step lists its checks, and any other lists its steps."""
    lists_checks = len(report.parts) == 1 and task.has_checks
    for check in report.parts[0].checks if lists_checks else []:
        print(f"  {VERDICTS[check.passed]:<6}{check.title}")
    for number, part in enumerate([] if lists_checks else report.parts, start=1):
        was_tried = any(check.passed is not None for check in part.checks)
        verdict = VERDICTS[not part.failure if was_tried else None]
        mark, note = ("?", " (your teacher marks this)") if part.mark is None else (part.mark, "")
        print(f"  {verdict:<6}{mark:>2} of {part.out_of:<4}Step {number}: {part.title}{note}")
    if report.crash_cost:
        print(f"  {'':<5}{-report.crash_cost:>3}{'':<8}Your sketch crashes")
    if report.advice:
        print("\nStart with this.\n")
        print("\n\n".join(map(tidy, report.advice)))
    for number, part, failure in report.failures[:1]:
        if failure.advice:
            what = f"this one: {failure.title}" if lists_checks else f"step {number}: {part.title}"
            print(f"\n{'Then go on' if report.advice else 'Start'} with {what.rstrip('.')}.\n")
            print(tidy(failure.advice if lists_checks and not task.is_sketch else told(failure)))
        if part.picture:
            name = f"{file.stem}-step-{number}.gif"
            show_picture(base64.b64decode(part.picture), file.parent / PICTURES / name)
    if lists_checks and not report.mark and any(check.passed for check in report.parts[0].checks):
        print("\nThe checks that pass now need no work. They count after you pass one more.")
    if not task.has_checks:
        print(f"\nYour sketch {result_of(report)}. Your teacher gives the marks.")
        return
    if report.is_perfect and not report.has_crashed:
        count = len(report.parts[0].checks)
        print(
            f"\nAll {count} checks pass." if lists_checks else "\nEvery step passes.", "Well done!"
        )
    print(f"\n{report.score}")


def result_of(report: Report) -> str:
    if report.out_of:
        return f"gets {report.score}"
    return "runs" if report.is_perfect else "crashes" if report.did_start else "does not start"


def told(failure: Outcome) -> str:
    pressed = f"I pressed: {failure.pressed}.\n" if failure.pressed else ""
    staged = f"{failure.staged}\n" if failure.staged else ""
    return f"{pressed}{staged}I expected: {failure.title}\nWhat happened: {failure.advice}"


def show_picture(picture: bytes, first_name: Path) -> None:
    try:
        first_name.parent.mkdir(exist_ok=True)
        write_whole(file := free_name(first_name, picture), picture)
    except OSError as problem:
        print(f"\nThe replay could not be saved in {first_name.parent}: {problem.strerror}.")
    else:
        print(f"\nA replay of that moment: {file}")


def printable(line: str) -> str:
    """Control characters become spaces, because a terminal would take them for commands."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def tidy(text: str) -> str:
    """Indent and wrap the text."""
    lines = map(printable, text.expandtabs().splitlines())
    return textwrap.indent("\n".join(textwrap.fill(line, WIDTH) for line in lines), "  ")
