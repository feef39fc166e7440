"""Make a Path from what a person typed."""

import os.path
from pathlib import Path


def typed_path(text: str | Path) -> Path:
    """In ~/maze.txt the ~ means the home folder, but in ~maze.txt it is part of the name."""
    path = Path(text)
    first = path.parts[0] if path.parts else ""
    home = os.path.expanduser(first)  # noqa: PTH111 - Path.expanduser() can raise
    if first == "~" or (home != first and Path(home).is_dir()):
        return Path(home, *path.parts[1:])
    return path
