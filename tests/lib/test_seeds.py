"""A seed means the same thing to everyone."""

import re

import numpy as np
import pytest

from lib.seeds import make_rng, pick_seed


def test_a_seed_gives_the_same_numbers_on_every_python():
    assert make_rng("maple", "level", 3).getrandbits(32) == 3445581673


@pytest.mark.parametrize(
    ("one", "other"),
    [(7, "7"), (7, np.int64(7)), ("Maple", " mAPLE "), ("caf\u00e9", "CAFE\u0301")],
)
def test_spellings_of_one_seed_agree(one, other):
    assert make_rng(one).random() == make_rng(other).random()


def test_each_seed_and_purpose_has_its_own_stream():
    uses = [(7,), (-7,), (8,), (7, "level"), (7, "level", 1, 2), (7, "level", 12)]
    assert len({make_rng(*use).random() for use in uses}) == len(uses)


def test_no_seed_means_fresh_chance():
    assert make_rng(None).random() != make_rng(None).random()


@pytest.mark.parametrize("seed", [1.5, True, b"maple", [7]])
def test_a_seed_is_a_whole_number_or_a_word(seed):
    with pytest.raises(TypeError, match="whole number or a word"):
        make_rng(seed)


def test_a_blank_seed_is_refused():
    with pytest.raises(ValueError, match="empty"):
        make_rng(" ")


def test_a_picked_seed_is_a_short_word_and_two_digits():
    seeds = {pick_seed() for _ in range(100)}
    assert len(seeds) > 1
    assert all(re.fullmatch(r"[a-z]{3,5}\d\d", seed) for seed in seeds)
