"""Quest's display: the quest, the bars, the signs, the compass and the statistics."""

import math

import py5

from lib.motion import Spot, along, bearing, distance, middle, spot_of, tile_of
from lib.palette import BLUE, CREAM, DUSK, GOLD, INK, MIST, RED, Colour
from lib.search import Tile
from sketches.common.draw import flat
from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import CENTRE, LARGE, NORMAL, RIGHT, SMALL, Text
from sketches.common.draw.layout import layout
from sketches.common.draw.overlays import BOTTOM_LINE
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.menus import Box
from sketches.common.session import Screen, Session
from sketches.common.window_size import HEIGHT, WIDTH
from sketches.quest.rules import GIVER_REACH, QuestGame
from sketches.quest.world.adventurer import Adventurer
from sketches.quest.world.lasers import OFF_SECONDS

BANNER_LINE = 20  # pixels from the top
BANNER_WIDTH = 630  # pixels
TILE = 50  # about how many pixels a tile takes
DANGER_REACH = 6  # tiles; an emitter that is further off is no danger yet
FLASH_SECONDS = 0.4

FIRST = Adventurer((0, 0))  # a hero with the starting statistics
BOTTOM = 452  # pixels from the top
SHORTEST, TALLEST = 330, 420  # pixels
THINNEST, WIDEST = 10, 15
NOTCH = 10  # health or ammo between two notches
MOST_NOTCHES = 20

LOOK_AHEAD = 4  # tiles of its way that the compass looks at
ORBIT = 1.15  # tiles from the hero
EASE = 0.2
ARROWHEAD = (0, 1.2), (2.3, 1), (math.pi, 0.3), (-2.3, 1)  # its corners: an angle and a reach

STRIP = Box(50, 38, 650, 54)  # the statistics are a card, or this strip above a menu or the help
CARD_X, CARD_TOP, CARD_WIDTH = 480, 70, 220  # pixels
ROW = 26
END_COLUMNS = 4
END_STRIP = Box(350, 10, 390, 54)  # above the last picture; more statistics make it taller


def things_to_see(game: QuestGame) -> list[tuple[Spot, float]]:
    """The hero, its goal and the dangers, each with its radius in tiles."""
    things = [(spot_of(game.player), 0.45), (middle(game.destination()), 0.4)]
    if game.giver_is_here:
        things.append((spot_of(game.giver), 0.45))
    near = [each for each in game.targets() if distance(each, game.player) < DANGER_REACH]
    return things + [(spot_of(each), each.radius) for each in near]


def keep_in_sight(things: list[tuple[Spot, float]], view: Camera) -> None:
    for spot, radius in things:
        x, y = view.to_screen(*spot)
        if 0 < x < WIDTH and 0 < y < HEIGHT:
            layout.keep_in_sight([(x, y)], radius * TILE)


def draw_quest(game: QuestGame, with_hint: bool) -> None:
    """The quest, along the top. Only a very long one needs more than one line."""
    task, hint = game.directions()
    size = NORMAL if flat.width_of(task, NORMAL) < 0.85 * BANNER_WIDTH else SMALL
    lines = flat.wrap(task, BANNER_WIDTH, size)
    flat.stack_labels(lines, WIDTH / 2, BANNER_LINE, size, GOLD, CENTRE)
    if with_hint:
        flat.add_tag(hint, WIDTH / 2, BANNER_LINE + 2 + 27 * len(lines), MIST)


def draw_totals(game: QuestGame) -> None:
    totals = f"Gold {game.player.gold}  ·  Quests {game.player.quests}"
    if game.quests_to_win:
        totals += f" of {game.quests_to_win}  ·  {minutes_and_seconds(game.time)}"
    flat.draw_label(totals, 632, BOTTOM_LINE, SMALL, GOLD, RIGHT)


def draw_speech(game: QuestGame, view: Camera, quest_shown: bool) -> None:
    """The giver calls the hero over, and then gives a hint about the quest."""
    if game.carrying or not game.giver_is_here:
        return
    if game.quest is None:
        words = "Over here!"
    elif distance(game.player, game.giver) < 2 * GIVER_REACH:
        task, hint = game.directions()
        words = hint if quest_shown else f"{task} {hint}"
    else:
        return
    x, y = view.to_screen(*spot_of(game.giver), z=2.1)
    for row, line in enumerate(reversed(flat.wrap(words, 340, SMALL))):
        flat.add_tag(line, x, y - 18 - 25 * row, INK, paper=CREAM)


def draw_signs(game: QuestGame, view: Camera) -> None:
    """The names of the places that are in view, except one that would hide the hero or a prize."""
    hero_x, hero_y = view.to_screen(*spot_of(game.player))
    hero = Box(hero_x - 30, hero_y - 100, 60, 125)
    for name, tile in game.area.signs.items():
        x, y = middle(tile)
        place = view.to_screen(x, y + 1.1, z=0)
        if view.sees(x, y, 0) and not hero.overlaps(flat.label_box(name, *place, SMALL, CENTRE)):
            flat.add_tag(name, *place, MIST)


def draw_laser_timers(game: QuestGame, view: Camera) -> None:
    for laser in game.area.lasers:
        if not laser.is_on:
            place = view.to_screen(*spot_of(laser), z=1.5)
            draw_meter(place, laser.off_for / OFF_SECONDS[1], BLUE)


