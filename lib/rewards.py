"""The numbers that Quest keeps for the player, and the kinds of reward that raise them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(eq=False)
class Statistics:
    """The values here are those at the start of a game."""

    health: int = 50
    max_health: int = 50
    ammo: int = 20
    max_ammo: int = 20
    gold: int = 0
    quests: int = 0


class RewardKind(NamedTuple):
    words: str  # as a quest says it
    least: int
    most: int
    raises: list[str]  # fields of Statistics; the game shows the first one in its statistics


REWARD_KINDS = {
    "gold": RewardKind("gold", 5, 25, ["gold"]),
    # When a capacity grows, the health or ammo grows with it.
    "health": RewardKind("increased health", 3, 10, ["max_health", "health"]),
    "ammo": RewardKind("increased ammo capacity", 2, 10, ["max_ammo", "ammo"]),
}

for kind in REWARD_KINDS.values():
    if not kind.raises or not all(hasattr(Statistics, name) for name in kind.raises):
        raise ValueError(
            f'The reward {kind.words!r} needs a list of fields of Statistics, such as ["gold"].'
        )
