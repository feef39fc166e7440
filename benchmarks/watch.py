"""How quick is `watch`, in a real Chromium? And how much memory does a long play take?"""

import json
import shutil
import statistics
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil

from benchmarks.tables import heading, row
from classroom import ROOT
from classroom.watch.command import Watch
from tests.window.browser import new_page
from tests.window.desktop import Desktop
from tests.window.watching import frame_on, go_to, watching

SKETCHES = [
    *sorted(ROOT.glob("sketches/*/simple.py")),
    *(ROOT / "tests/homework/answers" / f"{game}_2.py" for game in ("collectibles", "keymaster")),
]
FRAMES = 600  # ten seconds of play
LONG_PLAY = 36_000
# The milliseconds until the page has drawn another picture.
NEXT_PICTURE = """action => new Promise(done => {
    const began = performance.now();
    const observer = new MutationObserver(() => done(performance.now() - began));
    observer.observe(picture, {attributes: true});
    if (action) { timeline.value = action; timeline.dispatchEvent(new Event("input")); }
})"""


def measure(file: Path, page: Any) -> list[str]:
    page.keyboard.press("Enter")  # Quest begins at a menu
    first, began = frame_on(page), time.perf_counter()
    while frame_on(page) < FRAMES:
        for key in "ArrowRight", "ArrowDown":
            page.keyboard.press(key, delay=500)
    rate = (frame_on(page) - first) / (time.perf_counter() - began)
    page.keyboard.press("F8")
    drags = [page.evaluate(NEXT_PICTURE, frame) for frame in range(FRAMES - 10, 0, -30)]
    go_to(page, FRAMES)
    saves = []
    for number in range(3):
        time.sleep(1)
        page.evaluate("picture.dataset.frame = 0")
        began = time.perf_counter()
        file.write_text(f"{file.read_text('utf-8')}\nsaved = {number}\n", "utf-8")
        page.evaluate(NEXT_PICTURE, 0)
        saves.append(time.perf_counter() - began)
    return [f"{rate:.0f}", f"{statistics.median(saves):.2f} s", f"{max(drags):.0f} ms"]


def growth(file: Path) -> float:
    """Megabytes, in the command and its child. The frames are asked for as fast as they come."""

    def megabytes() -> float:
        us = psutil.Process()
        return float(sum(each.memory_info().rss for each in [us, *us.children()]) / 1e6)

    with closing(Watch(file)) as watched:
        for frame in range(1, LONG_PLAY + 1):
            live = {"events": [], "held": [["press", ("right", "down")[frame // 30 % 2]]]}
            news = json.loads(watched.show(frame, live, "", {}).partition(b"\n")[0])
            assert not news["stop"], news
            if frame == 1:
                start = megabytes()
        return megabytes() - start


def main() -> None:
    with Desktop() as desktop, new_page() as page:
        heading("Sketch", "Frames a second", "From a save to the same moment", "Slowest drag")
        for sketch in SKETCHES:
            file = Path(shutil.copy(sketch, desktop.folder))
            with watching(file, page, desktop.env):
                row(sketch.relative_to(ROOT).as_posix(), *measure(file, page))
    print(f"\nAfter {LONG_PLAY} frames of Collectibles: {growth(SKETCHES[0]):.0f} MB more memory.")
