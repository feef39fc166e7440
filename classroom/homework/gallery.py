"""`sketchbook gallery`: film a folder or a download of sketches, and hang the films on one page.

The page is for anyone to see. So its files and its order come from the films alone, and it holds
no code, no messages, and no names unless the teacher asks for them.
"""

import argparse
import base64
import hashlib
import io
import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from classroom.homework.finding import SKETCH
from classroom.homework.jobs import film_of
from classroom.homework.mark.download import COPY_MARK
from classroom.homework.mark.owners import PLAIN, Submission, Upload, find_submissions, used_beside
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
                    exhibits.append(hang(report, name, out / "films"))
                else:
                    left_out.append(f"{name}, {entry.program.path.name}: {report.reason}")
                    result = "left out"
                print(f"{done:>4}/{len(entries)}  {printable(name):<24} {result}", flush=True)
        finally:  # after Ctrl-C too, so that the finished films can be seen
            if exhibits:
                exhibits.sort()
                public = [each if args.names else each._replace(name="") for each in exhibits]
                html = page("gallery.html", title=args.title, exhibits=public)
                write_whole(out / "index.html", html)
    if exhibits and not args.names:
        key = "; ".join(f"{number} {each.name}" for number, each in enumerate(exhibits, 1))
        print(f"\nWhose is each number? This is for you, and is not in the page: {printable(key)}.")
    if left_out:
        print("\nThese are left out:", *map(printable, sorted(left_out)), sep="\n  ")
    if not exhibits:
        raise ValueError(f"No sketch in {args.source} could be filmed, so there is no gallery.")
    print(f"\nSketches in the gallery: {len(exhibits)}. Open {out / 'index.html'}.")
    print("Look at them before you share the folder: a sketch may draw its maker's name.")
    return 0


def find_sketches(source: Path, work: Path) -> tuple[list[Entry], list[str]]:
    """The sketches to film, and a line about each student or sketch that is left out."""
    scheme, submissions = find_submissions(source, work)
    uploads = [upload for each in submissions for upload in each.uploads if scheme == PLAIN]
    lent = {upload: used_beside(upload, uploads) for upload in uploads if upload.is_program}
    shared = {upload for used in lent.values() for upload in used}
    entries, left_out = [], []
    for each in submissions:
        if each.uploads and {*each.uploads} <= shared:
            continue  # this is no student
        name, unreadable = each.student.name, list[str]()
        programs = [] if each.problem else [*programs_of(each, None, work, problems=unreadable)]
        sketches = sketches_among(programs)
        if not sketches:
            left_out.append(f"{name}: {each.problem or ' '.join(unreadable) or NO_SKETCH}")
        for sketch in sketches:
            if is_a_backup(sketch, sketches):
                left_out.append(f"{name}, {sketch.path.name}: Its name looks like a backup's.")
            else:
                entries.append(
                    Entry(replace(each, uploads=lent.get(sketch, []) + each.uploads), sketch)
                )
    return entries, left_out


def sketches_among(programs: list[Program]) -> list[Upload]:
    """Programs come oldest first, so a later upload, such as art-1.py, replaces art.py."""
    sketches = [p for p in programs if SKETCH.search(p.text) or STATIC_SKETCH.search(p.text)]
    sketches = [p for p in sketches if not is_imported(p, sketches) and not is_a_starter(p)]
    latest = {COPY_MARK.sub("", str(p.upload.path)): p.upload for p in sketches}
    return [*latest.values()]


def is_a_backup(sketch: Upload, sketches: list[Upload]) -> bool:
    """Beside art.py, art_old.py and test.py are backups, but old_town.py is a sketch of its own."""

    def subject(upload: Upload) -> list[str]:
        return re.findall(r"[^\W\d_]+", SPARE.sub("", upload.path.stem).lower())

    mains = [subject(other) for other in sketches if not SPARE.search(str(other.path))]
    return bool(mains and SPARE.search(str(sketch.path)) and subject(sketch) in [[], *mains])


def filmed(entry: Entry) -> tuple[Entry, Report]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return entry, film_of(entry.submission.lay_out(Path(folder), entry.program))


def hang(report: Report, name: str, folder: Path) -> Exhibit:
    key = hashlib.sha256(report.film.encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    # The page can pause only a film that comes as a script.
    write_whole(
        folder / f"{key}-large.js", f'showFilm("{key}", {json.dumps(report.film)})'.encode()
    )
    for kind, film in ("small", report.small_film), ("still", report.still):
        write_whole(folder / f"{key}-{kind}.webp", base64.b64decode(film))
    with Image.open(io.BytesIO(base64.b64decode(report.still)), formats=["WEBP"]) as still:
        return Exhibit(key, name, *still.size)
