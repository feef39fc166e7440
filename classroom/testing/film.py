"""Film a game as it is played, and make a GIF or an animated WebP of it."""

import io
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

MOST_PICTURES = 600  # the oldest are dropped, so a film keeps at least its last 30 seconds
COLOURS = 128  # in a GIF
LAST_SECONDS = 1  # a pause before it begins again


@dataclass
class Shot:
    picture: Image.Image
    seconds: float = 0  # for which it is shown


class Film:
    """It takes a picture every `gap` seconds of the game's time, and plays at the game's speed."""

    def __init__(self, gap: float = 0.05, widest: int = 750):
        self.gap, self.widest = gap, widest
        self.shots: deque[Shot] = deque(maxlen=MOST_PICTURES)
        self.seconds, self.taken_at, self.games_time = 0.0, -gap, 0.0

    def watch(self, play: Any) -> None:
        """Call this after each frame."""
        passed, self.games_time = max(0, play.seconds - self.games_time), play.seconds
        if self.shots:
            self.seconds += passed
            self.shots[-1].seconds += passed
        if self.seconds - self.taken_at > 0.99 * self.gap:
            self.taken_at, picture = self.seconds, screen_of(play, self.widest)
            if not self.shots or picture != self.shots[-1].picture:
                self.shots.append(Shot(picture))

    def gif(self, width: int) -> bytes:
        return as_gif(self.shots, width)


def screen_of(play: Any, widest: int) -> Image.Image:
    return fitted(play._window.canvas.glimpse(), widest).convert("RGB")


def fitted(picture: Image.Image, widest: float, tallest: float | None = None) -> Image.Image:
    scale = min(widest / picture.width, (tallest or widest) / picture.height)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    return picture if scale >= 1 else picture.resize((width, height), Image.Resampling.HAMMING)


def saved(pictures: list[Image.Image], shots: Sequence[Shot], kind: str, **options: Any) -> bytes:
    times = [max(20, round(100 * shot.seconds) * 10) for shot in shots]  # in milliseconds
    times[-1] += 1000 * LAST_SECONDS
    data, (first, *rest) = io.BytesIO(), pictures
    duration = times if rest else times[0]
    first.save(data, kind, save_all=True, append_images=rest, duration=duration, loop=0, **options)
    return data.getvalue()


def as_gif(shots: Sequence[Shot], width: int) -> bytes:
    pictures = [fitted(shot.picture, width, shot.picture.height) for shot in shots]
    # One set of colours for all the pictures, so that only what moves is stored again.
    samples = [*pictures[:: len(pictures) // 8 + 1], pictures[-1]]
    strip = Image.new("RGB", (pictures[0].width, pictures[0].height * len(samples)))
    for index, picture in enumerate(samples):
        strip.paste(picture, (0, index * picture.height))
    colours = strip.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    plain = [each.quantize(palette=colours, dither=Image.Dither.NONE) for each in pictures]
    return saved(plain, shots, "GIF")


def as_webp(shots: Sequence[Shot], widest: float, quality: int) -> bytes:
    pictures = [fitted(shot.picture, widest) for shot in shots]
    return saved(pictures, shots, "WEBP", quality=quality, method=0, kmin=0, kmax=0)
