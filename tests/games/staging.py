"""Situations in Quest and the Descent that several files of tests begin from."""

from lib.motion import distance, middle
from sketches.quest.descent.shop import entrances
from sketches.quest.world.village import village_map
from tests.games.playing import stand, start, wait

START, BEFORE_GIVER, LOCATIONS = (
    village_map().start,
    village_map().before_giver,
    village_map().locations,
)
VILLAGE_STAIRS, SHOP, BEFORE_SHOP = entrances()


def south_gate(session):
    """The trap across the door south of the village, with the hero two tiles north of its beam."""
    stand(session, (20.5, 24.5))
    return min(session.game.area.lasers, key=lambda laser: distance(laser, session.game.player))


def descent_with_a_quest():
    session = start("quest", "descent", "play")
    stand(session, middle(BEFORE_GIVER))
    return session


def go_down(session):
    stand(session, middle(VILLAGE_STAIRS))
    wait(session, 0.1)
    return session.game.level


def duel(session, kind, gap):
    """The hero in the lair, with one monster `gap` tiles to the east and nothing else."""
    level = go_down(session)
    row, col = level.dungeon.lair.centre
    monster = kind((col - 2.5 + gap, row + 0.5), 1)
    level.monsters, level.lasers, level.pads = [monster], [], []
    stand(session, (col - 2.5, row + 0.5))
    return monster
