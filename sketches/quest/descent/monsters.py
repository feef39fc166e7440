"""Monsters and bosses. Each sleeps until it sees the hero, comes near, warns, attacks and rests.

The kinds differ in their numbers, and in the Attack that they plan. To add a boss, write a child
class of Boss, type its model in data/boss_models.txt, and put the class in BOSSES.
"""

import math
from typing import NamedTuple

from lib.motion import Spot, along, bearing, can_see, distance, middle, slide, spot_of, tile_of
from lib.palette import BRICK, GREEN, STONE, VIOLET, Colour
from lib.search import shortest_path
from lib.seeds import Seed, make_rng
from sketches.common.play.game import STEP
from sketches.common.play.hero import FACING_US, Hero
from sketches.quest.world.lasers import Shot, Target
from sketches.quest.world.village import Area

SIGHT = 7  # tiles
GIVE_UP = 14  # tiles; a monster this far behind goes back to sleep
BODY = 0.4  # tiles; the radius that walls stop, small enough for any gap
ELBOW_ROOM = 0.45  # tiles from the hero's middle to a monster's edge, at least
RETHINK_SECONDS = 0.5  # between searches for a way round the walls
HEALTH_PER_DEPTH, DAMAGE_PER_DEPTH = 0.14, 0.1  # the share that each level down adds

NAMES = "Grumblegut", "Snagglehorn", "Mouldwarp", "Bogbreath", "Thudrick", "Gnashley", "Drizzlefang"
TITLES = "the Unwashed", "the Slightly Cross", "the Loud", "the Late", "the Sticky", "the Untidy"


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


class Boss(Monster):
    """A big monster with a name. It repeats a pattern that a player can learn."""

    reach, radius = 6, 0.95
    breather: float  # seconds of rest that are added at the end of its pattern

    def __init__(self, spot: Spot, depth: int, name: str):
        super().__init__(spot, depth)
        self.name = name
        self.attacks_made = 0

    def pattern(self, hero: Hero) -> list[Attack]:
        """Its attacks, in the order in which it makes them."""
        raise NotImplementedError

    def plan_attack(self, hero: Hero) -> Attack:
        pattern = self.pattern(hero)
        attack = pattern[self.attacks_made % len(pattern)]
        self.attacks_made += 1
        return attack

    def act(self, hero: Hero, area: Area) -> Attack | None:
        attack = super().act(hero, area)
        if attack and self.attacks_made % len(self.pattern(hero)) == 0:
            self.busy_for += self.breather
        return attack

    def fan(self, bolts: int, gap: float) -> Attack:
        """Bolts that are `gap` radians apart. One of them flies straight at the hero."""
        turns = [gap * (bolt - bolts // 2) for bolt in range(bolts)]
        return Attack(spot_of(self), bolts=tuple(self.angle + turn for turn in turns))


class Ogre(Boss):
    """It stands still and throws three bolts, then a ring of ten. Then it stamps on the hero."""

    model, colour = "boss", BRICK
    base_health, base_damage = 30, 13
    speed = 1.8
    wind_up, rest, breather = 0.8, 0.4, 0.5

    def pattern(self, hero: Hero) -> list[Attack]:
        ring = self.fan(10, math.tau / 10)
        stomp = Attack(spot_of(hero), radius=1.8)
        return [self.fan(3, 0.4), ring, stomp]


class Spider(Boss):
    """It comes close. It jumps at the hero three times, and then kicks in every direction."""

    model, colour = "spider", VIOLET
    base_health, base_damage = 26, 11
    speed = 3.2
    wind_up, rest, breather = 0.8, 0.25, 1.4
    DASH_SECONDS = 0.3  # for this long before it strikes, it runs to the striped circle

    def pattern(self, hero: Hero) -> list[Attack]:
        pounce = Attack(spot_of(hero), radius=1.4)
        lash = Attack(spot_of(self), radius=2.2)
        return [pounce, pounce, pounce, lash]

    def act(self, hero: Hero, area: Area) -> Attack | None:
        if self.attack and STEP < self.busy_for < self.DASH_SECONDS:
            way_left = math.dist(spot_of(self), self.attack.centre) - self.radius - ELBOW_ROOM
            self.move(self.angle, max(0, way_left) * STEP / self.busy_for, area)
        return super().act(hero, area)


class Dragon(Boss):
    """It stays away and spits one bolt, another, and then five. It circles the hero to rest."""

    model, colour = "dragon", GREEN
    base_health, base_damage = 26, 11
    speed = 2.6
    wind_up, rest, breather = 0.65, 0.25, 1.0
    TOO_NEAR = 4  # tiles

    def pattern(self, hero: Hero) -> list[Attack]:
        spit = Attack(spot_of(self), bolts=(self.angle,))
        return [spit, spit, self.fan(5, 0.14)]

    def act(self, hero: Hero, area: Area) -> Attack | None:
        if self.busy_for > 0 and not self.attack:  # it is resting
            self.angle = bearing(spot_of(self), spot_of(hero))
            turn = 135 if distance(self, hero) < self.TOO_NEAR else 90  # degrees from the hero
            self.move(self.angle + math.radians(turn), self.speed * STEP, area)
        return super().act(hero, area)


BOSSES: list[type[Boss]] = [Ogre, Spider, Dragon]


def boss_kind(seed: Seed, quest_number: int) -> type[Boss]:
    """The bosses take turns, in an order that the seed chooses."""
    order = make_rng(seed, "boss order").sample(BOSSES, len(BOSSES))
    return order[quest_number % len(order)]


def boss_name(seed: Seed, quest_number: int) -> str:
    rng = make_rng(seed, "boss", quest_number)
    return f"{rng.choice(NAMES)} {rng.choice(TITLES)}"
