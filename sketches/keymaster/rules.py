"""The rules of Key Master. Places are in tiles of the maze."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lib.locks import Level
from lib.motion import middle, nearest_spot, spot_of, tile_of
from lib.points import CollectiblePoint
from lib.search import Tile, is_floor
from lib.solver import RoomPlan
from sketches.common.play.game import STEP, Controls, Game
from sketches.common.play.hero import RADIUS, Hero
from sketches.keymaster.levels import KINDS

KEY_REACH = 0.62  # tiles between the hero and a key that it touches
DOOR_REACH = RADIUS + 0.05  # tiles between the hero and the surface of a door that it touches
CARRY_PLACE = -0.58, -0.36  # tiles to the right of the hero, and ahead: at its left shoulder
CARRY_SIZE = 0.5
CHEER_SECONDS = 1.4  # between the last door and the next level


@dataclass(frozen=True)
class KeyMasterControls(Controls):
    drop: bool = False


class Piece(CollectiblePoint):
    """A door or a key: a CollectiblePoint that also has a kind and a home."""

    def __init__(self, home: Tile, letter: str):
        self.home = home
        self.letter = letter
        self.kind = KINDS[letter]
        self.size = 1.0
        self.used_at = -math.inf  # the level's time when this door opened, or this key opened it
        super().__init__(*middle(home), *self.kind.colour, is_visible=True)


class KeyMaster(Game):
    player: Hero

    def __init__(self, level_for: Callable[[int], Level], first: int, last: int):
        super().__init__()
        self.level_for = level_for  # makes the level of a given number
        self.last = last
        self.load_level(first)

    def load_level(self, number: int) -> None:
        self.number = number
        self.level = self.level_for(number)
        self.player = Hero(middle(self.level.start))
        self.keys = [Piece(tile, letter) for tile, letter in self.level.keys.items()]
        self.doors = {tile: Piece(tile, letter) for tile, letter in self.level.doors.items()}
        self.held: Piece | None = None
        self.touched_last_step: list[Piece] = []
        self.seen = np.zeros_like(self.level.maze.grid)
        self.player.look_around(self.seen)
        self.walked = np.zeros_like(self.seen)  # the tiles that the hero has stood on
        self.level_time = 0.0  # seconds since this level began
        self.cheered = 0.0  # seconds since its last door opened

    def apply_rules(self, controls: KeyMasterControls) -> None:
        self.level_time += STEP
        self.player.walk(controls, self.is_blocked)
        self.player.look_around(self.seen)
        self.walked[tile_of(self.player)] = True
        if controls.drop:
            self.drop_key()
        self.touch_pieces()
        self.carry_key()
        if not self.closed_doors():
            self.finish_level()

    def closed_doors(self) -> list[Piece]:
        return [door for door in self.doors.values() if door.get_is_visible()]

    def unused_keys(self) -> list[Piece]:
        return [key for key in self.keys if key.get_is_visible()]

    def is_blocked(self, tile: Tile) -> bool:
        if tile in self.doors:
            return self.doors[tile].get_is_visible()
        return not is_floor(self.level.maze.grid, tile)

    def touch_pieces(self) -> None:
        keys, doors = self.keys_in_reach(), self.doors_in_reach()
        for key in keys:
            # Only a new touch counts, so the hero must step off a key that it has dropped.
            if key not in self.touched_last_step and key is not self.held:
                self.touch_key(key)
        for door in doors:
            self.touch_door(door)
        self.touched_last_step = keys + doors

    def keys_in_reach(self) -> list[Piece]:
        hero = spot_of(self.player)
        return [key for key in self.unused_keys() if math.dist(hero, middle(key.home)) < KEY_REACH]

    def doors_in_reach(self) -> list[Piece]:
        x, y = spot_of(self.player)
        return [
            door
            for door in self.closed_doors()
            if math.dist((x, y), nearest_spot(door.home, x, y)) < DOOR_REACH
        ]

    def touch_key(self, key: Piece) -> None:
        if self.held:
            self.announce("refuse", "One key at a time. Space drops the one you have.")
        else:
            self.held = key
            key.size = CARRY_SIZE
            self.announce("pickup", f"Now find the {key.kind.name} door.", at=key)

    def carry_key(self) -> None:
        if self.held:
            self.held.posx, self.held.posy = self.player.beside(*CARRY_PLACE)

    def drop_key(self) -> None:
        if key := self.held:
            self.announce("drop", f"The {key.kind.name} key went back to its place.", at=key)
            key.posx, key.posy = middle(key.home)
            key.size = 1.0
            self.held = None
            self.touched_last_step = [key]  # any other key under the hero counts as a new touch

    def touch_door(self, door: Piece) -> None:
        if self.held and self.held.letter == door.letter:
            self.open_door(door, self.held)
        elif door not in self.touched_last_step:
            hint = "Wrong key." if self.held else "Locked."
            self.announce("refuse", f"{hint} This door needs the {door.kind.name} key.")

    def open_door(self, door: Piece, key: Piece) -> None:
        door.set_is_visible(False)
        key.set_is_visible(False)
        door.used_at = key.used_at = self.level_time
        self.held = None
        if not self.closed_doors():
            self.announce("fanfare", f"Level {self.number} cleared!", at=door)
        elif RoomPlan(self.what_is_left()).fault():  # only a typed map allows this
            self.announce("refuse", "You are stuck. Press Esc, then choose Restart Level.", at=door)
        else:
            self.announce("success", f"The door opens! {len(self.closed_doors())} left.", at=door)

    def what_is_left(self) -> Level:
        """The rest of this level, as a level that starts where the hero is."""
        keys = {key.home: key.letter for key in self.unused_keys()}
        doors = {door.home: door.letter for door in self.closed_doors()}
        return Level(self.level.maze, tile_of(self.player), keys, doors)

    def finish_level(self) -> None:
        self.cheered += STEP
        if self.cheered < CHEER_SECONDS:
            return
        if self.number < self.last:
            self.load_level(self.number + 1)
        else:
            self.player.set_is_finished(True)
            self.announce("win")

    @property
    def has_progress(self) -> bool:
        a_door_is_open = len(self.closed_doors()) < len(self.doors)
        return self.time > self.level_time or a_door_is_open or self.held is not None

    def counters(self) -> dict[str, int]:
        return {"level": self.number, "doors_left": len(self.closed_doors())}
