"""`sketchbook new`: write a small game, bot or assignment that works at once, to build on."""

import argparse
import keyword
import re
import sys
from pathlib import Path

from classroom import games
from classroom.new.assignment import write_assignment
from classroom.new.game_copy import copy_of
from lib.backstage.storage import write_whole

TEMPLATES = Path(__file__).with_name("data")
WALL_FOLLOWER = "sketches/keymaster/bots/wall_follower.py"
# A sketch with one of these names would hide a module that it needs.
TAKEN = {*sys.stdlib_module_names, "lib", "sketches", "classroom", "py5", "numpy", "jpype"}
FIND_LIB = """
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="your game's name, such as treasure")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--3d", dest="solid", action="store_true", help="make it 3D, with the fox")
    kind.add_argument("--bot", action="store_true", help="write a bot for Key Master instead")
    kind.add_argument("--assignment", action="store_true", help="write homework to set instead")
    parser.add_argument(
        "--from",
        dest="original",
        metavar="NAME",
        help="begin with a copy of this game, or with --assignment of this task",
    )


def run(args: argparse.Namespace) -> int:
    name = args.name.removesuffix(".py")
    if not re.fullmatch(r"[A-Za-z]\w{0,39}", name, re.ASCII):
        raise ValueError(
            f"{name!r} cannot be used as a name: begin with a letter, and use up to 40 English"
            " letters, digits and _, as in space_race."
        )
    if name.lower() in TAKEN or keyword.iskeyword(name):
        raise ValueError(f"Python already uses the name {name}: choose another name.")
    if args.original and (args.solid or args.bot):
        raise ValueError("--from copies a game as it is: leave out --3d and --bot.")
    program = "python run.py" if Path("run.py").exists() else "sketchbook"
    if args.assignment:
        write_assignment(name, args.original)
        print(f"Your assignment is in the folder {name}. Edit task.md, answer.py and checks.py.")
        print(f"To test it: {program} verify {name}")
        return 0
    file, words = write_bot(name) if args.bot else write_game(name, args.solid, args.original)
    print(f"Your {'bot' if args.bot else 'game'} is in {file}. To start it: {program} {words}")
    if not args.bot:
        runner = "python run.py test" if program != "sketchbook" else "python"
        print(f"To test it: {runner} {file.with_name(f'test_{name}.py')}")
    return 0


def write_bot(name: str) -> tuple[Path, str]:
    """Return the new file, and the words of the command that starts it."""
    file = Path(f"{name}.py")
    if file.exists():
        raise ValueError(f"{file} already exists: choose another name.")
    write_whole(file, (games.ROOT / WALL_FOLLOWER).read_bytes())
    return file, f"keymaster bot={file}"


def write_game(name: str, solid: bool, original: str | None) -> tuple[Path, str]:
    in_project = Path.cwd().resolve() == games.ROOT
    folder = Path("sketches", name) if in_project else Path(name)
    if folder.exists() or (in_project and games.is_game(name)):
        raise ValueError(f"{folder} already exists: choose another name.")
    title = name.replace("_", " ").capitalize()
    if original:
        files = copy_of(original, name, title, in_project)
    else:
        files = small_game(name, title, solid, in_project)
    test = (TEMPLATES / ("copy_test.txt" if original else "test.txt")).read_text(encoding="utf-8")
    test = test.replace("PLACE", 'game["x"]' if solid else 'game["player"].posx')
    files[f"test_{name}.py"] = test.replace("NAME", name).encode()
    for file, data in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / file, data)
    return folder / f"{name}.py", f"play {name if in_project else folder / f'{name}.py'}"


def small_game(name: str, title: str, solid: bool, in_project: bool) -> dict[str, bytes]:
    code = (TEMPLATES / ("3d.txt" if solid else "2d.txt")).read_text(encoding="utf-8")
    docstring, rest = code.replace("NAME", title, 1).split("\n", 1)
    return {f"{name}.py": f"{docstring}\n{FIND_LIB if in_project else ''}{rest}".encode()}
