"""Find each row's student in the gradebook. Where that is unsure, no grade is entered."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.rows import Row
from classroom.homework.mark.schemes import MOODLE
from classroom.homework.mark.students import Listed, Student, words

LONGEST_NAME = 8  # words
UNKNOWN = "Not entered in the gradebook: no student there, or more than one, has this id and name."


def match_rows(
    rows: list[Row], gradebook: Gradebook, task_names: Collection[str], others: Collection[Row] = ()
) -> None:
    """The `others` were matched before, and keep their students."""
    students = [row.student for row in [*rows, *others]]
    by_name = names_in_the_list(students, gradebook.listed, task_names)
    taken = {student for row in others for student in row.listed + row.contested}
    claims: dict[Listed, list[Row]] = defaultdict(list)
    for row in rows:
        if row.submission and row.submission.problem:
            continue
        found = by_id(row, gradebook) if row.student.id else by_name[row.student]
        name = row.student.name
        if found and row.student.id and found[0].group and not has_the_name(row.student, found[0]):
            row.student = Student(name, f"group {row.student.id.removeprefix('group ')}")
        found = [each for each in found if each.student not in taken]
        for each in found:
            claims[each].append(row)
        if not found and (row.choices or row.answer):
            row.notes.append(UNKNOWN)
    for each, own in claims.items():
        own = [row for row in own if row.choices or row.answer] or own[:1]
        if own[1:]:
            files = " and ".join(row.file for row in own)
            for row in own:
                row.contested.append(each.student)
                row.notes.append(
                    f"{each.student.name} has more than one answer: {files}. To enter one in the "
                    "gradebook, give only that one a teacher_mark."
                )
            continue
        own[0].listed.append(each.student)
        own[0].is_late |= bool(re.search(r"\blate\b", each.status))
        if each.status.lower().startswith("draft"):
            own[0].notes.append("It is only a draft.")


def by_id(row: Row, gradebook: Gradebook) -> list[Listed]:
    student = row.student
    same_id = [each for each in gradebook.listed if each.student.id == student.id]
    if not gradebook.is_moodle and not MOODLE.match(row.file):
        return same_id  # Canvas shortens names, and puts a group's name beside one member's id
    # For group work Moodle gives the group's id, which may be some student's id too.
    members = [
        each for each in gradebook.listed if each.group and words(each.group) == words(student.name)
    ]
    if len({each.group for each in members}) > 1:
        return [each for each in members if each.group == student.name]
    return members or [each for each in same_id if has_the_name(student, each)]


def has_the_name(student: Student, listed: Listed) -> bool:
    in_download, in_list = words(student.name), words(listed.student.name)
    is_anonymous = "participant" in in_download and in_list[-1:] == [student.id]
    return (
        is_anonymous or Counter(in_list) <= Counter(in_download) or listed.is_called(student.name)
    )


def names_in_the_list(
    students: list[Student], listed: list[Listed], task_names: Collection[str]
) -> dict[Student, list[Listed]]:
    """A name may have other words round it, if those are the task's or the class uses them too."""
    spelt = defaultdict(list)
    for each in listed:
        for spelling in each.spellings():
            spelt[spelling].append(each)
    found: dict[Student, list[tuple[Listed, str]]] = defaultdict(list)
    for student in set(students):
        parts = words(student.name)
        for start in range(len(parts)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(parts)) + 1):
                rest = " ".join(parts[:start] + parts[end:])
                found[student] += [
                    (each, rest) for each in spelt.get("".join(parts[start:end]), [])
                ]
    rests = Counter(rest for each, rest in {pair for pairs in found.values() for pair in pairs})
    tasks = {" ".join(words(name)) for name in task_names}
    matches: dict[Student, list[Listed]] = defaultdict(list)
    for student, pairs in found.items():
        whole = {each for each, rest in pairs if not rest}
        sure = whole or {
            each for each, rest in pairs if rest in tasks or 2 * rests[rest] > max(len(found), 2)
        }
        matches[student] = [*sure] if len(sure) == 1 else []
    return matches
