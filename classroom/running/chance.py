"""Seed all chance, so that a sketch plays the same way every time."""

import random
from typing import Any

import numpy as np
import py5


class Chance:
    """Seeds py5, random and numpy, and also every generator that is made without a seed."""

    def __init__(self) -> None:
        self.seed = 0
        self.source = source = random.Random(0)
        real_seed = random.Random.seed
        real_init: Any = py5.Sketch.__init__

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(generator, source.getrandbits(64) if a is None else a, version)

        def new_sketch(sketch: py5.Sketch, *args: Any, **options: Any) -> None:
            real_init(sketch, *args, **options)
            sketch.random_seed(self.seed)

        random.Random.seed = seed  # type: ignore[assignment, method-assign]
        py5.Sketch.__init__ = new_sketch  # type: ignore[assignment, method-assign]
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=source.randbytes)

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.source.seed(f"not {seed}")
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002 - a student may use numpy's older functions
        py5.random_seed(seed)
        py5.noise_seed(seed)
        py5.os_noise_seed(seed)
