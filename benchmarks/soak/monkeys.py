"""Random keys, clicks, stalls, pauses, rewinds and restarts, with no window."""

import math
import tempfile
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from benchmarks.soak import soak
from benchmarks.tables import heading
from lib.motion import nearest_spot, spot_of, tile_at
from lib.points import Point
from sketches.collectibles.rules import PLAYER_RADIUS, Collectibles
from sketches.collectibles.walls import is_clear
from sketches.common.play.flow import Screen
from sketches.common.play.game import STEP
from sketches.common.play.hero import RADIUS
from sketches.common.play.inputs import click
from sketches.common.window_size import HEIGHT, WIDTH
from sketches.keymaster.rules import KeyMaster
from sketches.quest.descent.monsters import BODY
from sketches.quest.descent.rules import Descent
from sketches.quest.rules import QuestGame
from tests.games.playing import SKETCHES, play_until, press, release, start

MODES = {
    "Collectibles": ["collectibles"],
    "Key Master": ["keymaster"],
    "Key Master, a typed map": ["keymaster", f"map={SKETCHES / 'keymaster/data/courtyard.txt'}"],
    "Quest": ["quest"],
    "The Descent": ["quest", "descent"],
}
STEPS, SITTINGS = 20_000, 50  # a million steps in each mode
ARROWS = ["left", "right", "up", "down"]
OTHER_KEYS = ["escape", "enter", "enter", "tab", "tab", *"hpmxqsldwa,.", "", "é"]
FRAME_SECONDS = [STEP] * 30 + [0, 0.004, 0.05, 0.2, 5, 3600]
TOLERANCE = 1e-6  # tiles
TIME_LIMIT = 1200  # seconds of play, in which the autopilot must win afterwards


def monkey_about(session: Any, rng: Random) -> None:
    """Do whatever a monkey does in one frame. It mostly plays, so that it gets somewhere."""
    roll = rng.random()
    if roll < 0.08:
        key = rng.choice([*ARROWS, "space"])
        if key in session.keyboard.held:
            release(session, key)
        elif not session.switches.autopilot or rng.random() < 0.03:
            press(session, key)
    elif roll < (0.085 if session.running else 0.3):
        key = rng.choice(OTHER_KEYS + ARROWS)
        press(session, key)
        release(session, key)
    elif roll < 0.31 and not session.running:
        click(session, rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT))
    elif roll > 0.99 and isinstance(session.game, QuestGame):
        x, y = spot_of(session.game.player)
        session.act(aim=rng.choice([(x, y), (x + rng.gauss(0, 9), y + rng.gauss(0, 9))]))
    elif session.switches.paused and roll > 0.9:
        session.step_by_hand(rng.randint(-300, 30))
    elif not session.running and roll > 0.8:
        for switch, key in ("help_shown", "h"), ("paused", "p"):
            if getattr(session.switches, switch):
                press(session, key)
                release(session, key)


def overlaps_a_wall(blocked: Any, body: Point, radius: float) -> bool:
    x, y = spot_of(body)
    around = [tile_at(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    gaps = [math.dist((x, y), nearest_spot(tile, x, y)) for tile in around if blocked(tile)]
    return min(gaps, default=1) < radius - TOLERANCE


def promises(game: Any) -> Iterator[tuple[str, bool]]:
    """What must be true at every moment, and whether it is."""
    hero = game.player
    if isinstance(game, Collectibles):
        yield "the player is clear of walls", is_clear(game.seed, *spot_of(hero), PLAYER_RADIUS)
        yield "each dot counts once", game.collected == len(game.dots) - len(game.visible_dots())
    if isinstance(game, KeyMaster):
        yield "the hero is clear of walls", not overlaps_a_wall(game.is_blocked, hero, RADIUS)
        used, opened = (
            sorted(piece.letter for piece in pieces if not piece.get_is_visible())
            for pieces in (game.keys, game.doors.values())
        )
        yield "each open door has used its key", used == opened
        yield "the level exists", 1 <= game.number <= game.last
    if isinstance(game, QuestGame):
        blocked = game.area.is_blocked
        yield "the hero is clear of walls", not overlaps_a_wall(blocked, hero, RADIUS)
        yield "health is in range", 0 <= hero.health <= hero.max_health
        yield "ammo is in range", 0 <= hero.ammo <= hero.max_ammo
        yield "gold is not owed", hero.gold >= 0
        yield "the item is in one place", not (game.carrying and game.item.get_is_visible())
        for shot in game.shots:
            yield "a shot is clear of walls", not blocked(tile_at(*spot_of(shot)))
    if isinstance(game, Descent):
        yield "the depth has been reached", 0 <= game.depth <= game.deepest
        for monster in game.level.monsters if game.level else []:
            yield "a monster is alive", 0 < monster.health <= monster.max_health
            if monster.awake:
                yield "a monster is clear of walls", not overlaps_a_wall(blocked, monster, BODY)


def can_still_be_won(session: Any) -> bool:
    """Leave the menus, and hand over to the autopilot. Quest has no end: one more quest will do."""
    session.keyboard.held.clear()
    session.switches.help_shown = session.switches.autopilot = session.switches.laser_damage = False
    if session.game.over:
        session.start(session.mode)
    session.resume()
    session.flip("autopilot")
    game = session.game
    if isinstance(game, QuestGame):
        game.quests_to_win = game.player.quests + 1
    return bool(play_until(session, lambda: session.screen is Screen.END, TIME_LIMIT) and game.won)


def sitting(mode: str, seed: int, steps: int = STEPS) -> list[str]:
    rng = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        records = f"records={folder}/records.json"
        save = [f"save={folder}/save.json"] if MODES[mode][0] == "quest" else []
        session = start(*MODES[mode], *save, records, f"seed={seed}", "play")
        played, chosen_mode = 0, session.mode
        broken: set[str] = set()
        while played < steps and not broken:
            monkey_about(session, rng)
            for controls in session.steps_due(rng.choice(FRAME_SECONDS)):
                session.game.step(controls)
                played += 1
                broken.update(promise for promise, kept in promises(session.game) if not kept)
            session.events.clear()
            if session.mode is not chosen_mode:  # the main menu has led to Quest's other mode
                session.leave()
                session.start(chosen_mode)
        if not broken and not can_still_be_won(session):
            broken.add("the game can still be won")
    return [f"after {played} steps it is not true that {promise}" for promise in sorted(broken)]


def main() -> None:
    heading(f"{STEPS:,} random steps, then the autopilot must win", "Runs", "Failed")
    for mode in MODES:
        soak(mode, partial(sitting, mode), SITTINGS)
