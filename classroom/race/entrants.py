"""The bots in a race: find them, run each within limits, and rank them."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.mark.owners import Upload, find_submissions, uses
from classroom.running.advice import ENDLESS, STUCK
from classroom.running.confinement import Copy
from classroom.running.report import Report
from classroom.running.runner import Child, Needs, last_report
from classroom.running.watchdog import WAITING
from sketches.keymaster.bot import EXAMPLES

NEEDS = Needs(megabytes=1000)
NO_BOT = "There is no Python file to run."


@dataclass
class Entrant:
    name: str
    program: Copy | None = None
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
        """Say what ended its race, or else what went wrong first."""
        for seed, run in sorted(self.runs.items(), key=lambda item: not was_stuck(item[1])):
            if problem := run.note or run.stopped or run.trouble:
                level = f", level {len(run.parts)}" if run.parts else ""
                rest = " (It did not play the later seeds.)" * (len(self.runs) < len(seeds))
                return f"Seed {seed}{level}: {' '.join(problem.split())}{rest}"
        return self.problem


def find_entrants(source: Path, work: Path) -> list[Entrant]:
    if source.is_file() and source.suffix.lower() == ".py":
        return [Entrant(source.stem, copy_of(source))]
    entrants = []
    for number, each in enumerate(find_submissions(source, work, ["bot"])[1]):
        name, bots = each.student.name, [] if each.problem else bots_among(each.uploads)
        for index, bot in enumerate(bots):
            label = f"{name} ({bot.path.name})" if len(bots) > 1 else name
            try:
                entrants.append(
                    Entrant(label, copy_of(each.lay_out(work / f"{number}-{index}", bot)))
                )
            except ValueError as problem:
                entrants.append(Entrant(label, problem=f"It {problem}."))
        if not bots:
            problems = [f"It {up.file.problem}." for up in each.uploads if up.file.problem]
            entrants.append(Entrant(name, problem=each.problem or [*problems, NO_BOT][0]))
    if not any(entrant.program for entrant in entrants):
        raise ValueError(f"{source} holds no bots: name a folder or a zip with .py files in it.")
    return entrants


def the_explorer() -> Entrant:
    return Entrant("the explorer", copy_of(EXAMPLES / "explorer.py"))


def copy_of(file: Path) -> Copy:
    return Copy(file.name, {file.name: file.read_bytes()}, file.absolute().parent)


def bots_among(uploads: list[Upload]) -> list[Upload]:
    """Leave out unchanged examples, tests and helper files, unless the student has nothing else."""
    code = {upload: upload.file.read() for upload in uploads if upload.is_program}
    examples = [file.read_bytes().split() for file in EXAMPLES.glob("*.py")]
    bots = [each for each in code if code[each].split() not in examples] or [*code]
    bots = [each for each in bots if b"def choose(" in code[each]] or bots
    return [bot for bot in bots if not any(uses(code[each], bot) for each in bots)] or bots


def was_stuck(run: Report) -> bool:
    """Whether the bot could be stopped only by ending its process, which takes a while."""
    return (run.stopped or run.trouble).startswith((STUCK, ENDLESS, WAITING))


def run_bot(program: Copy, seed: str) -> Report:
    with closing(Child("classroom.race.playing:race", program, [seed], NEEDS)) as child:
        return last_report(child)
