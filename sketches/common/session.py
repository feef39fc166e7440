"""Everything around a game's rules: its screens, menus and switches, and who is steering.

There is no window in here. Keys arrive by name and clicks by position, so tests can play too.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Generic

from lib.seeds import pick_seed
from sketches.common.clock import Clock
from sketches.common.game import Controls, Event
from sketches.common.history import AnyGame, History
from sketches.common.keyboard import Binding, Keyboard, switches
from sketches.common.menus import Box, Button, Choice, Menu, MenuStack
from sketches.common.options import Options
from sketches.common.pages import end_menu, options_menu, pause_menu, start_menu


class Screen(Enum):
    START = auto()
    PLAY = auto()
    END = auto()


class Session(ABC, Generic[AnyGame]):
    """One sitting at a game. Each game's subclass fills in its title, goal, keys and pilot."""

    title: str
    bindings: tuple[Binding, ...]

    def __init__(self, options: Options):
        self.options = options
        self.on = switches(self.bindings)  # self.on["sound"] is true if there is sound
        self.on |= {"sound": not options.mute, "autopilot": options.autopilot}
        self.keyboard = Keyboard()
        self.clock = Clock(options.speed)
        self.events: list[Event] = []  # waiting for the window to show them
        self.menus = MenuStack()
        self.quitting = False
        self.history: History[AnyGame] = History()
        self.stepping = False  # "," or "." has been used during this pause
        self.fresh_seed()
        self.begin(self.first_game())
        if not (options.play or options.autopilot):
            self.screen = Screen.START

    @abstractmethod
    def goal(self) -> str:
        """What the help screen says to do."""

    @abstractmethod
    def first_game(self) -> AnyGame:
        """A game at its beginning, made from self.seed."""

    def next_game(self) -> AnyGame:
        """The game that the New Game button starts."""
        return self.first_game()

    @abstractmethod
    def new_pilot(self) -> Callable[[AnyGame], Controls]: ...

    # Playing

    def begin(self, game: AnyGame) -> None:
        self.game = game
        self.pilot = self.new_pilot()
        self.history.restart(game)
        self.on["paused"] = False
        self.show(Screen.PLAY)

    def new_game(self) -> None:
        self.fresh_seed()
        self.begin(self.next_game())

    def fresh_seed(self) -> str:
        self.seed = self.options.seed or pick_seed()
        return self.seed

    def play(self) -> None:
        """Leave a menu, for the game that is waiting behind it."""
        if self.game.over:
            self.new_game()
        else:
            self.on["paused"] = False
            self.show(Screen.PLAY)

    @property
    def in_game(self) -> bool:
        return self.screen is Screen.PLAY

    @property
    def running(self) -> bool:
        held_up = self.menus.pages or self.on["paused"] or self.on["help_shown"]
        return self.in_game and not held_up

    def advance(self, seconds: float) -> None:
        """Let real time pass: play as many steps as are due."""
        if self.running:
            self.stepping = False
            self.history.undone.clear()  # play goes on from here, to a new future
        for _ in range(self.clock.steps_for(seconds)):
            if self.running:
                self.step()
        self.step_by_hand(self.keyboard.repeated_steps(seconds))

    def step_by_hand(self, steps: int) -> None:
        """While paused, go forward, or back if steps is negative."""
        if steps == 0 or not self.on["paused"] or self.menu() or self.on["help_shown"]:
            return
        self.stepping = True
        if steps < 0:
            self.game = self.history.go_back(-steps)
            self.pilot = self.new_pilot()
        for _ in range(steps):
            self.step()

    def step(self) -> None:
        controls = self.history.undone.pop() if self.history.undone else self.controls()
        self.history.record(self.game, controls)
        self.game.step(controls)
        self.events += self.game.events
        if self.game.over:
            self.show(Screen.END)

    def controls(self) -> Controls:
        by_hand = self.keyboard.controls(self.binding_for("move").keys)
        return self.pilot(self.game) if self.on["autopilot"] else by_hand

    def report(self) -> dict[str, object]:
        player = [round(self.game.player.posx, 3), round(self.game.player.posy, 3)]
        return {"seed": self.seed, "won": self.game.won, "player": player, **self.game.counters()}

    def quit(self) -> None:
        self.quitting = True

    def finish(self) -> None:
        """The window is closing. A game that keeps its progress saves it here."""

    # Keys and clicks

    def binding_for(self, job: str) -> Binding:
        return next(each for each in self.bindings if each.job == job)

    def press(self, name: str) -> None:
        if name in self.keyboard.held:  # a held key repeats
            return
        self.keyboard.held.add(name)
        job = next((each.job for each in self.bindings if name in each.keys), "")
        if job in self.on:
            self.flip(job)
        elif self.on["help_shown"]:
            if name in ("escape", "enter"):
                self.flip("help_shown")
        elif job == "menu":
            self.open_or_close_menu()
        elif job == "step":
            self.keyboard.step_held_for = 0
            self.step_by_hand(1 if name == "." else -1)
        elif self.running:
            self.press_in_game(name, job)
        elif menu := self.menu():
            self.press_in_menu(name, menu.buttons)

    def release(self, name: str) -> None:
        self.keyboard.held.discard(name)

    def press_in_game(self, name: str, job: str) -> None:
        if job == "action":
            self.keyboard.actions += 1
        elif job == "move":
            self.keyboard.tapped.add(name)
            self.on["autopilot"] = False  # the player takes over

    def press_in_menu(self, name: str, buttons: list[Button]) -> None:
        if name in ("up", "down"):
            self.menus.select_next(buttons, 1 if name == "down" else -1)
            self.events.append(Event("tick"))
        elif name == "enter" or (name == "space" and self.screen is Screen.START):
            self.choose(buttons[self.menus.selected])

    def point_at(self, x: float, y: float) -> None:
        if menu := self.menu():
            self.menus.select_at(menu.buttons, x, y)

    def click(self, x: float, y: float) -> bool:
        """Choose what is under the pointer, and say whether there was anything."""
        if self.on["help_shown"]:
            self.flip("help_shown")
            return True
        menu = self.menu()
        for button in menu.buttons if menu else self.hud_buttons():
            if button.box.holds(x, y):
                self.choose(button)
                return True
        return False

    def choose(self, button: Button) -> None:
        self.events.append(Event("choose"))
        button.choose()

    def flip(self, switch: str) -> None:
        self.on[switch] = not self.on[switch]
        self.events.append(Event("tick"))
        if switch == "autopilot":
            self.pilot = self.new_pilot()  # the old one's route began somewhere else

    # Menus

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.menus.close_all()
        self.keyboard.forget_presses()

    def open_or_close_menu(self) -> None:
        if self.menus.pages:
            self.menus.close()
        else:
            self.menus.open(partial(pause_menu if self.in_game else options_menu, self))

    def menu(self) -> Menu | None:
        """The menu that has the keyboard and the mouse, if any has."""
        if top := self.menus.top():
            return top
        if self.screen is Screen.START:
            return start_menu(self)
        return end_menu(self) if self.screen is Screen.END else None

    def play_choices(self) -> list[Choice]:
        return [("Play", self.play)]

    def restart_choices(self) -> list[Choice]:
        return [("New Game", self.new_game)]

    def leave(self) -> None:
        self.show(Screen.START)

    def hud_buttons(self) -> list[Button]:
        return [Button("Menu", self.open_or_close_menu, Box(668, 460, 72, 30))]
