"""Build the private environment that run.py uses, and keep it up to date.

It all lives in .sketchbook/, which is safe to delete:

    env/          a conda environment if a conda tool works here, otherwise a venv
    env.old/      the working env/, kept while a new one is being made
    receipt.json  what env/ was made from; written last, so a half-made env/ has none
    .env.lock     held during set-up, so that two launches take turns

Only the standard library may be imported here, since nothing else is installed yet.
"""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from classroom import ROOT
from classroom.setup import machine
from lib.backstage.storage import my_turn, write_whole

HOME = ROOT / ".sketchbook"
PREFIX = HOME / "env"
SPARE, RUBBISH = HOME / "env.old", HOME / "env.rubbish"
RECEIPT = HOME / "receipt.json"
RECIPE = ROOT / "environment.yml"
CHECK_THE_NETWORK = "Check the network connection, then run the same command again."
CONDA_TOOLS = ("micromamba", "mamba", "conda")  # the fastest first

# Variables, because an old version of a tool ignores these but would refuse an unknown option.
NO_QUESTIONS = {
    "CONDA_ALWAYS_YES": "true",
    "MAMBA_ALWAYS_YES": "true",
    "PIP_DISABLE_PIP_VERSION_CHECK": "true",
    "PIP_ROOT_USER_ACTION": "ignore",
}

Receipt = dict[str, Any]


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do."""


def python() -> Path:
    """The environment's own Python. Conda on Windows keeps it apart from the other commands."""
    conda_python = PREFIX / "python.exe"
    return conda_python if conda_python.exists() else machine.program(PREFIX, "python")


def variables() -> dict[str, str]:
    """The environment variables that activating the environment would give."""
    folders = [machine.program(PREFIX, "python").parent]
    if machine.WINDOWS:
        folders += [PREFIX, PREFIX / "Library" / "bin"]  # conda's DLLs
    result = machine.variables_with_java(PREFIX)
    result["PYTHONNOUSERSITE"] = "1"  # packages installed elsewhere stay out,
    result["JUPYTER_PREFER_ENV_PATH"] = "1"  # and so does another Python's notebook kernel
    result["PATH"] = os.pathsep.join([*map(str, folders), *os.get_exec_path()])
    return result


def prepare(*extras: str) -> None:
    """Make the environment ready, with these extras of pyproject.toml as well as `test`."""
    if read_receipt() == receipt_wanted(extras):
        return
    try:
        with my_turn(PREFIX, math.inf, "==> Waiting for another set-up to finish..."):
            recover()
            update(read_receipt(), receipt_wanted(extras))
    except OSError as error:
        raise SetupError(
            f"Set-up could not write its files: {error}\n"
            "Close any running game, and keep the project in a folder of your own with 2 GB free."
        ) from error


def read_receipt() -> Receipt:
    """What the environment was made from. Empty if it is missing, unfinished or broken."""
    if SPARE.exists() or not python().exists():
        return {}
    try:
        return dict(json.loads(RECEIPT.read_bytes()))
    except (OSError, ValueError):
        return {}


def receipt_wanted(extras: tuple[str, ...]) -> Receipt:
    """What the environment should be made from. An extra that it already has is kept."""
    try:
        pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"There is a mistake in pyproject.toml: {error}") from error
    known = pyproject["project"]["optional-dependencies"]
    if unknown := [extra for extra in extras if extra not in known]:
        raise SetupError(f"There is no extra {unknown[0]!r}: choose from {', '.join(known)}.")
    return {
        # An environment has its own path written all through it, so it cannot be moved.
        "base": [str(ROOT), sys.platform, RECIPE.read_text(encoding="utf-8")],
        "project": pyproject["project"],
        "extras": sorted({"test", *extras, *read_receipt().get("extras", [])}),
    }


def update(have: Receipt, want: Receipt) -> None:
    """Turn the environment that we have into the one that we want."""
    if have == want:  # another launch did the work while we waited
        return
    if not have:
        RECEIPT.unlink(missing_ok=True)  # or it could vouch for a half-made environment
    if have.get("base") == want["base"]:  # then pip can do all that is needed
        install(want["extras"])  # the old receipt stays true until this has worked
    else:
        say(f"Setting up in {HOME}. This happens once, and may take a few minutes.")
        replace(want["extras"])
    write_whole(RECEIPT, json.dumps(want).encode())
    say("Set-up is done.")


