"""The manual's links and tables stay true."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)([^)#]+)[^)]*\)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def defined_in(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


@every_page
def test_every_link_leads_somewhere(page):
    targets = [target for _, target in LINK.findall(page.read_text(encoding="utf-8"))]
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("game", ["collectibles", "keymaster", "quest", "descent"])
def test_every_rule_leads_to_a_function_and_a_test_that_exist(game):
    rules, table = (ROOT / "docs" / f"{game}.md").read_text("utf-8").split("## From each rule")
    numbers = set(re.findall(r"^(\d+)\. ", rules, re.MULTILINE))
    assert numbers
    assert set(re.findall(r"^\| (\d+)\. .*`test_", table, re.MULTILINE)) == numbers
    for name, target in LINK.findall(table):
        assert name.strip("`") in defined_in(ROOT / "docs" / target)
