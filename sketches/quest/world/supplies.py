"""Health and ammo that lie on the ground, and the pads that make them."""

from random import Random

from lib.motion import Spot
from lib.palette import BLUE, GOLD, RED
from lib.points import CollectiblePoint
from sketches.common.play.game import STEP

COLOURS = {"health": RED, "ammo": BLUE, "gold": GOLD}
PAD_AMOUNTS = {"health": 15, "ammo": 10}
PAD_SECONDS = 4, 14  # the shortest and longest time that a pad stays empty


class Supply(CollectiblePoint):
    def __init__(self, spot: Spot, kind: str, amount: int):
        super().__init__(*spot, *COLOURS[kind], is_visible=True)
        self.kind = kind
        self.amount = amount


class Pad(Supply):
    """A supply that comes back. It is visible while it lies there."""

    def __init__(self, spot: Spot, kind: str, rng: Random):
        super().__init__(spot, kind, PAD_AMOUNTS[kind])
        self.set_is_visible(False)
        self.wait = rng.uniform(*PAD_SECONDS)  # seconds until the next supply appears

    def tick(self, rng: Random) -> None:
        if not self.get_is_visible():
            self.wait -= STEP
            if self.wait <= 0:
                self.set_is_visible(True)
                self.wait = rng.uniform(*PAD_SECONDS)
