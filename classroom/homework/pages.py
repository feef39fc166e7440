"""Fill in the web pages in templates/. Whatever is put in a page stays text."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

TEMPLATES = Path(__file__).with_name("templates")
CODE_OR_LINE = re.compile(r"`(?P<code>[^`\n]+)`|\b(?:(?P<file>\w+\.py), )?[Ll]ine (?P<line>\d+)")

environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def prose(text: str, link: Callable[[str, str], str] | None = None) -> Markup:
    """Backticks become code. "line 39" becomes a link, if `link` has a place for that line."""

    def marked_up(found: re.Match[str]) -> str:
        if found["code"]:
            return f"<code>{found['code']}</code>"
        place = link and link(found["file"] or "", found["line"])
        return f'<a href="#{place}">{found[0]}</a>' if place else found[0]

    return Markup(CODE_OR_LINE.sub(marked_up, str(escape(text))))


environment.filters["prose"] = prose


def page(template: str, **values: Any) -> bytes:
    return environment.get_template(template).render(values).encode(errors="replace")
