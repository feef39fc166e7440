"""`sketchbook race`: run a class's bots on the same mazes, rank them and draw their routes."""

import argparse
import tempfile
from itertools import count
from pathlib import Path
from statistics import median_high

from classroom.homework.showing import printable
from classroom.race.entrants import Entrant, find_entrants, run_bot, the_explorer, was_stuck
from classroom.race.playing import level_for
from classroom.running.runner import on_every_core
from lib.backstage.storage import write_whole
from lib.drawing import Drawing
from lib.pictures import gallery, picture
from lib.reading.textfile import typed_path
from sketches.common.backstage.options import seed_word
from sketches.keymaster.levels import LEVELS

SEEDS = ["maple", "birch", "cedar"]
MOST_SEEDS = 20
MOST_DRAWN = 40  # bots in the picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=typed_path, metavar="FOLDER", help="a folder or zip of bots, or one bot")
    add("--explorer", action="store_true", help="add the explorer, as the bot to beat")
    add("--seeds", nargs="+", default=SEEDS, metavar="WORD", help=f"default: {' '.join(SEEDS)}")
    add("--out", type=typed_path, metavar="FILE", help="a new .png or .svg file for the routes")


def run(args: argparse.Namespace) -> int:
    seeds, out = checked_seeds(args.seeds), picture_file(args.out)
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


def picture_file(out: Path | None) -> Path:
    if out is None:
        files = (Path(f"race-{number}.png") for number in count(1))
        return next(file for file in files if not file.exists())
    if out.suffix.lower() not in (".png", ".svg") or not out.parent.is_dir():
        raise ValueError(f"{out} cannot be written: name a .png or .svg in a folder that exists.")
    if out.exists():
        raise ValueError(f"{out} already exists: give --out a new name.")
    return out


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
    write_whole(out, drawing.svg().encode() if out.suffix.lower() == ".svg" else drawing.png())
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
