"""What each key and click does, and the menus and buttons that every game has."""

from functools import partial

from lib.motion import Spot
from lib.seeds import daily_seed
from sketches.common.play.flow import Flow, Screen
from sketches.common.play.game import Event
from sketches.common.play.keyboard import Action, Switch
from sketches.common.play.menus import MENU_X, Box, Button, Choice, Menu, column, panel_menu

MENU_BUTTON = Box(638, 467, 62, 26)


def press_key(flow: Flow, identity: object, name: str, place: str) -> None:
    """`identity` tells keys apart. The key types `name`, and on a US keyboard it types `place`."""
    if identity in flow.keyboard.held:  # a key that is held down sends more presses: skip them
        return
    key = next((each for each in flow.keys if each.is_called(name)), None)
    moves = key is None and place in flow.keyboard.directions
    flow.keyboard.held[identity] = place if moves else name
    if isinstance(key, Switch):
        flow.flip(key.job)
    elif flow.switches.help_shown:
        if name in ("escape", "enter"):
            flow.flip("help_shown")
    elif name == "escape":
        open_or_close_menu(flow)
    elif menu := menu_of(flow):
        press_in_menu(flow, name, menu.buttons)
    elif flow.switches.paused and name in (",", "."):
        flow.step_by_hand(1 if name == "." else -1)
        flow.keyboard.step_held_for = 0
    elif isinstance(key, Action) and flow.running:
        flow.keyboard.held[identity] = key.job
        flow.act(**{key.job: True})  # such as act(drop=True)
    elif moves and flow.running:
        flow.keyboard.tapped.add(place)
        flow.switches.autopilot = False  # the player takes over


def release_key(flow: Flow, identity: object) -> None:
    flow.keyboard.held.pop(identity, None)


def press_in_menu(flow: Flow, name: str, buttons: list[Button]) -> None:
    if name in ("up", "down"):
        move = 1 if name == "down" else -1
        flow.menus.selected = (flow.menus.selected + move) % len(buttons)
        flow.announce(Event("tick"))
    elif name == "enter" or (name == "space" and flow.screen is Screen.START):
        choose(flow, buttons[flow.menus.selected])


def point_at(flow: Flow, x: float, y: float) -> None:
    menu = menu_of(flow)
    for index, button in enumerate(menu.buttons if menu else []):
        if button.box.holds(x, y):
            flow.menus.selected = index


def click(flow: Flow, x: float, y: float) -> None:
    """Choose the button under the pointer. If there is none, start a click or a walk."""
    if flow.switches.help_shown:
        flow.flip("help_shown")
        return
    menu = menu_of(flow)
    for button in menu.buttons if menu else buttons_of(flow):
        if button.box.holds(x, y):
            choose(flow, button)
            return
    if flow.running:
        flow.keyboard.mouse.press()


def lead_with_mouse(flow: Flow, hero: Spot, pointer: Spot) -> None:
    """While the mouse's button is held, the hero walks to the pointer."""
    flow.keyboard.mouse.lead(hero, pointer, flow.clock.elapsed)
    if any(flow.keyboard.mouse.direction):
        flow.switches.autopilot = False  # the player takes over


def release_mouse(flow: Flow) -> bool:
    """Stop walking, and say whether this was a short click on the world."""
    return flow.keyboard.mouse.release()


def choose(flow: Flow, button: Button) -> None:
    flow.announce(Event("choose"))
    button.choose()


def menu_of(flow: Flow) -> Menu | None:
    """The menu that the keyboard and the mouse control now, or None if there is none."""
    if flow.menus.pages:
        return flow.menus.pages[-1]()
    if flow.screen is Screen.START:
        choices = [("Play", flow.play), *flow.start_choices(), *races(flow)]
        choices += last_choices(flow)
        return Menu(column(choices, MENU_X, top=max(168, 340 - 24 * len(choices))))
    if flow.screen is Screen.END:
        choices = [*ways_out(flow), ("Quit", flow.quit)]
        if flow.mode.race:  # a best time belongs to one seed
            choices.insert(1, ("Same Seed Again", partial(flow.start, flow.mode, flow.seed)))
        return Menu(column(choices, MENU_X, top=330))
    return None


def races(flow: Flow) -> list[Choice]:
    timed = flow.timed_mode
    choices: list[Choice] = []
    if timed is not flow.main_mode:
        choices.append(("Timed Run", partial(flow.start_with_care, timed)))
    if timed.race:
        choices.append(("Daily Run", partial(flow.start_with_care, timed, daily_seed())))
    return choices


def open_or_close_menu(flow: Flow) -> None:
    if flow.menus.pages:
        flow.menus.close()
    else:
        flow.menus.open(partial(pause_menu if flow.in_game else options_menu, flow))


def pause_menu(flow: Flow) -> Menu:
    choices = [("Resume", flow.resume), *flow.pause_choices, *ways_out(flow)]
    return panel_menu("Menu", choices + last_choices(flow))


def options_menu(flow: Flow) -> Menu:
    hidden = ["help_shown"] if flow.in_game else ["help_shown", "paused", "autopilot"]
    choices: list[Choice] = []
    for key in flow.keys:
        if key.job == "paused" and flow.in_game:  # for a player who cannot use its key
            choices.append(("Pause and close the menu", flow.pause))
        elif isinstance(key, Switch) and key.job not in hidden:
            state = "on" if getattr(flow.switches, key.job) else "off"
            choices.append((f"{key.label}: {state}", partial(flow.flip, key.job)))
    return panel_menu("Options", [*choices, ("Back", flow.menus.close)])


def ways_out(flow: Flow) -> list[Choice]:
    return [("New Game", flow.new_game), ("Main Menu", flow.leave)]


def last_choices(flow: Flow) -> list[Choice]:
    return [
        ("Options", partial(flow.menus.open, partial(options_menu, flow))),
        ("Help", partial(flow.flip, "help_shown")),
        ("Quit", flow.quit),
    ]


def buttons_of(flow: Flow) -> list[Button]:
    """The buttons that are on the screen during play."""
    return [*flow.buttons, Button("Menu", partial(open_or_close_menu, flow), MENU_BUTTON)]
