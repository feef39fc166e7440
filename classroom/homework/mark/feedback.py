"""The web pages for each student and for the teacher, and feedback.zip, which returns them."""

import base64
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from statistics import mean

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from classroom.homework.answers import as_utf_8
from classroom.homework.mark.download import ABOUT_STAND_INS, STAND_INS
from classroom.homework.mark.folder import Folder, hash_of
from classroom.homework.mark.marks_file import Grade, Notes
from classroom.homework.mark.owners import FROM_CANVAS, FROM_MOODLE, natural
from classroom.homework.mark.similarity import fingerprint_of, nearest_copies
from classroom.homework.mark.verdicts import kept_verdict
from classroom.homework.pages import page
from classroom.homework.showing import printable, told
from classroom.running.report import Report
from lib.backstage.storage import whole_file, write_whole

HARDEST = 5  # steps
CODE_STYLE = Markup(HtmlFormatter().get_style_defs(".highlight"))
NOT_SENT = "Their feedback is not in feedback.zip, so send them their page yourself."


def save_students_pages(grades: list[Grade], folder: Folder) -> None:
    """One at a time, since the pictures of a whole class would fill the memory."""
    by_page = defaultdict(list)
    for grade in grades:
        by_page[grade.record.page].append(grade)
    for name, own in by_page.items():
        sections = []
        for grade in own:
            report = kept_verdict(folder.saved, grade.verdict.key, with_pictures=True).report
            code = grade.verdict.code or unmarked_code(grade)
            sections.append((grade, report, code and coloured(code, folder, failing_lines(report))))
            if report and report.screen:
                folder.write(picture_of(grade), base64.b64decode(report.screen))
        values = {"sections": sections, "code_style": CODE_STYLE, "told": told}
        title = f"Feedback for {own[0].record.student}"
        folder.write(f"feedback/{name}", page("feedback.html", title=title, **values))


def coloured(code: str, folder: Folder, marked: Collection[int] = ()) -> Markup:
    """The code as HTML, with line numbers. That is slow to make, so it is kept."""
    code = code.replace(STAND_INS, ABOUT_STAND_INS, 1)
    file = folder.saved / f"code-{hash_of(f'{code}{marked}'.encode())[:24]}.txt"
    if not file.is_file():
        formatter = HtmlFormatter(linenos="inline", hl_lines=marked)
        write_whole(file, highlight(code, PythonLexer(stripnl=False), formatter).encode())
    return Markup(file.read_text(encoding="utf-8"))


def failing_lines(report: Report | None) -> list[int]:
    if not report:
        return []
    advice = [*report.advice, *(check.advice for part in report.parts for check in part.checks)]
    return sorted({int(line) for line in re.findall(r"(?m)^line (\d+):  ", "\n".join(advice))})


def unmarked_code(grade: Grade) -> str:
    """For the teacher to mark. If there are several files, one may be another student's."""
    files = grade.choice.uploads[0].files() if len(grade.choice.uploads) == 1 else {}
    return next(iter(files.values()), b"").decode("utf-8-sig", errors="replace")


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
        names = ["The model answer", *(grade.record.student for grade in own)]
        codes = [task.answer_text, *(grade.verdict.code for grade in own)]
        for index, match in nearest_copies([fingerprint_of(code, task) for code in codes]).items():
            if index == 0 or own[index - 1].choice.likeness.is_the_model:
                continue
            grade, how = own[index - 1], "the same text as" if match.is_exact else "very like"
            whose = f"the answer of {names[match.other]}" if match.other else "the model answer"
            notes[grade] = f"It is {how} {whose}, and may be a copy."
            sides = [(names[each], coloured(codes[each], folder)) for each in (index, match.other)]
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
        if notes[grade] or grade.final == 0:
            return 1
        return 2 if grade.waiting else 3

    tasks = []
    for task in dict.fromkeys(grade.choice.task for grade in notes):
        own = [grade for grade in notes if grade.choice.task is task]
        own.sort(key=lambda grade: natural(grade.record.student))
        columns = zip(*([grade.final, *grade.steps] for grade in own), strict=True)
        given = [[mark for mark in column if mark is not None] for column in columns]
        averages = [mean(marks) if marks else None for marks in given]
        ranked = sorted(enumerate(own), key=lambda each: urgency(each[1]))
        tasks.append((task, ranked, averages, hardest(own)))
    title = f"A class of {len({grade.record.page for grade in notes})}"
    values = {"notes": notes, "copies": {g: copy_page(g) for g in copies}, "picture_of": picture_of}
    folder.write("overview.html", page("overview.html", title=title, tasks=tasks, **values))


def hardest(grades: list[Grade]) -> list[tuple[float, str, int]]:
    """Where the class lost most: the share that was earned, the title, and how many lost marks."""
    shares = defaultdict(list)
    for grade in grades:
        parts = grade.verdict.report.parts if grade.verdict.report and grade.mark else []
        for check in parts[0].checks if len(parts) == 1 else []:
            shares[check.title].append(float(bool(check.passed)))
        for part, mark in zip(parts, grade.steps, strict=True) if parts[1:] else []:
            if mark is not None:
                shares[part.title].append(mark / part.out_of)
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
    if grade.record.is_late:
        paragraphs.append("This was handed in late.")
    if report := grade.verdict.report:
        if "teacher_mark" in grade.typed:
            paragraphs.append("Your teacher gave this mark. Below is what the checks found.")
        if report.crash_cost:
            paragraphs.append(f"A crash cost {report.crash_cost} marks.")
        paragraphs += report.advice
        for number, (part, mark) in enumerate(zip(report.parts, grade.steps, strict=True), 1):
            score = f"{'?' if mark is None else f'{mark:g}'} of {part.out_of}"
            failure = f"\n{told(part.failure)}" if part.failure and part.failure.advice else ""
            paragraphs.append(f"Step {number}, {part.title}: {score}{failure}")
    return [*map(printable, "\n\n".join(filter(None, paragraphs)).splitlines())]
