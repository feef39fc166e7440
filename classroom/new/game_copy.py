"""`sketchbook new NAME --from GAME`: a copy of a game that uses only its own files."""

import re

from classroom import games
from classroom.setup.copying import files_in


def copy_of(game: str, name: str, title: str, in_project: bool) -> dict[str, bytes]:
    """The new folder's files, by their names."""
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
