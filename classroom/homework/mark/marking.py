"""Mark the answers that have no report yet, and give each row its own."""

from classroom.homework.jobs import try_the_model_answer
from classroom.homework.mark.results import Results, key_of
from classroom.homework.mark.rows import Row, printable
from classroom.homework.mark.submissions import Upload
from classroom.running.report import Report
from classroom.running.runner import on_every_core

Job = tuple[str, Row, Upload]


def mark_rows(rows: list[Row], results: Results) -> bool:
    """Return False if the computer may have kept an answer from being marked."""
    keys = {
        id(row): [key_of(row.task, row.submission, upload) for upload in row.choices]
        for row in rows
        if row.task and row.submission
    }
    jobs = {
        key: (key, row, upload)
        for row in rows
        for key, upload in zip(keys.get(id(row), []), row.choices, strict=True)
        if not results.report(key)
    }
    troubles: dict[str, str] = {}  # for each report that was not kept
    print(f"Answers to mark: {len(jobs)}.", flush=True)
    for task in filter(None, {row.task for _, row, _ in jobs.values()}):
        try_the_model_answer(task)  # so that no student pays for a fault of this computer

    def mark(job: Job) -> tuple[Job, Report]:
        key, row, upload = job
        assert row.task
        assert row.submission
        report = results.mark(row.task, row.submission, upload, key)
        if report.trouble and not report.stopped:
            try_the_model_answer(row.task)  # if the computer has failed, this ends the marking
        return job, report

    try:
        for done, ((key, row, _), report) in enumerate(on_every_core(mark, jobs.values()), 1):
            if report.trouble and not report.stopped:
                troubles[key] = report.trouble
            name, score = printable(row.student.name), "no mark" if report.trouble else report.score
            print(f"{done:>4}/{len(jobs)}  {name:<24} {row.task_name:<13} {score}", flush=True)
    except (KeyboardInterrupt, OSError):
        print("\nThe finished marks are kept. Run the same command to go on.")
        raise
    for row in rows:
        if row.choices:
            choose_answer(row, keys[id(row)], troubles, results)
    return not troubles


def choose_answer(row: Row, keys: list[str], troubles: dict[str, str], results: Results) -> None:
    """Give the row its answer, unless the mark would be a guess."""
    found = [
        results.answer(key, str(up.file.path)) for key, up in zip(keys, row.choices, strict=True)
    ]
    answers = [answer for answer in found if answer]
    marks = [max(0, sum(filter(None, each.steps)) - each.crash_cost) for each in answers]
    if len(answers) < len(keys):
        kept = [report.trouble for report, _ in filter(None, map(results.report, keys))]
        trouble = " ".join(" ".join([*kept, *(troubles.get(key, "") for key in keys)]).split())
        row.notes.append(f"It could not be marked. {trouble}")
    elif len(set(marks)) > 1:
        scores = ", ".join(
            f"{each.file} gets {mark}" for each, mark in zip(answers, marks, strict=True)
        )
        row.notes.append(f"I cannot tell which file is the answer: {scores}. Give a teacher_mark.")
    elif not row.is_recognised and not marks[0]:
        row.notes.append(f"It does not look like an answer to {row.task_name}, and earns nothing.")
    else:
        row.answer = answers[-1]
        row.notes += [f"{each.file} gets the same mark." for each in answers[:-1]]
        if "starter, unchanged" not in row.note:
            row.notes.append(row.answer.note)
