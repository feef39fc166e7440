"""Fill in a copy of a Canvas gradebook export or of a Moodle grading worksheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from html import escape, unescape
from pathlib import Path

from classroom.homework.mark import owners
from classroom.homework.mark.folder import Place, Places
from classroom.homework.mark.grades import Grade, Notes, number
from classroom.homework.mark.marks_file import Table, read_table
from classroom.homework.mark.owners import Listed, Student
from classroom.homework.mark.verdicts import Choice
from classroom.homework.task import Task
from classroom.running.spelling import plain

CANVAS_ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # such as "Key Master (512)"
OUR_MARK = re.compile(r"(.+?): [\d.]+ of \d+\.")  # the first line of our comment
LOCKED = "ex", "n/a"  # Canvas: the student is excused, or was not set this assignment
LOGINS = "sisloginid", "sisuserid", "emailaddress", "username", "idnumber"
TEST_STUDENT = "Student, Test", "Test Student"  # Canvas adds one for its Student View
UNKNOWN = "Not entered in the gradebook: no student there, or more than one, has this id and name."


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

    def choose_column(self, task: Task, wanted: str | None) -> None:
        """Refuse one that takes no numbers."""
        if self.is_moodle and "grade" not in self.headings:
            raise ValueError(f"{self.file} has no Grade column: download the worksheet again.")
        self.column = self.headings.index("grade") if self.is_moodle else self.find(task, wanted)
        self.heading = self.table.header[self.column]
        for student, row in self.rows.items():
            grade, points = row[self.column].strip(), self.points(row)
            is_a_word = number(grade) is None and grade.lower() not in ("", "-", *LOCKED)
            if is_a_word or not number(points):
                cause = f"the grade {grade!r}" if is_a_word else f"{points!r} for full marks"
                raise ValueError(
                    f"The column {self.heading} of {self.file} does not take numbers, because "
                    f"{student.name!r} has {cause}: set the assignment to be graded in points, "
                    "and download the file again."
                )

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

    def places_of(self, choices: list[Choice], task_names: Collection[str]) -> Places:
        """Find each choice's students. Where that is unsure, no grade will be entered."""
        by_name = owners.names_in_the_list([c.student for c in choices], self.listed, task_names)
        found = {c: self.by_id(c) if c.student.id else by_name[c.student] for c in choices}
        claims: dict[Listed, list[Choice]] = defaultdict(list)
        for choice in choices:
            for each in [] if choice.submission and choice.submission.problem else found[choice]:
                claims[each].append(choice)
        for each, own in claims.items():  # an answer in this download comes before an earlier one
            answers = [c for c in own if c.uploads or c.earlier]
            claims[each] = [c for c in answers if not c.is_absent] or answers or own[:1]
        return {choice: place_of(choice, found[choice], claims) for choice in choices}

    def by_id(self, choice: Choice) -> list[Listed]:
        if self.is_moodle or owners.MOODLE.match(choice.file):
            return owners.by_id_and_name(choice.student, self.listed)
        # Canvas shortens names, and puts a group's name beside one member's id.
        return [each for each in self.listed if each.student.id == choice.student.id]

    def not_among(self, places: Places, task: Task | None) -> Places:
        """A choice with no file for each student who has none."""
        found = {who for place in places.values() for who in place.listed + place.contested}
        note = "In the gradebook, but not found in the download."
        return {
            Choice(student, task, notes=[note]): Place(student, (student,))
            for student in self.rows
            if student not in found and student.name not in TEST_STUDENT
        }

    def fill_in(self, grades: list[Grade]) -> Notes:
        """A note, which may be empty, for each grade that goes in or is taken back.

        A student with two answers gets the one that has a teacher_mark.
        """
        overruled = [each for each in grades if "teacher_mark" in each.typed]
        claims = Counter(who for each in overruled for who in each.place.contested)
        notes = {}
        for grade in grades:
            place, sent = grade.place, grade.record.sent
            if (task := grade.choice.task) and grade.final is not None:
                won = [who for who in place.contested if claims[who] == 1 and grade in overruled]
                share = grade.final / task.marks
                comment = f"{task.title}: {grade.score}.\n{grade.comment}"
                sent += [line for line in comment.splitlines() if line not in sent]
                said = {self.enter(who, share, comment, sent) for who in [*place.listed, *won]}
            else:
                said = {self.take_back(who, sent) for who in place.listed if sent}
            if said:
                notes[grade] = " ".join(sorted(said)).strip()
        return notes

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


def place_of(choice: Choice, found: list[Listed], claims: dict[Listed, list[Choice]]) -> Place:
    student, notes = choice.student, []
    if found and student.id and found[0].group and not owners.has_the_name(student, found[0]):
        student = Student(student.name, f"group {student.id.removeprefix('group ')}")
    own = [each for each in found if claims.get(each) == [choice]]
    shared = [each for each in found if each not in own and choice in claims.get(each, [])]
    for each in shared:
        files = " and ".join(other.file for other in claims[each])
        notes.append(
            f"{each.student.name} has more than one answer: {files}. To enter one in the "
            "gradebook, give only that one a teacher_mark."
        )
    if not found and (choice.uploads or choice.earlier):
        notes.append(UNKNOWN)
    if any(each.status.lower().startswith("draft") for each in own):
        notes.append("It is only a draft.")
    is_late = any(re.search(r"\blate\b", each.status) for each in own)
    listed, contested = (tuple(each.student for each in group) for group in (own, shared))
    return Place(student, listed, contested, is_late, tuple(notes))


def with_comment(html: str, comment: str, sent: Collection[str] = ()) -> str:
    """Our comment begins with the mark. It replaces the lines that were `sent` from there on."""
    lines = [line.strip() for line in comment.splitlines() if line.strip()]
    ours = {" ".join(line.split()) for line in [*sent, *lines]}
    titles = {found[1] for line in ours if (found := OUR_MARK.fullmatch(line))}
    pieces = re.split(r"(?s)(<p\b[^>]*>.*?</p>)", html)
    start = len(pieces)
    for index, piece in enumerate(pieces):
        text = " ".join(unescape(re.sub("<.*?>", "", piece)).split())
        if (found := OUR_MARK.match(text)) and found[1] in titles:
            start = min(start, index)
            added = text[found.end() :].strip()  # someone typed it after our mark, in Moodle
            pieces[index] = added and f"<p>{escape(added)}</p>"
        elif index > start and text in ours:
            pieces[index] = ""
    pieces[start:start] = [f"<p>{escape(line)}</p>" for line in lines]
    return "".join(pieces)


def is_header(cells: list[str]) -> bool:
    names = set(map(plain, cells))
    return len(cells) > 2 and ("identifier" in names or {"id", "section"} <= names)
