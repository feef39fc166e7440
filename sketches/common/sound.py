"""Sounds, each made from a few notes: play_sound("pickup"), or play_sound([60, 64, 67])."""

import os
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 22050  # samples a second
LOUDNESS = 6000  # of 32767
LONGEST = 30  # seconds
MOST_CLIPS = 24  # a sound card can keep only so many ready

# For each sound: the seconds that a note lasts, and the notes as MIDI numbers (60 is middle C).
TUNES = {
    "tick": (0.04, [79]),
    "choose": (0.05, [72, 79]),
    "pickup": (0.06, [76, 83, 88]),
    "drop": (0.06, [71, 64, 59]),
    "refuse": (0.09, [50, 47]),
    "success": (0.07, [60, 64, 67, 72, 76]),
    "quest": (0.09, [62, 69, 74]),
    "shot": (0.018, [91, 86, 81, 76, 71]),
    "click": (0.02, [55]),
    "hit": (0.03, [67, 55, 62, 48]),
    "hurt": (0.045, [52, 46, 49, 41, 37]),
    "growl": (0.05, [43, 46, 43]),
    "thud": (0.05, [40, 33]),
    "swipe": (0.015, [60, 66, 72, 78]),
    "stairs": (0.07, [72, 67, 64, 60, 55]),
    "fanfare": (0.11, [67, 72, 76, 79, 84]),
    "win": (0.13, [72, 72, 76, 79, 76, 79, 84, 84]),
}

_clips: dict[tuple[float, ...], Any] = {}  # by their tunes, with the latest played last


def play_sound(sound: str | Sequence[int], seconds: float | None = None) -> None:
    """Start one of the TUNES, or notes of your own, where 0 is a rest. `seconds` is for each."""
    usual, notes = tune_called(sound) if isinstance(sound, str) else (0.1, sound)
    seconds = usual if seconds is None else seconds
    notes = list(notes) if isinstance(notes, Iterable) else []
    if not notes or not all(isinstance(note, Real) and note in range(128) for note in notes):
        raise ValueError("A tune is a list of whole numbers from 0 to 127, such as [60, 64, 67].")
    if not 0.01 <= seconds <= LONGEST / len(notes):
        raise ValueError(
            f"Give a note at least 0.01 seconds, and a tune at most {LONGEST} seconds."
        )
    if os.environ.get("SKETCHBOOK_MUTE"):  # set while a sketch is tested or replayed
        return
    tune = seconds, *notes
    clip = _clips.pop(tune) if tune in _clips else open_clip(samples(seconds, notes).tobytes())
    close_sounds(keep=MOST_CLIPS - 1)
    _clips[tune] = clip  # it goes to the end, so the oldest clips are closed first
    if clip:
        clip.stop()
        clip.setFramePosition(0)
        clip.start()


def tune_called(name: str) -> tuple[float, Sequence[int]]:
    if name not in TUNES:
        raise ValueError(f"There is no sound called {name!r}: choose from {', '.join(TUNES)}.")
    return TUNES[name]


def samples(seconds: float, notes: Sequence[int]) -> NDArray[np.int16]:
    """The tune as a wave: a soft square for each note, which starts sharply and dies away."""
    time = np.arange(int(seconds * RATE)) / RATE
    pitches = 440 * 2 ** ((np.array(notes) - 69) / 12) * np.sign(notes)  # a rest gets pitch 0
    waves = np.tanh(2 * np.sin(2 * np.pi * np.outer(pitches, time)))
    envelope = np.minimum(time / 0.003, 1 - time / seconds)
    return np.array(waves * envelope * LOUDNESS, dtype="<i2").ravel()


def open_clip(wave: bytes) -> Any:
    """A Java Clip that holds the wave, or None if nothing can play it."""
    from jpype import JClass  # here, so that a game's rules can check a name with no Java

    mono_16_bit = JClass("javax.sound.sampled.AudioFormat")(RATE, 16, 1, True, False)
    try:
        clip = JClass("javax.sound.sampled.AudioSystem").getClip()
        clip.open(mono_16_bit, wave, 0, len(wave))
    except JClass("java.lang.Exception"):  # which one depends on the system
        return None
    return clip


def close_sounds(keep: int = 0) -> None:
    while len(_clips) > keep:
        if clip := _clips.pop(next(iter(_clips))):
            clip.close()
