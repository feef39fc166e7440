"""`sketchbook gallery`: film a folder or a download of sketches, and hang the films on one page.

The page is for anyone to see. So its files and its order come from the films alone, and it holds
no code, no messages, and no names unless the teacher asks for them.
"""

import argparse
import base64
import hashlib
import io
import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from classroom.homework.finding import SKETCH
from classroom.homework.jobs import film_of
from classroom.homework.mark.download import COPY_MARK
from classroom.homework.mark.owners import PLAIN, Submission, Upload, find_submissions, uses
from classroom.homework.mark.verdicts import SPARE, Program, is_a_starter, is_imported, programs_of
from classroom.homework.pages import page
from classroom.homework.showing import printable
from classroom.running.report import Report
from classroom.running.runner import on_every_core
from lib.backstage.storage import write_whole
from lib.reading.textfile import typed_path

STATIC_SKETCH = re.compile(r"(?m)^(size|background|fill|rect|circle|ellipse|line|text)\(")
NO_SKETCH = "There is no sketch here that the student wrote."


class Entry(NamedTuple):
    submission: Submission
    program: Upload


class Exhibit(NamedTuple):
    key: str  # the start of its three files' names
    name: str
    width: int
    height: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=typed_path, metavar="SOURCE", help="a folder or zip of sketches")
    add("--out", type=typed_path, metavar="FOLDER", required=True, help="a new or empty folder")
    add("--title", default="Our sketches", metavar="WORDS", help="the heading of the page")
    add("--names", action="store_true", help="show each student's name")


def run(args: argparse.Namespace) -> int:
    out: Path = args.out
    if out.exists() and (out.is_file() or any(out.glob("[!.]*"))):
        raise ValueError(f"{out} is in use already: give --out a new or empty folder.")
    exhibits = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        entries, left_out = find_sketches(args.source, Path(work))
        print(f"Sketches to film: {len(entries)}.", flush=True)
        try:
            for done, (entry, report) in enumerate(on_every_core(filmed, entries), 1):
                name, result = entry.submission.student.name, "filmed"
                if report.film and not report.has_crashed:
                    exhibits.append(hang(report, name if args.names else "", out / "films"))
                else:
                    left_out.append(f"{name}, {entry.program.path.name}: {report.reason}")
                    result = "left out"
                print(f"{done:>4}/{len(entries)}  {printable(name):<24} {result}", flush=True)
        finally:  # after Ctrl-C too, so that the finished films can be seen
            if exhibits:
                html = page("gallery.html", title=args.title, exhibits=sorted(exhibits))
                write_whole(out / "index.html", html)
    if left_out:
        print("\nThese are left out:", *map(printable, sorted(left_out)), sep="\n  ")
    if not exhibits:
        raise ValueError(f"No sketch in {args.source} could be filmed, so there is no gallery.")
    print(f"\nSketches in the gallery: {len(exhibits)}. Open {out / 'index.html'}.")
    print("Look at them before you share the folder: a sketch may draw its maker's name.")
    return 0


def find_sketches(source: Path, work: Path) -> tuple[list[Entry], list[str]]:
    """The sketches to film, and a line about each student who has none."""
    scheme, submissions = find_submissions(source, work)
    problems: list[list[str]] = [[each.problem] if each.problem else [] for each in submissions]
    programs = [
        [] if notes else [*programs_of(each, None, work, notes)]
        for each, notes in zip(submissions, problems, strict=True)
    ]
    # In a plain folder, sketches may share modules and data that lie beside them.
    loose = [p for own in programs for p in own if p.upload.entry == p.upload.file.path]
    shared = [
        upload
        for each in (submissions if scheme == PLAIN and loose else [])
        for upload in each.uploads
        if upload.entry.name == "data"
        or (
            upload.entry == upload.file.path
            and any(uses(p.text.encode(), upload) for p in loose if p.upload != upload)
        )
    ]
    entries, left_out = [], []
    for each, own, notes in zip(submissions, programs, problems, strict=True):
        if each.uploads and all(upload in shared for upload in each.uploads):
            continue
        sketches = sketches_among(own)
        entries += [Entry(replace(each, uploads=shared + each.uploads), up) for up in sketches]
        if not sketches:
            left_out.append(f"{each.student.name}: {' '.join(notes) or NO_SKETCH}")
    return entries, left_out


def sketches_among(programs: list[Program]) -> list[Upload]:
    """The latest of each of a student's sketches. A backup counts only if there is nothing else."""
    sketches = [p for p in programs if SKETCH.search(p.text) or STATIC_SKETCH.search(p.text)]
    sketches = [p for p in sketches if not is_imported(p, sketches) and not is_a_starter(p)]
    sketches = [p for p in sketches if not SPARE.search(str(p.upload.path))] or sketches
    return [*{COPY_MARK.sub("", str(p.upload.path)): p.upload for p in sketches}.values()]


def filmed(entry: Entry) -> tuple[Entry, Report]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return entry, film_of(entry.submission.lay_out(Path(folder), entry.program))


def hang(report: Report, name: str, folder: Path) -> Exhibit:
    films = {"large": report.film, "small": report.small_film, "still": report.still}
    key = hashlib.sha256(report.film.encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    for kind, film in films.items():
        write_whole(folder / f"{key}-{kind}.webp", base64.b64decode(film))
    with Image.open(io.BytesIO(base64.b64decode(report.still)), formats=["WEBP"]) as still:
        return Exhibit(key, name, *still.size)
