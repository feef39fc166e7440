"""The web pages for each student and for the teacher, and feedback.zip, which returns them."""

import base64
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from statistics import mean
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from classroom.homework.answers import as_utf_8
from classroom.homework.mark.download import ABOUT_STAND_INS, STAND_INS
from classroom.homework.mark.folder import Folder, hash_of, step_key
from classroom.homework.mark.grades import Grade, Notes
from classroom.homework.mark.owners import FROM_CANVAS, FROM_MOODLE, Upload, natural
from classroom.homework.mark.similarity import find_copies, matching_lines
from classroom.homework.mark.verdicts import kept_verdict, why_no_start
from classroom.homework.pages import page
from classroom.homework.showing import printable, told
from classroom.running.report import Part, Report
from lib.backstage.storage import whole_file, write_whole

HARDEST = 5  # steps
LOW = 0.5  # a mark under this share of the task's needs a look
REPLAY_LETTERS = 260_000  # of base64 on one page. A film has a limit too, in films.py.
CODE_STYLE = Markup(HtmlFormatter().get_style_defs(".highlight"))
NOT_SENT = "Their feedback is not in feedback.zip, so send them their page yourself."


class Step(NamedTuple):
    """One step, as every page tells it."""

    number: int
    title: str
    key: str  # of its column
    rubric: str  # what the task says first about a step that is marked by eye
    mark: float | None
    out_of: int
    checked: int | None  # the mark of the checks
    is_teachers: bool  # the teacher marks it, or has overruled the checks
    is_untried: bool
    failures: list[str]
    moments: list[list[str]]  # the replay of its failure


def steps_of(grade: Grade, report: Report | None) -> list[Step]:
    """What a failure says is said once, and not at all where the teacher has given the mark."""
    steps, said = [], dict.fromkeys(report.advice if report else [], "")
    room = REPLAY_LETTERS
    for number, step in enumerate(grade.choice.task.steps if grade.choice.task else [], 1):
        part = report.parts[number - 1] if report else Part(step.title, None, step.marks)
        key = step_key(step.title)
        is_teachers = not step.checks or key in grade.typed
        failure = None if is_teachers else part.failure
        did_start = report and report.did_start
        is_untried = bool(failure and not part.mark and (failure.passed is None or not did_start))
        failures = [failure.advice] if failure and failure.passed is None else []
        for check in [each for each in part.checks if failure and each.passed is False]:
            if check.advice not in said:
                said[check.advice] = f"This fails in the same way as step {number}."
                failures.append(told(check))
            elif not failures:
                failures.append(said[check.advice])
        failures = [text for text in failures if text and text not in said]
        mark, moments = grade.steps[number - 1], part.moments if failure else []
        room -= sum(len(picture) for _, picture in moments)
        facts = part.mark, is_teachers, is_untried, failures, moments if room >= 0 else []
        rubric = "" if step.checks else step.text.strip().partition("\n\n")[0]
        steps.append(Step(number, step.title, key, rubric, mark, step.marks, *facts))
    return steps


class Work(NamedTuple):
    """What a page shows of one answer."""

    grade: Grade
    report: Report | None
    steps: list[Step]
    code: dict[str, Markup]  # by the file's name, with the main one first
    no_start: str

    def link(self, file: str, line: str) -> str:
        """The place on the page of a line of the main file, or of one of their modules."""
        names = [name for name in self.code if name.rpartition("/")[2] == file or not file]
        return f"{anchor(self.grade, names[0])}-{line}" if names else ""


def work_of(grade: Grade, folder: Folder, with_all_files: bool = False) -> Work:
    """A file that was not marked may be another student's, so only the teacher sees them all."""
    report = kept_verdict(folder.saved, grade.verdict.key, with_pictures=True).report
    uploads, own = grade.choice.uploads, grade.choice.submission
    main = grade.verdict.code or (code_of(uploads[0]) if len(uploads) == 1 else "")
    code = {}
    if main:
        name = str(uploads[-1].path) if uploads else "the answer"
        code[name] = coloured(main, folder, failing_lines(report), anchor(grade, name))
    for upload in own.uploads if own and with_all_files else []:
        if upload.is_program and not (main and upload in uploads[-1:]):
            name = str(upload.path)
            name = str(upload.file.path) if name in code else name
            code[name] = coloured(code_of(upload), folder, [], anchor(grade, name))
    return Work(grade, report, steps_of(grade, report), code, why_no_start(report))


def anchor(grade: Grade, file: str) -> str:
    return f"line-{hash_of(f'{grade.choice.task_name} {file}'.encode())[:6]}"


