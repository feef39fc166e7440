"""The web pages: feedback for each student, and an overview and the copies for the teacher."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Collection
from statistics import mean

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from classroom.homework.mark import copying
from classroom.homework.mark.notebooks import ABOUT_STAND_INS, STAND_INS
from classroom.homework.mark.results import Results, write_if_changed
from classroom.homework.mark.rows import Row
from classroom.homework.mark.students import natural
from classroom.homework.pages import page
from classroom.homework.showing import told
from classroom.homework.task import Task
from classroom.running.report import Report
from lib.backstage.storage import write_whole

OVERVIEW = "overview.html"
HARDEST = 5  # steps
CODE_STYLE = Markup(HtmlFormatter().get_style_defs(".highlight"))


def coloured(code: str, results: Results, marked: Collection[int] = ()) -> Markup:
    """The code as HTML, with line numbers. That is slow to make, so it is kept."""
    code = code.replace(STAND_INS, ABOUT_STAND_INS, 1)
    key = hashlib.sha256(f"{code}{marked}".encode()).hexdigest()[:24]
    file = results.saved / f"code-{key}.txt"
    if not file.is_file():
        formatter = HtmlFormatter(linenos="inline", hl_lines=marked)
        write_whole(file, highlight(code, PythonLexer(stripnl=False), formatter).encode())
    return Markup(file.read_text(encoding="utf-8"))


def failing_lines(report: Report) -> list[int]:
    advice = [*report.advice, *(check.advice for part in report.parts for check in part.checks)]
    return sorted({int(line) for line in re.findall(r"(?m)^line (\d+):  ", "\n".join(advice))})


def unmarked_code(row: Row) -> str:
    """For the teacher to mark. If there are several files, one may be another student's."""
    files = row.choices[0].files() if len(row.choices) == 1 else {}
    return next(iter(files.values()), b"").decode("utf-8-sig", errors="replace")


def save_students_pages(rows: list[Row], results: Results) -> None:
    """One at a time, since the pictures of a whole class would fill the memory."""
    by_page = defaultdict(list)
    for row in rows:
        by_page[row.page].append(row)
    for name, own in by_page.items():
        sections = []
        for row in own:
            report, code = (results.report(row.answer.key) if row.answer else None) or (None, "")
            code = code or unmarked_code(row)
            html = coloured(code, results, failing_lines(report) if report else []) if code else ""
            sections.append((row, report, html))
            if report and report.screen:
                write_if_changed(results.folder / picture_of(row), base64.b64decode(report.screen))
        title = f"Feedback for {own[0].student.name}"
        values = {"title": title, "sections": sections, "code_style": CODE_STYLE, "told": told}
        results.write(results.folder / "feedback" / name, page("feedback.html", **values))


def picture_of(row: Row) -> str:
    return (
        f"pictures/{row.answer.key}.png" if row.answer and row.task and row.task.is_sketch else ""
    )


def note_copies(rows: list[Row], task: Task, results: Results) -> None:
    """Give a note to each answer that is very like another, and a page that shows the two."""
    own = [row for row in rows if row.task is task and row.answer]
    names = ["The model answer", *(row.student.name for row in own)]

    def code_of(index: int) -> str:
        answer = own[index - 1].answer if index else None
        stored = results.report(answer.key) if answer else None
        return stored[1] if stored else task.answer_text

    prints = [copying.fingerprint_of(code_of(index), task) for index in range(len(names))]
    for index, match in copying.nearest_copies(prints).items():
        if index == 0 or "model answer, unchanged" in own[index - 1].note:
            continue
        row, how = own[index - 1], "the same text as" if match.is_exact else "very like"
        whose = f"the answer of {names[match.other]}" if match.other else "the model answer"
        row.notes.append(f"It is {how} {whose}, and may be a copy.")
        row.copy_page = f"copies/{task.name}-{row.page}"
        sides = [(names[each], coloured(code_of(each), results)) for each in (index, match.other)]
        values = {"title": f"{names[index]}, beside {whose}", "share": match.share}
        write_if_changed(
            results.folder / row.copy_page,
            page("copies.html", sides=sides, code_style=CODE_STYLE, **values),
        )
    current = {results.folder / row.copy_page for row in own}
    for file in set(results.folder.glob(f"copies/{task.name}-*.html")) - current:
        file.unlink()  # it is about an answer that has since been replaced


def urgency(row: Row) -> int:
    """A step for the teacher may be waiting in every row, so that comes after the notes."""
    if not (row.score or row.waiting):
        return 0
    if row.note or row.final == 0:
        return 1
    return 2 if row.waiting else 3


def save_overview(rows: list[Row], results: Results) -> None:
    tasks = []
    for task in dict.fromkeys(row.task for row in rows):
        own = [row for row in rows if row.task is task]
        own.sort(key=lambda row: natural(row.student.name))
        columns = zip(*([row.final, *row.steps] for row in own), strict=True)
        given = [[mark for mark in column if mark is not None] for column in columns]
        averages = [mean(marks) if marks else None for marks in given]
        ranked = sorted(enumerate(own), key=lambda each: urgency(each[1]))
        tasks.append((task, ranked, averages, hardest(own, results)))
    title = f"A class of {len({row.page for row in rows})}"
    results.write(
        results.folder / OVERVIEW,
        page("overview.html", title=title, tasks=tasks, picture_of=picture_of),
    )


def hardest(rows: list[Row], results: Results) -> list[tuple[float, str, int]]:
    """Where the class lost most: the share that was earned, the title, and how many lost marks."""
    shares = defaultdict(list)
    for row in [row for row in rows if row.answer and row.mark]:
        steps = row.task.steps if row.task else []
        stored = results.report(row.answer.key) if row.answer and len(steps) == 1 else None
        for check in stored[0].parts[0].checks if stored else []:
            shares[check.title].append(float(bool(check.passed)))
        for step, mark in zip(steps, row.steps, strict=True):
            if mark is not None and not stored:
                shares[step.title].append(mark / step.marks)
    found = [(mean(all_), title, sum(each < 1 for each in all_)) for title, all_ in shares.items()]
    return sorted(each for each in found if each[2])[:HARDEST]
