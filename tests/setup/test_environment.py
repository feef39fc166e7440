"""run.py builds its environment once, and again only when it has to."""

import subprocess
import sys
from pathlib import Path

import pytest

from classroom.setup import environment, machine
from tests.setup.conftest import CTRL_C, finish, stop
from tests.window.desktop import PATIENCE, report

BUILD = ["micromamba", "pip"]


def test_first_use_builds_from_environment_yml_and_shows_progress(project):
    done = project.run("setup")
    assert (done.returncode, done.stdout) == (0, "")
    assert "micromamba is making progress" in done.stderr
    assert project.calls() == [
        f"micromamba create --prefix {project.root / '.sketchbook/env'}"
        " --override-channels --channel conda-forge python=3.12 openjdk=21 pip",
        "pip install --editable .[test]",
    ]


def test_second_use_installs_nothing_and_says_nothing(project):
    project.run("setup")
    done = project.run("setup")
    assert (done.returncode, done.stderr) == (0, "")
    assert project.tools_called() == BUILD


def test_without_conda_it_makes_a_venv(project):
    project.env["PATH"] = str(project.folder / "nowhere")
    assert report(project.run("test"))["prefix"] == str(project.root / ".sketchbook/env")
    assert project.tools_called() == ["pip"]


@pytest.mark.parametrize(("variable", "name"), [("CONDA_EXE", "conda"), ("MAMBA_EXE", "mamba")])
def test_a_conda_tool_that_is_not_on_the_path_is_found(project, variable, name):
    project.env |= {"PATH": str(project.folder / "nowhere"), variable: str(project.add_tool(name))}
    project.run("setup")
    assert project.tools_called() == [name, "pip"]


def test_failing_conda_tools_give_way_to_the_next_and_then_to_a_venv(project):
    project.env["JAVA_HOME"] = str(project.java)
    for name in ("micromamba", "mamba", "conda"):
        project.add_tool(name)
        project.write(f"{name}.fails")
    done = project.run("setup")
    assert done.returncode == 0
    assert "conda went wrong" in done.stderr
    assert project.tools_called() == ["micromamba", "mamba", "conda", "pip"]


def test_when_conda_fails_it_does_not_settle_for_a_venv_with_no_java(project):
    project.edit("classroom/setup/machine.py", "OLDEST_JAVA = 17", "OLDEST_JAVA = 999")
    project.write("micromamba.fails")
    done = project.run("setup")
    assert done.returncode == 1
    assert "Java could not be installed" in done.stderr
    assert project.tools_called() == ["micromamba"]


def test_on_windows_for_arm_the_message_names_the_right_python_and_not_the_network(project):
    project.edit("classroom/setup/machine.py", "sysconfig.get_platform()", '"win-arm64"')
    project.write("pip.fails")
    said = project.run("setup").stderr
    assert "Windows installer (64-bit)" in said
    assert "network" not in said


def test_packages_are_read_from_a_recipe_however_it_is_laid_out():
    text = 'name: a\ndependencies:\n- pip:\n  - -e .\n\n# - old\n- "python >=3.12"  # new\n- pip\n'
    assert environment.packages(text) == ["python >=3.12", "pip"]


def test_a_failed_install_is_explained_and_tried_again(project):
    project.write("pip.fails")
    done = project.run("test")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check the network" in done.stderr
    assert "Traceback" not in done.stderr
    (project.root / "pip.fails").unlink()
    assert project.run("test").returncode == 0
    assert project.tools_called() == BUILD * 2


@pytest.mark.parametrize(
    ("file", "old", "new", "redone"),
    [
        ("pyproject.toml", '"numpy', '"scipy", "numpy', ["pip"]),
        ("pyproject.toml", '"ruff"', '"ruff", "coverage"', ["pip"]),
        ("pyproject.toml", "line-length = 100", "line-length = 80", []),
        ("environment.yml", "openjdk=21", "openjdk=25", BUILD),
    ],
)
def test_a_change_redoes_only_what_it_must(project, file, old, new, redone):
    project.run("setup")
    project.edit(file, old, new)
    assert project.run("setup").returncode == 0
    assert project.tools_called() == BUILD + redone


