"""The Descent as a second mode of Quest: its menus, how it is started, and when it is saved."""

from functools import partial

from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import SMALL, wrap
from sketches.common.draw.minimap import Minimap
from sketches.common.play.game import Event, Mode
from sketches.common.play.menus import Choice, Menu, panel_menu
from sketches.common.session import Screen, Session
from sketches.quest.descent import saves, shop
from sketches.quest.descent.levels import KINDS
from sketches.quest.descent.look import land, scene
from sketches.quest.descent.look.hud import draw_dungeon_hud, draw_dungeon_xray, things_to_see
from sketches.quest.descent.monsters import BOSSES
from sketches.quest.descent.pilot import DescentPilot
from sketches.quest.descent.rules import Descent, DescentControls
from sketches.quest.descent.shop import entrances
from sketches.quest.look.scene import Look
from sketches.quest.options import Options

MODELS_NEEDED = land.MODELS_NEEDED + [kind.model for kind in [*KINDS, *BOSSES]]
GOAL = (
    "Take the stairs to the quest's level and beat its boss. Keep off striped ground. With no "
    "ammo, Space hits with your tail. Spend gold at the shop. If you die, you lose some gold."
)

WARES = {"health": "Full health", "ammo": "Full ammo", "weapon": "Better blaster"}


def add_the_descent(session: Session, options: Options) -> None:
    """Put the Descent on the main menu, and go to it if the option `descent` says so."""
    starter = Starter(session, options)
    session.start_choices = starter.choices
    if options.descent:
        starter.go_straight_there()


class Starter:
    """Starts and continues games of the Descent, and keeps them in the save file."""

    def __init__(self, session: Session, options: Options):
        self.session = session
        self.options = options
        own_save = None if options.autopilot else saves.default_path()
        self.file = saves.SaveFile(options.save or own_save)
        self.saving = False  # whether the game being played belongs in the save file
        self.milestones: tuple[int, ...] = ()  # as they were after the last step
        self.problem = ""  # with a village that is good only for the plain game
        try:
            entrances()
        except ValueError as mistake:
            self.problem = str(mistake)
        self.minimap = Minimap(596, 355, size=100)
        self.mode = Mode(
            GOAL,
            lambda seed: Descent(seed, options.tables, options.quests),
            DescentPilot,
            DescentControls,
            after_step=self.after_step,
            before_leaving=self.stop_saving,
            ask_for_new_game=self.ask_for_new_game,
            look=Look(
                scene.viewpoint,
                scene.draw_place,
                draw_dungeon_xray,
                things_to_see,
                self.draw_display,
            ),
        )

    def draw_display(self, game: Descent, view: Camera) -> None:
        draw_dungeon_hud(game, view, self.minimap, self.saving and not self.file.failed)

    # Starting

    def go_straight_there(self) -> None:
        """A saved game with another seed is replaced only if the player agrees."""
        saved = self.file.contents
        other_seed = saved and self.options.seed not in (None, saved["seed"])
        must_ask = other_seed or self.problem or not self.session.in_game
        if not self.problem:
            self.session.start(self.mode)
        if must_ask:
            self.session.show(Screen.START)
            self.session.menus.open(self.menu)
        elif saved:
            self.continue_game()
        else:
            self.start_saving()
        self.session.switches.autopilot = self.options.autopilot

    def choices(self) -> list[Choice]:
        choices: list[Choice] = [("The Descent", lambda: self.session.menus.open(self.menu))]
        if self.file.contents and not self.problem:
            choices.append(("Continue Descent", self.continue_game))
        return choices

    def menu(self) -> Menu:
        if self.problem:
            back = [("Back", self.session.menus.close)]
            return panel_menu("The Descent cannot start", back, wrap(self.problem, 400, SMALL))
        notes = ["A dungeon under the village has", "monsters, bosses and bigger rewards."]
        choices = [("New Descent", self.ask_for_new_game), ("Back", self.session.menus.close)]
        if saved := self.file.contents:
            choices.insert(0, ("Continue", self.continue_game))
            quests, deepest = saved["hero"]["quests"], saved["deepest"]
            notes.append(f"Saved: {quests} quests done, deepest level {deepest}.")
        if self.file.unfit:
            notes.append("The save is damaged or too new. It is kept,")
            notes.append("and a new game will not be saved.")
        return panel_menu("The Descent", choices, notes)

    def ask_for_new_game(self) -> None:
        self.save()
        self.file.look()
        if self.file.contents:
            self.session.ask("Replace your save?", self.new_game)
        else:
            self.new_game()

    def new_game(self) -> None:
        self.session.start(self.mode)
        self.start_saving()
        self.save()

    def continue_game(self) -> None:
        self.file.look()
        if saved := self.file.contents:
            self.session.start(self.mode, saved["seed"])
            self.session.begin(saves.restore(saved, self.options.tables, self.options.quests))
            self.start_saving()

    # Playing and saving

    def after_step(self) -> None:
        game = self.session.game
        if milestones(game) != self.milestones:
            self.milestones = milestones(game)
            self.save()
        by_hand = not (self.session.switches.autopilot or self.session.history.undone)
        if game.just_arrived and game.level is None and by_hand:
            open_menu_here(self.session, game)

    def start_saving(self) -> None:
        self.saving = self.file.claim()
        self.milestones = milestones(self.session.game)
        if self.file.unfit:
            self.session.announce(Event("refuse", message=saves.UNFIT_WARNING))

    def save(self) -> None:
        if self.saving and (warning := self.file.write(self.session.game)):
            self.session.announce(Event("refuse", message=warning))

    def stop_saving(self) -> None:
        self.save()
        self.saving = False


def milestones(game: Descent) -> tuple[int, ...]:
    """The game is saved whenever one of these changes."""
    return game.depth, game.player.quests, game.bosses


def open_menu_here(session: Session, game: Descent) -> None:
    """The hero has just stepped onto an entrance in the village."""
    if game.stands_at(entrances().before_shop):
        session.menus.open(partial(shop_menu, session, game))
    elif game.deepest <= 1:  # there is nothing to choose
        session.send(DescentControls(go_to_depth=1))
    else:
        session.menus.open(partial(stairs_menu, session, game, game.nearest_depth_to_quest()))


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


def stairs_menu(session: Session, game: Descent, depth: int) -> Menu:
    def go_down() -> None:
        session.menus.close()
        session.send(DescentControls(go_to_depth=depth))

    def offer(other_depth: int) -> None:
        if 1 <= other_depth <= game.deepest:
            session.menus.pages[-1] = partial(stairs_menu, session, game, other_depth)

    choices: list[Choice] = [
        (f"Go down to level {depth}", go_down),
        ("Deeper", partial(offer, depth + 1)),
        ("Not so deep", partial(offer, depth - 1)),
        ("Stay here", session.menus.close),
    ]
    return panel_menu("The Descent", choices, [f"You have reached level {game.deepest}."])
