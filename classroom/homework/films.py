"""The moving pictures in a report: a film of a sketch in play, and the replay of a failed check.

This runs in the sketch's own process. Every picture in a report is in base64.
"""

import base64
import io
import math
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from time import process_time
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from classroom.running.report import Outcome, Part, Report
from classroom.testing.film import Film, Shot, as_gif, as_webp, screen_of
from classroom.testing.playing import Play

BUILD_SECONDS = 3  # for a picture to build up, before any key is pressed
LONGEST_SECONDS = 15
WORK_SECONDS = 8  # of the processor's time; a slow sketch gets a shorter film
LONGEST_GAP = 0.2  # seconds; past this, a film does not get still fewer pictures
LOW_QUALITY, QUALITY, STILL_QUALITY = 35, 80, 85  # of a WebP, out of 100
AIM = 0.8  # of the most bytes, so that a film seldom has to be made twice
REPLAY_WIDTH = 480  # pixels
MOST_INPUTS = 4  # that are listed and shown with a failure
MOMENT_SECONDS = 2  # time to read a caption
BUTTON = re.compile(r"\b(play|start)\b", re.IGNORECASE)
NO_KEY = "I pressed nothing"
STAGED = "I also moved or changed things in your sketch myself, to set up this test."


class Format(NamedTuple):
    gap: float  # seconds between pictures
    widest: int
    most_bytes: int
    quality: int = QUALITY


# Thirty pages, each with a film and with its replays, must make a zip of under 20 MB.
FOR_FEEDBACK = Format(1 / 8, 800, 380_000)
FOR_FEEDBACK_IN_3D = FOR_FEEDBACK._replace(gap=1 / 6)  # each picture takes twice as long
FOR_A_REPLAY = Format(0, REPLAY_WIDTH, 25_000)  # each of its pictures
FOR_A_PROJECTOR = Format(1 / 15, 960, 1_900_000)
FOR_A_WALL = Format(1 / 6, 320, 420_000, quality=LOW_QUALITY)  # where dozens play at once


class FilmIsFullError(BaseException):
    """Ends a script that would go on for too long."""


