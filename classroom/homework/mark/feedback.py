"""feedback.zip, which gives every student their feedback in one upload."""

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from classroom.homework.answers import as_utf_8
from classroom.homework.mark.results import Results
from classroom.homework.mark.rows import Row, printable
from classroom.homework.showing import told
from lib.saving import whole_file


def save_feedback(rows: list[Row], results: Results, scheme: str) -> Path:
    file = results.folder / "feedback.zip"
    with whole_file(file) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows:
            if row.submission and (row.score or row.comment):
                for name, data in files_for(row, results, scheme):
                    if name not in archive.NameToInfo:
                        archive.writestr(name, data)
    return file


def files_for(row: Row, results: Results, scheme: str) -> Iterator[tuple[str, bytes]]:
    page = (results.folder / "feedback" / row.page).read_bytes()
    if scheme == "Moodle's":
        for student in row.listed or [row.student]:
            name = printable(student.name).replace("_", " ").replace("/", " ").lstrip(".~")
            yield f"{name}_{student.id}_assignsubmission_file/feedback.html", page
    elif scheme == "Canvas's":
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
        name = upload.entry.name.replace(label.student.name, owner, 1)
        stored = results.report(row.answer.key) if row.answer else None
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("feedback.html", page)
            yield name, data.getvalue()
        elif name.lower().endswith(".ipynb") and stored:
            notebook = json.loads(upload.file.read())
            source = "\n".join(f"    {line}" for line in lines)  # indented, so that it stays text
            notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": source})
            yield name, json.dumps(notebook).encode()
        elif upload.is_program and ".ipynb" not in name.lower():
            code = stored[1] if stored else upload.file.read().decode(errors="replace")
            comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
            yield name, as_utf_8(f"{code.rstrip()}\n\n\n{comments}")  # at the end, so no line moves


def lines_for(row: Row, results: Results) -> Iterator[str]:
    paragraphs = [f"FEEDBACK: {row.score or 'no mark yet'}", row.comment]
    stored = results.report(row.answer.key) if row.answer else None
    if stored:
        report = stored[0]
        paragraphs += [f"A crash cost {report.crash_cost} marks."] * bool(report.crash_cost)
        paragraphs += report.advice
        for number, (part, mark) in enumerate(zip(report.parts, row.steps, strict=True), 1):
            score = f"{'?' if mark is None else f'{mark:g}'} of {part.out_of}"
            failure = f"\n{told(part.failure)}" if part.failure and part.failure.advice else ""
            paragraphs.append(f"Step {number}, {part.title}: {score}{failure}")
    yield from map(printable, "\n\n".join(filter(None, paragraphs)).splitlines())
