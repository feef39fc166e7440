"""The checks of Quest, and the moments that its sheet shows. lasers.py has step 9."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from classroom.homework import WrongAnswerError, expect, film, picture, step
from classroom.testing.playing import Play
from lib.motion import Spot, spot_of

from . import lasers, moves  # noqa: F401 - lasers adds its checks
from .moves import can_walk, expect_numbers, give_player, put_player, read, start_game, unread

AT_THE_START = {"gold": 0, "max_health": 50, "max_ammo": 20, "quests": 0}
LATER = {"gold": 17, "max_health": 61, "max_ammo": 33, "quests": 4}
KEYS = {"Arrows": "arrow", "Space": "space"} | {key: rf"(?<![\w']){key}\b" for key in "PSHQLD"}

BAND = 10  # rows of pixels that are counted together, to pass over the gaps in a bar of blocks
SETTLE_FRAMES = 20  # a bar may glide to its new height
TALL = 0.65  # the least share of the window's height that nine tenths of a bar take up
SCENERY = 30  # pixels: a colour that is this wide beside a bar is not the bar's own
WEAK, STRONG = 60, 100  # how far a colour's red, green and blue are apart; in a grey it is 0
Picture = NDArray[np.int_]

QUICKEST, SLOWEST = 0.7, 6.5  # seconds that a pad stays empty: the task's, with a margin
LOW = {"health": 20, "max_health": 50, "ammo": 2, "max_ammo": 30}
LARGEST_SUPPLY = 25

SENTENCE = r"\bfind\s+the\s+(.{1,40}?)\s+of\s+(.{1,60}?)\s+for\s+(\d+)\D{0,20}?(health|ammo|gold)"
RAISES = {"health": "max_health", "ammo": "max_ammo", "gold": "gold"}
MOST_QUESTS = 40  # enough to meet three entries of every table
MOST_LOCATIONS = 10
CARRIED_WITHIN = 65  # pixels
STILL = 12  # pixels; an item that lies still may bob this far


def shows_pause_menu(play: Play) -> bool:
    return bool(read(play, "resume") and read(play, r"main\s+menu"))


def missing_statistics(play: Play) -> str:
    player = play["player"]
    wanted = {name.replace("_", " ").title(): getattr(player, name) for name in AT_THE_START}
    return unread(play, {f"{name}: {n}": rf"{name}\W*{n}\b" for name, n in wanted.items()})


@step("The main menu")
def main_menu(play: Play) -> None:
    """The game begins with a main menu, and Enter closes it."""
    play.frames(10)
    for word, pattern in ("Enter", "enter|return|[↵⏎]"), ("Play", r"\bplay\b"):
        is_shown = play.wait_until(partial(read, play, pattern), seconds=2)  # it may blink
        expect(is_shown, f"No text on the first screen has the word {word}.")
    in_the_menu = moves.times_it_says_play(play)
    expect(not can_walk(play), "The arrow keys moved the player while the main menu was open.")
    play.tap("enter")
    if moves.times_it_says_play(play) >= in_the_menu:
        expect(can_walk(play), moves.MENU_STAYS)
        raise WrongAnswerError("I pressed Enter and the game began, but Play is still shown.")


@step("The main menu")
def walking(play: Play) -> None:
    """The player is drawn, and walks for as long as an arrow key is held."""
    start = start_game(play)
    moves.expect_arrows_to_work(play, start)
    put_player(play, start, frames=30)
    expect(math.hypot(*moves.walked(play, frames=1)) < 0.5, "The player moves with no key held.")
    put_player(play, start)
    with_player = moves.things_near(play.drawn, start)
    put_player(play, (start[0] + (150 if start[0] < play.width / 2 else -150), start[1]))
    is_drawn = bool(with_player - moves.things_near(play.drawn, start))
    expect(is_drawn, "Nothing is drawn at player.posx, player.posy.")
    first, second = moves.inward_arrows(play, start)
    put_player(play, start)
    play.press(first, second)
    play.frames(6)
    gone = [moves.ahead(start, spot_of(play["player"]), key) for key in (first, second)]
    held = f"I held the {first} and {second} arrows together"
    expect(max(gone) > 0 and min(gone) > -1, f"{held}, but the player did not walk that way.")
    play.release(second)
    put_player(play, start)
    expect(
        any(moves.walked(play, frames=6)),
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
    walks, while_playing = can_walk(play), moves.times_it_says_play(play)
    give_player(play, health=30, ammo=7, **LATER)
    play.tap("p")
    play.tap("m")
    is_back = moves.times_it_says_play(play) > while_playing and not shows_pause_menu(play)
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
        expect(missing_statistics(play), "A second S did not hide the statistics.")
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
        expect(missing_statistics(play), f"In {place}, a second S did not hide the statistics.")


@step("The help")
def help_menu(play: Play) -> None:
    """H shows a help menu that lists the keys. H again hides it."""
    start_game(play)
    expect(unread(play, KEYS), "The list of keys is shown before H is pressed.")
    play.tap("h")
    missing = unread(play, KEYS)
    expect(not missing, f"I pressed H, but these keys are not listed: {missing}.")
    play.tap("h")
    expect(unread(play, KEYS), "I pressed H again, but the help is still shown.")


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


def edge_with(play: Play, name: str, value: int, capacity: int) -> Picture:
    """A picture of the bar and a little more, with the window's edge on its left."""
    moves.start_afresh(play)  # so that two pictures differ in nothing else
    give_player(play, **{name: value, f"max_{name}": capacity})
    play.frames(SETTLE_FRAMES)
    return play.pixels()[:, :: 1 if name == "health" else -1][:, : moves.EDGE + SCENERY].astype(int)