class Camera(Film):
    def __init__(self, form: Format):
        super().__init__(form.gap, form.widest)
        self.form, self.work_ends = form, process_time() + WORK_SECONDS

    def watch(self, play: Play) -> None:
        super().watch(play)
        if self.seconds > LONGEST_SECONDS or process_time() > self.work_ends:
            raise FilmIsFullError

    def shoot(self, play: Play, script: Callable[[Play], object] | None = None) -> None:
        """Film the game as a teacher's script plays it, or else in plain play."""
        play.film = self
        try:
            with suppress(FilmIsFullError):
                self.watch(play)
                (script or self.plain_play)(play)
        finally:
            play.film = None

    def plain_play(self, play: Play) -> None:
        """What a visitor would do, who knows nothing about the sketch."""
        play.wait(0.5)
        if not self.shots[-1].picture.getcolors(1):  # a window of one colour waits for the mouse
            play.wait(BUILD_SECONDS - 0.5)
        x, y = play.width / 2, play.height / 2
        buttons = [text for text in play.texts if BUTTON.search(text.text)]
        button = min(buttons, key=lambda text: len(text.text), default=None)
        play.move_mouse(*(button.screen if button else (x, y)))
        play.press_button()
        play.wait(0.1)
        play.release_button()
        play.wait(0.7)
        for step in range(30):  # a drag in a spiral
            turn, reach = step / 3, 0.2 + step / 50
            play.move_mouse(x + reach * x * math.cos(turn), y + reach * y * math.sin(turn))
            if step == 0:
                play.press_button()
            play.wait(0.04)
        play.release_button()
        for key in "right", "down", "left", "up", "space":
            play.press(key)
            play.wait(0.4)
            play.release(key)
        for across, down in (0.5, 0.6), (1.5, 1.3):
            play.click(across * x, down * y, frames=3)
            play.wait(0.4)

    def fill_in(self, report: Report, has_small_film: bool = False) -> None:
        if not (shots := [*self.shots]):
            return
        # The still is the fullest picture, which is the one that takes the most bytes.
        samples = [shot.picture for shot in shots[:: -(len(shots) // 8 + 1)]]
        still = max(samples, key=lambda each: len(as_webp([Shot(each)], 160, QUALITY)))
        report.film = encoded(shots, self.form)
        if has_small_film:
            report.small_film = encoded(shots, FOR_A_WALL)
            report.still = text_of(as_webp([Shot(still)], self.widest, STILL_QUALITY))
        else:
            report.screen = as_png(still)


def encoded(every: list[Shot], form: Format) -> str:
    """A WebP. A busy film gets fewer pictures, and then smaller ones, until it fits."""
    shots: list[Shot] = []
    for shot in every:
        if not shots or shots[-1].seconds > 0.99 * form.gap:  # frames add up to a hair less
            shots.append(Shot(shot.picture))
        shots[-1].seconds += shot.seconds
    # Making a film is slow, so a few pictures tell us first how large it may be.
    trial, width = shots[len(shots) // 2 :][:4], float(min(form.widest, max(shots[0].picture.size)))
    first_bytes = len(as_webp(trial[:1], width, form.quality))
    more_bytes = len(as_webp(trial, width, form.quality)) - first_bytes
    all_bytes = first_bytes + more_bytes * len(shots) / len(trial)
    if all_bytes > 1.5 * form.most_bytes and 0 < form.gap < LONGEST_GAP:
        return encoded(every, form._replace(gap=2 * form.gap, quality=LOW_QUALITY))
    while True:
        width *= min(1, AIM * form.most_bytes / all_bytes) ** 0.5
        all_bytes = len(film := as_webp(shots, width, form.quality))
        if all_bytes <= form.most_bytes:
            return text_of(film)


def text_of(data: bytes) -> str:
    return base64.b64encode(data).decode()


def as_png(picture: Image.Image) -> str:
    data = io.BytesIO()
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(data, "PNG")
    return text_of(data.getvalue())


def in_turn(inputs: list[str]) -> list[str]:
    """A key that is pressed many times in a row counts once."""
    return [word for word, _ in groupby(inputs)]


def listed(inputs: list[str]) -> str:
    words = in_turn(inputs)
    return ", ".join(["..."] * (len(words) > MOST_INPUTS) + words[-MOST_INPUTS:]) or "nothing"


def replay(
    play: Play, again: Callable[[], object], outcome: Outcome, part: Part, is_whole: bool
) -> None:
    """Play a failed check again, for a picture before its last few inputs, and one after each.

    A check goes the same way every time, so we know when it is about to fail.
    """
    words = in_turn(play.inputs)
    first = max(0, len(words) - MOST_INPUTS) if is_whole else len(words)
    pictures: list[Image.Image] = []

    def before_input(word: str) -> None:
        if play.inputs[-1:] != [word] and len(in_turn(play.inputs)) >= first:
            pictures.append(screen_of(play, REPLAY_WIDTH))

    play.before_input = before_input
    with Meddling(play) as meddling:
        again()
    play.before_input = lambda word: None
    pictures.append(screen_of(play, REPLAY_WIDTH))
    deeds = [f"I pressed {word}".replace("pressed a click", "clicked") for word in words]
    captions = [f"Before {deed}" for deed in deeds[first : first + 1]]
    captions += [f"After {deed}" for deed in deeds[min(first, len(deeds) - 1) :]] or [NO_KEY]
    count = min(len(captions), len(pictures))  # a check that restarts leaves earlier pictures
    moments = [*zip(captions[-count:], pictures[-count:], strict=True)]
    outcome.staged = STAGED if meddling.is_seen else ""
    part.moments = [[text, encoded([Shot(each)], FOR_A_REPLAY)] for text, each in moments]
    shots = [Shot(captioned(each, text), MOMENT_SECONDS) for text, each in moments]
    part.picture = text_of(as_gif(shots, REPLAY_WIDTH))


def captioned(picture: Image.Image, words: str) -> Image.Image:
    framed = Image.new("RGB", (max(picture.width, 300), picture.height + 26))
    framed.paste(picture)
    ImageDraw.Draw(framed).text((8, picture.height + 3), words, "white", ImageFont.load_default(16))
    return framed


class Meddling:
    """Sees whether the sketch's variables change while none of its hooks is running."""

    def __init__(self, play: Play):
        self.window, self.is_seen = play._window, False
        self.left: object = None  # as the last hook left them

    def __enter__(self) -> "Meddling":
        program, real = self.window.program, self.window.guarded

        def guarded(function: Callable[..., Any], *args: Any) -> Any:
            is_own = function == program.load or function in program.hooks.values()
            if is_own and function != program.load:
                self.look()
            result = real(function, *args)
            if is_own and not self.is_seen:
                self.left = self.variables()
            return result

        vars(self.window)["guarded"] = guarded
        return self

    def __exit__(self, *error: object) -> None:
        del vars(self.window)["guarded"]
        self.look()

    def look(self) -> None:
        self.is_seen = self.is_seen or self.left != self.variables()

    def variables(self) -> object:
        program, py5 = self.window.program, vars(sys.modules["py5"])
        names = program.names | vars(program.sketch)
        return [gist(names[name]) for name in sorted(names.keys() - py5.keys()) if name[0] != "_"]


def gist(value: Any, depth: int = 3) -> object:
    """Enough of a value to tell later whether it has changed."""
    if isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, np.ndarray):
        return value.flat[:10_000].tobytes()
    if type(value).__name__.startswith("Py5Vector"):
        return str(value)
    if isinstance(value, list | tuple) and depth:
        return len(value), [gist(item, depth - 1) for item in value[:30]]
    is_py5s = any(kind.__module__.startswith("py5.") for kind in type(value).__mro__)
    if depth and not (is_py5s or callable(value) or isinstance(value, type(sys))):
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        return id(value), gist([*fields.values()], depth)
    return id(value)
