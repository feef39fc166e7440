"""How hard the Descent is: pilots try its first three quests, and duels with each boss."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy

from benchmarks.tables import heading, row
from lib.motion import middle, spot_of
from sketches.quest.descent.monsters import BOSSES, Boss
from sketches.quest.descent.pilot import DescentPilot
from sketches.quest.descent.rules import Descent, DescentControls

SEEDS, FEW_SEEDS = 100, 20  # for the autopilot's quests, and for all else
QUESTS = 3
TIME_LIMIT = 360  # seconds of play
DUEL_LIMIT = 90
DUEL_DEPTHS = 1, 4


class Stubborn(DescentPilot):
    """Shoots, but never dodges."""

    def dodge(self, game: Descent, wanted: DescentControls) -> DescentControls:
        return wanted


class Helpless(Stubborn):
    """Walks to the item, and neither shoots nor dodges."""

    def fight(self, game: Descent, walk: DescentControls) -> DescentControls:
        return walk

    def trap_ahead(self, game: object) -> None:
        return None


class Statue(DescentPilot):
    """Never moves. It fires at the boss as fast as the rules allow, and aims perfectly."""

    def controls(self, game: Descent) -> DescentControls:  # type: ignore[override]
        boss = game.level.boss if game.level else None
        return DescentControls(aim=spot_of(boss) if boss else None)


def play(seed: int, pilot: DescentPilot) -> tuple[bool, int, float]:
    """Whether the pilot won, how often it was knocked out, and the seconds that it played."""
    game = Descent(seed, quests_to_win=QUESTS)
    knock_outs = 0
    while not game.won and game.time < TIME_LIMIT:
        game.step(pilot.controls(game))
        knock_outs += any(event.message.startswith("Knocked out") for event in game.events)
    return game.won, knock_outs, game.time


def play_to_boss(game: Descent, depth: int) -> None:
    """The autopilot plays on, earning and shopping, until a boss's level is at least this deep."""
    pilot = DescentPilot()
    while not (game.level and game.level.boss and game.depth >= depth):
        assert game.time < TIME_LIMIT * depth, f"the autopilot is stuck on seed {game.seed}"
        game.step(pilot.controls(game))


def wins_duel(game: Descent, kind: type[Boss], pilot: DescentPilot) -> bool:
    """In a copy of the game, the hero meets this boss alone, with full health and ammo."""
    game = deepcopy(game)
    hero, level, end = game.player, game.level, game.time + DUEL_LIMIT
    assert level
    x, y = middle(level.dungeon.lair.centre)
    level.monsters = [kind((x + 2, y + 1), game.depth, game.boss_name)]
    hero.posx, hero.posy, hero.health, hero.ammo = x - 3, y, hero.max_health, hero.max_ammo
    while game.level is level and level.boss and hero.health > 0 and game.time < end:
        game.step(pilot.controls(game))
    return not game.guarded


def duels(seed: int) -> dict[tuple[str, int], tuple[bool, bool]]:
    """For each boss and depth, whether the statue wins and whether the autopilot does."""
    game, results = Descent(seed), {}
    for depth in DUEL_DEPTHS:
        play_to_boss(game, depth)
        for kind in BOSSES:
            wins = wins_duel(game, kind, Statue()), wins_duel(game, kind, DescentPilot())
            results[kind.__name__, depth] = wins
    return results


def main() -> None:
    heading("Pilot", "Seeds", "Finishes", "Never knocked out", "Median time")
    for kind, count in (DescentPilot, SEEDS), (Stubborn, FEW_SEEDS), (Helpless, FEW_SEEDS):
        with ProcessPoolExecutor() as pool:
            runs = list(pool.map(play, range(count), [kind() for _ in range(count)]))
        wins = sum(won for won, _, _ in runs)
        unbeaten = sum(knock_outs == 0 for _, knock_outs, _ in runs)
        seconds = statistics.median(seconds for _, _, seconds in runs)
        row(kind.__name__, count, wins, unbeaten, f"{seconds:.0f} s")

    heading("Boss", "Depth", "Wins by standing still", "Wins by the autopilot")
    with ProcessPoolExecutor() as pool:
        seeds = list(pool.map(duels, range(FEW_SEEDS)))
    for duel in sorted(seeds[0]):
        still, moving = zip(*(results[duel] for results in seeds), strict=True)
        row(*duel, sum(still), sum(moving))
