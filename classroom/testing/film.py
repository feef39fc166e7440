"""Film a game as it is played, and make a GIF of it."""

import io
from collections import deque
from typing import Any

from PIL import Image, ImageDraw, ImageFont

PICTURE_SECONDS = 0.05  # of the game's time, from one picture to the next
MOST_PICTURES = 600  # the oldest are dropped, so a film keeps its last 30 seconds
WIDEST = 750  # pixels
COLOURS = 128
LAST_PICTURE_MS = 1000  # a pause before it begins again


class Film:
    """With `shows_keys`, each picture says which keys are down."""

    def __init__(self, first_frame: int = 0, shows_keys: bool = False):
        self.first_frame, self.shows_keys = first_frame, shows_keys
        self.pictures: deque[tuple[Image.Image, str]] = deque(maxlen=MOST_PICTURES)
        self.taken_at = -1.0
        self.inputs: list[str] = []

    def watch(self, play: Any, is_last: bool = False) -> None:
        has_new_input = self.shows_keys and play.inputs[-1:] != self.inputs[-1:]
        is_due = abs(play.seconds - self.taken_at) > 0.99 * PICTURE_SECONDS
        if play.frames_played >= self.first_frame and (is_due or has_new_input or is_last):
            picture = Image.fromarray(play.pixels())
            picture.thumbnail((WIDEST, WIDEST))
            words = f"Last pressed: {play.inputs[-1]}" if play.inputs else "No key pressed"
            words = f"Holding: {' + '.join(play.held)}" if play.held else words
            self.pictures.append((picture, words))
            self.taken_at, self.inputs = play.seconds, play.inputs[-1:]

    def gif(self, width: int) -> bytes:
        pictures = [self.finished(picture, words, width) for picture, words in self.pictures]
        # One set of colours for all the pictures, so that only what moves is stored again.
        samples = [*pictures[:: len(pictures) // 8 + 1], pictures[-1]]
        strip = Image.new("RGB", (pictures[0].width, pictures[0].height * len(samples)))
        for index, picture in enumerate(samples):
            strip.paste(picture, (0, index * picture.height))
        colours = strip.quantize(COLOURS, Image.Quantize.FASTOCTREE)
        first, *rest = (
            each.quantize(palette=colours, dither=Image.Dither.NONE) for each in pictures
        )
        times = [1000 * PICTURE_SECONDS] * len(rest) + [LAST_PICTURE_MS]
        data = io.BytesIO()
        first.save(data, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
        return data.getvalue()

    def finished(self, picture: Image.Image, words: str, width: int) -> Image.Image:
        picture = picture.copy()
        picture.thumbnail((width, picture.height))
        if not self.shows_keys:
            return picture
        framed = Image.new("RGB", (picture.width, picture.height + 26))
        framed.paste(picture)
        font = ImageFont.load_default(16)
        ImageDraw.Draw(framed).text((8, picture.height + 3), words, "white", font)
        return framed
