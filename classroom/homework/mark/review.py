"""`sketchbook review`: see and mark each student's work in the browser.

What is typed goes into the folder's records at once. The files to upload, and marks.csv, are
written again when the typing pauses. Each request takes its turn at the folder, as `mark` does.
"""

import argparse
import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from classroom.homework.finding import task_called
from classroom.homework.jobs import copy_of
from classroom.homework.mark import feedback
from classroom.homework.mark.command import KEPT_GRADEBOOK, Marks
from classroom.homework.mark.folder import Folder, open_folder
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.grades import OF, Grade, as_stored, grade_of, type_in
from classroom.homework.mark.owners import natural
from classroom.homework.pages import TEMPLATES, page
from classroom.server import Server
from classroom.watch.command import Watch
from lib.reading.textfile import typed_path

PAUSE = 3  # seconds with no typing, after which the files are written
OUT_OF_DATE = "The files to upload are not up to date."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=typed_path, metavar="FOLDER", help="one that mark has made")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    with closing(Review(args.folder)) as review, suppress(KeyboardInterrupt):
        review.server.show_until_stopped(not args.no_browser)
    print("\nThe review has ended.")
    print(review.problem or "\n".join(review.marks.advice))
    return 1 if review.problem else 0


class MarksInReview(Marks):
    """A mistake in marks.csv holds back the files to upload, but the pages go on working."""

    def read_typing(self) -> None:
        with suppress(ValueError):
            super().read_typing()

    def hand_back(self) -> None:
        super().read_typing()
        super().hand_back()


