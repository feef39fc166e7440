"""The three bosses: big monsters with names. Each repeats a pattern that a player can learn.

To add a fourth, write a child class of Boss, type its model in data/boss_models.txt,
and put the class in BOSSES.
"""

import math

from lib.motion import Spot, bearing, distance, spot_of
from lib.palette import BRICK, GREEN, VIOLET
from lib.seeds import Seed, make_rng
from sketches.common.play.game import STEP
from sketches.common.play.hero import Hero
from sketches.quest.descent.monsters import Attack, Monster
from sketches.quest.world.village import Area

NAMES = "Grumblegut", "Snagglehorn", "Mouldwarp", "Bogbreath", "Thudrick", "Gnashley", "Drizzlefang"
TITLES = "the Unwashed", "the Slightly Cross", "the Loud", "the Late", "the Sticky", "the Untidy"


class Boss(Monster):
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
            way_left = math.dist(spot_of(self), self.attack.centre) - self.radius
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
