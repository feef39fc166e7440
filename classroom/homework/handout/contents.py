"""The files of a hand-out, by their names."""

import io
import re
import zipfile
from collections.abc import Mapping

from classroom import ROOT
from classroom.homework.handout import parts
from classroom.homework.handout.sheet import addresses, task_sheet
from classroom.homework.leaks import Secret
from classroom.homework.pages import TEMPLATES
from classroom.homework.starters import starter, starter_modules
from classroom.homework.task import Files, Task, encoded
from classroom.homework.task_text import TaskError

HOW_TO_CHECK = re.compile(r'^Check it:.*?(?=""")', re.DOTALL | re.MULTILINE)
LEAK = "This would go to the students, and it holds {}. {}"
TAKE_IT_OUT = (
    "Take that out, or move the file out of the task's folder. If students are meant to have "
    "that code, put it in the starter."
)
KEEP_IT_OUT = "Name that function in task.md, as in `Keep out: lib.motion.clamp`."


def contents(task: Task, steps_done: int, pictures: Mapping[int, bytes]) -> Files:
    """Raises TaskError if any of the files would give the answer away."""
    code = starter(task, steps_done)
    code = HOW_TO_CHECK.sub("To check it, save it, open check_my_work.py and press F5.\n", code)
    # The sheet may suggest a module that the answer does not use.
    suggested = re.findall(r"\blib\.[a-z]\w+", code + task.sheet_text)
    programs = [task.answer_text, *task.modules.values(), *(f"import {m}" for m in suggested)]
    lib = {name: data for name, data in parts.gather(task, programs).items() if name[:4] == "lib/"}
    checker = parts.checker(
        task, [f"import {n[:-3].replace('/', '.')}" for n in lib if n[-3:] == ".py"]
    )
    refuse_leaks(task, steps_done, checker)
    check_my_work = (TEMPLATES / "check_my_work.txt").read_text(encoding="utf-8")
    ours = encoded({task.file_name: code}) | {
        "task-sheet.html": task_sheet(task, steps_done, pictures),
        "check_my_work.py": check_my_work.replace("$file", repr(task.file_name)).encode(),
        "checker.pyz": zipped(checker),
    }
    theirs = task.data_files | encoded(starter_modules(task, steps_done))
    for name in ours.keys() & theirs.keys():
        raise TaskError(
            task.folder / name, None, "The hand-out has a file of this name: rename it."
        )
    for name in set(addresses(task.sheet_text, "href")) - {*ours, *lib, *theirs}:
        advice = f"It links to {name}, which students do not get. A web address needs its https://."
        raise TaskError(task.folder / "task.md", None, advice)
    return ours | lib | theirs


def refuse_leaks(task: Task, steps_done: int, checker: Files) -> None:
    secret = Secret(task, steps_done)
    source = task.starter if task.starter and not steps_done else task.answer
    pictures = [task.folder / name for name in addresses(task.sheet_text, "src")]
    named = [task.checks_files, task.data_files, encoded(starter_modules(task, steps_done))]
    files = [
        (source, starter(task, steps_done).encode()),
        (task.folder / "task.md", task.sheet_text.encode()),
        *((task.folder / name, data) for each in named for name, data in each.items()),
        *((file, file.read_bytes()) for file in pictures if file.is_file()),
    ]
    for file, data in files:
        if found := secret.found_in(data):
            is_cut = file == task.answer
            advice = (
                f"The starter that is cut from this file still holds {found}. Delete that copy."
            )
            raise TaskError(file, None, advice if is_cut else LEAK.format(found, TAKE_IT_OUT))
    for name, data in checker.items():
        if name.startswith("lib/") and (found := secret.found_in(data, is_ours=True)):
            raise TaskError(ROOT / name, None, LEAK.format(found, KEEP_IT_OUT))


def list_what_goes_out(task: Task, steps_done: int) -> None:
    modules = starter_modules(task, steps_done)
    whole = {name for name, text in modules.items() if text.split() == task.modules[name].split()}
    taken = {*task.data_files, *task.checks_files, *modules, "play.py"}
    lists = {
        "Students get these files of yours, whole": [*task.data_files, *sorted(whole)],
        "They get these modules, cut as the answer is": sorted(modules.keys() - whole),
        "They can read these inside checker.pyz": [*task.checks_files],
        "Left out, because no code loads them": [n for n in task.other_files if n not in taken],
    }
    for title, names in lists.items():
        if names:
            print(f"{title}: {', '.join(names)}.")
    if task.other_files.keys() - taken or modules.keys() - whole:
        print("To give students a file as it is, list it in task.md, as in `Hand out: words.txt`.")


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same files give the same zip
            entry.external_attr = 0o644 << 16  # anyone may read it
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
