"""Checks for the two menus, the statistics and the help."""

import math

from classroom.homework import WrongAnswerError, expect, picture, step
from classroom.testing.playing import Play

from .looking import read, spot_of, things_near, unread
from .tools import (
    MENU_STAYS,
    ahead,
    can_walk,
    expect_arrows_to_work,
    expect_numbers,
    give_player,
    inward_arrows,
    put_player,
    start_game,
    times_it_says_play,
)

AT_THE_START = {"gold": 0, "max_health": 50, "max_ammo": 20, "quests": 0}
LATER = {"gold": 17, "max_health": 61, "max_ammo": 33, "quests": 4}
KEYS = {"Arrows": "arrow", "Space": "space"} | {key: rf"(?<![\w']){key}\b" for key in "PSHQLD"}


def shows_pause_menu(play: Play) -> bool:
    return not unread(play, {"Resume": "resume", "Main menu": r"main\s+menu"})


def missing_statistics(play: Play) -> str:
    player = play["player"]
    wanted = {name.replace("_", " ").title(): getattr(player, name) for name in AT_THE_START}
    return unread(play, {f"{name}: {n}": rf"{name}\W*{n}\b" for name, n in wanted.items()})


@step("The main menu")
def main_menu(play: Play) -> None:
    """The game begins with a main menu, and Enter closes it."""
    play.frames(10)
    for word, pattern in ("Enter", "enter|return|[↵⏎]"), ("Play", r"\bplay\b"):
        while not read(play, pattern):  # it may blink
            expect(play.seconds < 2, f"No text on the first screen has the word {word}.")
            play.frames(5)
    in_the_menu = times_it_says_play(play)
    expect(not can_walk(play), "The arrow keys moved the player while the main menu was open.")
    play.tap("enter")
    if times_it_says_play(play) >= in_the_menu:
        expect(can_walk(play), MENU_STAYS)
        raise WrongAnswerError("I pressed Enter and the game began, but Play is still shown.")


@step("The main menu")
def walking(play: Play) -> None:
    """The player is drawn, and walks for as long as an arrow key is held."""
    start = start_game(play)
    expect_arrows_to_work(play, start)
    put_player(play, start, frames=30)
    before = spot_of(play["player"])
    play.frames()
    expect(math.dist(spot_of(play["player"]), before) < 0.5, "The player moves with no key held.")
    put_player(play, start)
    with_player = things_near(play.drawn, start)
    put_player(play, (start[0] + (150 if start[0] < play.width / 2 else -150), start[1]))
    is_drawn = bool(with_player - things_near(play.drawn, start))
    expect(is_drawn, "Nothing is drawn at player.posx, player.posy.")
    first, second = inward_arrows(play, start)
    put_player(play, start)
    play.press(first, second)
    play.frames(6)
    gone = [ahead(start, spot_of(play["player"]), key) for key in (first, second)]
    held = f"I held the {first} and {second} arrows together"
    expect(max(gone) > 0 and min(gone) > -1, f"{held}, but the player did not walk that way.")
    play.release(second)
    put_player(play, start)
    before = spot_of(play["player"])
    play.frames(6)
    expect(
        spot_of(play["player"]) != before,
        f"{held} and let go of {second}. The player stopped, though {first} was still held.",
    )


@step("The pause menu")
def pause_menu(play: Play) -> None:
    """P opens the pause menu and stops the game. P again resumes it."""
    x, y = start_game(play)
    walks = can_walk(play)  # if not, the fault is step 1's
    expect(not shows_pause_menu(play), "The pause menu is shown before P is pressed.")
    put_player(play, (x + 10, y))
    play.tap("p")
    stopped = spot_of(play["player"])
    expect(shows_pause_menu(play), "I pressed P, but I do not see both Resume and Main menu.")
    expect(not can_walk(play), "The arrow keys moved the player while the pause menu was open.")
    play.tap("p")
    expect(not shows_pause_menu(play), "I pressed P again, but the pause menu is still shown.")
    is_there = math.dist(spot_of(play["player"]), stopped) < 4  # a player may glide a little
    expect(is_there, "The game did not resume where it stopped.")
    expect(can_walk(play) or not walks, "I pressed P again, but the player cannot walk.")


@step("The pause menu")
def back_to_main_menu(play: Play) -> None:
    """M goes from the pause menu to the main menu, where Enter starts a new game."""
    start_game(play)
    expect_numbers(play, "In the first game", health=50, ammo=20, **AT_THE_START)
    walks, while_playing = can_walk(play), times_it_says_play(play)
    give_player(play, health=30, ammo=7, **LATER)
    play.tap("p")
    play.tap("m")
    is_back = times_it_says_play(play) > while_playing and not shows_pause_menu(play)
    expect(is_back, "I pressed P and then M, but the main menu did not replace the pause menu.")
    start_game(play)
    expect_numbers(play, "In a new game", health=50, ammo=20, **AT_THE_START)
    expect(can_walk(play) or not walks, "The player cannot walk in the new game.")


@step("The statistics")
def statistics(play: Play) -> None:
    """S pauses the game and shows the statistics. S again resumes it."""
    start_game(play)
    walks = can_walk(play)
    for _ in range(2):
        play.tap("s")
        missing = missing_statistics(play)
        expect(not missing, f"I pressed S, and expected to read {missing}.")
        expect(not can_walk(play), "The player could walk while the statistics were shown.")
        play.tap("s")
        expect(bool(missing_statistics(play)), "A second S did not hide the statistics.")
        expect(can_walk(play) or not walks, "I pressed S again, but the player cannot walk.")
        give_player(play, **LATER)


@step("The statistics")
def statistics_at_any_time(play: Play) -> None:
    """S also works in the main menu, in the pause menu and over the help."""
    for place, key in ("the main menu", ""), ("the pause menu", "p"), ("the help", "h"):
        play.restart()
        if key:
            start_game(play)
            play.tap(key)
        play.tap("s")
        missing = missing_statistics(play)
        expect(not missing, f"I pressed S in {place}, and expected to read {missing}.")
        play.tap("s")
        is_hidden = bool(missing_statistics(play))
        expect(is_hidden, f"In {place}, a second S did not hide the statistics.")


@step("The help")
def help_menu(play: Play) -> None:
    """H shows a help menu that lists the keys. H again hides it."""
    start_game(play)
    expect(bool(unread(play, KEYS)), "The list of keys is shown before H is pressed.")
    play.tap("h")
    missing = unread(play, KEYS)
    expect(not missing, f"I pressed H, but these keys are not listed: {missing}.")
    play.tap("h")
    expect(bool(unread(play, KEYS)), "I pressed H again, but the help is still shown.")


@picture("The main menu")
def pose_main_menu(play: Play) -> None:
    play.frames()


@picture("The pause menu")
def pose_pause_menu(play: Play) -> None:
    start_game(play)
    play.hold("left", frames=70)
    play.tap("p")


@picture("The statistics")
def pose_statistics(play: Play) -> None:
    start_game(play)
    play.tap("s")


@picture("The help")
def pose_help(play: Play) -> None:
    start_game(play)
    play.tap("h")
