"""`sketchbook review`: see and mark each student's work in the browser.

What is typed goes into the folder's records at once. The files to upload, and marks.csv, are
written again when the typing pauses. Each request takes its turn at the folder, as `mark` does.
"""

import argparse
import json
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from classroom.homework.finding import task_called
from classroom.homework.jobs import copy_of
from classroom.homework.mark import command, feedback
from classroom.homework.mark.folder import Folder, open_folder
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.grades import OF, Grade, grade_of, type_in
from classroom.homework.mark.marks_file import MarksFile
from classroom.homework.mark.owners import natural
from classroom.homework.mark.verdicts import Choice
from classroom.homework.pages import TEMPLATES, page
from classroom.homework.task import Task
from classroom.server import Server
from classroom.watch.command import Watch
from lib.reading.textfile import typed_path

PAUSE = 3  # seconds with no typing, after which the files are written


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=typed_path, metavar="FOLDER", help="one that mark has made")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    with closing(Review(args.folder)) as review, suppress(KeyboardInterrupt):
        review.server.show_until_stopped(not args.no_browser)
    print("\nAll that you typed is saved.", review.problem or "\n".join(review.advice), sep="\n")
    return 1 if review.problem else 0


class Review:
    job: command.Run
    grades: list[Grade]  # as they were when the class was loaded
    notes: dict[str, str]  # by the page's name
    advice: list[str]  # on what to upload

    def __init__(self, path: Path):
        if "id" not in Folder(path).last_run:
            raise ValueError(
                f"There is nothing to review in {path}: first run mark with that --out."
            )
        self.path, self.lock, self.playing = path, threading.RLock(), ExitStack()
        self.run_id, self.problem = "", ""
        self.timer = threading.Timer(PAUSE, self.write_files)
        with self.turn():
            pass  # so that a folder that cannot be reviewed is found now
        self.server = Server(
            self.file, {"save": self.save, "play": self.play, "trouble": self.trouble}
        )

    def close(self) -> None:
        self.server.close()
        self.timer.cancel()
        self.write_files()
        self.playing.close()

    @contextmanager
    def turn(self) -> Iterator[tuple[MarksFile, dict[str, Grade]]]:
        """The grades by their pages' names, with all that a spreadsheet has saved."""
        with self.lock, open_folder(self.path) as folder:
            sheet = MarksFile(folder)
            if folder.last_run["id"] != self.run_id:
                self.load_the_class(sheet)
            if folder.is_edited(sheet.file.name):
                with suppress(ValueError):  # write_files will tell of the mistake
                    sheet.read(self.job.known_tasks)
                folder.save()
                self.write_soon()
            # The folder has the records in the order of the grades.
            pairs = zip(self.grades, folder.records, strict=False)
            grades = [grade_of(old.choice, old.place, old.verdict, record) for old, record in pairs]
            yield sheet, {name_of(grade): grade for grade in grades}

    def load_the_class(self, sheet: MarksFile) -> None:
        """Repeat the last run of `mark` from the folder's copies. Kept reports are used again."""
        folder, last = sheet.folder, sheet.folder.last_run
        if gone := [path for path in last["tasks"] if not Path(path).is_dir()]:
            raise ValueError(
                f"The task is no longer in {gone[0]}: run mark again, and then review."
            )
        tasks = [*map(task_called, last["tasks"])]
        choices: list[Choice] = []
        gradebook = gradebook_of(folder, tasks)
        job = command.Run(
            last["source"],
            last["scheme"],
            tasks,
            choices,
            gradebook,
            is_same_class=True,
            is_quiet=True,
        )
        present = [record for record in folder.records if not record.is_absent]
        choices += [folder.restored(record, job.known_tasks.get(record.task)) for record in present]
        self.job, self.grades = job, command.mark_the_class(job, sheet)
        self.hand_back(sheet, self.grades)
        self.run_id = folder.last_run["id"]

    def hand_back(self, sheet: MarksFile, grades: list[Grade]) -> None:
        gradebook = gradebook_of(sheet.folder, self.job.tasks)
        command.check_gradebook_file(gradebook, sheet.folder)
        notes, self.advice = command.hand_back(grades, sheet, gradebook, self.job.scheme)
        self.notes = {name_of(grade): note for grade, note in notes.items()}

    def write_soon(self) -> None:
        self.timer.cancel()
        self.timer = threading.Timer(PAUSE, self.write_files)
        self.timer.daemon = True
        self.timer.start()

    def write_files(self) -> None:
        try:
            with self.turn() as (sheet, grades):
                self.timer.cancel()
                sheet.look_for_strays()
                sheet.last_read = None  # so that a mistake in it is found again
                sheet.read(self.job.known_tasks)
                self.hand_back(sheet, [*grades.values()])
                self.problem = ""
        except (ValueError, OSError) as problem:
            self.problem = f"The files to upload are not up to date. {problem}"

    def trouble(self) -> bytes:
        return self.problem.encode(errors="replace")

    def file(self, name: str) -> bytes | None:
        if name == "review.js":
            return (TEMPLATES / name).read_bytes()
        if name == "review.css":
            return page(name, code_style=feedback.CODE_STYLE)
        if name == "end.html":  # it says that the files are ready
            self.write_files()
        try:
            with self.turn() as (sheet, grades):
                return self.page_of(name, grades, sheet.folder)
        except (ValueError, OSError) as problem:
            return page("page.html", title="The folder cannot be read", message=str(problem))

    def page_of(self, name: str, grades: dict[str, Grade], folder: Folder) -> bytes | None:
        """The first page is that of the first student who is left. The last is "end.html"."""
        names = sorted(grades, key=lambda name: natural(grades[name].name))
        left = [name for name in names if needs_a_mark(grades[name])]
        name = [*left, *names][0] if name == "index.html" else name
        values = {"grades": {n: grades[n] for n in names}, "left": left, "name": name}
        if name == "end.html":
            return page("review.html", work=None, advice=self.advice, out=self.path, **values)
        if name not in grades:
            return None
        choice = grades[name].choice
        has_a_main_file = grades[name].verdict.code or len(choice.uploads) == 1
        shown = choice.uploads[-1:] if has_a_main_file else []  # work_of shows that one
        uploads = choice.submission.uploads if choice.submission else []
        others = {
            str(u.path): feedback.code_of(u) for u in uploads if u.is_program and u not in shown
        }
        work = feedback.work_of(grades[name], folder, others)
        later = [each for each in names[names.index(name) + 1 :] if grades[each].choice.file]
        note = self.notes[name].replace(work.no_start, "")  # that has a card of its own
        return page(
            "review.html", work=work, note=note, following=[*later, "end.html"][0], **values
        )

    def save(self, name: str, key: str, text: str, seen: str, out_of: str = "") -> bytes:
        """`seen` is what the box held before, and `out_of` is what the page shows beside it."""
        with self.turn() as (sheet, grades):
            old, text = grade_called(name, grades), text.strip()
            was_typed_elsewhere = old.typed.get(key, "") != seen
            text = f"{text} of {out_of}" if text and out_of and not OF.search(text) else text
            news = type_in(old.record, old.choice.task, key, text, seen)
            sheet.folder.save()
            self.write_soon()
        new = grades[name] = grade_of(old.choice, old.place, old.verdict, old.record)
        news = news if was_typed_elsewhere else ""
        answer = {"text": new.typed.get(key, ""), "score": new.score, "news": news}
        left = [name for name in grades if needs_a_mark(grades[name])]
        return json.dumps(answer | {"left": left}).encode()

    def play(self, name: str) -> bytes:
        """The address of a page on which the sketch plays. The one before it is closed."""
        with self.turn() as (_, grades):
            choice = grade_called(name, grades).choice
            if not (choice.task and choice.submission and choice.uploads):
                raise ValueError("There is no sketch to play.")
            self.playing.close()
            work = self.playing.enter_context(
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            )
            file = choice.submission.lay_out(Path(work), choice.uploads[-1])
            watched = self.playing.enter_context(closing(Watch(file, copy_of(choice.task, file))))
            return watched.server.address.encode()


def gradebook_of(folder: Folder, tasks: list[Task]) -> Gradebook | None:
    """As it was downloaded."""
    if not (column := folder.last_run["column"]):
        return None
    gradebook = Gradebook(folder.saved / command.KEPT_GRADEBOOK)
    gradebook.choose_column(tasks[0], column)
    return gradebook


def name_of(grade: Grade) -> str:
    return f"{grade.choice.task_name}-{grade.record.page}"


def grade_called(name: str, grades: dict[str, Grade]) -> Grade:
    if name not in grades:
        raise ValueError("This student is no longer in the folder. Load the page again.")
    return grades[name]


def needs_a_mark(grade: Grade) -> bool:
    return bool(grade.choice.file) and grade.final is None
