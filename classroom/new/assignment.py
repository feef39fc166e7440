"""`sketchbook new NAME --assignment`: a folder with a task that a teacher can adapt."""

import re
from pathlib import Path

from classroom.homework.answers import read_answer
from classroom.homework.finding import task_called
from classroom.homework.task import read_task
from lib.backstage.storage import write_whole

EXAMPLE = Path(__file__).with_name("data") / "catch"
PATH_LINE = re.compile(r"^(Answer|Starter):.*\.py\n+", re.MULTILINE)


def write_assignment(name: str, original: str | None) -> None:
    folder = Path(name)
    if folder.exists():
        raise ValueError(f"{folder} already exists: choose another name.")
    task = task_called(original) if original else read_task(EXAMPLE)
    text = PATH_LINE.sub("", read_answer(task.folder / "task.md"))
    code = {"answer.py": task.answer_text}
    code |= {"starter.py": read_answer(task.starter)} if task.starter else {}
    # With a title of its own, an answer to it is not taken for an answer to the original.
    title = name.replace("_", " ").capitalize()
    files = {"task.md": text.replace(task.title, title, 1).encode()}
    for file, words in code.items():
        words = re.sub(r'(?ms)^Check it:.*?(?=""")', "", words)
        files[file] = re.sub(rf'\A"""{re.escape(task.title)}', f'"""{title}', words).encode()
    files |= {file: path.read_bytes() for file, path in task.other_files.items()}
    for file, data in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / file, data)
