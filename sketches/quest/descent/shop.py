"""What the Descent adds to the village: its stairs, and a shop where gold buys things."""

from functools import cache
from typing import NamedTuple

from lib.search import Tile
from sketches.quest.descent.combat import Combat
from sketches.quest.world.village import SOLID, below, village_map

HEAL_PRICE, AMMO_PRICE, WEAPON_PRICE = 6, 4, 25  # gold; each better weapon costs that much more


def prices(game: Combat) -> dict[str, int]:
    return {"health": HEAL_PRICE, "ammo": AMMO_PRICE, "weapon": WEAPON_PRICE * game.weapon}


def refusal(game: Combat, ware: str) -> str:
    """Why this thing cannot be bought, or "" if it can."""
    if ware != "weapon" and game.player.room_for(ware) == 0:
        return "already full"
    return "not enough gold" if game.player.gold < prices(game)[ware] else ""


def buy(game: Combat, ware: str) -> None:
    if refusal(game, ware):
        game.announce("refuse")
        return
    game.player.gold -= prices(game)[ware]
    if ware == "weapon":
        game.weapon += 1
    else:
        game.player.take(ware, game.player.room_for(ware))
    game.announce("pickup")


class Entrances(NamedTuple):
    stairs: Tile
    shop: Tile
    before_shop: Tile


@cache
def entrances() -> Entrances:
    """Raises ValueError if the village's map has no good place for them."""
    stairs, shop = village_map().only_tile_marked("S"), village_map().only_tile_marked("$")
    village_map().check_ways([*SOLID, "$"], more_goals="S$")
    return Entrances(stairs, shop, below(shop))