def draw_meter(place: Spot, share: float, colour: Colour) -> None:
    """A little bar that floats over something in the world."""
    x, y = place
    py5.fill(*INK)
    py5.rect(x - 22, y - 5, 44, 10)
    py5.fill(*colour)
    py5.rect(x - 20, y - 3, 40 * share, 6)


def pain(game: QuestGame) -> float:
    """1 at the moment of a hit, fading to 0."""
    return max(0.0, 1 - (game.time - game.player.hurt_at) / FLASH_SECONDS)


def draw_flash(game: QuestGame, calm: bool) -> None:
    """A red frame round the window after a hit, and a red tint over it unless `calm` is on."""
    if strength := pain(game):
        if not calm:
            flat.draw_veil(RED, 90 * strength)
        flat.draw_frame(RED, 200 * strength)


def draw_bars(hero: Adventurer) -> None:
    draw_bar(22, "H", hero.health, hero.max_health, FIRST.max_health, RED)
    draw_bar(WIDTH - 22, "A", hero.ammo, hero.max_ammo, FIRST.max_ammo, BLUE)


def draw_bar(x: float, letter: str, value: int, most: int, first_most: int, colour: Colour) -> None:
    growth = max(0, 1 - first_most / most)  # from 0 towards 1, so the bar always fits
    height = round(SHORTEST + (TALLEST - SHORTEST) * growth)
    width = round(THINNEST + (WIDEST - THINNEST) * growth)
    left, top = x - width // 2, BOTTOM - height
    strength = flat.draw_panel(Box(left - 2, top - 3, width + 4, height + 6))
    py5.fill(*DUSK, 255 * strength)
    py5.rect(left, top, width, height * (1 - value / most))
    py5.fill(*colour, 255 * strength)
    py5.rect(left, BOTTOM, width, -height * value / most)
    py5.fill(*INK, 255 * strength)
    if most <= NOTCH * MOST_NOTCHES:
        for notch in range(NOTCH, most, NOTCH):
            py5.rect(left, round(BOTTOM - height * notch / most), width, 2)
    flat.draw_card(Box(x - 12, top - 27, 24, 24), Text(letter, 12, 12, NORMAL, colour, CENTRE))
    half = max(19, round(flat.width_of(str(most)) / 2))  # a card cuts off what does not fit on it
    flat.draw_card(
        Box(x - half, BOTTOM + 3, 2 * half, 40),
        Text(str(value), half, 11, NORMAL, CREAM, CENTRE),
        Text(f"/{most}", half, 29, SMALL, MIST, CENTRE),
    )


class Compass:
    """An arrow that circles the hero, and points along the shortest way to the next stop."""

    def __init__(self) -> None:
        self.path: list[Tile] = []
        self.angle = 0.0

    def draw(self, game: QuestGame, view: Camera) -> None:
        hero, here, goal = spot_of(game.player), tile_of(game.player), game.destination()
        if self.path[1:2] == [here]:  # the rest of a shortest way is a shortest way too
            self.path = self.path[1:]
        if not self.path or self.path[0] != here or self.path[-1] != goal:
            self.path = game.area.path(here, goal)
        if len(self.path) <= 2:
            return
        wanted = bearing(hero, middle(self.path[min(LOOK_AHEAD, len(self.path) - 1)]))
        self.angle += math.remainder(wanted - self.angle, math.tau) * EASE
        for colour, size in (INK, 0.36), (GOLD, 0.24):
            centre = along(hero, self.angle, ORBIT)
            py5.fill(*colour)
            with py5.begin_shape():
                for turn, reach in ARROWHEAD:
                    x, y = along(centre, self.angle + turn, size * reach)
                    py5.vertex(*view.to_screen(x, y, z=0.5))


def plan_statistics(session: Session) -> Box | None:
    """Where the statistics go in this frame, if they are shown. They hide other panels."""
    if layout.dialogs:
        shown, box = session.switches.paused, STRIP
    elif session.screen is Screen.END:
        lines = math.ceil(len(session.game.statistics()) / END_COLUMNS)
        shown, box = True, END_STRIP._replace(height=END_STRIP.height * lines)
    else:
        studying = session.in_game and session.stepping
        shown = session.switches.paused and not studying
        box = Box(CARD_X, CARD_TOP, CARD_WIDTH, 56 + ROW * len(session.game.statistics()))
    if shown:
        layout.dialogs.append(box)
    return box if shown else None


def draw_statistics(rows: dict[str, int], box: Box) -> None:
    flat.draw_panel(box, opacity=255, fades=False)
    if box.width > CARD_WIDTH:
        columns = len(rows) if box == STRIP else END_COLUMNS
        for index, (name, value) in enumerate(rows.items()):
            line, column = divmod(index, columns)
            x, y = box.x + box.width * (column + 0.5) / columns, box.y + STRIP.height * line
            flat.draw_text(name, x, y + 15, SMALL, MIST, CENTRE)
            flat.draw_text(str(value), x, y + 37, NORMAL, GOLD, CENTRE)
        return
    flat.draw_text("Statistics", box.centre[0], box.y + 25, LARGE, GOLD, CENTRE)
    for row, (name, value) in enumerate(rows.items()):
        y = box.y + 59 + ROW * row
        flat.draw_text(name, box.x + 16, y)
        flat.draw_text(str(value), box.x + box.width - 16, y, colour=GOLD, align=RIGHT)
