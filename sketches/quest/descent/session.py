"""Quest's menus with the Descent added, and the moments at which it is saved."""

from collections.abc import Callable
from functools import partial

from lib.motion import clamp
from sketches.common.game import Controls, Event
from sketches.common.menus import Choice, Menu, panel_menu
from sketches.common.session import Screen
from sketches.quest.descent import save_format, saves, shop
from sketches.quest.descent.pilot import DescentPilot
from sketches.quest.descent.rules import VILLAGE_STAIRS, Descent
from sketches.quest.rules import QuestGame
from sketches.quest.session import QuestOptions, QuestSession

WARES = {"health": "Full health", "ammo": "Full ammo", "weapon": "Better blaster"}


class DescentSession(QuestSession):
    saving = False  # whether the game being played belongs in the save file
    choice = ""  # made in the shop or at the stairs, for the next step
    depth_offered = 1

    def __init__(self, options: QuestOptions):
        super().__init__(options)
        own_save = None if options.autopilot else saves.default_path()
        self.file = saves.SaveFile(options.save or own_save)
        if options.descent:
            self.go_to_descent()

    def first_game(self) -> QuestGame:
        return self.make(Descent if self.options.descent else QuestGame)

    def make(self, kind: type[QuestGame]) -> QuestGame:
        return kind(self.fresh_seed(), self.options.tables, self.options.quests)

    def goal(self) -> str:
        if not isinstance(self.game, Descent):
            return super().goal()
        return (
            "Take the stairs to the quest's level and beat its boss. Step off red ground. "
            "With no ammo, Space swipes. Gold buys things at the shop, and dying costs some."
        )

    def new_pilot(self) -> Callable[[QuestGame], Controls]:
        return DescentPilot().controls if isinstance(self.game, Descent) else super().new_pilot()

    # Starting

    def go_to_descent(self) -> None:
        """Act on the option `descent`. A save of another seed's game is never replaced unasked."""
        saved = self.file.contents
        other_seed = saved and self.options.seed not in (None, saved["seed"])
        if self.screen is Screen.START or other_seed:
            self.show(Screen.START)
            self.menus.open(self.descent_menu)
        elif saved:
            self.continue_descent()
        else:
            self.begin_descent(self.game)

    def play_choices(self) -> list[Choice]:
        choices: list[Choice] = [
            ("Play", self.play_plain),
            ("The Descent", partial(self.menus.open, self.descent_menu)),
        ]
        return choices + (
            [("Continue Descent", self.continue_descent)] if self.file.contents else []
        )

    def play_plain(self) -> None:
        if isinstance(self.game, Descent) or self.game.over:
            self.begin(self.make(QuestGame))
        else:
            self.play()

    def descent_menu(self) -> Menu:
        notes = ["A dungeon lies beneath the village,", "with monsters, bosses and better pay."]
        choices: list[Choice] = [
            ("New Descent", self.ask_for_new_descent),
            ("Back", self.menus.close),
        ]
        if saved := self.file.contents:
            choices.insert(0, ("Continue", self.continue_descent))
            notes.append(
                f"Saved: {saved['hero']['quests']} quests done, deepest level {saved['deepest']}."
            )
        if self.file.unfit:
            notes += [
                "The save is damaged or too new. It is kept,",
                "and a new game will not be saved.",
            ]
        return panel_menu("The Descent", choices, notes)

    def new_game(self) -> None:
        if isinstance(self.game, Descent):
            self.ask_for_new_descent()
        else:
            self.begin(self.make(QuestGame))

    def ask_for_new_descent(self) -> None:
        self.save()
        self.file.look()
        if self.file.contents and not self.handed_to_autopilot():
            choices = [("No, keep it", self.menus.close), ("Yes, start again", self.new_descent)]
            self.menus.open(partial(panel_menu, "Replace your save?", choices))
        else:
            self.new_descent()

    def new_descent(self) -> None:
        self.begin_descent(self.make(Descent))
        self.save()

    def continue_descent(self) -> None:
        self.file.look()
        if saved := self.file.contents:
            self.seed = saved["seed"]
            self.begin_descent(save_format.restore(saved, self.options.tables, self.options.quests))

    def begin_descent(self, game: QuestGame) -> None:
        self.begin(game)
        self.saving = self.file.claim() and not self.handed_to_autopilot()
        if self.file.unfit:
            self.events.append(Event("refuse", message=saves.UNFIT_WARNING))

    # Playing

    def controls(self) -> Controls:
        choice, self.choice = self.choice, ""
        return Controls(choice=choice) if choice else super().controls()

    def step(self) -> None:
        game = self.game
        if not isinstance(game, Descent):
            super().step()
            return
        if self.saving and self.handed_to_autopilot():
            self.finish()
            self.events.append(
                Event("tick", message="Saved. Nothing more is saved until you choose Continue.")
            )
        progress, stood_on = milestones(game), game.standing_on
        super().step()
        if milestones(game) != progress:
            self.save()
        elif game.standing_on not in (None, stood_on) and game.depth == 0:
            self.offer_menu(game)

    def offer_menu(self, game: Descent) -> None:
        if self.on["autopilot"] or self.history.undone:
            return
        if game.standing_on != VILLAGE_STAIRS:
            self.menus.open(partial(self.shop_menu, game))
        elif game.deepest <= 1:
            self.choice = "1"
        else:
            self.depth_offered = game.nearest_depth_to_quest()
            self.menus.open(partial(self.stairs_menu, game))

    def shop_menu(self, game: Descent) -> Menu:
        choices: list[Choice] = []
        for ware, price in shop.prices(game).items():
            refusal = shop.refusal(game, ware)
            label = f"{WARES[ware]}: {price}" + (f" ({refusal})" if refusal else " gold")
            choices.append((label, partial(self.send, ware)))
        notes = [f"You have {game.player.gold} gold and a level {game.weapon} blaster."]
        return panel_menu("Shop", [*choices, ("Leave", self.menus.close)], notes)

    def stairs_menu(self, game: Descent) -> Menu:
        def offer(change: int) -> None:
            self.depth_offered = int(clamp(self.depth_offered + change, 1, game.deepest))

        def go_down() -> None:
            self.menus.close()
            self.send(str(self.depth_offered))

        choices: list[Choice] = [
            (f"Go down to level {self.depth_offered}", go_down),
            ("Deeper", partial(offer, 1)),
            ("Less deep", partial(offer, -1)),
            ("Stay here", self.menus.close),
        ]
        return panel_menu("The Descent", choices, [f"You have reached level {game.deepest}."])

    def send(self, choice: str) -> None:
        """Pass a choice to the rules, which hear of things only through a step's controls."""
        self.choice = choice
        self.history.undone.clear()
        self.step()

    # Saving

    def handed_to_autopilot(self) -> bool:
        """Whether Tab has handed a person's game to the autopilot."""
        return self.on["autopilot"] and not self.options.autopilot

    def save(self) -> None:
        if self.saving and isinstance(self.game, Descent):
            warning = self.file.write(self.game)
            if warning:
                self.events.append(Event("refuse", message=warning))

    def show(self, screen: Screen) -> None:
        if screen is Screen.START:
            self.finish()
        super().show(screen)

    def finish(self) -> None:
        self.save()
        self.saving = False


def milestones(game: Descent) -> tuple[int, ...]:
    """The game is saved whenever one of these changes."""
    return game.depth, game.player.quests, game.bosses
