"""The menus of the shop and of the village's stairs."""

from functools import partial

from lib.motion import clamp
from sketches.common.play.menus import Choice, Menu, panel_menu
from sketches.common.play.session import Session
from sketches.quest.descent import shop
from sketches.quest.descent.rules import Descent, DescentControls
from sketches.quest.descent.shop import entrances

WARES = {"health": "Full health", "ammo": "Full ammo", "weapon": "Better blaster"}


def open_menu_here(session: Session, game: Descent) -> None:
    """The hero has just stepped onto an entrance in the village."""
    if game.stands_at(entrances().before_shop):
        session.menus.open(partial(shop_menu, session, game))
    elif game.deepest <= 1:  # there is nothing to choose
        session.send(DescentControls(go_to_depth=1))
    else:
        session.menus.open(StairsMenu(session, game).make)


def shop_menu(session: Session, game: Descent) -> Menu:
    choices: list[Choice] = []
    greyed = []
    for ware, price in shop.prices(game).items():
        refusal = shop.refusal(game, ware)
        label = f"{WARES[ware]}: {price}" + (f" ({refusal})" if refusal else " gold")
        choices.append((label, partial(session.send, DescentControls(buy=ware))))
        if refusal:
            greyed.append(label)
    notes = [f"You have {game.player.gold} gold and a level {game.weapon} blaster."]
    menu = panel_menu("Shop", [*choices, ("Leave", session.menus.close)], notes)
    return menu._replace(greyed=greyed)


class StairsMenu:
    def __init__(self, session: Session, game: Descent):
        self.session = session
        self.deepest = game.deepest
        self.depth = game.nearest_depth_to_quest()

    def make(self) -> Menu:
        choices: list[Choice] = [
            (f"Go down to level {self.depth}", self.go_down),
            ("Deeper", partial(self.change_depth, 1)),
            ("Not so deep", partial(self.change_depth, -1)),
            ("Stay here", self.session.menus.close),
        ]
        return panel_menu("The Descent", choices, [f"You have reached level {self.deepest}."])

    def change_depth(self, change: int) -> None:
        self.depth = int(clamp(self.depth + change, 1, self.deepest))

    def go_down(self) -> None:
        self.session.menus.close()
        self.session.send(DescentControls(go_to_depth=self.depth))
