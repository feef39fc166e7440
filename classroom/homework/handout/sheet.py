"""The task sheet: one web page that holds its own style and pictures."""

import base64
import mimetypes
from collections.abc import Iterator, Mapping
from functools import partial
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markupsafe import Markup

from classroom.homework.pages import page
from classroom.homework.starters import starter_modules, uses_imported_mode
from classroom.homework.task import Task
from classroom.homework.task_text import TaskError
from classroom.running.report import crash_cost

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def task_sheet(task: Task, steps_done: int, pictures: Mapping[int, bytes]) -> bytes:
    return page(
        "sheet.html",
        title=task.title,
        task=task,
        steps_done=steps_done,
        pictures={number: base64.b64encode(data).decode() for number, data in pictures.items()},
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


def addresses(text: str, attribute: str) -> Iterator[str]:
    """The files that the text shows ("src") or links to ("href")."""
    for token in (child for block in MARKDOWN.parse(text) for child in block.children or []):
        address = urlsplit(str(token.attrs.get(attribute, "")))
        if address.path and not address.scheme:
            yield unquote(address.path).removeprefix("./")


def embedded(task: Task, source: str) -> str:
    if "://" in source or source.startswith("data:"):
        return source
    file = task.folder / unquote(source)
    if not file.is_file():
        raise TaskError(task.folder / "task.md", None, f"It shows {file}, which does not exist.")
    kind, _ = mimetypes.guess_type(file)
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
