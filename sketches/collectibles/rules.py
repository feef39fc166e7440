"""The rules of Collectibles. Places are whole pixels of an endless world."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

from lib.cells import Cell
from lib.motion import Spot, distance, spot_of
from lib.points import CollectiblePoint, PlayerPoint
from lib.seeds import Seed, make_rng
from sketches.collectibles.walls import is_clear, middle_of, open_neighbours
from sketches.common.play.game import Controls, Game

PLAYER_RADIUS = 17  # pixels
DOT_RADIUS = 11
TOUCH_REACH = PLAYER_RADIUS + DOT_RADIUS + 4  # a dot this near has been touched
SPEED, DIAGONAL_SPEED = 4, 3  # pixels a step, along each axis
GLIDE_SPEED = 8  # faster than the player, so a touched dot is never left behind
CORNER_REACH = 16  # the player is helped round the end of a wall that is this near

DOT_SPREAD = 24  # pixels from the middle of a cell, which keeps a dot clear of its walls
FEWEST_CELLS, CELLS_PER_DOT = 30, 3  # how widely the dots are scattered


class Collectibles(Game):
    def __init__(
        self, seed: Seed, player: PlayerPoint, dots: list[CollectiblePoint], threshold: float
    ):
        super().__init__()
        self.seed = seed
        self.player = player
        self.dots = dots
        self.places = [spot_of(dot) for dot in dots]  # where the dots were at the start
        self.threshold = threshold
        self.collected = 0
        self.looking = (0, 0)  # the way the player's eyes point

    @property
    def total(self) -> int:
        """What the count will be when every dot has been collected."""
        return sum(worth_of(dot) for dot in self.dots)

    def apply_rules(self, controls: Controls) -> None:
        self.move_player(controls.dx, controls.dy)
        self.collect_dots()
        if self.collected >= self.total:
            self.player.set_is_finished(True)
            self.announce("win")

    def move_player(self, dx: int, dy: int) -> None:
        """Move a pixel at a time, x and y separately, so the player can slide along a wall."""
        self.looking = dx, dy
        for _ in range(DIAGONAL_SPEED if dx and dy else SPEED):
            if dx and dy:
                self.try_move(dx, 0)
                self.try_move(0, dy)
            elif not self.try_move(dx, dy):
                self.ease_round_corner(dx, dy)

    def ease_round_corner(self, dx: int, dy: int) -> None:
        """If a small sidestep would clear the wall, take one pixel of it."""
        for reach in range(1, CORNER_REACH):
            for side_x, side_y in (dy, dx), (-dy, -dx):  # at right angles to (dx, dy)
                if self.can_move(dx + side_x * reach, dy + side_y * reach):
                    self.try_move(side_x, side_y)
                    return

    def can_move(self, dx: int, dy: int) -> bool:
        return is_clear(self.seed, self.player.posx + dx, self.player.posy + dy, PLAYER_RADIUS)

    def try_move(self, dx: int, dy: int) -> bool:
        free = self.can_move(dx, dy)
        if free:
            self.player.posx += dx
            self.player.posy += dy
        return free

    def collect_dots(self) -> None:
        for dot in self.visible_dots():
            if distance(dot, self.player) < TOUCH_REACH:
                glide(dot, self.player)
            if collect(dot, self.player, self.threshold):
                self.collected += worth_of(dot)
                self.announce("pickup", at=dot)

    def visible_dots(self) -> list[CollectiblePoint]:
        return [dot for dot in self.dots if dot.get_is_visible()]

    @property
    def has_progress(self) -> bool:
        return self.collected > 0

    def counters(self) -> dict[str, int]:
        return {"collected": self.collected, "total": self.total}


def worth_of(dot: CollectiblePoint) -> int:
    """A dot counts as one, unless its class has a `worth` of its own."""
    return getattr(dot, "worth", 1)


def collect(dot: CollectiblePoint, player: PlayerPoint, threshold: float) -> bool:
    """Hide a visible dot that is nearer than the threshold, and say whether that happened."""
    if dot.get_is_visible() and distance(dot, player) < threshold:
        dot.set_is_visible(False)
        return True
    return False


def glide(dot: CollectiblePoint, player: PlayerPoint) -> None:
    dx, dy = player.posx - dot.posx, player.posy - dot.posy
    share = GLIDE_SPEED / max(math.hypot(dx, dy), GLIDE_SPEED)
    dot.posx += round(dx * share)
    dot.posy += round(dy * share)


def explore(seed: Seed, start: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Breadth-first search with no end: each cell, nearest first, and the one it came from."""
    frontier = deque([start])
    reached = {start}
    while frontier:
        cell = frontier.popleft()
        for neighbour in open_neighbours(seed, cell):
            if neighbour not in reached:
                reached.add(neighbour)
                frontier.append(neighbour)
                yield neighbour, cell


def random_places(seed: Seed, count: int) -> list[Spot]:
    """Places for the dots, each in a cell of its own that can be walked to from the start."""
    rng = make_rng(seed, "dots")
    nearest = islice(explore(seed, (0, 0)), FEWEST_CELLS + CELLS_PER_DOT * count)
    middles = rng.sample([middle_of(cell) for cell, _ in nearest], count)
    return [
        (x + rng.randint(-DOT_SPREAD, DOT_SPREAD), y + rng.randint(-DOT_SPREAD, DOT_SPREAD))
        for x, y in middles
    ]
