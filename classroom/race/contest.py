"""`sketchbook race`: run a class's bots on the same mazes, rank them and draw their routes."""

import argparse
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_high

from classroom.homework.mark.owners import Upload, find_submissions, uses
from classroom.homework.showing import printable
from classroom.outputs import check_output, free_name, write_file
from classroom.race.bot_run import level_for
from classroom.running.advice import ENDLESS, STUCK
from classroom.running.confinement import Copy
from classroom.running.report import Report
from classroom.running.runner import Child, Needs, last_report, on_every_core
from classroom.running.watchdog import WAITING
from lib.drawing import Drawing
from lib.pictures import gallery, picture
from lib.reading.textfile import typed_path
from sketches.common.backstage.options import seed_word
from sketches.keymaster.bot import EXAMPLES
from sketches.keymaster.levels import LEVELS

SEEDS = ["maple", "birch", "cedar"]
MOST_SEEDS = 20
MOST_DRAWN = 40  # bots in the picture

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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=typed_path, metavar="FOLDER", help="a folder or zip of bots, or one bot")
    add("--explorer", action="store_true", help="add the explorer, as the bot to beat")
    add("--seeds", nargs="+", default=SEEDS, metavar="WORD", help=f"default: {' '.join(SEEDS)}")
    add("--out", type=typed_path, metavar="FILE", help="a new .png or .svg file for the routes")


def run(args: argparse.Namespace) -> int:
    seeds, out = checked_seeds(args.seeds), args.out or free_name(Path("race.png"), first="-1")
    check_output(out, [".png", ".svg"], may_replace=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        entrants = find_entrants(args.source, Path(work))
        if args.explorer:
            entrants.append(the_explorer())
        print(f"Bots to race: {len(entrants)}. Seeds: {', '.join(seeds)}.\n", flush=True)
        list(on_every_core(lambda entrant: race(entrant, seeds), entrants))
    entrants.sort(key=lambda entrant: entrant.rank)
    print_table(entrants, seeds)
    save_picture(entrants, seeds[0], out)
    return 0


def checked_seeds(words: list[str]) -> list[str]:
    if len(words) > MOST_SEEDS:
        raise ValueError(f"There are too many seeds: give {MOST_SEEDS} or fewer.")
    try:
        return list(dict.fromkeys(map(seed_word, words)))
    except ValueError as advice:
        raise ValueError(f"One of the seeds cannot be used: {advice}.") from None


def race(entrant: Entrant, seeds: list[str]) -> None:
    if entrant.program:
        for seed in seeds:
            entrant.runs[seed] = run_bot(entrant.program, seed)
            if was_stuck(entrant.runs[seed]):  # the class does not wait for that again
                break


def print_table(entrants: list[Entrant], seeds: list[str]) -> None:
    width = max(3, *(len(entrant.name) for entrant in entrants))
    print(f"Place  {'Bot':<{width}}   Levels   Steps  What went wrong")
    for each in entrants:
        place = 1 + sum(other.rank < each.rank for other in entrants)  # equal bots share a place
        levels = f"{each.levels}/{len(seeds) * len(LEVELS)}"
        row = f"{place:>5}  {each.name:<{width}}  {levels:>7}  {each.steps:>6}  {each.note(seeds)}"
        print(printable(row).rstrip())


def save_picture(entrants: list[Entrant], seed: str, out: Path) -> None:
    """Draw the bots that moved, on the highest level that at least half of them reached."""
    moved = [each for each in entrants if each.has_moved(seed)]
    if not moved:
        print(f"\nNo bot moved on the seed {seed}, so there is no picture.")
        return
    number = median_high(len(each.runs[seed].parts) for each in moved)
    drawing = draw_routes(moved[:MOST_DRAWN], seed, number)
    write_file(out, drawing.svg().encode() if out.suffix.lower() == ".svg" else drawing.png())
    print(f"\nThe routes on level {number} of the seed {seed} are in {out}.")


def draw_routes(entrants: list[Entrant], seed: str, number: int) -> Drawing:
    level, drawings = level_for(number, seed), {}
    for each in entrants:
        levels = each.runs[seed].parts
        route = [(row, col) for part in levels[number - 1 : number] for row, col in part.route]
        result = "did not finish" if len(levels) >= number else "did not get here"
        if each.runs[seed].mark >= number:
            result = f"{len(route) - 1} steps"
        caption = f"{printable(each.name):.30}: {result}"
        while caption in drawings:  # two students may have the same name
            caption += " "
        drawings[caption] = picture(level, path=route, size=400)
    return gallery(drawings)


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
    with closing(Child("classroom.race.bot_run:race", program, [seed], NEEDS)) as child:
        return last_report(child)
