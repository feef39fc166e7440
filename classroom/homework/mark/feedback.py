"""feedback.zip, which gives every student their feedback in one upload."""

import io
import json
import zipfile
from collections.abc import Iterator

from classroom.homework.answers import as_utf_8
from classroom.homework.mark.results import Results
from classroom.homework.mark.rows import Row, printable
from classroom.homework.mark.schemes import FROM_CANVAS, FROM_MOODLE
from classroom.homework.showing import told
from lib.backstage.storage import whole_file

NOT_SENT = "Their feedback is not in feedback.zip, so send them their page yourself."


def save_feedback(rows: list[Row], results: Results, scheme: str, has_worksheet: bool) -> bool:
    """Return whether there is anything in it."""
    file = results.folder / "feedback.zip"
    with whole_file(file) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows:
            if row.file and (row.score or row.comment):
                files = dict(files_for(row, results, scheme, has_worksheet))
                row.notes += [] if files else [NOT_SENT]
                for name in sorted(files.keys() - archive.namelist()):
                    archive.writestr(name, files[name])
        return bool(archive.namelist())


def files_for(
    row: Row, results: Results, scheme: str, has_worksheet: bool
) -> Iterator[tuple[str, bytes]]:
    page = (results.folder / "feedback" / row.page).read_bytes()
    if scheme == FROM_MOODLE and has_worksheet:
        # Moodle goes by the id alone. One that the gradebook does not confirm may be another's.
        for student in row.listed:
            name = printable(student.name).replace("_", " ").replace("/", " ").lstrip(".~")
            if student.id.isdecimal():
                yield f"{name}_{student.id}_assignsubmission_file/feedback.html", page
    elif scheme == FROM_CANVAS:
        yield from for_canvas(row, results, page)
    else:
        yield row.page, page


def for_canvas(row: Row, results: Results, page: bytes) -> Iterator[tuple[str, bytes]]:
    """Canvas shows a returned file under the name of the student's own, so it must be that kind."""
    uploads = row.choices or (row.submission.uploads if row.submission else [])
    for upload in [each for each in uploads if str(each.file.path) == row.file] or uploads[-1:]:
        label, lines = upload.label, list(lines_for(row, results))
        # Canvas takes the first two numbers between underscores for the ids.
        owner = "".join(filter(str.isalnum, label.student.name))
        owner = f"group{owner}" if owner.isdigit() else owner
        name = upload.entry.name
        if label.student.name != label.student.id:  # an anonymous download has no names
            name = name.replace(label.student.name, owner, 1)
        stored = results.report(row.answer.key) if row.answer else None
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("feedback.html", page)
            yield name, data.getvalue()
        elif ".ipynb" in name.lower() and row.choices:
            yield name, with_a_last_cell(upload.file.read(), lines)
        elif upload.is_program and ".ipynb" not in name.lower():
            code = stored[1] if stored else upload.file.read().decode(errors="replace")
            comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
            yield name, as_utf_8(f"{code.rstrip()}\n\n\n{comments}")  # at the end, so no line moves


def with_a_last_cell(data: bytes, lines: list[str]) -> bytes:
    notebook = json.loads(data)
    source = "\n".join(f"    {line}" for line in lines)  # indented, so that it stays text
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    if any("id" in each for each in notebook["cells"]):  # newer notebooks need one in each cell
        cell["id"] = f"feedback-{len(notebook['cells'])}"
    notebook["cells"].append(cell)
    return json.dumps(notebook).encode()


def lines_for(row: Row, results: Results) -> Iterator[str]:
    paragraphs = [f"FEEDBACK: {row.score or 'no mark yet'}", row.comment]
    if row.is_late:
        paragraphs.append("This was handed in late.")
    stored = results.report(row.answer.key) if row.answer else None
    if stored:
        report = stored[0]
        if "teacher_mark" in row.typed:
            paragraphs.append("Your teacher gave this mark. Below is what the checks found.")
        if report.crash_cost:
            paragraphs.append(f"A crash cost {report.crash_cost} marks.")
        paragraphs += report.advice
        for number, (part, mark) in enumerate(zip(report.parts, row.steps, strict=True), 1):
            score = f"{'?' if mark is None else f'{mark:g}'} of {part.out_of}"
            failure = f"\n{told(part.failure)}" if part.failure and part.failure.advice else ""
            paragraphs.append(f"Step {number}, {part.title}: {score}{failure}")
    yield from map(printable, "\n\n".join(filter(None, paragraphs)).splitlines())
