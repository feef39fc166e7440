"""Join this run's rows to the records of earlier runs, which must be of this class and task."""

import re
from pathlib import Path

from classroom.homework.mark.results import KnownTask, Record, Results
from classroom.homework.mark.rows import Row, is_a_mark, marks_in, number, step_key
from classroom.homework.mark.students import Student
from classroom.homework.proof import fingerprint
from classroom.homework.task import Task

Pairs = list[tuple[Row, Record]]


def check_tasks(tasks: list[Task], results: Results) -> None:
    """Refuse another task. One whose folder was only renamed is the same task."""
    known = {each.task: results.tasks.get(each.task) for each in results.records if each.file}
    known.pop("", None)
    now = {
        task.name: KnownTask(task.title, [step_key(s.title) for s in task.steps], fingerprint(task))
        for task in tasks
    }
    for name, task in now.items():
        for old_name, old in [*known.items()]:
            if name not in known and old and old.fingerprint == task.fingerprint:
                known[name] = known.pop(old_name)
                for record in results.records:
                    record.task = name if record.task == old_name else record.task
    shared = known.keys() & now.keys()
    if known and not shared:
        raise ValueError(
            f"{results.folder} holds the marks for {', '.join(known)}, and not for "
            f"{', '.join(now)}: give --out a new folder. If you have renamed the task's folder, "
            "give it its old name back."
        )
    for name in shared:
        old, new = known[name] or now[name], now[name]
        has_its_steps = old.steps == new.steps if old.title else {*old.steps} & {*new.steps}
        if old.title != new.title and not has_its_steps:
            raise ValueError(
                f"{results.folder} holds the marks for another task, whose title and steps "
                "differ: give --out a new folder. If it is the same task, put back its old title "
                "for one run."
            )
    results.tasks |= now


def pair_up(rows: list[Row], records: list[Record]) -> Pairs:
    """Each row with its record, which is new if the student is."""
    unused = list(records)
    chosen: dict[int, Record] = {}
    for is_last_try in False, True:  # so that no row takes the record that is another's own
        for index, row in enumerate(rows):
            if index not in chosen and (found := records_of(row, unused, is_last_try)):
                chosen[index] = max(found, key=lambda record: bool(record.typed))
                unused.remove(chosen[index])
    return [(row, chosen.get(index) or Record()) for index, row in enumerate(rows)]


def records_of(row: Row, records: list[Record], is_last_try: bool) -> list[Record]:
    """At the last try, the student may have had no task, the gradebook's name or another file."""
    students = [row.student, *row.listed] if is_last_try else [row.student]
    tasks = [row.task_name, ""] if is_last_try else [row.task_name]
    return [
        record
        for task in tasks
        for record in records
        if record.task == task
        and (
            any(is_about(record, student) for student in students)
            or (is_last_try and "" != record.gradebook_id == row.gradebook_id)
        )
    ]


def is_about(record: Record, student: Student) -> bool:
    return record.id == student.id and (record.id != "" or record.student == student.name)


def check_class(pairs: Pairs, source: Path, listed: list[Student], results: Results) -> None:
    """Refuse a download that may be another class's, where a name may be another student's."""
    if doubt := doubt_about(pairs, source, listed, results):
        raise ValueError(
            f"{results.folder} may hold the marks of another class, because {doubt}. Give --out "
            "a new folder, or add --same-class if these are the same students."
        )


def doubt_about(pairs: Pairs, source: Path, listed: list[Student], results: Results) -> str:
    if listed and results.listed:
        if 2 * len({*listed} & {*results.listed}) <= min(len(listed), len(results.listed)):
            return "the gradebook lists other students"
        if all(row.listed or row.contested for row, _ in pairs if row.choices):
            pairs = [(r, old) for r, old in pairs if old.gradebook_id not in ("", r.gradebook_id)]
            if not pairs:
                return ""
    known = [record for record in results.records if record.file]
    back = [(row, record) for row, record in pairs if record.file or record.typed]
    new = [row for row, record in pairs if row.choices and not (record.file or record.typed)]
    if not back:
        is_late_work = len(new) <= max(1, len(known) / 2) or not known
        return "" if is_late_work else "none of its students is in this download"
    for row, record in back:
        if "" != record.gradebook_id != row.gradebook_id != "":
            return f"{row.student.name!r} has another id in this gradebook"
    same = [record for row, record in back if record.file_hash in ("", "none", row.file_hash)]
    if 2 * len(same) > len(known) or (len(same) == len(back) and not new):
        return ""
    is_mixed = new and len(back) < len(known)  # some have come, and some have gone
    if (
        results.source == str(source.resolve())
        and not is_mixed
        and (same or len([*known, *new]) == 1)
    ):
        return ""
    unsure = [row for row, old in back if not (old.id and old.owner == row.student)]
    if unsure:
        return f"this download differs a lot, and its {unsure[0].student.name!r} may be another"
    return ""


