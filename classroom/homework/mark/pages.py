"""The feedback page of each student, and the overview of the class. Each is one whole file."""

import re
from collections import defaultdict
from pathlib import Path

from classroom.homework.mark.owners import Student
from classroom.homework.mark.rows import Row
from classroom.homework.pages import page
from lib.saving import write_whole

OVERVIEW, FEEDBACK = "overview.html", "feedback"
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
        title = f"Feedback for {student.name}"
        write_whole(folder / link, page("feedback.html", title=title, rows=own))
        cards.append((student, own, link))
    title = f"A class of {len(students)}"
    overview = page("overview.html", title=title, cards=cards, hardest=hardest(rows))
    write_whole(folder / OVERVIEW, overview)


def hardest(rows: list[Row]) -> list[tuple[float, str, int]]:
    """The steps on which the class lost most: the share earned, the title, and who lost marks."""
    shares = defaultdict(list)
    for row in rows:
        parts = row.report.parts if row.report and row.report.mark and row.counts else []
        for check in parts[0].checks if len(parts) == 1 else []:
            shares[f"{row.task_name}: {check.title}"].append(float(bool(check.passed)))
        for part in parts if len(parts) > 1 else []:
            if part.mark is not None:
                shares[f"{row.task_name}: {part.title}"].append(part.mark / part.out_of)
    steps = [
        (sum(each) / len(each), title, sum(share < 1 for share in each))
        for title, each in shares.items()
        if min(each) < 1
    ]
    return sorted(steps)[:HARDEST]
