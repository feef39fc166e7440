"""The four menus that every game has."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from sketches.common.menus import MENU_X, Choice, Menu, column, panel_menu

if TYPE_CHECKING:
    from sketches.common.session import Session


def start_menu(session: Session[Any]) -> Menu:
    choices = [*session.play_choices(), *last_choices(session)]
    return Menu(column(choices, MENU_X, top=340 - 24 * len(choices)))


def end_menu(session: Session[Any]) -> Menu:
    choices = [("New Game", session.new_game), ("Main Menu", session.leave), ("Quit", session.quit)]
    return Menu(column(choices, MENU_X, top=330))


def pause_menu(session: Session[Any]) -> Menu:
    choices = [("Resume", session.play), *session.restart_choices(), ("Main Menu", session.leave)]
    return panel_menu("Menu", choices + last_choices(session))


def options_menu(session: Session[Any]) -> Menu:
    hidden = ["help_shown"] if session.in_game else ["help_shown", "paused"]
    choices: list[Choice] = []
    for binding in session.bindings:
        if binding.job in session.on and binding.job not in hidden:
            state = "on" if session.on[binding.job] else "off"
            choices.append((f"{binding.label}: {state}", partial(session.flip, binding.job)))
    return panel_menu("Options", [*choices, ("Back", session.menus.close)])


def last_choices(session: Session[Any]) -> list[Choice]:
    return [
        ("Options", partial(session.menus.open, partial(options_menu, session))),
        ("Help", partial(session.flip, "help_shown")),
        ("Quit", session.quit),
    ]
