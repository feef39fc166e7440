"""The manual's links, commands and examples stay true."""

import doctest
import importlib
import re
import shutil
from pathlib import Path

import pytest

from classroom import cli

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
ASSIGNMENTS = ROOT / "docs" / "assignments.md"
REFERENCE = ROOT / "docs" / "reference.md"
PLAY_COMMAND = r"python run\.py (?:play )?((?:collectibles|keymaster|quest)[^`#\n]*)"
LINK = re.compile(r"(?<!`!)\[([^\]]*)\]\((?!https?:)([^)#]+)[^)]*\)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_every_link_leads_somewhere(page):
    targets = [target for _, target in LINK.findall(page.read_text(encoding="utf-8"))]
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_every_link_to_a_heading_finds_it(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*\.md)?#([\w-]+)\)", page.read_text("utf-8")):
        text = (page.parent / target if target else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        ]


@every_page
def test_every_command_that_plays_a_game_is_accepted(page, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "sketches", tmp_path / "sketches")
    shutil.copy(ROOT / "lib/data/quests.toml", tmp_path / "ours.toml")
    shutil.copy(ROOT / "sketches/keymaster/bots/wall_follower.py", tmp_path / "my_bot.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("classroom.launcher.launch", lambda words: 0)
    commands = re.findall(PLAY_COMMAND, page.read_text("utf-8"))
    assert [command for command in commands if cli.main(command.split()) != 0] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []


def test_the_excerpts_of_catch_are_what_new_writes(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["new", "catch", "--assignment"]) == 0
    guide = ASSIGNMENTS.read_text("utf-8").partition("## An exercise")[0]
    excerpts = re.findall(r"```(?:python|markdown)\n(.*?)```", guide, re.DOTALL)
    for name, excerpt in zip(["answer.py", "task.md", "checks.py"], excerpts, strict=True):
        assert excerpt in Path("catch", name).read_text("utf-8")


def test_the_exercise_in_the_manual_can_be_set_and_checked(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    Path("bounce").mkdir()
    guide = ASSIGNMENTS.read_text("utf-8")
    for name, text in re.findall(r"\n`([\w.]+)`\n\n```\w+\n(.*?)```", guide, re.DOTALL):
        Path("bounce", name).write_text(text, "utf-8")
    assert cli.main(["handout", "bounce", "out"]) == 0
    Path("out/bounce.py").write_text(Path("bounce/answer.py").read_text().replace("<", "<="))
    assert cli.main(["check", "out/bounce.py", "--task", "bounce"]) == 1
    assert "I tried bounce(0, 3)" in capsys.readouterr().out


def test_the_examples_of_the_reference_run():
    failed, tried = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("path", sorted(ROOT.glob("lib/*.py")), ids=lambda path: path.name)
def test_every_public_name_is_in_the_reference(path):
    public = getattr(importlib.import_module(f"lib.{path.stem}"), "__all__", [])
    text = REFERENCE.read_text("utf-8")
    assert [name for name in public if not re.search(rf"`{name}\b", text)] == []
    assert bool(public) == (f"`lib.{path.stem}`" in text)


@pytest.mark.parametrize("game", ["collectibles", "quest"])
def test_every_rule_that_a_comment_cites_is_on_the_games_page(game):
    page = (ROOT / "docs" / f"{game}.md").read_text("utf-8")
    rules = page.partition("\n## Rules\n")[2].partition("\n## ")[0]
    code = "".join(path.read_text("utf-8") for path in ROOT.glob(f"sketches/{game}/*.py"))
    cited = set(re.findall(r"\b[Rr]ule (\d+)", code))
    assert cited
    assert cited <= set(re.findall(r"^(\d+)\. ", rules, re.MULTILINE))
