"""Monsters. Each sleeps until it sees the hero, comes near, warns, attacks and rests.

The kinds differ in their numbers, and in the Attack that they plan.
"""

import math
from typing import NamedTuple

from lib.motion import Spot, along, bearing, can_see, distance, middle, slide, spot_of, tile_of
from lib.palette import GREEN, STONE, VIOLET, Colour
from lib.search import shortest_path
from sketches.common.play.game import STEP
from sketches.common.play.hero import FACING_US, Hero
from sketches.quest.world.shots import Shot, Target
from sketches.quest.world.village import Area

SIGHT = 7  # tiles
GIVE_UP = 14  # tiles; a monster this far behind goes back to sleep
BODY = 0.4  # tiles; the radius that walls stop, small enough for any gap
RETHINK_SECONDS = 0.5  # between searches for a way round the walls
HEALTH_PER_DEPTH, DAMAGE_PER_DEPTH = 0.14, 0.1  # the share that each level down adds


class Attack(NamedTuple):
    """What is about to happen. It is shown first as a warning, so the hero can get away."""

    centre: Spot
    radius: float = 0  # how far a blow reaches from the centre
    bolts: tuple[float, ...] = ()  # the angles of bolts that fly from the centre


class Bolt(Shot):
    """A monster's shot."""

    SPEED = 6  # tiles a second: slow enough to dodge

    def __init__(self, area: Area, start: Spot, angle: float, damage: int):
        super().__init__(area.is_blocked, start, angle, self.SPEED)
        self.damage = damage


class Monster(Target):
    model: str
    colour: Colour
    base_health: float
    base_damage: int
    speed: float  # tiles a second
    reach: float  # tiles; it attacks from this near
    wind_up: float  # seconds
    rest: float  # seconds

    def __init__(self, spot: Spot, depth: int):
        super().__init__(*spot, *self.colour)
        self.health = self.max_health = self.base_health * (1 + HEALTH_PER_DEPTH * (depth - 1))
        self.damage = round(self.base_damage * (1 + DAMAGE_PER_DEPTH * (depth - 1)))
        self.angle = FACING_US
        self.awake = False
        self.attack: Attack | None = None  # the attack that it is preparing
        self.busy_for = 0.0  # seconds left of preparing, or of resting
        self.route: list[Spot] = []
        self.rethink_in = 0.0  # seconds
        self.hit_at = -math.inf  # the game's time

    def plan_attack(self, hero: Hero) -> Attack:
        raise NotImplementedError

    def sees(self, hero: Hero, area: Area) -> bool:
        near = distance(self, hero) < SIGHT
        return near and can_see(area.is_blocked, spot_of(self), spot_of(hero))

    def act(self, hero: Hero, area: Area) -> Attack | None:
        """Live for one step, and return the attack if this is the moment that it strikes."""
        self.busy_for -= STEP
        if self.busy_for > 0:
            return None
        if self.attack:
            attack, self.attack, self.busy_for = self.attack, None, self.rest
            return attack
        in_sight = self.sees(hero, area)
        self.awake = in_sight or (self.awake and distance(self, hero) < GIVE_UP)
        if in_sight and distance(self, hero) < self.reach:
            self.angle = bearing(spot_of(self), spot_of(hero))
            self.attack, self.busy_for = self.plan_attack(hero), self.wind_up
        elif in_sight:
            self.route = []
            self.walk_towards(spot_of(hero), area)
        elif self.awake:
            self.walk_towards(self.way_round_walls(hero, area), area)
        return None

    def way_round_walls(self, hero: Hero, area: Area) -> Spot:
        self.rethink_in -= STEP
        if self.route and math.dist(spot_of(self), self.route[0]) < BODY:
            del self.route[0]
        if self.rethink_in <= 0 or not self.route:
            path = shortest_path(area.walls, tile_of(self), tile_of(hero))
            self.route = [middle(tile) for tile in path[1:] or path]
            self.rethink_in = RETHINK_SECONDS
        return self.route[0]

    def walk_towards(self, spot: Spot, area: Area) -> None:
        self.angle = bearing(spot_of(self), spot)
        self.move(self.angle, self.speed * STEP, area)

    def move(self, angle: float, length: float, area: Area) -> None:
        dx, dy = along((0, 0), angle, length)
        self.posx, self.posy = slide(area.is_blocked, spot_of(self), dx, dy, BODY)


class Snapper(Monster):
    """It is quick and weak. It runs up and bites."""

    model, colour = "snapper", GREEN
    base_health, base_damage = 2, 6
    speed, reach = 3.9, 1.3
    wind_up, rest = 0.45, 0.6

    def plan_attack(self, hero: Hero) -> Attack:
        return Attack(along(spot_of(self), self.angle, 0.7), radius=0.95)


class Spitter(Monster):
    """It stops at a distance, and spits at where the hero was."""

    model, colour = "spitter", VIOLET
    base_health, base_damage = 3, 6
    speed, reach = 2.0, 4.5
    wind_up, rest = 0.6, 1.2

    def plan_attack(self, hero: Hero) -> Attack:
        return Attack(spot_of(self), bolts=(self.angle,))


class Golem(Monster):
    """It is slow and strong. It hits the ground all round it."""

    model, colour = "golem", STONE
    base_health, base_damage = 6, 14
    speed, reach = 1.6, 1.8
    wind_up, rest = 0.9, 1.0
    radius = 0.65

    def plan_attack(self, hero: Hero) -> Attack:
        return Attack(spot_of(self), radius=2.2)
