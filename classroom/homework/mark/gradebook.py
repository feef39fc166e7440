"""Fill in a copy of a Canvas gradebook export or of a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Collection
from html import escape, unescape
from pathlib import Path

from classroom.homework.mark.rows import number
from classroom.homework.mark.students import Listed, Student
from classroom.homework.mark.tables import Table, read_table
from classroom.homework.task import Task
from classroom.running.spelling import plain

CANVAS_ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # such as "Key Master (512)"
OUR_MARK = re.compile(r"(.+): [\d.]+ of \d+\.")  # the first line of our comment
LOCKED = "ex", "n/a"  # Canvas: the student is excused, or was not set this assignment
LOGINS = "sisloginid", "sisuserid", "emailaddress", "username", "idnumber"


class Gradebook:
    def __init__(self, file: Path):
        table = read_table(file, is_header)
        if not table:
            raise ValueError(
                f"{file} is not a complete Canvas gradebook export or Moodle grading worksheet:"
                " download it again as CSV, with the site's language set to English."
            )
        self.file, self.table, self.headings = file, table, [*map(plain, table.header)]
        self.is_moodle = "identifier" in self.headings
        for line, row in table.rows.items():
            if len(row) != len(table.header):
                raise ValueError(
                    f"In {file}, row {line} has {len(row)} cells, not {len(table.header)}: "
                    "download the file again."
                )
        people = [(self.read_student(row), row) for row in table.rows.values()]
        self.listed = [each for each, _ in people if each.student.id]
        self.rows = {each.student: row for each, row in people if each.student.id}
        if not self.listed:
            raise ValueError(f"{file} lists no students: download it again.")
        for own_id, count in Counter(each.student.id for each in self.listed).items():
            if count > 1 or not own_id.isdecimal():
                raise ValueError(
                    f"In {file}, the id {own_id} is wrong or repeated: download it again."
                )

    def cell(self, row: list[str], heading: str) -> str:
        return row[self.headings.index(heading)].strip() if heading in self.headings else ""

    def read_student(self, row: list[str]) -> Listed:
        if self.is_moodle:  # the identifier is like "Participant 4101"
            own_id = re.sub(r"^\D+(?=\d)", "", self.cell(row, "identifier"))
            student = Student(self.cell(row, "fullname") or self.cell(row, "identifier"), own_id)
        else:
            name = " ".join(self.cell(row, part) for part in ("student", "firstname", "lastname"))
            student = Student(name.strip(), self.cell(row, "id"))
        logins = tuple(filter(None, (self.cell(row, each).partition("@")[0] for each in LOGINS)))
        return Listed(student, logins, self.cell(row, "group"), self.cell(row, "status"))

    def choose_column(self, task: Task, wanted: str | None) -> str:
        """Return its heading. Refuse one that takes no numbers."""
        if self.is_moodle and "grade" not in self.headings:
            raise ValueError(f"{self.file} has no Grade column: download the worksheet again.")
        self.column = self.headings.index("grade") if self.is_moodle else self.find(task, wanted)
        heading = self.table.header[self.column]
        for student, row in self.rows.items():
            grade, points = row[self.column].strip(), self.points(row)
            is_a_word = number(grade) is None and grade.lower() not in ("", "-", *LOCKED)
            if is_a_word or not number(points):
                cause = f"the grade {grade!r}" if is_a_word else f"{points!r} for full marks"
                raise ValueError(
                    f"The column {heading} of {self.file} does not take numbers, because "
                    f"{student.name!r} has {cause}: set the assignment to be graded in points, "
                    "and download the file again."
                )
        return heading

    def find(self, task: Task, wanted: str | None) -> int:
        found = (CANVAS_ASSIGNMENT.fullmatch(heading.strip()) for heading in self.table.header)
        columns = {index: each for index, each in enumerate(found) if each}
        names = task.name, task.title, task.title.rpartition(": ")[2], Path(task.file_name).stem
        choices = {plain(name) for name in ([wanted] if wanted else names)}
        matches = [i for i, each in columns.items() if choices & {*map(plain, each.group(0, 1, 2))}]
        if len(matches) != 1:
            titles = ", ".join(each[0] for each in columns.values()) or "none"
            raise ValueError(
                f"Which column of {self.file} is for {task.name}? Add --column with its name or "
                f"number. The assignments there are: {titles}."
            )
        return matches[0]

    def points(self, row: list[str]) -> str:
        """What full marks are worth, as the file writes it."""
        if self.is_moodle:
            return self.cell(row, "maximumgrade")
        found = (each for each in self.table.rows.values() if "pointspossible" in map(plain, each))
        points = next((each[self.column].strip() for each in found), None)
        if points is None:
            raise ValueError(f"{self.file} has no Points Possible row: download it again.")
        points = re.sub(r"(?<=\d)[., ](?=\d{3}[.,]\d\d$)", "", points)  # as in 1,000.00
        return "" if re.search(r"[.,]\d{3}", points) else points  # 1,000 could mean two things

    def enter(
        self, student: Student, share: float, comment: str, sent: Collection[str] = ()
    ) -> str:
        """Enter a share of full marks. Return anything that the teacher should know about it."""
        row = self.rows[student]
        before, points = row[self.column].strip(), self.points(row)
        if before.lower() in LOCKED or self.cell(row, "gradecanbechanged").lower() == "no":
            return "Not entered in the gradebook, because this grade is excused or locked there."
        full = number(points) or 0
        grade = f"{share * full:.2f}"
        if share <= 1 and float(grade) > full:  # Moodle would refuse 6.67 out of 6.667
            grade = str(full)
        row[self.column] = grade.replace(".", self.decimal_mark(points))
        self.put_comment(row, comment, sent)
        has_changed = before and number(before) != float(grade)
        return f"This replaces {before} in the gradebook." if has_changed else ""

    def take_back(self, student: Student, sent: Collection[str]) -> str:
        """For a student who had a grade from us, and has none now. No upload can clear it."""
        row = self.rows[student]
        self.put_comment(row, "", sent)
        if number(before := row[self.column].strip()) is None:
            return ""
        return f"There is no mark now, but the gradebook keeps {before} until you clear it there."

    def put_comment(self, row: list[str], comment: str, sent: Collection[str]) -> None:
        if "feedbackcomments" in self.headings and self.is_moodle:
            place = self.headings.index("feedbackcomments")
            row[place] = with_comment(row[place], comment, sent)

    def decimal_mark(self, points: str) -> str:
        numbers = [points, *(row[self.column] for row in self.rows.values())]
        usual = "," if self.table.separator == ";" else "."
        return next((sign for text in numbers for sign in ".," if sign in text), usual)

    def as_csv(self) -> bytes:
        """Canvas applies every column of an upload, so other assignments' are left out."""
        kept = [*range(len(self.headings))]
        if not self.is_moodle:
            kept = [*range(self.headings.index("section") + 1), self.column]
        rows = {line: [row[index] for index in kept] for line, row in self.table.rows.items()}
        return Table(self.table.separator, [self.table.header[i] for i in kept], rows).as_csv()


def with_comment(html: str, comment: str, sent: Collection[str] = ()) -> str:
    """Our comment begins with the mark. It replaces the lines that were `sent` from there on."""
    lines = [line.strip() for line in comment.splitlines() if line.strip()]
    ours = {" ".join(line.split()) for line in [*sent, *lines]}
    titles = {found[1] for line in ours if (found := OUR_MARK.fullmatch(line))}
    kept: list[str] = []
    place = None
    for piece in re.split(r"(?s)(<p\b[^>]*>.*?</p>)", html):
        text = " ".join(unescape(re.sub("<.*?>", "", piece)).split())
        is_a_mark = (found := OUR_MARK.fullmatch(text)) and found[1] in titles
        if is_a_mark and place is None:
            place = len(kept)
        elif place is None or not (is_a_mark or text in ours):
            kept.append(piece)
    kept.insert(
        len(kept) if place is None else place, "".join(f"<p>{escape(x)}</p>" for x in lines)
    )
    return "".join(kept)


def is_header(cells: list[str]) -> bool:
    names = set(map(plain, cells))
    return len(cells) > 2 and ("identifier" in names or {"id", "section"} <= names)
