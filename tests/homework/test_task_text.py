"""task.md is read as its teacher meant it, or refused with the line and the fix."""

import pytest

from classroom.homework.task_text import TaskError, TaskText

BEGINNING = "# Pong\n\n## The ball (30 marks)\n\n"  # so what follows is on line 5


@pytest.fixture
def read(tmp_path):
    def read_typed(text, encoding="utf-8"):
        (tmp_path / "task.md").write_bytes(text.encode(encoding))
        return TaskText(tmp_path)

    return read_typed


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("## The bat (20 marks)", "The bat"),
        ("##The bat(20 Marks). ##", "The bat"),
        ("##\u00a0The bat\u00a0(20\u00a0marks)", "The bat"),
        ("## Step 2: The bat [20 pts]", "The bat"),
        ("## 2. **The bat** \u2013 20 points", "The bat"),
        ("## The bat *(20)*", "The bat"),
        ("## The bat 20 marks", "The bat"),
        ("## Step 2 (20 marks)", "Step 2"),
        ("## A* search (20 marks)", "A* search"),
        ("## First to 11 points (20 marks)", "First to 11 points"),
    ],
)
def test_a_step_can_be_typed_in_many_ways(read, heading, title):
    steps = (task := read(BEGINNING + heading)).steps
    assert [(step.title, step.marks) for step in steps] == [("The ball", 30), (title, 20)]
    assert task.step_called(title.upper()) is steps[1]


@pytest.mark.parametrize(
    "text",
    [
        "### Draw 3 points",
        "### Pong (1972)",
        "- It bounces (10 marks)",
        "```python\n# Bounce (10 marks)\nAdds: x\n```",
        "````\n```\n## Bounce (10 marks)\n````",
        "```bounce()``` turns it.",
        "Answer: it bounces.",
        "Hint: **never** stop it.",
    ],
)
def test_other_lines_reach_the_sheet_unchanged(read, text):
    (step,) = read(BEGINNING + text).steps
    assert (step.text.strip(), step.adds) == (text, {})


def test_a_comment_gives_no_marks_and_is_hidden_from_students(read):
    (step,) = read(BEGINNING + "<!--\n## Bonus (10 marks)\n-->\nAdds: x").steps
    assert (step.text.strip(), step.adds) == ("", {"x": 8})


@pytest.mark.parametrize("title", ["Pong (1972)", "Pong (100 marks)", "Score 10 points", "C#"])
def test_the_title_is_never_a_step(read, title):
    task = read(BEGINNING.replace("Pong", title))
    assert (task.title, len(task.steps)) == (title, 1)


@pytest.mark.parametrize(
    "line",
    ["**Adds:** `x`, `_y` and move().", "adds : x _y\nmove", "Adds:\n- x\n- _y\n* move"],
)
def test_names_can_be_listed_in_many_ways(read, line):
    assert list(read(BEGINNING + line).steps[0].adds) == ["x", "_y", "move"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_keeps_its_letters_and_labels(read, encoding, tmp_path):
    (tmp_path / "café.py").touch()
    text = BEGINNING + 'Answer: "café.py"\nKeep-out: lib.search, lib.motion.clamp\n'
    task = read(text.replace("\n", "\r\n"), encoding)
    assert task.answer.name == "café.py"
    assert task.keep_out == ["lib.search", "lib.motion.clamp"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("## Style\nMarks: 10", "has no marks"),
        ("## Style - 10", "has no marks"),
        ("## Style (10%)", "cannot read these marks"),
        ("## Style (5-10 marks)", "cannot read these marks"),
        ("## Style (2.5 marks)", "whole number"),
        ("## Style (-5 marks)", "whole number"),
        ("**Style (10 marks)**", "has no ##"),
        ("Style (10 marks)\n-----", "has no ##"),
        ("### It bounces (10 marks)", "counted twice"),
        ("## Total: 30 marks", "one more step"),
        ("## The Ball. (10 marks)", "rename one"),
        ("Answer: pong.py", "There is no file"),
        ("Keep out: clamp", "not in lib"),
        ("Keep out: lib.motion.clump", "not in lib"),
        ("```\nx = 1", "never ends"),
    ],
)
def test_a_doubtful_line_is_refused_by_its_number(read, text, advice):
    with pytest.raises(TaskError, match=f"line 5: .*{advice}"):
        read(BEGINNING + text)
