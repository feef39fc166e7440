"""Seed all chance, so that a sketch or an exercise goes the same way every time."""

import random
import sys
from typing import Any

import numpy as np


class Chance:
    """Seeds random, numpy and py5, and also every generator that is made without a seed."""

    def __init__(self) -> None:
        self.seed = 0
        self.source = source = random.Random(0)
        real_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(generator, source.getrandbits(64) if a is None else a, version)

        def new_sketch(sketch: Any, *args: Any, **options: Any) -> None:
            real_init(sketch, *args, **options)
            sketch.random_seed(self.seed)

        random.Random.seed = seed  # type: ignore[assignment, method-assign]
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=source.randbytes)
        if py5 := sys.modules.get("py5"):  # an exercise has none
            real_init, py5.Sketch.__init__ = py5.Sketch.__init__, new_sketch

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.source.seed(f"not {seed}")
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002 - a student may use numpy's older functions
        if py5 := sys.modules.get("py5"):
            py5.random_seed(seed)
            py5.noise_seed(seed)
            py5.os_noise_seed(seed)
