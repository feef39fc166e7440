"""In a replay, our sounds are silent and what the sketch writes goes to scratch files.

A file may be opened in a replay, and still be open when the user plays on. From then on, what is
written to it must reach the real file.
"""

import builtins
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from sketches.common.backstage.py5_private import java_of


class ReplayGuard:
    def __init__(self) -> None:
        self.is_live = True
        self.written: list[str] = []  # in live frames, since the last news
        self.read: list[str] = []  # and in replayed ones
        self.rewritten: set[str] = set()  # in this replay
        self.real_files: WeakSet[Any] = WeakSet()  # that the sketch has opened to write
        self.scratch_files: WeakKeyDictionary[Any, tuple[str, str]] = WeakKeyDictionary()
        self.drawings: dict[str, int] = {}  # the PDFs and SVGs of this replay, and their sizes
        self.real_open = builtins.open
        builtins.open = io.open = self.open
        for name in "remove", "unlink", "rename", "replace", "rmdir":
            setattr(os, name, self.only_live(getattr(os, name)))
        kind = sys.modules["py5"].Sketch
        for name in "create_graphics", "begin_record", "begin_raw":  # Java writes these files
            setattr(kind, name, self.with_a_scratch_file(getattr(kind, name)))

    def begin_frame(self, frame: int, is_live: bool) -> None:
        if frame == 1:
            self.rewritten, self.drawings = set(), {}
            self.scratch_files.clear()
        if is_live and not self.is_live:
            self.drawings = {path: size_of(scratch(path)) for path in self.drawings}
        self.is_live, os.environ["SKETCHBOOK_MUTE"] = is_live, "" if is_live else "1"
        while is_live and self.scratch_files:
            file, (path, mode) = self.scratch_files.popitem()
            self.make_real(file, path, mode)

    def end_frame(self) -> None:
        """This play may be ended with no warning, so nothing may be left waiting to be written."""
        for file in [*self.real_files, *self.scratch_files]:
            with suppress(ValueError, OSError):  # it has been closed, or the disk is full
                file.flush()
        for path, size in self.drawings.items() if self.is_live else []:
            if size_of(scratch(path)) != size:
                self.drawings[path] = size_of(shutil.copyfile(scratch(path), path))

    def make_real(self, file: Any, path: str, mode: str) -> None:
        """The sketch keeps its file object, and the system puts the real file behind it."""
        if file.closed:
            return
        file.flush()
        place = os.lseek(file.fileno(), 0, os.SEEK_CUR)
        if "w" in mode or not Path(path).exists():  # then all of it is the work of this play
            shutil.copyfile(scratch(path), path)
        with self.real_open(path, "a+b" if "a" in mode else "r+b", buffering=0) as real:
            real.seek(place)
            os.dup2(real.fileno(), file.fileno())
        self.real_files.add(file)
        self.written.append(path)

    def only_live(self, real: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *args, **options: real(*args, **options) if self.is_live else None

    def with_a_scratch_file(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def call(sketch: Any, *args: Any) -> Any:
            if self.is_live or len(args) < 2 or not isinstance(args[-2], str):  # the renderer
                return real(sketch, *args)
            applet = java_of(sketch)
            path = str(applet.savePath(applet.insertFrame(str(args[-1]))))
            self.drawings[path] = 0
            return real(sketch, *args[:-1], str(scratch(path)))

        return call

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if not isinstance(file, str | Path):
            return self.real_open(file, mode, *args, **options)
        path, writes = str(Path(file).absolute()), bool(set(mode) & set("wax+"))
        if not self.is_live:
            if mode.startswith("r") and path not in self.rewritten:
                self.read.append(path)
            if writes or path in self.rewritten:  # it may read back what it wrote
                file = self.copy_of(path)
        mode = mode if self.is_live else mode.replace("x", "a")  # the first play has made it
        opened = self.real_open(file, mode, *args, **options)
        if writes and self.is_live:
            self.written.append(path)
            self.real_files.add(opened)
        elif writes:
            self.scratch_files[opened] = path, mode
        return opened

    def copy_of(self, path: str) -> Path:
        if path not in self.rewritten:
            self.rewritten.add(path)
            # There may be no such file yet. shutil would call our own open().
            with self.real_open(scratch(path), "wb") as new, suppress(OSError):
                new.write(self.real_open(path, "rb").read())
        return scratch(path)


def scratch(path: str) -> Path:
    return Path(tempfile.gettempdir(), f"replay-{hash(path)}")


def size_of(file: str | Path) -> int:
    return Path(file).stat().st_size if Path(file).exists() else 0
