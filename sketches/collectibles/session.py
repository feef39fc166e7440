"""The options, keys and help of Collectibles."""

from collections.abc import Callable
from dataclasses import dataclass

from sketches.collectibles.pilot import Pilot
from sketches.collectibles.rules import Collectibles
from sketches.common.game import Controls
from sketches.common.keyboard import COMMON_KEYS, MOVE, PAUSE
from sketches.common.options import Options, number, option
from sketches.common.session import Session


@dataclass(frozen=True)
class CollectiblesOptions(Options):
    count: int = option(15, number(1, 500))


class CollectiblesSession(Session[Collectibles]):
    title = "Collectibles"
    bindings = (MOVE, PAUSE, *COMMON_KEYS)

    def __init__(self, options: Options, make_game: Callable[[str], Collectibles]):
        self.make_game = make_game
        super().__init__(options)

    def goal(self) -> str:
        return "Collect every dot. A dot on the edge of the window is further off: head towards it."

    def first_game(self) -> Collectibles:
        return self.make_game(self.seed)

    def new_pilot(self) -> Callable[[Collectibles], Controls]:
        return Pilot().controls
