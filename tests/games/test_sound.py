"""play_sound, with a stand-in for Java's clips."""

from unittest import mock

import numpy as np
import pytest

from sketches.common import sound
from sketches.common.sound import RATE, play_sound


@pytest.fixture
def clips(monkeypatch):
    def open_clip(wave):
        opened.append(mock.Mock(wave=np.frombuffer(wave, "<i2")))
        return opened[-1]

    opened = []
    monkeypatch.delenv("SKETCHBOOK_MUTE", raising=False)
    monkeypatch.setattr(sound, "open_clip", open_clip)
    monkeypatch.setattr(sound, "_clips", {})
    return opened


def test_a_tune_has_its_pitch_and_its_rests_and_can_be_played_again(clips):
    for _ in range(2):
        play_sound([69, 0], seconds=1)
    (clip,) = clips
    assert abs(np.fft.rfft(clip.wave[:RATE])).argmax() == 440
    assert (len(clip.wave), clip.wave[RATE:].any(), clip.start.call_count) == (2 * RATE, False, 2)


def test_a_sketch_that_keeps_making_new_tunes_does_not_use_up_the_sound_card(clips):
    for note in range(1, 100):
        play_sound([note])
    assert sum(not clip.close.called for clip in clips) == sound.MOST_CLIPS


def test_one_of_our_sounds_can_be_played_more_slowly(clips):
    play_sound("tick", seconds=1)
    assert len(clips[0].wave) == RATE


def test_nothing_is_played_while_muted(clips, monkeypatch):
    monkeypatch.setenv("SKETCHBOOK_MUTE", "1")
    play_sound("win")
    assert clips == []


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["caught"], "choose from tick"),
        *[([tune], "list of whole numbers") for tune in (60, [], ["C"], [440], [60, [64]], None)],
        ([[60], 0], "at least 0.01"),
        ([[60, 62], 100], "at most 30"),
    ],
)
def test_a_mistake_is_explained_even_while_muted(arguments, advice, monkeypatch):
    monkeypatch.setenv("SKETCHBOOK_MUTE", "1")
    with pytest.raises(ValueError, match=advice):
        play_sound(*arguments)
