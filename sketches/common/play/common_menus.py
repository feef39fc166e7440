"""The menus and buttons that every game has."""

from functools import partial

from lib.seeds import daily_seed
from sketches.common.play.keyboard import Switch
from sketches.common.play.menus import MENU_X, Box, Button, Choice, Menu, column, panel_menu
from sketches.common.play.session import Screen, Session

MENU_BUTTON = Box(638, 467, 62, 26)


def menu_of(session: Session) -> Menu | None:
    """The menu that the keyboard and the mouse control now, or None if there is none."""
    if session.menus.pages:
        return session.menus.pages[-1]()
    if session.screen is Screen.START:
        choices = [("Play", session.play), *session.start_choices(), *races(session)]
        choices += last_choices(session)
        return Menu(column(choices, MENU_X, top=max(168, 340 - 24 * len(choices))))
    if session.screen is Screen.END:
        choices = [*ways_out(session), ("Quit", session.quit)]
        if session.mode.race:  # a best time belongs to one seed
            choices.insert(
                1, ("Same Seed Again", partial(session.start, session.mode, session.seed))
            )
        return Menu(column(choices, MENU_X, top=330))
    return None


def races(session: Session) -> list[Choice]:
    timed = session.timed_mode
    choices: list[Choice] = []
    if timed is not session.main_mode:
        choices.append(("Timed Run", partial(session.start_with_care, timed)))
    if timed.race:
        choices.append(("Daily Run", partial(session.start_with_care, timed, daily_seed())))
    return choices


def open_or_close_menu(session: Session) -> None:
    if session.menus.pages:
        session.menus.close()
    else:
        session.menus.open(partial(pause_menu if session.in_game else options_menu, session))


def pause_menu(session: Session) -> Menu:
    choices = [("Resume", session.resume), *session.pause_choices, *ways_out(session)]
    return panel_menu("Menu", choices + last_choices(session))


def options_menu(session: Session) -> Menu:
    hidden = ["help_shown"] if session.in_game else ["help_shown", "paused", "autopilot"]
    choices: list[Choice] = []
    for key in session.keys:
        if key.job == "paused" and session.in_game:  # for a player who cannot use its key
            choices.append(("Pause and close the menu", session.pause))
        elif isinstance(key, Switch) and key.job not in hidden:
            state = "on" if getattr(session.switches, key.job) else "off"
            choices.append((f"{key.label}: {state}", partial(session.flip, key.job)))
    return panel_menu("Options", [*choices, ("Back", session.menus.close)])


def ways_out(session: Session) -> list[Choice]:
    return [("New Game", session.new_game), ("Main Menu", session.leave)]


def last_choices(session: Session) -> list[Choice]:
    return [
        ("Options", partial(session.menus.open, partial(options_menu, session))),
        ("Help", partial(session.flip, "help_shown")),
        ("Quit", session.quit),
    ]


def buttons_of(session: Session) -> list[Button]:
    """The buttons that are on the screen during play."""
    return [*session.buttons, Button("Menu", partial(open_or_close_menu, session), MENU_BUTTON)]