def absent_rows(records: list[Record], tasks: dict[str, Task], results: Results) -> Pairs:
    """A student who is not in this download keeps their row, and their mark."""
    pairs = []
    for record in records:
        task, report = tasks.get(record.task), results.report(record.key)
        row = Row(record.owner, task, record.file, ["Not in this download."])
        row.is_late, row.file_hash = record.is_late, record.file_hash
        steps = [(step_key(each.title), each.out_of) for each in report[0].parts] if report else []
        if task and steps == [(step_key(step.title), step.marks) for step in task.steps]:
            row.answer = results.answer(record.key, record.file)
            row.notes.append("This is the mark of the student's earlier answer.")
            if record.checked_with not in ("", fingerprint(task)):
                row.notes.append("It was given before the task or its checks were changed.")
        elif task and record.key and "teacher_mark" not in record.typed:
            raise ValueError(
                f"{record.student!r} is not in this download, and their earlier mark does not fit "
                "the task as it is now. Put their answer in the download, so that it is marked "
                f"again, or type a teacher_mark such as '0 of {task.marks}' in {results.sheet}."
            )
        if record.file or record.typed:
            pairs.append((row, record))
    return pairs


def name_the_pages(pairs: Pairs) -> None:
    """A page keeps its name from run to run, so a link to it goes on working."""
    pages = {row.student: record.page for row, record in pairs if record.page}
    taken = {name.casefold() for name in pages.values()}
    for row, record in pairs:
        stem = re.sub(r"\W+", "-", f"{row.student.name[:40]} {row.student.id}").strip("-")
        while row.student not in pages:
            if (name := f"feedback-{stem}.html").casefold() not in taken:
                pages[row.student] = name
                taken.add(name.casefold())
            stem += "-2"
        row.page = record.page = pages[row.student]


def add_typing(row: Row, record: Record) -> None:
    """A typed mark stays the same share of its step or task, whatever that is out of now."""
    row.typed = dict(record.typed)
    for key in filter(is_a_mark, record.typed if row.task else []):
        most = marks_in(row.task).get(key) if row.task else None
        text, _, was = record.typed[key].partition(" of ")
        mark, out_of = number(text), number(was) or most
        if not most:
            row.has_old_step = True
            row.notes.append(
                f"Your {record.typed[key]} is for a step that the task no longer has. Move it to "
                "the right column, or empty that cell."
            )
        elif mark is None or not out_of or not 0 <= mark <= out_of:
            fix = f"Write '0 of {most}' or another mark there, in marks.csv"
            raise ValueError(f"{record.student!r} has {record.typed[key]!r} under {key}. {fix}.")
        else:
            record.typed[key] = f"{mark:g} of {out_of:g}"
            row.typed[key] = f"{round(mark * most / out_of, 2):g}"
            if most != out_of:
                row.notes.append(f"Your {record.typed[key]} counts as {row.typed[key]} of {most}.")


def bring_up_to_date(row: Row, record: Record, results: Results) -> None:
    file_hash = row.file_hash or record.file_hash or "none"
    record.hash_when_typed = record.hash_when_typed or file_hash
    if row.typed and record.hash_when_typed != file_hash:
        row.notes.append("The answer has changed since you typed in this row, which is kept.")
        if "teacher_mark" in row.typed:
            row.notes.append("Empty teacher_mark if the new answer's marks should count.")
    if row.submission and row.task:
        if record.file_hash not in ("", file_hash, *record.replaced):
            record.replaced.append(record.file_hash)
        record.source, record.upload = results.source, row.upload
        record.key = row.answer.key if row.answer else ""
        record.checked_with = results.tasks[row.task_name].fingerprint
    record.student, record.id, record.task = *row.student, row.task_name or record.task
    record.gradebook_id = row.gradebook_id or record.gradebook_id
    is_nobodys = row.submission and row.submission.is_nobodys
    record.file, record.file_hash = "" if is_nobodys else row.file, file_hash
    record.is_late = row.is_late
