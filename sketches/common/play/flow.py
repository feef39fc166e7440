"""Everything around a game's rules: its screens, menus and switches, and who is steering.

There is no window in here: ../session.py adds that. Keys and clicks arrive through inputs.py.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any

from lib.seeds import pick_seed
from sketches.common.backstage.options import CommonOptions
from sketches.common.play.clock import Clock
from sketches.common.play.game import Controls, Effects, Event, Game, Mode
from sketches.common.play.history import History
from sketches.common.play.keyboard import Key, Keyboard, Switches
from sketches.common.play.medals import SETTINGS, RecordsFile, Referee
from sketches.common.play.menus import Button, Choice, MenuStack, panel_menu


class Screen(Enum):
    START = auto()
    PLAY = auto()
    END = auto()


class Flow:
    """All that happens from the opening of the window to its closing, over one or more games."""

    game: Any  # each sketch has its own kind of Game
    mode: Mode

    def __init__(
        self, mode: Mode, keys: list[Key], options: CommonOptions, switches: Switches | None = None
    ):
        self.main_mode = mode
        self.keys = keys
        self.options = options
        self.switches = switches or Switches()
        self.keyboard = Keyboard(keys)
        self.clock = Clock(options.speed)
        self.records = RecordsFile(options)
        self.events: list[Event] = []  # the events whose sounds have not been played yet
        self.stepping = False  # "," or "." has been used during this pause
        self.quitting = False
        # A sketch may add to these.
        self.timed_mode = mode  # what the main menu's Daily Run starts
        self.start_choices: Callable[[], list[Choice]] = list  # list() gives an empty list
        self.pause_choices: list[Choice] = []
        self.buttons: list[Button] = []
        self.reported_switches: list[str] = []

        self.start(mode)
        for name, on in self.records.settings().items():
            setattr(self.switches, name, on)
        self.switches.sound &= not options.mute
        self.switches.autopilot = options.autopilot
        if not (options.play or options.autopilot):
            self.show(Screen.START)

    # Starting and stopping

    def start(self, mode: Mode, seed: str | None = None) -> None:
        self.mode = mode
        self.seed = seed or self.options.seed or pick_seed()
        self.referee = Referee(mode.race, self.seed, self.options.speed)
        self.begin(mode.new_game(self.seed))

    def begin(self, game: Game) -> None:
        self.game = game
        self.pilot = self.mode.new_pilot()
        self.history = History()
        self.effects = Effects()
        self.switches.autopilot = False
        self.resume()

    def pause(self) -> None:
        self.switches.paused = True
        self.show(Screen.PLAY)

    def resume(self) -> None:
        self.switches.paused = False
        self.show(Screen.PLAY)

    def play(self) -> None:
        """The Play button goes back to the game that is waiting, if there is one."""
        if self.mode is self.main_mode and not self.game.over:
            self.switches.autopilot = False
            self.resume()
        else:
            self.start_with_care(self.main_mode)

    def new_game(self) -> None:
        if self.mode.ask_for_new_game:
            self.mode.ask_for_new_game()
        else:
            self.start_with_care(self.mode)

    def start_with_care(self, mode: Mode, seed: str | None = None) -> None:
        """Ask first, if the player would lose a game that is not saved."""
        if self.game.has_progress and not (self.game.over or self.mode.ask_for_new_game):
            self.ask("Give up your game?", partial(self.start, mode, seed))
        else:
            self.start(mode, seed)

    def ask(self, question: str, start_again: Callable[[], None]) -> None:
        choices = [("No, keep it", self.menus.close), ("Yes, start again", start_again)]
        self.menus.open(partial(panel_menu, question, choices))

    def leave(self) -> None:
        self.mode.before_leaving()
        self.switches.paused = False
        self.show(Screen.START)

    def quit(self) -> None:
        self.quitting = True

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.menus = MenuStack()
        self.keyboard.forget_presses()

    def report(self) -> dict[str, object]:
        """What the option `report` prints."""
        player = [round(self.game.player.posx, 3), round(self.game.player.posy, 3)]
        switches = {name: getattr(self.switches, name) for name in self.reported_switches}
        counters = self.game.counters()
        return {"seed": self.seed, "won": self.game.won, "player": player, **counters, **switches}

    # Playing

    @property
    def in_game(self) -> bool:
        return self.screen is Screen.PLAY

    @property
    def running(self) -> bool:
        held_up = self.menus.pages or self.switches.paused or self.switches.help_shown
        return self.in_game and not held_up

    def steps_due(self, seconds: float | None = None) -> Iterator[Any]:
        """Give the controls for each step that is due in this frame. The sketch plays them."""
        steps = self.clock.tick(seconds)
        if self.in_game:
            self.referee.watch(self.switches)
        if self.running:
            self.stepping = False
            self.history.undone.clear()  # forget the steps that were taken back
            self.effects.time += self.clock.elapsed
        for _ in range(steps):
            if self.running:
                yield self.before_step()  # now the sketch's draw() plays the step
                self.after_step()
        self.step_by_hand(self.keyboard.repeated_steps(self.clock.elapsed))

    def before_step(self) -> Controls:
        controls = self.history.undone.pop() if self.history.undone else self.next_controls()
        self.history.record(self.game, controls)
        return controls

    def next_controls(self) -> Controls:
        by_hand = self.mode.controls(**self.keyboard.take_controls())
        controls: Controls = self.pilot.controls(self.game) if self.switches.autopilot else by_hand
        # A switch that changes the rules is in the controls too, so that it can be replayed.
        switches = {name: on for name, on in vars(self.switches).items() if hasattr(controls, name)}
        return replace(controls, **switches)

    def after_step(self) -> None:
        self.announce(*self.game.events)
        self.mode.after_step()
        if self.game.over:
            self.referee.finish(self.game, self.records)
            self.show(Screen.END)

    def step_by_hand(self, steps: int) -> None:
        """While the game is paused, go forward, or back if steps is negative."""
        covered = self.menus.pages or self.switches.help_shown or not self.in_game
        if steps == 0 or covered or not self.switches.paused:
            return
        self.stepping = True
        self.referee.rule_out("time was rewound" if steps < 0 else "it was played step by step")
        if steps < 0 and self.history.chapters:
            self.game = self.history.go_back(-steps)
            self.pilot, self.effects = self.mode.new_pilot(), Effects()
        for _ in range(steps):
            self.game.step(self.before_step())
            self.after_step()

    def act(self, **action: object) -> None:
        """Put something into the controls of the next step, as in act(drop=True)."""
        if self.running:
            self.keyboard.actions.append(action)

    def send(self, controls: Controls) -> None:
        """Play one step with these controls, even though a menu is open."""
        self.history.undone = [controls]
        self.game.step(self.before_step())
        self.after_step()

    def announce(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.effects.add(event)

    def flip(self, switch: str) -> None:
        setattr(self.switches, switch, not getattr(self.switches, switch))
        self.announce(Event("tick", message=self.switches.news_of(switch)))
        if switch in SETTINGS and not self.records.read_only:
            self.records.keep_setting(switch, getattr(self.switches, switch))
        if switch == "autopilot":
            self.pilot = self.mode.new_pilot()  # the old pilot's route began somewhere else
