"""The bots in a race: find them, run each within limits, and rank them."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.mark.scratch import scratch_copy
from classroom.homework.mark.submissions import Program, find_submissions
from classroom.running.copies import Copy
from classroom.running.report import Report
from classroom.running.runner import Child, Needs, last_report
from sketches.keymaster.bot_file import EXAMPLES

NEEDS = Needs(megabytes=1000)


@dataclass
class Entrant:
    name: str
    program: Program | None = None
    problem: str = ""  # why there is no program
    runs: dict[str, Report] = field(default_factory=dict)  # by seed, with a part for each level

    @property
    def levels(self) -> int:
        return sum(run.mark for run in self.runs.values())

    @property
    def steps(self) -> int:
        """Only cleared levels count, or a bot would gain by giving up early."""
        levels = [level for run in self.runs.values() for level in run.parts]
        return sum(len(level.route) - 1 for level in levels if level.mark)

    def has_moved(self, seed: str) -> bool:
        levels = self.runs[seed].parts if self.runs else []
        return any(tile != level.route[0] for level in levels for tile in level.route)

    @property
    def rank(self) -> tuple[int, int]:
        return -self.levels, self.steps

    def note(self, seeds: list[str]) -> str:
        """Say what went wrong first."""
        for seed in seeds:
            if (run := self.runs.get(seed)) and (problem := run.note or run.stopped or run.trouble):
                level = f", level {len(run.parts)}" if run.parts else ""
                return f"Seed {seed}{level}: {' '.join(problem.split())}"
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


def run_bot(program: Program, seed: str) -> Report:
    with scratch_copy(program) as file:
        copy = Copy(file.name, {file.name: program.code}, file.parent)
        return last_report(Child("classroom.race.playing:race", copy, [seed], NEEDS))
