"""Files that people type or keep: kills during saving, mangled files, and sizes past the limits."""

import codecs
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random

from benchmarks.soak import soak
from benchmarks.tables import heading, row
from lib.maze import generate
from lib.quests import QuestGenerator, load_tables
from sketches.collectibles.options import Options
from sketches.common.backstage.options import parse_options
from sketches.keymaster.options import load_map
from sketches.quest.descent import saves
from tests.level_checker import winnable

ROOT = Path(__file__).resolve().parents[2]
KILLS, MANGLINGS = 100, 50_000
ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
SCRAPS = [*"#.@aAeE \t\n\r\0\"'[]{},:=-\\é“”7", "null", "true", "1e999", "9" * 5000, "\\ud800"]
KEEP_SAVING = """
import itertools, pathlib, sys
from sketches.quest.descent import rules, saves
game = rules.Descent("maple")
for game.player.gold in itertools.count():
    saves.write_save(pathlib.Path(sys.argv[1]), game)
    print(game.player.gold, flush=True)
"""


def kill_while_saving(seed: int) -> list[str]:
    """The save must be the last one that was finished, or the one after."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "save.json")
        command = [sys.executable, "-c", KEEP_SAVING, str(path)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as saver:
            assert saver.stdout
            first = saver.stdout.readline()
            time.sleep(Random(seed).uniform(0, 0.05))
            saver.kill()
            finished = (first + saver.stdout.read()).count("\n") - 1
        saved = saves.read_save(path)
    return [] if saved and saved["hero"]["gold"] - finished in (0, 1) else [f"it holds {saved}"]


def use_map(path: Path) -> object:
    level = load_map(str(path))
    assert winnable(str(level))
    return level


def use_tables(path: Path) -> object:
    tables = load_tables(path)
    quest = QuestGenerator(1, tables).generate()
    assert quest.item in tables.items
    return tables


def use_save(path: Path) -> object:
    saved = saves.read_save(path)
    assert saved
    restored = saves.describe(saves.restore(saved, None, None))
    assert all(restored[name] == saved[name] for name in ("seed", "depth", "deepest", "weapon"))
    return restored


READERS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "map": ("sketches/keymaster/data/courtyard.txt", use_map),
    "tables": ("lib/data/quests.toml", use_tables),
    "save": ("tests/games/saves/version-1.json", use_save),
}


def as_someone_saves_it(text: str, rng: Random) -> bytes:
    text = "\n" * rng.randrange(3) + text.rstrip() + "\n" * rng.randrange(3)
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r", "  \n"]))
    return codecs.encode(text, rng.choice(ENCODINGS), "replace")


def mangled(text: str, rng: Random) -> str:
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 1, 1, 5, 40, len(text)])
        text = text[:start] + rng.choice([*SCRAPS, "", text[start:end][:40] * 2]) + text[end:]
    return text


def read_a_strange_file(kind: str, seed: int) -> list[str]:
    """Saved oddly, a file must read like the clean one. Mangled, it must work or get one line."""
    sample, use = READERS[kind]
    rng, text = Random(seed), (ROOT / sample).read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(StringIO()):  # hide the warnings
        path = Path(folder, "file")
        if seed % 10 == 0:
            path.write_bytes(as_someone_saves_it(text, rng))
            return [] if use(path) == use(ROOT / sample) else ["it was misread"]
        data = as_someone_saves_it(mangled(text, rng), rng)
        path.write_bytes(data[: rng.randrange(len(data) + 1)] if seed % 10 == 1 else data)
        try:
            use(path)
        except ValueError as problem:  # any other error is a fault, and ends the run
            is_ours = type(problem) is ValueError and len(str(problem).splitlines()) == 1
            return [] if is_ours and len(str(problem)) < 400 else [repr(problem)[:500]]
    return []


def past_the_limits(folder: Path) -> dict[str, Callable[[], object]]:
    huge, wide, long = folder / "huge", folder / "wide", folder / "long"
    with huge.open("wb") as file:
        file.truncate(10**9)
    wide.write_text(("#" * 400 + "\n" + "#" + "." * 398 + "#\n") * 200)
    long.write_text(f"items = {[f'thing {number}' for number in range(9999)]}\nattributes = ['a']")
    return {
        "A map of 1 GB": partial(use_map, huge),
        "Tables of 1 GB": partial(use_tables, huge),
        "A save of 1 GB": partial(use_save, huge),
        "A map of 400×400 tiles": partial(use_map, wide),
        "A table of 9,999 items": partial(use_tables, long),
        "A maze of a million cells a side": partial(generate, 10**6, 10**6),
        "A million dots": partial(parse_options, Options, ["count=1000000"]),
        "A scale of 1,000": partial(parse_options, Options, ["scale=1000"]),
    }


def main() -> None:
    heading("Trial", "Runs", "Failed")
    soak("A kill during saving", kill_while_saving, KILLS)
    for kind in READERS:
        soak(
            f"A {kind} file, saved oddly or mangled", partial(read_a_strange_file, kind), MANGLINGS
        )
    heading("Past the limits", "Refused after")
    with tempfile.TemporaryDirectory() as folder:
        for name, attempt in past_the_limits(Path(folder)).items():
            start = time.perf_counter()
            try:
                attempt()
                row(name, "**not refused**")
            except ValueError:
                row(name, f"{1000 * (time.perf_counter() - start):.1f} ms")