def test_a_failed_update_keeps_the_environment(project):
    project.run("setup")
    project.write("pip.fails")
    project.edit("pyproject.toml", '"numpy', '"scipy", "numpy')
    assert project.run("setup").returncode == 1
    project.edit("pyproject.toml", '"scipy", ', "")
    assert project.run("setup").returncode == 0
    assert project.tools_called() == [*BUILD, "pip"]


def test_an_extra_is_added_once_and_kept(project):
    project.run("setup")
    code = "from classroom.setup.environment import prepare; prepare('classroom')"
    subprocess.run(
        [sys.executable, "-c", code],
        cwd=project.root,
        env=project.env,
        timeout=PATIENCE,
        check=True,
    )
    project.run("setup")
    assert project.calls()[2:] == ["pip install --editable .[classroom,test]"]


def test_a_moved_project_is_set_up_again(project):
    project.run("setup")
    project.root = project.root.rename(project.folder / "élève 2")
    assert project.run("setup").returncode == 0
    assert project.tools_called() == BUILD * 2


@pytest.mark.parametrize("file", [machine.program(Path("env"), "python"), "receipt.json"], ids=str)
def test_a_damaged_environment_is_made_again(project, file):
    project.run("setup")
    (project.root / ".sketchbook" / file).unlink()
    assert project.run("setup").returncode == 0
    assert project.tools_called() == BUILD * 2


@pytest.mark.parametrize("tool", BUILD)
@pytest.mark.parametrize("blow", [CTRL_C, "kill"])
def test_an_interrupted_set_up_starts_afresh(project, tool, blow):
    process = project.start_and_hang_in(tool)
    stopped = stop(process, blow)
    assert (stopped.returncode == 130) == (blow == "ctrl-c")
    assert "Traceback" not in stopped.stderr
    project.release(tool)
    before = project.tools_called()
    assert project.run("test").returncode == 0
    assert project.tools_called() == before + BUILD


@pytest.mark.parametrize("blow", [CTRL_C, "kill"])
def test_after_an_interrupted_extra_the_games_need_no_installing(project, blow):
    project.run("setup")
    process = project.start_and_hang_in("pip", "classroom")
    stop(process, blow)
    project.release("pip")
    assert project.run("test").returncode == 0
    assert project.tools_called() == [*BUILD, "pip"]


@pytest.mark.parametrize("tool", BUILD)
@pytest.mark.parametrize("blow", [CTRL_C, "kill", "failure"])
def test_the_old_environment_is_kept_until_a_new_one_works(project, tool, blow):
    project.run("setup")
    project.write(".sketchbook/env/the-old-one")
    project.edit("environment.yml", "openjdk=21", "openjdk=25")
    if blow != "failure":
        process = project.start_and_hang_in(tool)
        stop(process, blow)
        project.release(tool)
    else:
        project.edit("classroom/setup/machine.py", "OLDEST_JAVA = 17", "OLDEST_JAVA = 999")
        project.write(f"{tool}.fails")
        assert project.run("setup").returncode == 1
    project.edit("environment.yml", "openjdk=25", "openjdk=21")
    before = project.calls()
    assert project.run("test").returncode == 0
    assert project.calls() == before
    assert (project.root / ".sketchbook/env/the-old-one").exists()


def test_a_finished_replacement_leaves_nothing_of_the_old_environment(project):
    project.run("setup")
    project.write(".sketchbook/env/the-old-one")
    project.edit("environment.yml", "openjdk=21", "openjdk=25")
    assert project.run("setup").returncode == 0
    assert not list((project.root / ".sketchbook").glob("*/the-old-one"))


def test_two_launches_at_once_share_one_set_up(project):
    first = project.start_and_hang_in("pip")
    second = project.start("setup")
    assert "Waiting for another set-up" in second.stderr.readline()
    project.release("pip")
    assert finish(first).returncode == finish(second).returncode == 0
    assert project.tools_called() == BUILD


@pytest.mark.parametrize(
    ("file", "message"),
    [("pyproject.toml", "mistake in pyproject.toml"), (".sketchbook", "could not write")],
)
def test_trouble_with_files_gets_a_plain_message(project, file, message):
    project.write(file, "nonsense")
    done = project.run("setup")
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr
