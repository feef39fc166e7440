"""The pictures in a report: the game in play, and a replay of a failure."""

import base64
import io
from collections.abc import Callable

from PIL import Image

from classroom.testing.film import Film
from classroom.testing.playing import Play

REPLAY_FRAMES = 120  # before the failure
REPLAY_WIDTH = 400  # pixels; a class's pages must be small enough to upload
MOST_BYTES = 150_000  # of one replay


def screen_of(play: Play) -> str:
    data = io.BytesIO()
    Image.fromarray(play.pixels()).quantize(128, Image.Quantize.FASTOCTREE).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def failure_of(play: Play, play_again: Callable[[], None] | None) -> str:
    """The screen now, with the keys under it. With `play_again`, also the moments before."""
    # A check goes the same way every time, so we know when it is about to fail.
    film = Film(first_frame=play.frames_played - REPLAY_FRAMES, shows_keys=True)
    if play_again:
        play.film = film
        play_again()
        play.film = None
    film.watch(play, is_last=True)
    while len(gif := film.gif(REPLAY_WIDTH)) > MOST_BYTES and len(film.pictures) > 1:
        for _ in range(len(film.pictures) // 2):
            film.pictures.popleft()
    return base64.b64encode(gif).decode()
