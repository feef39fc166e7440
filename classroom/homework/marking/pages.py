"""The feedback page of each student, and the overview of the class. Each is one whole file."""

import base64
import io
import re
from collections import defaultdict
from html import escape
from pathlib import Path

from PIL import Image

from classroom.homework.marking.owners import Student
from classroom.homework.marking.rows import Row, printable
from classroom.homework.report import Part
from lib.saving import write_whole

STYLE = Path(__file__).with_name("pages.css")
OVERVIEW, FEEDBACK = "overview.html", "feedback"
LARGE, SMALL = 750, 360  # the longest side of a picture, in pixels
HARDEST = 5  # steps shown for each task


def save_pages(rows: list[Row], folder: Path) -> None:
    students: dict[Student, list[Row]] = defaultdict(list)
    for row in rows:
        students[row.student].append(row)
    (folder / FEEDBACK).mkdir()
    cards = []
    for number, (student, own) in enumerate(students.items(), 1):
        # The number keeps apart two students whose names are alike.
        name = re.sub(r"\W+", "-", student.name)[:40].strip("-")
        link = f"{FEEDBACK}/{number:03}-{name}.html"
        own.sort(key=lambda row: not (row.report and row.counts))
        save(folder / link, f"Feedback for {student.name}", "".join(map(feedback, own)))
        cards.append(card(student, own, link))
    tasks = sorted({row.task for row in rows if row.report and row.report.mark and row.counts})
    body = "<p>Answers with no marks at all are left out, because they fail every step.</p>"
    body += "".join(hardest(task, rows) for task in tasks)
    body = f'<h2>Students</h2><div class="cards">{"".join(cards)}</div><h2>Hardest steps</h2>{body}'
    save(folder / OVERVIEW, f"A class of {len(students)}", body)


def text(words: str) -> str:
    return escape("\n".join(map(printable, words.expandtabs().splitlines())))


def save(file: Path, title: str, body: str) -> None:
    page = (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{text(title)}</title>'
        '<meta name="viewport" content="width=device-width">'
        f"<style>{STYLE.read_text(encoding='utf-8')}</style>"
        f"<h1>{text(title)}</h1>{body}</html>\n"
    )
    write_whole(file, page.encode())


def picture(file: Path | None, about: str, side: int = LARGE) -> str:
    """The picture goes inside the page, so that the page can be sent by itself."""
    if not file:
        return ""
    data = io.BytesIO()
    with Image.open(file) as image:
        image.thumbnail((side, side))
        image.convert("RGB").save(data, "JPEG", quality=88)
    source = f"data:image/jpeg;base64,{base64.b64encode(data.getvalue()).decode()}"
    return f'<img alt="{text(about)}" src="{source}">'


def heading(row: Row) -> str:
    return text(f"{row.task}: {row.score}" if row.task else "Not marked")


def feedback(row: Row) -> str:
    html = f'<h2>{heading(row)}</h2><p class="file">{text(row.file)}</p>'
    if row.note:
        html += f'<p class="note">{text(row.note)}</p>'
    if row.report:
        html += picture(row.report.screen, "Your sketch while it runs")
        html += f"<table>{''.join(map(step, row.report.parts))}</table>"
    return f"<section>{html}</section>"


def step(part: Part) -> str:
    kind, sign = ("done", "✓") if part.mark == part.out_of else ("missed", "✗")
    advice = f"<pre>{text(part.advice)}</pre>" if part.advice else ""
    return (
        f'<tr><td class="{kind}">{sign}<td>{text(part.title)}{advice}'
        f"{picture(part.picture, 'The screen when this step went wrong')}"
        f'<td class="number">{part.mark} of {part.out_of}'
    )


def card(student: Student, rows: list[Row], link: str) -> str:
    html = f'<h3><a href="{text(link)}">{text(student.name)}</a></h3>'
    for row in rows:
        if row.report and row.counts:
            html += picture(row.report.screen, f"The screen of {student.name}", SMALL)
        if row.counts:
            html += f"<p><b>{heading(row)}</b> <small>{text(row.note)}</small></p>"
        else:
            html += f"<p><small>Another copy, not counted: {row.score}.</small></p>"
    return f"<article>{html}</article>"


def hardest(task: str, rows: list[Row]) -> str:
    """The steps on which the class lost the largest share of the marks."""
    reports = [row.report for row in rows if row.report and row.counts and row.task == task]
    steps = defaultdict(list)
    for report in reports:
        for part in report.parts if report.mark else []:
            steps[part.title].append(part)
    lines = [
        f'<tr><td>{text(title)}<td><meter value="{earned(parts):.2f}"></meter>'
        f'<td class="number">{earned(parts):.0%}'
        f'<td class="number">{sum(part.mark < part.out_of for part in parts)} of {len(parts)}'
        for title, parts in sorted(steps.items(), key=lambda each: earned(each[1]))[:HARDEST]
        if earned(parts) < 1
    ]
    if not lines:
        return f"<h3>{task}</h3><p>No marks were lost.</p>"
    header = '<tr><th>Step<th colspan="2">Marks earned<th class="number">Students who lost marks'
    return f'<h3>{task}</h3><table class="hardest">{header}{"".join(lines)}</table>'


def earned(parts: list[Part]) -> float:
    possible = sum(part.out_of for part in parts)
    return sum(part.mark for part in parts) / possible if possible else 1
