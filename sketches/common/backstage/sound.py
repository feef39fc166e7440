"""Every sound of the games, made from a few notes; java.py plays them."""

import numpy as np
from numpy.typing import NDArray

RATE = 22050  # samples a second
LOUDNESS = 6000  # of 32767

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


def samples(name: str) -> NDArray[np.int16]:
    """The tune as a wave: a soft square for each note, which starts sharply and dies away."""
    seconds, notes = TUNES[name]
    time = np.arange(int(seconds * RATE)) / RATE
    pitches = 440 * 2 ** ((np.array(notes) - 69) / 12)
    waves = np.tanh(2 * np.sin(2 * np.pi * np.outer(pitches, time)))
    envelope = np.minimum(time / 0.003, 1 - time / seconds)
    return np.array(waves * envelope * LOUDNESS, dtype="<i2").ravel()
