"""Checks for handing out a quest, fetching its item and paying its reward."""

import math
from typing import NamedTuple

from classroom.homework import WrongAnswerError, expect, picture, step
from classroom.testing.playing import Play

from .looking import Snapshot, Spot, has_a_figure, is_in_the_open, look, read, spot_of, things_near
from .tools import expect_numbers, put_player, start_another_game, start_game

SENTENCE = r"\bfind\s+the\s+(.{1,40}?)\s+of\s+(.{1,60}?)\s+for\s+(\d+)\D{0,20}?(health|ammo|gold)"
RAISES = {"health": "max_health", "ammo": "max_ammo", "gold": "gold"}
MOST_QUESTS = 40  # enough to meet three entries of every table
MOST_LOCATIONS = 10
CARRIED_WITHIN = 65  # pixels
STILL = 12  # pixels; an item that lies still may bob this far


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
    expect(has_a_figure(play, play["giver"]), "I see no quest giver at giver.posx, giver.posy.")
    visit_giver(play)
    visit(play, start)
    expect(
        not (start_another_game(play) and read(play, SENTENCE)),
        "I took a quest and started a new game. It should have no quest, but one is still shown.",
    )
    seen: dict[str, set[str]] = {"item": set(), "attribute": set(), "reward": set()}
    for seed in range(MOST_QUESTS):
        play.restart(seed)
        start_game(play)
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
        for should_show in False, True:
            for key in keys:
                play.tap(key)
            expect(
                bool(read(play, SENTENCE)) == should_show,
                f"I pressed Q in {place}, but it did not {'show' if should_show else 'hide'} "
                "the quest.",
            )


def look_from_the_start(play: Play, seed: int, frames: int, has_quest: bool) -> Snapshot:
    play.restart(seed)
    start = start_game(play)
    visit(play, spot_of(play["giver"]) if has_quest else start)
    visit(play, start, frames)
    return look(play)


def is_item_drawn(play: Play, seed: int, frames: int) -> bool:
    """Compare two games that differ only in the quest, so that scenery cannot pass for the item."""
    without = look_from_the_start(play, seed, frames, has_quest=False)
    with_item = look_from_the_start(play, seed, frames, has_quest=True)
    return with_item.has_more_than(without, spot_of(play["item"]))


@step("The quest giver")
def locations(play: Play) -> None:
    """The item is drawn at a place that is chosen from a table of locations."""
    spots: dict[Spot, int] = {}  # and a seed that gives each
    for seed in range(MOST_QUESTS):
        play.restart(seed)
        start_game(play)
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
    seed = spots[max(spots, key=lambda spot: is_in_the_open(play, spot))]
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
    empty_handed = things_near(play.drawn, start, CARRIED_WITHIN + STILL)
    visit(play, spot_of(play["item"]))
    follows = item_moves(play, start) and math.dist(spot_of(play["item"]), start) < CARRIED_WITHIN
    expect(follows, "The player touched the item and went away, but the item did not come along.")
    is_drawn = bool(things_near(play.drawn, start, CARRIED_WITHIN + STILL) - empty_handed)
    expect(is_drawn, "The item is not drawn while the player carries it.")
    visit(play, spot_of(play["giver"]))
    expect(not item_moves(play, start), "The player still has the item after visiting the giver.")
    visit(play, spot_of(play["item"]))
    visit(play, start)
    if start_another_game(play) and not read(play, SENTENCE):  # an old quest is step 7's fault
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