def save_students_pages(grades: list[Grade], folder: Folder) -> None:
    """One at a time, since the pictures of a whole class would fill the memory."""
    by_page = defaultdict(list)
    for grade in grades:
        by_page[grade.record.page].append(grade)
    for name, own in by_page.items():
        works = [work_of(grade, folder) for grade in own]
        for grade, report, *_ in works:
            if report and report.screen:
                folder.write(picture_of(grade), base64.b64decode(report.screen))
        values = {"title": f"Feedback for {own[0].name}", "code_style": CODE_STYLE}
        folder.write(f"feedback/{name}", page("feedback.html", works=works, **values))


def coloured(code: str, folder: Folder, marked: list[int], anchors: str = "") -> Markup:
    """The code as HTML, with line numbers. That is slow to make, so it is kept."""
    code = code.replace(STAND_INS, ABOUT_STAND_INS, 1)
    file = folder.saved / f"code-{hash_of(f'{code}{marked}{anchors}'.encode())[:24]}.txt"
    if not file.is_file():
        formatter = HtmlFormatter(linenos="inline", hl_lines=marked, linespans=anchors)
        write_whole(file, highlight(code, PythonLexer(stripnl=False), formatter).encode())
    return Markup(file.read_text(encoding="utf-8"))


def failing_lines(report: Report | None) -> list[int]:
    if not report:
        return []
    advice = [*report.advice, *(check.advice for part in report.parts for check in part.checks)]
    return sorted({int(line) for line in re.findall(r"(?m)^line (\d+):  ", "\n".join(advice))})


def code_of(upload: Upload) -> str:
    try:
        return next(iter(upload.files().values())).decode("utf-8-sig", errors="replace")
    except ValueError as problem:
        return f"# This file {problem}."


def picture_of(grade: Grade) -> str:
    task, key = grade.choice.task, grade.verdict.key
    return f"pictures/{key}.png" if key and task and task.is_sketch else ""


def copy_page(grade: Grade) -> str:
    return f"copies/{grade.choice.task_name}-{grade.record.page}"


def save_copies(grades: list[Grade], folder: Folder) -> Notes:
    """For each answer that is very like another, a note, and a page that shows the two."""
    notes = {}
    for task in filter(None, {grade.choice.task for grade in grades}):
        own = [grade for grade in grades if grade.choice.task is task and grade.verdict.report]
        names = ["The model answer", *(grade.name for grade in own)]
        codes = [task.answer_text, *(grade.verdict.code for grade in own)]
        for index, match in find_copies(codes, task).items():
            if index == 0 or own[index - 1].choice.likeness.is_the_model:
                continue
            grade, how = own[index - 1], "the same text as" if match.is_exact else "very like"
            whose = f"the answer of {names[match.other]}" if match.other else "the model answer"
            notes[grade] = f"It is {how} {whose}, and may be a copy."
            sides = [
                (names[a], coloured(codes[a], folder, matching_lines(codes[a], codes[b], task)))
                for a, b in ((index, match.other), (match.other, index))
            ]
            values = {"title": f"{names[index]}, beside {whose}", "share": match.share}
            html = page("copies.html", sides=sides, code_style=CODE_STYLE, **values)
            folder.write(copy_page(grade), html)
    for file in {*folder.path.glob("copies/*.html")} - {folder.path / copy_page(g) for g in notes}:
        file.unlink()  # it is about an answer that has since been replaced
    return notes


def save_overview(notes: Notes, copies: Collection[Grade], folder: Folder) -> None:
    def urgency(grade: Grade) -> int:
        """A step for the teacher may be waiting in every row, so that comes after the notes."""
        if not (grade.score or grade.waiting):
            return 0
        most = grade.choice.task.marks if grade.choice.task else 0
        if notes[grade] or (grade.final is not None and grade.final < LOW * most):
            return 1
        return 2 if grade.waiting else 3

    tasks = []
    for task in dict.fromkeys(grade.choice.task for grade in notes):
        own = [grade for grade in notes if grade.choice.task is task]
        own.sort(key=lambda grade: natural(grade.name))
        columns = zip(*([grade.final, *grade.steps] for grade in own), strict=True)
        given = [[mark for mark in column if mark is not None] for column in columns]
        averages = [mean(marks) if marks else None for marks in given]
        steps = {grade: steps_of(grade, grade.verdict.report) for grade in own}
        rows = [(urgency(grade), n, grade, steps[grade]) for n, grade in enumerate(own)]
        tasks.append((task, sorted(rows), averages, hardest(steps)))
    title = f"A class of {len({grade.record.page for grade in notes})}"
    values = {"notes": notes, "copies": {g: copy_page(g) for g in copies}, "picture_of": picture_of}
    values["why_no_start"] = why_no_start
    folder.write("overview.html", page("overview.html", title=title, tasks=tasks, **values))