def changes(low: Picture, high: Picture) -> NDArray[np.bool_]:
    return np.asarray((low != high)[:, : moves.EDGE].any(axis=2))


def growth(low: Picture, high: Picture) -> int:
    """How many pixels higher the bar stands in the second picture."""
    bands = np.logical_or.reduceat(changes(low, high), range(0, len(low), BAND))
    return int(bands.sum(axis=0).max()) * BAND


def looks_filled(picture: Picture, changed: NDArray[np.bool_], strength: int) -> bool:
    """Whether what has changed has a strong colour here, which the scenery beside it has not."""
    rows, cols = (places[::7] for places in np.nonzero(changed))
    colours, beside = picture[rows, cols], np.delete(picture[rows], np.unique(cols), axis=1)
    is_scenery = (abs(beside - colours[:, None]).max(axis=2) < 8).sum(axis=1) >= SCENERY
    return bool(np.mean((np.ptp(colours, axis=1) >= strength) & ~is_scenery) > 0.5)


def check_bar(play: Play, name: str, capacity: int, side: str) -> None:
    low, high = (edge_with(play, name, value, capacity) for value in (capacity // 10, capacity))
    full = growth(low, high)
    expect(
        full >= TALL * play.height,
        f"I changed player.{name} from {capacity // 10} to {capacity}. That should fill most of "
        f"the {side} edge, but it changed only {full} of its {play.height} pixels.",
    )
    changed = changes(low, high)
    expect(
        looks_filled(high, changed, WEAK) or not looks_filled(low, changed, STRONG),
        f"The {name} bar looks empty when it is full, and full when it is empty. "
        "Give the bright colour to its filled part.",
    )
    double = 2 * capacity
    low, *fuller = (edge_with(play, name, n, double) for n in (double // 10, double, capacity))
    refilled, half = (growth(low, each) for each in fuller)
    when = f"I set player.max_{name} to {double} and player.{name} to"
    expect(0.3 < half / full < 0.65, f"{when} {capacity}, but the bar is not half full.")
    expect(0.85 < refilled / full < 1.15, f"{when} {double}, but the bar is not exactly full.")


@step("The health bar and the ammo bar")
def health_bar(play: Play) -> None:
    """A tall bar at the left edge shows the health, and adjusts when max_health changes."""
    check_bar(play, "health", 50, "left")


@step("The health bar and the ammo bar")
def ammo_bar(play: Play) -> None:
    """A tall bar at the right edge shows the ammo, and adjusts when max_ammo changes."""
    check_bar(play, "ammo", 20, "right")


@picture("The health bar and the ammo bar")
def pose_bars(play: Play) -> None:
    start_game(play)
    give_player(play, health=35, ammo=8)
    play.frames(SETTLE_FRAMES)


def pads_of(play: Play) -> list[Any]:
    pads = list(play["pads"])
    expect(len(pads) >= 3, f"The list pads needs at least 3 pads, but it has {len(pads)}.")
    kinds = {pad.kind for pad in pads}
    expect(kinds == {"health", "ammo"}, 'The pads need both kinds: "health" and "ammo".')
    return pads


def filling(play: Play, pads: list[Any]) -> Iterator[list[bool]]:
    """Wait until a supply lies on every pad. After each frame, yield which pads have one."""
    began = play.seconds
    while not all(pad.get_is_visible() for pad in pads):
        expect(play.seconds - began < SLOWEST, "A pad was still empty after more than 6 seconds.")
        play.frames()
        yield [bool(pad.get_is_visible()) for pad in pads]


def take(play: Play, pad: Any) -> None:
    put_player(play, spot_of(pad))
    expect(not pad.get_is_visible(), "I put the player on a supply, but the pad is still visible.")


def take_all(play: Play, pads: list[Any], start: Spot) -> None:
    for pad in pads:
        give_player(play, **LOW)
        take(play, pad)
    put_player(play, start, frames=10)


@step("Pads that make health and ammo")
def spawning(play: Play) -> None:
    """Several pads make health and ammo, each after a random time."""
    start = start_game(play)
    pads = pads_of(play)
    list(filling(play, pads))
    play.frames(10)  # a supply may grow or fade in
    full = moves.look(play)
    take_all(play, pads, start)
    empty = moves.look(play)
    emptied = [pad for pad in pads if not pad.get_is_visible()]
    unseen = [pad for pad in emptied if not full.has_more_than(empty, spot_of(pad))]
    spot = moves.first_unseen(play, pads, unseen)
    expect(not spot, f"A supply lay on the pad at {spot}, but I could not see it there.")
    first = list(filling(play, pads))
    for _ in range(3):  # once could be chance
        take_all(play, pads, start)
        # A timer that uses millis() may be a frame or two out, so a few differences do not count.
        frames = zip_longest(first, filling(play, pads))
        differences = (1 for before, now in frames if before != now)
        if sum(islice(differences, 2 * len(pads) + 1)) > 2 * len(pads):
            return
    raise WrongAnswerError("I emptied the pads four times, and each always took as long to fill.")


@step("Pads that make health and ammo")
def taking(play: Play) -> None:
    """A supply stays on its pad until it is taken, and the pad makes no more until then."""
    start = start_game(play)
    pads = pads_of(play)
    give_player(play, **LOW)
    for pad in pads:
        pad.set_is_visible(True)
    has_gone = play.wait_until(lambda: not all(pad.get_is_visible() for pad in pads), SLOWEST)
    expect(not has_gone, "A supply disappeared, though the player did not touch it.")
    for kind, pad in {pad.kind: pad for pad in pads}.items():
        give_player(play, **LOW)
        take(play, pad)
        play.wait(QUICKEST)
        gain = getattr(play["player"], kind) - LOW[kind]
        expect(1 <= gain <= LARGEST_SUPPLY, f"A supply of {kind} added {gain}, not from 1 to 25.")
        expect(not pad.get_is_visible(), "A pad made its next supply in less than a second.")
        other = "ammo" if kind == "health" else "health"
        expect_numbers(play, f"After a supply of {kind}", **{other: LOW[other]})
        put_player(play, start)
        capacity = LOW[f"max_{kind}"]
        give_player(play, **{kind: capacity - 1})
        pad.set_is_visible(True)
        put_player(play, spot_of(pad))
        when = f"After taking a supply when there was room for only 1 more {kind}"
        expect_numbers(play, when, **{kind: capacity})


@picture("Pads that make health and ammo")
def pose_pads(play: Play) -> None:
    start_game(play)
    play.wait(SLOWEST)


class ShownQuest(NamedTuple):
    item: str
    attribute: str
    amount: int
    reward: str


def shown_quest(play: Play) -> ShownQuest:
    if not (found := read(play, SENTENCE)):
        raise WrongAnswerError(
            "I put the player on the giver, but I see no sentence like "
            '"Find the helm of glory for 5 gold."'
        )
    return ShownQuest(found[1], found[2], int(found[3]), found[4].lower())


def visit(play: Play, spot: Spot, frames: int = 3) -> None:
    play["player"].health = play["player"].max_health  # the way there may cross a beam
    put_player(play, spot, frames)


def visit_giver(play: Play) -> ShownQuest:
    visit(play, spot_of(play["giver"]))
    return shown_quest(play)


@step("The quest giver")
def random_quests(play: Play) -> None:
    """A new game has no quest. The giver is drawn, and hands out a random one."""
    start = start_game(play)
    play.frames(5)
    expect(not read(play, SENTENCE), "There is a quest before the player has touched the giver.")
    is_drawn = moves.has_a_figure(play, play["giver"])
    expect(is_drawn, "I see no quest giver at giver.posx, giver.posy.")
    visit_giver(play)
    visit(play, start)
    expect(
        not (moves.start_another_game(play) and read(play, SENTENCE)),
        "I took a quest and started a new game. It should have no quest, but one is still shown.",
    )
    seen: dict[str, set[str]] = {"item": set(), "attribute": set(), "reward": set()}
    for seed in range(MOST_QUESTS):
        moves.start_afresh(play, seed)
        quest = visit_giver(play)
        for table, entries in seen.items():
            entries.add(getattr(quest, table))
        if all(len(entries) >= 3 for entries in seen.values()):
            return
    table = min(seen, key=lambda name: len(seen[name]))
    raise WrongAnswerError(
        f"In {MOST_QUESTS} games, the {table} was always {' or '.join(sorted(seen[table]))}. "
        "Choose it at random from at least three."
    )


@step("The quest giver")
def quest_display(play: Play) -> None:
    """The quest is shown along the top, and Q hides it and shows it at any time."""
    start = start_game(play)
    quest = visit_giver(play)
    visit(play, start)
    at_the_top = [text.text for text in play.texts if text.screen[1] <= play.height / 5]
    expect(quest.item in " ".join(at_the_top), "The quest is not in the top fifth of the window.")
    places = {"the game": "q", "the pause menu": "pqp", "the statistics": "sqs", "the help": "hqh"}
    for place, keys in places.items():
        for wanted in "hide", "show":
            for key in keys:
                play.tap(key)
            done = "show" if read(play, SENTENCE) else "hide"
            expect(done == wanted, f"I pressed Q in {place}, but it did not {wanted} the quest.")


def is_item_drawn(play: Play, seed: int, frames: int) -> bool:
    """Compare two games that differ only in the quest, so that scenery cannot pass for the item."""
    games = []
    for has_quest in False, True:
        start = moves.start_afresh(play, seed)
        visit(play, spot_of(play["giver"]) if has_quest else start)
        visit(play, start, frames)
        games.append(moves.look(play))
    return games[1].has_more_than(games[0], spot_of(play["item"]))


@step("The quest giver")
def locations(play: Play) -> None:
    """The item is drawn at a place that is chosen from a table of locations."""
    spots: dict[Spot, int] = {}  # and a seed that gives each
    for seed in range(MOST_QUESTS):
        moves.start_afresh(play, seed)
        visit_giver(play)
        x, y = spot_of(play["item"])
        expect(0 <= x <= play.width and 0 <= y <= play.height, "The item is outside the window.")
        spots[x, y] = seed
        if len(spots) >= 3 and seed > MOST_LOCATIONS:
            break
    expect(
        3 <= len(spots) <= MOST_LOCATIONS,
        f"In {seed + 1} games, the number of places for the item was {len(spots)}. "
        f"Choose at random from a table of 3 to {MOST_LOCATIONS}.",
    )
    seed = spots[max(spots, key=lambda spot: moves.is_in_the_open(play, spot))]
    is_drawn = any(is_item_drawn(play, seed, frames) for frames in (2, 20, 35))  # it may blink
    expect(is_drawn, "I put the player on the giver, but nothing appeared at item.posx, item.posy.")


def item_moves(play: Play, spot: Spot) -> bool:
    """Whether the item moves when the player goes to a spot."""
    before = spot_of(play["item"])
    visit(play, spot, frames=30)
    return math.dist(before, spot_of(play["item"])) > STILL


@step("Fetching the item")
def carrying(play: Play) -> None:
    """The item is picked up, carried and handed over. A new game begins without it."""
    start = start_game(play)
    visit_giver(play)
    expect(not item_moves(play, start), "The item moved before the player had touched it.")
    empty_handed = moves.things_near(play.drawn, start, CARRIED_WITHIN + STILL)
    visit(play, spot_of(play["item"]))
    follows = item_moves(play, start) and math.dist(spot_of(play["item"]), start) < CARRIED_WITHIN
    expect(follows, "The player touched the item and went away, but the item did not come along.")
    is_drawn = bool(moves.things_near(play.drawn, start, CARRIED_WITHIN + STILL) - empty_handed)
    expect(is_drawn, "The item is not drawn while the player carries it.")
    visit(play, spot_of(play["giver"]))
    expect(not item_moves(play, start), "The player still has the item after visiting the giver.")
    visit(play, spot_of(play["item"]))
    visit(play, start)
    # An old quest is step 7's fault.
    if moves.start_another_game(play) and not read(play, SENTENCE):
        start = spot_of(play["player"])
        visit(play, spot_of(play["giver"]))
        expect(
            play["player"].quests == 0 and not item_moves(play, start),
            "I picked up the item and started a new game. The player should carry nothing, but "
            "still had the item on reaching the giver.",
        )


@step("Fetching the item")
def completing(play: Play) -> None:
    """Bringing the item to the giver completes the quest, and brings the next one."""
    start = start_game(play)
    quests = [visit_giver(play)]
    for done in range(4):
        visit(play, start)
        expect(visit_giver(play) == quests[-1], "The quest changed before it was finished.")
        expect_numbers(play, "After coming back without the item", quests=done)
        visit(play, spot_of(play["item"]))
        expect_numbers(play, "Before the item is handed over", quests=done)
        quests.append(visit_giver(play))
        expect_numbers(play, "After the item is handed over", quests=done + 1)
    expect(len(set(quests)) > 1, "I finished four quests, and the next was always the same one.")


@step("Fetching the item")
def rewards(play: Play) -> None:
    """The reward adds the quest's amount to the right statistic, and to no other."""
    start_game(play)
    quest, paid = visit_giver(play), set()
    for _ in range(MOST_QUESTS):
        numbers = {name: getattr(play["player"], name) for name in RAISES.values()}
        numbers[RAISES[quest.reward]] += quest.amount
        visit(play, spot_of(play["item"]))
        visit(play, spot_of(play["giver"]))
        expect_numbers(play, f"After a quest for {quest.amount} {quest.reward}", **numbers)
        paid.add(quest.reward)
        if len(paid) == len(RAISES):
            return
        quest = shown_quest(play)


@picture("The quest giver")
def pose_quest(play: Play) -> None:
    start = start_game(play)
    play.wait(4)
    visit(play, spot_of(play["giver"]))
    visit(play, start)


@picture("Fetching the item")
def pose_carrying(play: Play) -> None:
    pose_quest(play)
    visit(play, spot_of(play["item"]))
    play.hold("right" if play["player"].posx < play.width / 2 else "left", frames=15)


def walk_to(play: Play, spot: Spot) -> None:
    """Walk towards a spot for a second, and jump the rest of the way."""
    for _ in range(15):
        here = spot_of(play["player"])
        play.hold(*(key for key in moves.ARROWS if moves.ahead(here, spot, key) > 10), frames=4)
    visit(play, spot, frames=20)


@film
def a_whole_quest(play: Play) -> None:
    play.wait(0.8)
    start_game(play)
    play.tap("l")
    walk_to(play, spot_of(play["giver"]))
    play.tap("space")
    walk_to(play, spot_of(play["item"]))
    walk_to(play, spot_of(play["giver"]))
    play.wait(0.7)
    play.tap("s")
    play.wait(1.5)
