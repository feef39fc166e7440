"""The files of a hand-out, by their names."""

import io
import re
import zipfile
from collections.abc import Mapping

from classroom.homework.answers import as_utf_8
from classroom.homework.handout import parts
from classroom.homework.handout.parts import Files
from classroom.homework.handout.sheet import task_sheet
from classroom.homework.pages import TEMPLATES
from classroom.homework.starters import starter
from classroom.homework.task import Task

HOW_TO_CHECK = re.compile(r'^Check it:.*?(?=""")', re.DOTALL | re.MULTILINE)


def contents(task: Task, steps_done: int, pictures: Mapping[int, bytes]) -> Files:
    code = starter(task, steps_done)
    code = HOW_TO_CHECK.sub("To check it, save it, open check_my_work.py and press F5.\n", code)
    words = " ".join([code, task.introduction, *(step.text for step in task.steps)])
    modules = [
        *parts.imported_by(task.answer_text, anywhere=True),
        *re.findall(r"\blib\.\w+", words),  # the sheet may suggest one that the answer does not use
    ]
    modules = [module for module in modules if module.startswith("lib.")]
    check_my_work = (TEMPLATES / "check_my_work.txt").read_text(encoding="utf-8")
    return {
        "task-sheet.html": task_sheet(task, steps_done, pictures),
        task.file_name: as_utf_8(code),
        "check_my_work.py": check_my_work.replace("$file", repr(task.file_name)).encode(),
        "checker.pyz": zipped(parts.checker(task, modules)),
        **parts.gather(task, modules),
        **task.data_files,
    }


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same files give the same zip
            entry.external_attr = 0o644 << 16  # anyone may read it
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
