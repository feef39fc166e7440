"""`sketchbook handout`: write a starter, a task sheet and a checker, as a folder or a zip."""

import argparse
import base64
import io
import mimetypes
import re
import zipfile
from collections.abc import Mapping
from functools import partial
from string import Template
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup

from classroom.homework.finding import task_called
from classroom.homework.leaks import checks_to_give, list_what_goes_out, refuse_leaks
from classroom.homework.pages import TEMPLATES, page
from classroom.homework.starters import (
    refuse_mixed_lines,
    starter,
    starter_modules,
    uses_imported_mode,
)
from classroom.homework.task import Files, Task, encoded
from classroom.homework.verify import prove, starters_of, stored_proof
from classroom.outputs import refuse_to_replace, write_new
from classroom.running.report import crash_cost
from lib.reading.textfile import typed_path

HOW_TO_CHECK = re.compile(r'^Check it:.*?(?=""")', re.DOTALL | re.MULTILINE)
PURPOSES = {
    "check": "The result appears in the Shell.",
    "watch": "A page opens, where you can pause and rewind it.",
}
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="the folder of your task, or one of ours, such as keymaster or ex3",
    )
    parser.add_argument(
        "folder", metavar="FOLDER", help="the folder to make; a name that ends in .zip makes a zip"
    )
    parser.add_argument(
        "--from-step",
        type=int,
        default=1,
        metavar="N",
        help="begin an assignment at this step, with the earlier ones done",
    )


def run(args: argparse.Namespace) -> int:
    task, place = task_called(args.name), typed_path(args.folder)
    is_zip = place.suffix.lower() == ".zip"
    refuse_to_replace(place if is_zip else place / task.file_name)  # before the slow part
    if place.resolve() in [*task.answer.parents, *(task.folder / "task.md").parents]:
        raise ValueError(f"{place} holds the task's own files: name a new folder.")
    files = files_for(task, args.from_step)
    if is_zip:
        write_new(place.parent, {place.name: zipped(files)})
    else:
        write_new(place, files)
    names = dict.fromkeys(name.partition("/")[0] for name in files)
    print(f"Wrote {place}, with {', '.join(names)}.")
    list_what_goes_out(task, args.from_step - 1)
    print("Students open task-sheet.html first.")
    programs = ", ".join([task.file_name, *starter_modules(task, args.from_step - 1)])
    print(f"Read the starter, {programs}, before you give it out: your comments go out in it.")
    return 0


def files_for(task: Task, from_step: int) -> Files:
    if from_step != 1 and not (task.steps[1:] and task.has_adds):
        why = "no `Adds:` lines" if task.steps[1:] else "only one step"
        raise ValueError(f"{task.name} has {why}: leave out --from-step.")
    if not 1 <= from_step <= len(task.steps):
        raise ValueError(f"--from-step must be from 1 to {len(task.steps)} for {task.name}.")
    refuse_mixed_lines(task)
    proof = stored_proof(task) or prove(task)
    if from_step - 1 not in starters_of(task):
        raise ValueError(
            f"--from-step {from_step} would give away the whole answer: begin earlier."
        )
    report = proof.faulty.get(from_step - 1)
    if report and any(part.mark for part in report.parts[from_step - 1 :]):
        raise ValueError(
            "Nothing was written, because this starter already answers a step. Give each step an "
            "`Adds:` line in task.md, with the names that the step brings in."
        )
    refuse_leaks(task, from_step - 1)
    return contents(task, from_step - 1, proof.pictures)


def contents(task: Task, steps_done: int, pictures: Mapping[int, bytes]) -> Files:
    code = starter(task, steps_done)
    code = HOW_TO_CHECK.sub("To check it, save it, open check_my_work.py and press F5.\n", code)
    template = Template((TEMPLATES / "my_work.txt").read_text(encoding="utf-8"))
    buttons = {
        f"{verb}_my_work.py": template.substitute(file=repr(task.file_name), verb=verb, purpose=why)
        for verb, why in PURPOSES.items()
        if task.is_sketch or verb == "check"
    }
    return {
        "task-sheet.html": task_sheet(task, steps_done, pictures),
        **encoded({task.file_name: code} | starter_modules(task, steps_done) | buttons),
        "checker.pyz": zipped(checker(task)),
        **task.lib_files,
        **task.data_files,
    }


def checker(task: Task) -> Files:
    """`sketchbook check` and `watch`, with this one task and no answer."""
    steps = "".join(f"## {step.title} ({step.marks} marks)\n" for step in task.steps)
    files = task.data_files | checks_to_give(task)
    files["task.md"] = f"# {task.title}\n{steps}".encode()
    files |= {"starter.py": b""} if task.starter else {}  # so that its heading stays the same
    ours = task.checker_files | {"__main__.py": (TEMPLATES / "checker_main.txt").read_bytes()}
    return ours | {f"task/{name}": data for name, data in files.items()}


def task_sheet(task: Task, steps_done: int, pictures: Mapping[int, bytes]) -> bytes:
    # The last picture goes at the top. A step has its own only if that shows something new.
    first_step = {data: number for number, data in sorted(pictures.items(), reverse=True)}
    first_step |= {pictures[max(pictures)]: 0} if pictures else {}
    return page(
        "sheet.html",
        title=task.title,
        task=task,
        steps_done=steps_done,
        pictures={number: base64.b64encode(data).decode() for data, number in first_step.items()},
        programs=[task.file_name, *starter_modules(task, steps_done)],
        is_imported_mode=uses_imported_mode(task),
        crash_cost=crash_cost(sum(step.marks for step in task.steps if step.checks)),
        markdown=partial(as_html, task),
    )


def as_html(task: Task, text: str, inline: bool = False) -> Markup:
    tokens = MARKDOWN.parseInline(text) if inline else MARKDOWN.parse(text)
    for index, token in enumerate(tokens):
        if token.type == "inline" and token.content.startswith("Hint:") and index:
            tokens[index - 1].attrSet("class", "hint")
        for image in (child for child in token.children or [] if child.type == "image"):
            image.attrSet("src", embedded(task, str(image.attrs["src"])))
    return Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def embedded(task: Task, source: str) -> str:
    """The sheet holds its own pictures, so that it is one file."""
    if "://" in source or source.startswith("data:"):
        return source
    file = task.folder / unquote(source)
    kind, _ = mimetypes.guess_type(file)
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same files give the same zip
            entry.external_attr = 0o644 << 16  # anyone may read it
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
