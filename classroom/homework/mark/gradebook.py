"""Fill in a copy of a Canvas gradebook export or of a Moodle grading worksheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from classroom.homework.mark.owners import Student
from lib.saving import write_whole
from lib.textfile import read_text

MAX_BYTES = 5_000_000
CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")  # such as "Key Master (512)"
POINTS = re.compile(r"\d+([.,]\d{1,2})?")
LOCKED = "ex", "n/a"  # Canvas: the student is excused, or was not set this assignment


def letters(text: str) -> str:
    """Only the letters and digits, so that "Key Master" is the same as "keymaster"."""
    return "".join(filter(str.isalnum, text.casefold()))


def words(name: str) -> list[str]:
    """The same for "Desk, Blue" as for "blue desk", and however an accent is stored."""
    return sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


class Gradebook:
    def __init__(self, file: Path, task: str, column: str | None = None):
        self.file = file
        self.separator, self.header, self.rows = read_table(file)
        self.headings = [letters(heading) for heading in self.header]
        self.is_moodle = "identifier" in self.headings
        self.column = self.moodle_column() if self.is_moodle else self.canvas_column(task, column)
        self.students = [(self.student(row), row) for row in self.rows if self.student(row).id]
        if not self.students:
            raise ValueError(f"{file} lists no students: download it again.")
        for number, count in Counter(student.id for student, _ in self.students).items():
            if count > 1 or not number.isdecimal():
                raise ValueError(
                    f"In {file}, the id {number} is wrong or repeated: download the file again."
                )
        for _, row in self.students:
            self.points(row)  # so that a mistake is found before the marking, not after it

    def cell(self, row: list[str], heading: str) -> str:
        return row[self.headings.index(heading)].strip() if heading in self.headings else ""

    def moodle_column(self) -> int:
        if "grade" not in self.headings:
            raise ValueError(f"{self.file} has no Grade column: download the worksheet again.")
        return self.headings.index("grade")

    def canvas_column(self, task: str, wanted: str | None) -> int:
        titles = [title for title in self.header if CANVAS_ASSIGNMENT.fullmatch(title.strip())]
        matches = [title for title in titles if letters(wanted or task) in letters(title)]
        if len(titles) == 1 and not wanted:
            matches = titles
        if len(matches) != 1:
            raise ValueError(
                f"Which column of {self.file} is for {task}? Add --column with its name or number."
                f" The assignments there are: {', '.join(titles) or 'none'}."
            )
        return self.header.index(matches[0])

    def student(self, row: list[str]) -> Student:
        if self.is_moodle:  # the identifier is like "Participant 4101"
            number = re.sub(r"^\D+(?=\d)", "", self.cell(row, "identifier"))
            return Student(self.cell(row, "fullname") or self.cell(row, "identifier"), number)
        name = " ".join(self.cell(row, part) for part in ("student", "firstname", "lastname"))
        return Student(name.strip(), self.cell(row, "id"))

    def points(self, row: list[str]) -> str:
        """What full marks are worth, as the file writes it."""
        if self.is_moodle:
            text = self.cell(row, "maximumgrade")
        else:
            found = (each for each in self.rows if "pointspossible" in map(letters, each))
            text = next((each[self.column].strip() for each in found), "")
        if not POINTS.fullmatch(text) or not float(text.replace(",", ".")):
            raise ValueError(
                f"{self.file} gives {text or 'nothing'} as the most points for this assignment:"
                " set it to be graded in points, and download the file again."
            )
        return text

    def find(self, student: Student) -> Student | None:
        """The same student in the gradebook: by id, or by name if the download has no ids."""
        matches = [
            each
            for each, _ in self.students
            if (each.id == student.id if student.id else words(each.name) == words(student.name))
        ]
        return matches[0] if len(matches) == 1 else None

    def others(self, students: Iterable[Student]) -> list[Student]:
        found = set(map(self.find, students))
        return [student for student, _ in self.students if student not in found]

    def enter(self, student: Student, share: float) -> str:
        """Enter a share of full marks. Return anything that the teacher should know about it."""
        listed = self.find(student)
        if not listed:
            return (
                "Not entered in the gradebook: no student, or more than one, has this id or name."
            )
        row = dict(self.students)[listed]
        before, points = row[self.column].strip(), self.points(row)
        if before.lower() in LOCKED or self.cell(row, "gradecanbechanged").lower() == "no":
            return "Not entered in the gradebook, because this grade is excused or locked there."
        grade = f"{share * float(points.replace(',', '.')):.2f}"
        row[self.column] = grade.replace(".", ",") if "," in points else grade
        changed = before and before != row[self.column]
        return f"This replaces {before} in the gradebook." if changed else ""

    def save(self, file: Path) -> None:
        table = io.StringIO()
        csv.writer(table, delimiter=self.separator).writerows([self.header, *self.rows])
        write_whole(file, table.getvalue().encode("utf-8-sig"))


def read_table(file: Path) -> tuple[str, list[str], list[list[str]]]:
    """The separator, the header and the rows. A title above the header is left out."""
    text = read_text(file, MAX_BYTES)
    for separator in ",;\t":
        try:
            lines = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
            rows = [row for row in lines if any(map(str.strip, row))]
        except csv.Error:
            continue
        for index, header in enumerate(rows):
            names = set(map(letters, header))
            if len(header) > 2 and ("identifier" in names or {"id", "section"} <= names):
                for row in rows[index + 1 :]:
                    if len(row) != len(header):
                        raise ValueError(
                            f"In {file}, the row that begins {row[0]!r} has {len(row)} cells,"
                            f" not {len(header)}: download the file again."
                        )
                return separator, header, rows[index + 1 :]
    raise ValueError(
        f"{file} is not a complete Canvas gradebook export or Moodle grading worksheet:"
        " download it again as CSV, with the site's language set to English."
    )
