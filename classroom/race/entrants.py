"""The bots in a race: find them, run each within limits, and rank them."""

import json
import os
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

from classroom.games import ROOT
from classroom.homework.limits import run_limited
from classroom.homework.marking.scratch import scratch_copy
from classroom.homework.marking.submissions import Program, find_submissions
from classroom.race.playing import UNFINISHED, Run
from classroom.setup import machine
from sketches.keymaster.bot_file import EXAMPLES

SECONDS = 90  # by the clock, for a bot that is so stuck that its other limits cannot stop it
MEGABYTES = 1000
ENDINGS = {
    "time": f"It was stopped after {SECONDS} seconds.",
    "memory": f"It was stopped for using more than {MEGABYTES} MB of memory.",
}
VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}  # sets keep their order; any letter prints


@dataclass
class Entrant:
    name: str
    program: Program | None = None
    problem: str = ""  # why there is no program
    runs: dict[str, Run] = field(default_factory=dict)  # by seed

    @property
    def levels(self) -> int:
        return sum(len(run.cleared) for run in self.runs.values())

    @property
    def steps(self) -> int:
        """Only cleared levels count, or a bot would gain by giving up early."""
        return sum(len(route) - 1 for run in self.runs.values() for route in run.cleared)

    @property
    def rank(self) -> tuple[int, int]:
        return -self.levels, self.steps

    def note(self, seeds: list[str]) -> str:
        """Say what went wrong first."""
        for seed in seeds:
            if (run := self.runs.get(seed)) and run.problem:
                level = f", level {len(run.routes)}" if run.routes else ""
                return f"Seed {seed}{level}: {run.problem}"
        return self.problem


def find_entrants(source: Path, work: Path) -> list[Entrant]:
    if source.is_file() and source.suffix.lower() == ".py":
        return [one_file(source, work)]
    entrants = []
    for each in find_submissions(source, work, ["bot"]):
        name = each.student.name
        programs = bots_among(each.programs)
        for program in programs:
            label = f"{name} ({program.file.name})" if len(programs) > 1 else name
            entrants.append(Entrant(label, program))
        if not programs:
            problem = next(iter(each.problems.values()), "There is no Python file to run.")
            entrants.append(Entrant(name, problem=problem))
    if not any(entrant.program for entrant in entrants):
        raise ValueError(f"{source} holds no bots: name a folder or a zip with .py files in it.")
    return entrants


def one_file(file: Path, work: Path) -> Entrant:
    """Only the Python files beside it go with it, because its folder may be very large."""
    for each in filter(Path.is_file, file.parent.glob("*.py")):
        shutil.copyfile(each, work / each.name)
    return Entrant(file.stem, program_in(work / file.name, file.read_bytes()))


def the_explorer() -> Entrant:
    file = EXAMPLES / "explorer.py"
    return Entrant("the explorer", program_in(file, file.read_bytes()))


def program_in(file: Path, code: bytes) -> Program:
    return Program(file, code, file.name, late=False, is_imported=False)


def bots_among(programs: list[Program]) -> list[Program]:
    """Leave out unchanged examples, tests and helper files, unless the student has nothing else."""
    examples = [file.read_bytes().split() for file in EXAMPLES.glob("*.py")]
    programs = [each for each in programs if each.code.split() not in examples] or programs
    programs = [each for each in programs if b"def choose(" in each.code] or programs
    return [each for each in programs if not each.is_imported] or programs


def run_bot(program: Program, seed: str) -> Run:
    with scratch_copy(program) as file:
        results = file.parents[1] / "run.json"
        ending = run_limited(
            [sys.executable, "-P", "-m", "classroom.race.playing", str(file), seed, str(results)],
            folder=file.parent,
            env=machine.importing_from(ROOT, os.environ | VARIABLES),
            seconds=SECONDS,
            megabytes=MEGABYTES,
            errors=results.with_name("errors.txt"),
        )
        try:
            routes, problem = json.loads(results.read_bytes())
        except (OSError, ValueError):
            routes, problem = [], UNFINISHED
    if ending.limit and problem == UNFINISHED:
        problem = ENDINGS[ending.limit]
    return Run([[(row, col) for row, col in route] for route in routes], problem)
