"""The options of `sketchbook maze`, and where its worksheet and answer key go.

The pages themselves are made in pages.py. That needs numpy, so it is imported only when
there is work to do, and `sketchbook maze --help` answers at once.
"""

import argparse
import re
import unicodedata
from pathlib import Path

from lib.backstage.storage import write_whole
from lib.carving import ALGORITHMS
from lib.reading.textfile import typed_path
from lib.seeds import LONGEST_SEED, pick_seed

DEFAULT_SIZE = 12, 16  # cells
FEWEST_CELLS, MOST_CELLS = 2, 60  # a side; with more, a pencil would not fit on a printed page
LONGEST_TITLE = 40  # characters
FORMATS = ".txt", ".png", ".svg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the options to argparse."""
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    sizes = f"from {FEWEST_CELLS} to {MOST_CELLS} cells a side (default 12x16)"
    add("file", nargs="?", type=typed_path, help="a .txt, .png or .svg file; with none, print it")
    either("--size", type=size, metavar="ROWSxCOLS", help=sizes)
    either("--level", type=int, choices=range(1, 6), help="a Key Master level, with keys and doors")
    either("--from", dest="source", type=typed_path, metavar="FILE", help="a maze file to solve")
    add("--shape", metavar="WORD", help="a word, or a picture file, whose shape the maze fills")
    add("--seed", type=seed, help="a word or number: the same one gives the same puzzle")
    carvers = f"{', '.join(ALGORITHMS)} (default wilson)"
    add("--algorithm", choices=ALGORITHMS, metavar="NAME", help=carvers)
    add("--title", type=title, help=f"a heading of up to {LONGEST_TITLE} characters")
    add("--answer", action="store_true", help="print the answer key too (a file always gets one)")
    add("--colour", "--color", action="store_true", help="the games' colours, for a projector")
    add("--overwrite", action="store_true", help="replace files that already exist")


def size(text: str) -> tuple[int, int]:
    """Read 10x15 as 10 rows of 15 cells, and 10 as a square."""
    if match := re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text):
        rows, cols = int(match[1]), int(match[2] or match[1])
        if min(rows, cols) >= FEWEST_CELLS and max(rows, cols) <= MOST_CELLS:
            return rows, cols
    raise argparse.ArgumentTypeError(
        f"write rows and columns as in 10x15, each from {FEWEST_CELLS} to {MOST_CELLS}"
    )


def seed(text: str) -> str:
    return one_line(text, LONGEST_SEED)


def title(text: str) -> str:
    # Text from a word processor may hold no-break spaces and other unusual ones.
    plain = "".join(" " if unicodedata.category(each) == "Zs" else each for each in text)
    return one_line(plain, LONGEST_TITLE)


def one_line(text: str, longest: int) -> str:
    if not (text.strip() and text.isprintable() and len(text) <= longest):
        raise argparse.ArgumentTypeError(f"use one line of 1 to {longest} characters")
    return text


def run(args: argparse.Namespace) -> int:
    """Print or save the worksheet, and return the exit code."""
    if args.shape is not None and args.level:
        raise ValueError("A level cannot have a shape: leave out --level or --shape.")
    if args.source and (args.shape or args.seed or args.algorithm):
        raise ValueError(
            "--from uses the file's own maze: leave out --shape, --seed and --algorithm."
        )
    files = files_for(args.file, args.overwrite) if args.file else []
    from classroom.worksheet.from_file import file_pages
    from classroom.worksheet.pages import level_pages, maze_pages, shape_pages
    from classroom.worksheet.shapes import mask_for

    word, algorithm = args.seed or pick_seed(), args.algorithm or "wilson"
    if args.source:
        pages = file_pages(args.source, args.title, args.colour)
    elif args.level:
        pages = level_pages(args.level, algorithm, word, args.title, args.colour)
    elif args.shape is not None:
        mask = mask_for(args.shape, args.size)
        pages = shape_pages(mask, algorithm, word, args.title, args.colour)
    else:
        pages = maze_pages(args.size or DEFAULT_SIZE, algorithm, word, args.title, args.colour)
    if not files:
        print("\n".join(page.text() for page in pages[: 2 if args.answer else 1]), end="")
        return 0
    for file, page in zip(files, pages, strict=True):
        save(file, page.contents(file.suffix.lower()))
    if args.answer:
        print(pages[1].text(), end="")
    return 0


def save(file: Path, contents: bytes) -> None:
    try:
        write_whole(file, contents)
    except OSError as problem:
        raise OSError(f"Cannot write {file} ({problem.strerror}): choose another place.") from None
    print(f"Wrote {file}")


def files_for(file: Path, overwrite: bool) -> list[Path]:
    """Return the files for the worksheet and the answer key, if both can be written."""
    if file.suffix.lower() not in FORMATS:
        raise ValueError(f"Cannot tell what kind of file {file} is: end it in .txt, .png or .svg.")
    if not file.parent.is_dir():
        raise ValueError(f"There is no folder {file.parent}: make it first.")
    files = [file, file.with_stem(f"{file.stem}-answer")]
    for each in files:
        if each.is_dir():
            raise ValueError(f"{each} is a folder: choose another name.")
        if (each.exists() or each.is_symlink()) and not overwrite:
            raise ValueError(f"{each} already exists: choose another name, or add --overwrite.")
    return files