def replace(extras: list[str]) -> None:
    """Make a new environment in its final place, while the old one waits beside it.

    Renaming a folder cannot be stopped half-way, so one of the two is always whole.
    """
    if PREFIX.exists():
        PREFIX.rename(SPARE)
    try:
        create()
        install(extras)
        if SPARE.exists():
            SPARE.rename(RUBBISH)  # from this moment the new one counts
    finally:
        recover()


def recover() -> None:
    """Undo a replacement that did not finish, and clear up after one that did."""
    if SPARE.exists():
        erase(PREFIX)
        SPARE.rename(PREFIX)
    shutil.rmtree(RUBBISH, ignore_errors=True)  # what is in use can go next time


def erase(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def install(extras: list[str]) -> None:
    say("Installing the Python packages...")
    command = python(), "-m", "pip", "install", "--editable", f".[{','.join(extras)}]"
    if not run_in_view(command, variables(), ROOT):
        is_venv = (PREFIX / "pyvenv.cfg").exists()  # a venv has the same Python as we do
        advice = (is_venv and machine.processor_problem()) or CHECK_THE_NETWORK
        raise SetupError(
            f"The Python packages could not be installed; pip gives its reason above.\n{advice}"
        )


def create() -> None:
    """Make a new environment with the first tool that works."""
    if create_with_conda(PREFIX, packages(RECIPE.read_text(encoding="utf-8")), variables()):
        return
    if conda_tools() and machine.java_problem(machine.find_java(PREFIX), PREFIX):
        raise SetupError(
            "Java could not be installed, and this computer has none that the games can use.\n"
            f"{machine.processor_problem() or CHECK_THE_NETWORK}\n"
            f"Or install Java {machine.OLDEST_JAVA} or newer yourself: then set-up does not need "
            "conda."
        )
    say("Making a venv, which will use this computer's own Java...")
    if not run_in_view([sys.executable, "-m", "venv", PREFIX], variables(), ROOT):
        raise SetupError(
            "This Python could not make a venv.\n"
            "On Debian or Ubuntu, install the package python3-venv, then try again."
        )


def packages(recipe: str) -> list[str]:
    """The conda packages in the text of an environment.yml. Those under `pip:` are left out."""
    dependencies = recipe.partition("\ndependencies:")[2]
    items = re.findall(r"^( *)- +([^#\n]+)", dependencies, re.MULTILINE)
    names = [name.strip(" \"'") for indent, name in items if indent == items[0][0]]
    return [name for name in names if name != "pip:"]


def create_with_conda(prefix: Path, names: list[str], env: Mapping[str, str]) -> bool:
    """Install these packages with the first conda tool that works, and say whether any did."""
    # `env create --file` would also use the channels in the user's settings. Anaconda's own
    # channels refuse anyone who has not agreed to their terms.
    only_conda_forge = ["--override-channels", "--channel", "conda-forge"]
    for tool in conda_tools():
        say(f"Installing Python and Java with {tool.stem}...")
        if run_in_view([tool, "create", "--prefix", prefix, *only_conda_forge, *names], env, ROOT):
            return True
        say(f"{tool.stem} failed, for the reason above.")
        erase(prefix)
    return False


def conda_tools() -> list[Path]:
    """The conda tools here. Some are not on the PATH, but named by a variable in the shell."""
    names = (os.environ.get("MAMBA_EXE"), *CONDA_TOOLS, os.environ.get("CONDA_EXE"))
    tools: dict[str, Path] = {}
    for name in names:
        if name and (found := shutil.which(name)):
            tools.setdefault(Path(found).stem, Path(found).absolute())
    return list(tools.values())


def run_in_view(
    command: Sequence[str | Path], env: Mapping[str, str] = os.environ, cwd: Path | None = None
) -> bool:
    """Run an installer, and say whether it worked. It writes to stderr: stdout is the game's."""
    try:
        return (
            subprocess.call(command, cwd=cwd, env={**env, **NO_QUESTIONS}, stdout=sys.stderr) == 0
        )
    except OSError as error:
        say(str(error))
        return False


def say(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)