def hardest(steps: dict[Grade, list[Step]]) -> list[tuple[float, str, int]]:
    """Where the class lost most: the share that was earned, the title, and how many lost marks."""
    shares = defaultdict(list)
    for grade in [each for each in steps if each.mark]:
        parts = grade.verdict.report.parts if grade.verdict.report else []
        checks = parts[0].checks if len(parts) == 1 else []
        for check in [each for each in checks if each.passed is not None]:
            shares[check.title].append(float(bool(check.passed)))
        for step in [] if checks else steps[grade]:
            if step.mark is not None and not step.is_untried:
                shares[step.title].append(step.mark / step.out_of)
    found = [(mean(all_), title, sum(each < 1 for each in all_)) for title, all_ in shares.items()]
    return sorted(each for each in found if each[2])[:HARDEST]


def save_zip(grades: list[Grade], folder: Folder, scheme: str, has_worksheet: bool) -> Notes:
    """Each grade that has feedback, with a note if that could not be put in feedback.zip."""
    notes, file = {}, folder.path / "feedback.zip"
    with whole_file(file) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for grade in [each for each in grades if each.choice.file and (each.score or each.comment)]:
            html = (folder.path / "feedback" / grade.record.page).read_bytes()
            files = {grade.record.page: html}
            if scheme == FROM_MOODLE and has_worksheet:
                files = dict.fromkeys(moodle_names(grade), html)
            elif scheme == FROM_CANVAS:
                files = dict(for_canvas(grade, html))
            notes[grade] = "" if files else NOT_SENT
            for name in sorted(files.keys() - archive.namelist()):
                archive.writestr(name, files[name])
    return notes


def moodle_names(grade: Grade) -> Iterator[str]:
    """Moodle goes by the id alone. One that the gradebook does not confirm may be another's."""
    for student in grade.place.listed:
        name = printable(student.name).replace("_", " ").replace("/", " ").lstrip(".~")
        yield f"{name}_{student.id}_assignsubmission_file/feedback.html"


def for_canvas(grade: Grade, html: bytes) -> Iterator[tuple[str, bytes]]:
    """Canvas shows a returned file under the name of the student's own, so it must be that kind."""
    choice = grade.choice
    uploads = choice.uploads or (choice.submission.uploads if choice.submission else [])
    for upload in [each for each in uploads if str(each.file.path) == choice.file] or uploads[-1:]:
        student, name, lines = upload.label.student, upload.entry.name, lines_for(grade)
        # Canvas takes the first two numbers between underscores for the ids.
        owner = "".join(filter(str.isalnum, student.name))
        owner = f"group{owner}" if owner.isdigit() else owner
        if student.name != student.id:  # an anonymous download has no names
            name = name.replace(student.name, owner, 1)
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("feedback.html", html)
            yield name, data.getvalue()
        elif ".ipynb" in name.lower() and choice.uploads:
            yield name, with_a_last_cell(upload.file.read(), lines)
        elif upload.is_program and ".ipynb" not in name.lower():
            code = grade.verdict.code or upload.file.read().decode(errors="replace")
            comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
            yield name, as_utf_8(f"{code.rstrip()}\n\n\n{comments}")  # at the end, so no line moves


def with_a_last_cell(data: bytes, lines: list[str]) -> bytes:
    notebook = json.loads(data)
    source = "\n".join(f"    {line}" for line in lines)  # indented, so that it stays text
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    if any("id" in each for each in notebook["cells"]):  # newer notebooks need one in each cell
        cell["id"] = f"feedback-{len(notebook['cells'])}"
    notebook["cells"].append(cell)
    return json.dumps(notebook).encode()


def lines_for(grade: Grade) -> list[str]:
    paragraphs = [f"FEEDBACK: {grade.score or 'no mark yet'}", grade.comment]
    if grade.is_late:
        paragraphs.append("This was handed in late.")
    if report := grade.verdict.report:
        if "teacher_mark" in grade.typed:
            paragraphs.append("Your teacher gave this mark. Below is what the checks found.")
        if report.crash_cost:
            paragraphs.append(f"A crash cost {report.crash_cost} marks.")
        paragraphs += report.advice
        for step in steps_of(grade, report):
            score = f"{'?' if step.mark is None else f'{step.mark:g}'} of {step.out_of}"
            paragraphs += [f"Step {step.number}, {step.title}: {score}", *step.failures[:1]]
    return [*map(printable, "\n\n".join(filter(None, paragraphs)).splitlines())]
