"""Students, and how to tell whether two names are the same."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple


class Student(NamedTuple):
    name: str
    id: str = ""  # in Canvas or Moodle


class Listed(NamedTuple):
    """A student in the gradebook."""

    student: Student
    logins: tuple[str, ...] = ()
    group: str = ""
    status: str = ""  # Moodle says here if the work is late, or only a draft

    @cache  # noqa: B019 - a class list is small
    def spellings(self) -> set[str]:
        """For "Desk, Blue": deskblue, bluedesk, and that student's logins."""
        own = words(self.student.name)
        turns = {"".join(own[start:] + own[:start]) for start in range(len(own))}
        return turns | {"".join(words(login)) for login in self.logins}

    def is_called(self, name: str) -> bool:
        return "".join(words(name)) in self.spellings()


def words(name: str) -> list[str]:
    """The same however an accent is stored. A number is a word of its own."""
    name = unicodedata.normalize("NFKC", name).casefold()
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return re.findall(r"\d+|[^\d ]+", "".join(letters))


def natural(name: str) -> list[tuple[int, str]]:
    """A key that sorts desk-2 before desk-10."""
    return [(int(word), "") if word.isdecimal() else (-1, word) for word in words(name)]
