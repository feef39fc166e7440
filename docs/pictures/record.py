"""Record the manual's GIFs and screenshots from the real games, as the autopilot plays them.

    .sketchbook/env/bin/python -m docs.pictures.record [FOLDER]

With no folder, it replaces the pictures beside it.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from classroom import ROOT
from classroom.testing import play
from sketches.common.window_size import HEIGHT, WIDTH

GIF_WIDTH, GIF_SECONDS = 288, 3.2


class Clip(NamedTuple):
    game: str
    options: str
    start: float  # seconds into the game
    still: float  # seconds after the start, when the screenshot is taken
    keys: str = ""  # pressed at the beginning
    has_gif: bool = True


CLIPS = {
    "collectibles": Clip("collectibles", "count=30", 1, 1.25),
    "keymaster": Clip("keymaster", "", 1, 3.2),
    "quest": Clip("quest", "", 1.73, 1.3, keys="l"),
    "descent": Clip("quest", "descent", 15, 0.53, has_gif=False),
}


def film(clip: Clip, picture: Path, scratch: str) -> None:
    """The games keep their files in `scratch`, so your own settings and save play no part."""
    options = ["autopilot", "seed=maple", "scale=2", f"records={scratch}/records.json"]
    if clip.game == "quest":
        options.append(f"save={scratch}/save.json")
    sketch = ROOT / "sketches" / clip.game / f"{clip.game}.py"
    with play(sketch, args=options + clip.options.split()) as game:
        for key in clip.keys:
            game.tap(key)
        game.wait(clip.start)
        if clip.has_gif:
            game.record()
        game.wait(clip.still)
        large = Image.fromarray(game.pixels())  # making it smaller smooths the edges
        large.resize((WIDTH, HEIGHT), Image.Resampling.BOX).save(picture, optimize=True)
        if clip.has_gif:
            game.wait(GIF_SECONDS - clip.still)
            game.save_gif(picture.with_suffix(".gif"), GIF_WIDTH)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Record the manual's pictures of the games.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, clip in CLIPS.items():
        with TemporaryDirectory() as scratch:
            film(clip, folder / f"{name}.png", scratch)