class Review:
    def __init__(self, path: Path):
        if not Folder(path).last_run.tasks:
            raise ValueError(f"{path} has nothing to review: first run mark with that --out.")
        self.path, self.lock, self.playing = path, threading.RLock(), ExitStack()
        self.timer, self.problem = threading.Timer(PAUSE, self.write_files), ""
        with open_folder(path) as folder:
            self.load_the_class(folder)
        verbs = self.save, self.go_on, self.play, self.trouble
        self.server = Server(self.file, {verb.__name__: verb for verb in verbs})

    def close(self) -> None:
        self.server.close()
        self.timer.cancel()
        self.write_files()
        self.playing.close()

    def load_the_class(self, folder: Folder) -> None:
        """Go on from the last run of `mark`, with the folder's copies and its kept reports."""
        last, gradebook = folder.last_run, None
        if gone := [path for path in last.tasks if not Path(path).is_dir()]:
            raise ValueError(f"The task is no longer in {gone[0]}: run mark again first.")
        tasks = [*map(task_called, last.tasks)]
        if last.column:
            gradebook = Gradebook(folder.saved / KEPT_GRADEBOOK)
            gradebook.choose_column(tasks[0], last.column)
        marks = MarksInReview(folder, tasks, gradebook)
        marks.mark({})
        self.marks = marks
        with self.telling_trouble():
            marks.hand_back()

    @contextmanager
    def turn(self) -> Iterator[dict[str, Grade]]:
        """The grades by their pages' names, with all that a spreadsheet has saved."""
        with self.lock, open_folder(self.path) as folder:
            if folder.stamp != self.marks.folder.stamp:  # another command has been here
                self.load_the_class(folder)
            try:
                if self.marks.sheet.read() or self.problem:  # which may be mended by now
                    self.write_soon()
            except ValueError as mistake:
                self.problem = f"{OUT_OF_DATE} {mistake}"
            yield {name_of(grade): grade for grade in self.marks.grades()}

    @contextmanager
    def telling_trouble(self) -> Iterator[None]:
        try:
            yield
            self.problem = ""
        except (ValueError, OSError) as problem:
            self.problem = f"{OUT_OF_DATE} {problem}"

    def write_soon(self) -> None:
        """The records are saved now, and the other files when the typing pauses."""
        self.marks.folder.save()
        self.timer.cancel()
        self.timer = threading.Timer(PAUSE, self.write_files)
        self.timer.daemon = True
        self.timer.start()

    def write_files(self) -> None:
        with self.telling_trouble(), self.turn():
            self.timer.cancel()
            self.marks.hand_back()

    def trouble(self) -> bytes:
        return self.problem.encode(errors="replace")

    def file(self, name: str) -> bytes | None:
        if name in ("review.js", "film.js"):
            return (TEMPLATES / name).read_bytes()
        if name == "review.css":
            return page(name, code_style=feedback.CODE_STYLE)
        if name == "end.html":  # it says that the files are ready
            self.write_files()
        try:
            with self.turn() as grades:
                return self.page_of(name, grades)
        except (ValueError, OSError) as problem:
            return page("page.html", title="The folder cannot be read", message=str(problem))

    def page_of(self, name: str, grades: dict[str, Grade]) -> bytes | None:
        """The first page is that of the first student who is left. The last is "end.html"."""
        names = sorted(grades, key=lambda name: natural(grades[name].name))
        left = [name for name in names if needs_a_mark(grades[name])]
        name = [*left, *names][0] if name == "index.html" else name
        values = {"grades": {n: grades[n] for n in names}, "left": left, "name": name}
        if name == "end.html":
            return page("review.html", work=None, advice=self.marks.advice, out=self.path, **values)
        if name not in grades:
            return None
        work = feedback.work_of(grades[name], self.marks.folder, with_all_files=True)
        notes = {name_of(grade): note for grade, note in self.marks.notes.items()}
        note = notes.get(name, " ".join(grades[name].notes).strip())
        note = note.replace(work.no_start, "")  # that has a card of its own
        later = [each for each in names[names.index(name) + 1 :] if grades[each].choice.file]
        following = [*later, "end.html"][0]
        return page("review.html", work=work, note=note, following=following, **values)

    def save(
        self, name: str, key: str, text: str, seen: str, out_of: str = "", answer: str = ""
    ) -> bytes:
        """`seen` is what the box held before, and `out_of` is what the page shows beside it."""
        with self.turn() as grades:
            old, text = grade_called(name, grades), text.strip()
            text = f"{text} of {out_of}" if text and out_of and not OF.search(text) else text
            record, task = old.record, old.choice.task
            news = type_in(record, task, key, as_stored(record, task, key, text), seen)
            confirm(old, answer)
            self.write_soon()
            new = grades[name] = grade_of(old.choice, old.place, old.verdict, old.record)
        was_typed_elsewhere = old.typed.get(key, "") != seen
        news = news if was_typed_elsewhere else ""
        reply = {"text": new.typed.get(key, ""), "score": new.score, "news": news}
        left = [name for name in grades if needs_a_mark(grades[name])]
        return json.dumps(reply | {"left": left}).encode()

    def go_on(self, name: str, answer: str) -> bytes:
        """The teacher leaves this student's page."""
        with self.turn() as grades:
            if confirm(grade_called(name, grades), answer):
                self.write_soon()
        return b""

    def play(self, name: str) -> bytes:
        """The address of a page on which the sketch plays. The one before it is closed."""
        with self.turn() as grades:
            choice = grade_called(name, grades).choice
            if not (choice.task and choice.submission and choice.uploads):
                raise ValueError("There is no sketch to play.")
            self.playing.close()
            work = self.playing.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            file = choice.submission.lay_out(Path(work), choice.uploads[-1])
            watched = self.playing.enter_context(closing(Watch(file, copy_of(choice.task, file))))
            return watched.server.address.encode()


def name_of(grade: Grade) -> str:
    return f"{grade.choice.task_name}-{grade.record.page}"


def grade_called(name: str, grades: dict[str, Grade]) -> Grade:
    if name not in grades:
        raise ValueError("This student is no longer in the folder. Load the page again.")
    return grades[name]


def confirm(grade: Grade, answer: str) -> bool:
    """What was typed now stands for a new answer, if the page showed the one with this hash."""
    if is_seen := grade.record.has_a_new_answer and answer == grade.record.file_hash:
        grade.record.hash_when_typed = answer
    return is_seen


def needs_a_mark(grade: Grade) -> bool:
    return bool(grade.choice.file) and (grade.final is None or grade.record.has_a_new_answer)
