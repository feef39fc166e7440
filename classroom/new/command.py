"""`sketchbook new`: write a small game, bot or assignment that works at once, to build on."""

import argparse
import keyword
import re
import sys
from pathlib import Path

from classroom import games
from classroom.homework.answers import read_answer
from classroom.homework.finding import task_called
from classroom.homework.task import Files
from classroom.outputs import refuse_to_replace, write_new
from classroom.setup.student_copy import files_in

TEMPLATES = Path(__file__).with_name("data")
PATH_LINE = re.compile(r"^(Answer|Starter):.*\.py\n+", re.MULTILINE)
WALL_FOLLOWER = "sketches/keymaster/bots/wall_follower.py"
# A sketch with one of these names would hide a module that it needs.
TAKEN = {*sys.stdlib_module_names, "lib", "sketches", "classroom", "py5", "numpy", "jpype"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="your game's name, such as treasure")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--3d", dest="solid", action="store_true", help="make it 3D, with the fox")
    kind.add_argument("--bot", action="store_true", help="write a bot for Key Master instead")
    kind.add_argument("--assignment", action="store_true", help="write homework to set instead")
    parser.add_argument("--art", action="store_true", help="with --assignment: an open-ended one")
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
    if args.original and (args.solid or args.bot or args.art):
        raise ValueError("--from makes a copy as it is: leave out --3d, --bot and --art.")
    if args.art and not args.assignment:
        raise ValueError("--art chooses a kind of homework: add --assignment.")
    program = "python run.py" if Path("run.py").exists() else "sketchbook"
    if args.assignment:
        write_assignment(
            name, args.original or str(TEMPLATES / ("pattern" if args.art else "catch"))
        )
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
    write_new(Path(), {file.name: (games.ROOT / WALL_FOLLOWER).read_bytes()})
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
        code = (TEMPLATES / ("3d.txt" if solid else "2d.txt")).read_text(encoding="utf-8")
        files = {f"{name}.py": code.replace("NAME", title, 1).encode()}
    test = (TEMPLATES / ("copy_test.txt" if original else "test.txt")).read_text(encoding="utf-8")
    files[f"test_{name}.py"] = test.replace("NAME", name).encode()
    write_new(folder, files)
    return folder / f"{name}.py", f"play {name if in_project else folder / f'{name}.py'}"


def copy_of(game: str, name: str, title: str, in_project: bool) -> Files:
    """A copy of a game that uses only its own files."""
    sketch = games.sketch_file(game)
    folder, game = sketch.parent, sketch.stem
    if name.lower() != game and name.lower() in [each.stem for each in folder.iterdir()]:
        raise ValueError(f"That game already has a part called {name}: choose another name.")
    changes = {
        rf"\bsketches\.{game}\b": f"sketches.{name}" if in_project else name,
        rf"(?<![\w/]){game}\.py\b": f"{name}.py",
        r" simple\.py is the homework.*": "",
        r'"descent\.json"': f'"descent-{name}.json"',  # so that it has a save of its own
    }
    if old_title := re.search(r'^TITLE = "(.+)"', sketch.read_text("utf-8"), re.MULTILINE):
        changes[rf'"{re.escape(old_title[1])}(?=[",:])'] = f'"{title}'  # and its own best times
    if not in_project:
        changes[r"parents\[2\]\)\)  # so .*"] = "parents[1]))  # so that Python finds this folder"
    files = {}
    for file in files_in(folder):
        path, data = file.relative_to(folder), file.read_bytes()
        if file.name in ("simple.py", f"test_{game}.py"):
            continue
        if file.suffix == ".py":
            for old, new in changes.items():
                data = re.sub(old.encode(), new.encode(), data)
        files[f"{name}.py" if file == sketch else str(path)] = data
    return files


def write_assignment(name: str, original: str) -> None:
    refuse_to_replace(folder := Path(name))
    task = task_called(original)
    text = PATH_LINE.sub("", read_answer(task.folder / "task.md"))
    code = {"answer.py": task.answer_text} if task.has_answer else {}
    code |= {"starter.py": task.starter_text} if task.starter else {}
    # With a title of its own, an answer to it is not taken for an answer to the original.
    title = name.replace("_", " ").capitalize()
    files = {"task.md": text.replace(task.title, title, 1).encode()}
    for file, words in code.items():
        words = re.sub(r'(?ms)^Check it:.*?(?=""")', "", words)
        files[file] = re.sub(rf'\A"""{re.escape(task.title)}', f'"""{title}', words).encode()
    files |= {file: path.read_bytes() for file, path in task.other_files.items()}
    write_new(folder, files)
