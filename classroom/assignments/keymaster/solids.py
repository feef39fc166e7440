"""What Key Master draws in 3D: the walls, the creature, the doors and the keys.

This works with any camera, axes and scale. Walls can be built in many ways. If the boxes form no
clear pattern, no plan of them is found, and the student gets the benefit of the doubt.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from classroom.homework import WrongAnswerError, expect
from classroom.testing.drawn import Bounds, Drawn
from classroom.testing.playing import Play
from lib.motion import Spot, distance, middle, spot_of, tile_of
from lib.search import Grid, Tile

from . import moves
from .moves import Piece, colour_of

Points = NDArray[np.float64]  # one to a row
Colour = tuple[int, int, int]
ODD_COLOUR = 251, 3, 249  # one that nothing else in the sketch is likely to have

FEWEST_WALLS = 15  # a smaller pattern may fit a maze by chance
TURNS = [  # the eight ways to turn a pattern round, or over
    np.diag(signs)[order] for signs in product((1, -1), repeat=2) for order in ([0, 1], [1, 0])
]

MOST_PARTS = 30  # any more solids of one colour are walls or floor
MOST_PARTS_ALIKE = 12  # and so are any more of one size and colour
TURN_FRAMES = 20  # for a creature that turns gradually
SETTLE_FRAMES = 15  # for a key that shrinks or follows gradually


def patient(check: Callable[..., None]) -> Callable[..., None]:
    """If the check fails, give things a second to fade in or to catch up, and try it again."""

    def twice(play: Play, *args: Any) -> None:
        try:
            check(play, *args)
        except WrongAnswerError:
            play.wait(1)
            check(play, *args)

    return twice


def coloured(play: Play, colour: Colour) -> list[Drawn]:
    return [solid for solid in play.shapes("box", "sphere") if solid.fill == colour]


def parts_of(play: Play, piece: Piece) -> list[Drawn]:
    """All that has this one's colour. So a key's parts include those of its door."""
    return coloured(play, colour_of(piece))


def plain_boxes(play: Play) -> list[Drawn]:
    """The boxes that have the colour of no door, key or creature."""
    taken = set(map(colour_of, [*moves.pieces_of(play), play["player"]])) | {ODD_COLOUR}
    return [box for box in play.shapes("box") if box.fill not in taken]


def sides_of(solid: Drawn) -> Points:
    """Its sides in the world, however it is turned."""
    return np.asarray(np.linalg.norm(solid.matrix[:3, :3], axis=0) * np.ptp(solid.outline, axis=0))


def length(solid: Drawn) -> float:
    return float(max(sides_of(solid)))


def has_fat_outlines(solid: Drawn) -> bool:
    """scale() makes outlines wider too."""
    pixels = solid.weight * np.cbrt(abs(np.linalg.det(solid.matrix)))
    return bool(solid.stroke and pixels > max(10, solid.box.width / 2))


def is_in_window(play: Play, thing: Drawn, margin: float = 0) -> bool:
    return Bounds(0, 0, play.width, play.height).contains(*thing.screen, margin)


def pixels_of(thing: Drawn) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(edge)) for edge in thing.box)
    return slice(top, bottom + 1), slice(left, right + 1)


def has_changed(before: NDArray[np.uint8], after: NDArray[np.uint8], things: list[Drawn]) -> bool:
    """Whether two pictures differ where one of these things is."""
    parts = map(pixels_of, things)
    return any((abs(before[part].astype(int) - after[part]) > 8).sum() > 3 for part in parts)


def is_blank(play: Play) -> bool:
    """Whether the window is all one colour, apart from buttons, doors, keys and the creature."""
    is_maze, walls = np.ones((play.height, play.width), bool), set(plain_boxes(play))
    for thing in play.drawn if walls else []:
        if thing not in walls and thing.box.width * thing.box.height < is_maze.size / 4:
            is_maze[pixels_of(thing)] = False
    colours = play.pixels()[::3, ::3][is_maze[::3, ::3]]
    return bool((abs(colours - np.median(colours, axis=0)) > 8).any(axis=1).mean() < 0.005)


def find_body(play: Play) -> Drawn | None:
    """Run a frame with the player in an odd colour, and return the largest solid that has it."""
    player = play["player"]
    own = colour_of(player)
    player.r, player.g, player.b = ODD_COLOUR
    play.frames()
    player.r, player.g, player.b = own
    return max(coloured(play, ODD_COLOUR) or coloured(play, own), key=length, default=None)


def body_of_creature(play: Play) -> Drawn:
    if not (body := find_body(play)):
        raise WrongAnswerError("No box or sphere is filled with the player's colour, r, g and b.")
    return body


def change_of_size(before: list[float], after: list[float]) -> float:
    """By what factor a key grew. The lengths include those of its door, which stay the same."""
    unmatched, factors = after.copy(), []
    for old in before:
        same = [new for new in unmatched if 0.9 < new / old < 1.1]
        choices, wanted = (same, old) if same else (unmatched, old / 2)
        new = min(choices, key=lambda new: abs(new - wanted), default=0)
        if choices:
            unmatched.remove(new)
        if not same:
            factors.append(new / old)
    return float(np.median(factors or [1]))


class Lattice(NamedTuple):
    """The rows and columns in which some boxes stand."""

    sample: Drawn  # one of the boxes
    axes: Points  # 2×3: turns a move in the world into a move in tiles
    layers: list[Points]  # the tiles, counted from the sample's, that are filled at each height


class Plan(NamedTuple):
    """One way in which the boxes match the maze."""

    sample: Drawn
    axes: Points
    spot: Points  # the sample's (x, y) in the maze
    walls: set[tuple[int, int]]  # the tiles that have a box

    def spot_of(self, thing: Drawn) -> Points:
        """The (x, y) in the maze at which a thing is drawn."""
        return np.asarray(self.spot + self.axes @ np.subtract(thing.world, self.sample.world))

    def is_upright(self, play: Play) -> bool:
        """Whether x goes to the right on the screen, and y goes down it or towards us."""
        view = self.sample.view[:, :3] @ np.linalg.pinv(self.axes)
        right, down = view[:2] - np.outer([play.width / 2, play.height / 2], view[3])
        return bool(right[0] > abs(right[1]) / 2 and (down[1] > 1 or view[3, 1] < -1e-3))


def typical_box(play: Play, boxes: list[Drawn]) -> Drawn | None:
    """One of middling size. Those that look larger count for more, in case there is a small map."""
    seen = [box for box in boxes if is_in_window(play, box)]
    seen.sort(key=lambda box: sorted(sides_of(box))[1])
    areas = np.cumsum([min(box.box.width * box.box.height, 10_000) for box in seen])
    return seen[np.searchsorted(areas, areas[-1] / 2)] if seen else None


def find_lattice(play: Play) -> Lattice | None:
    boxes = plain_boxes(play)
    sample = typical_box(play, boxes)
    if not sample or abs(np.linalg.det(sample.matrix)) < 1e-9:
        return None
    # Measure along the sample's own sides, and then put the height last.
    axes = np.linalg.inv(sample.matrix[:3, :3])
    corners = np.array([box.world_corners for box in boxes if (box.view == sample.view).all()])
    corners = (corners - sample.world) @ axes.T
    order = np.argsort(-np.median(abs(corners.mean(axis=1)), axis=0))
    middles, sides = corners.mean(axis=1)[:, order], np.ptp(corners, axis=1)[:, order]
    side = np.ptp(sample.outline, axis=0)[order[:2]].min()
    is_wall = (sides[:, :2].max(axis=1) > 0.6 * side) & (sides[:, :2].min(axis=1) < 6 * side)
    middles, sides = middles[is_wall], sides[is_wall]
    gaps = [gap[gap > side / 2] for gap in np.diff(np.sort(middles[:, :2].T))]
    if min(map(len, gaps)) < 4:
        return None
    pitch = np.array([*map(np.median, gaps), 1])
    middles, sides = middles / pitch, sides / pitch
    if np.mean(abs(middles - middles.round())[:, :2] < 0.1) < 0.9:
        return None
    heights = np.quantile(middles[:, 2], [0.1, 0.3, 0.5, 0.7, 0.9], method="nearest")
    cuts = {tuple(abs(middles[:, 2] - height) < sides[:, 2] * 0.49) for height in heights}
    layers = [tiles_under(middles[list(cut), :2], sides[list(cut), :2]) for cut in sorted(cuts)]
    return Lattice(sample, (axes[order].T / pitch).T[:2], [*filter(is_like_a_maze, layers)])


def tiles_under(middles: Points, sides: Points) -> Points:
    """One long box may stand for a whole row of walls."""
    reach = (sides / 2 - 0.45).clip(0)
    firsts, lasts = ((middles + way * reach).round().astype(int) for way in (-1, 1))
    tiles = {
        tile
        for first, last in zip(firsts, lasts, strict=True)
        for tile in product(*map(range, first, last + 1))
    }
    return np.array(sorted(tiles))


def as_grid(tiles: Points) -> Grid:
    grid = np.zeros(np.ptp(tiles, axis=0).astype(int) + 1, bool)
    grid[tuple((tiles - tiles.min(axis=0)).T)] = True
    return grid


def is_like_a_maze(tiles: Points) -> bool:
    """Walls join up in both directions, and are one tile thick."""
    if len(tiles) < FEWEST_WALLS:
        return False
    grid = as_grid(tiles)
    down, across = grid[1:] & grid[:-1], grid[:, 1:] & grid[:, :-1]
    blocks = down[:, 1:] & down[:, :-1]
    return bool(min(down.sum(), across.sum()) > len(tiles) / 6 > 2 * blocks.sum())


def fits(lattice: Lattice, tiles: Points, is_empty: Grid) -> Iterator[Plan]:
    """Each way to lay these tiles on the maze, so that hardly any is on an empty one."""
    for turn in TURNS:
        turned = tiles @ turn.T
        pattern = as_grid(turned)
        if max(pattern.shape) <= len(is_empty):
            clashes = (sliding_window_view(is_empty, pattern.shape) & pattern).sum(axis=(2, 3))
            for shift in np.argwhere(clashes <= len(tiles) // 50) - turned.min(axis=0):
                walls = {(row, col) for row, col in (turned + shift).tolist()}
                yield Plan(lattice.sample, (turn @ lattice.axes)[::-1], shift[::-1] + 0.5, walls)


def find_plans(play: Play) -> list[Plan] | None:
    """Every way in which the walls match the maze. None means that we cannot tell."""
    lattice, grid = find_lattice(play), play["maze"].grid
    if not lattice:
        return None
    is_empty = ~grid
    for row, col in [*moves.piece_tiles(play), tile_of(play["player"])]:
        is_empty[row % len(grid), col % len(grid)] = False  # a door's frame, or a hat, is no wall
    layers = [tiles for tiles in lattice.layers if np.ptp(tiles, axis=0).max() < len(grid)]
    for tiles in sorted(layers, key=len, reverse=True):
        if plans := list(fits(lattice, tiles, is_empty)):
            return plans
    others = len(plain_boxes(play)) - max(map(len, layers), default=0)
    if others > 2 * FEWEST_WALLS:  # then these may be the floor, and the others the walls
        layers = [tiles for tiles in layers if not any(fits(lattice, tiles, grid))]
    return [] if layers else None


def upright_plans(play: Play) -> list[Plan]:
    """Wrong walls lose their marks in one check. No other check measures from them."""
    return [plan for plan in find_plans(play) or [] if plan.is_upright(play)]


def slip_of(plans: list[Plan], parts: list[Drawn], spot: ArrayLike) -> Points:
    """How far in x and y a thing's nearest part, or its middle, is drawn from its spot."""
    slips: list[Points] = []
    for plan in plans:
        each = [plan.spot_of(part) - np.asarray(spot) for part in parts]
        near = [slip for slip in each if abs(slip).max() < 0.9]
        slips += [*each, np.mean(near, axis=0)] if near else each
    return min(slips, key=lambda slip: slip @ slip, default=np.zeros(2))


def is_small(slip: Points) -> bool:
    """A door may stand at one edge of its tile, but not on its corner."""
    return bool(abs(slip).min() < 0.4 and abs(slip).max() < 0.75)


def slip_of_creature(play: Play, plans: list[Plan]) -> Points:
    return slip_of(plans, parts_of(play, play["player"]), spot_of(play["player"]))


def are_walls_shifted(play: Play, plans: list[Plan], slip: Points) -> bool:
    """If a door has the same slip as the creature, it is the walls that are out of place."""
    return any(
        parts and abs(slip_of(plans, parts, spot_of(door) + slip)).max() < 0.25
        for door in play["doors"]
        for parts in [parts_of(play, door)]
    )


def in_words(slip: Points) -> str:
    return "{:.1f} tiles in x and {:.1f} in y".format(*slip.round(1) + 0)


@patient
def expect_walls_in_sight(play: Play) -> None:
    expect(not play.find_text(re.compile(r"(?i)^\W*play\W*$")), "Play is still on the screen.")
    covers = [s for s in play.shapes() if s.box.width >= play.width and s.box.height >= play.height]
    expect(
        play.called("background") or play.called("clear") or covers,
        "The maze scene should clear the window in every frame, but it calls no background().",
    )
    boxes = play.shapes("box")
    seen = [box for box in boxes if is_in_window(play, box)]
    has_walls = seen and len(plain_boxes(play) or boxes) > 5
    expect(has_walls, "I expected walls made of boxes, but found none in the window.")
    are_thin = np.mean([has_fat_outlines(box) for box in seen]) < 0.5
    expect(are_thin, "The boxes' outlines are so wide that they hide the maze. Call no_stroke().")
    expect(not is_blank(play), "Boxes are drawn, but I see only one flat colour where they are.")


@patient
def expect_walls_in_place(play: Play) -> None:
    if (plans := find_plans(play)) is None:
        return
    here = f"On level {play['level']},"
    expect(plans, f"{here} the boxes should show the walls of `maze.grid`, but form another maze.")
    expect(
        plans := [plan for plan in plans if plan.is_upright(play)],
        f"{here} the walls are drawn mirrored or turned. `col` should go to the right, as x, and "
        "`row` should come towards me, as y.",
    )
    slip = slip_of_creature(play, plans)
    expect(
        is_small(slip) or not are_walls_shifted(play, plans, slip),
        f"{here} the walls are shifted by {in_words(-slip)} from the creature and the doors. "
        "The middle of a tile is at `col + 0.5`, `row + 0.5`.",
    )
    for tile in [moves.next_tile(tile_of(play["player"]), arrow) for arrow in moves.ARROWS]:
        if play["maze"].grid[tile] and all(tile not in plan.walls for plan in plans):
            spots = map(plans[0].spot_of, play.shapes("box"))  # of any height or colour
            has_box = any(abs(spot - middle(tile)).max() < 0.5 for spot in spots)
            expect(has_box, f"{here} the tile {tile} is a wall, but no box is drawn on it.")


@patient
def expect_creature_in_place(play: Play) -> None:
    body_of_creature(play)
    play.frames()  # in its own colour again
    plans = upright_plans(play)
    slip = slip_of_creature(play, plans)
    expect(
        is_small(slip) or are_walls_shifted(play, plans, slip),
        f"I put the player at {spot_of(play['player'])}. Measured from the walls, the creature is "
        f"drawn {in_words(slip)} away from there.",
    )


@patient
def expect_creature_in_window(play: Play) -> None:
    expect(
        is_in_window(play, body_of_creature(play), margin=20),
        f"On level {play['level']}, I put the player on the tile {tile_of(play['player'])}. "
        "The creature should stay in sight, but it is outside the window.",
    )


@patient
def expect_creature_in_sight(play: Play) -> None:
    """Give it another colour, and see whether the picture changes."""
    for arrow in reversed(moves.ARROWS):
        moves.put_player(play, moves.tile_before(play, arrow, is_wall=False))
        play.frames()
        before, body = play.pixels(), body_of_creature(play)
        if body.fill != ODD_COLOUR or (body.stroke and body.name == "sphere"):
            return  # we cannot tell: a sphere's outlines may cover all of its colour
        if has_changed(before, play.pixels(), coloured(play, ODD_COLOUR)):
            return
    expect(False, "The creature is drawn, but I could not see its body on any tile that I tried.")


def spots_for(play: Play, plans: list[Plan], piece: Piece) -> list[Points]:
    """Where a piece may be drawn. If the creature has slipped, the walls may be out of place."""
    return [np.array(spot_of(piece)), spot_of(piece) + slip_of_creature(play, plans)]


def is_in_place(play: Play, plans: list[Plan], piece: Piece) -> bool:
    parts, spots = parts_of(play, piece), spots_for(play, plans, piece)
    return bool(parts) and any(is_small(slip_of(plans, parts, spot)) for spot in spots)


@patient
def expect_piece_in_place(play: Play, name: str, piece: Piece) -> None:
    expect(
        is_in_place(play, upright_plans(play), piece),
        f"The {name} on the tile {tile_of(piece)} has the colour {colour_of(piece)}, but no box "
        "or sphere of that colour is drawn there.",
    )


def is_centred(plan: Plan, parts: list[Drawn], spot: Points) -> bool:
    """Whether the middle of one part, or of all the parts together, is on the spot."""
    corners = np.array([part.world_corners for part in parts]) - plan.sample.world
    slips = plan.spot + corners @ plan.axes.T - spot
    gaps = abs(slips.mean(axis=1)).max(axis=1)
    near = slips[gaps < 1.5].reshape(-1, 2)  # the others are the door's
    return bool(gaps.min() < 0.1 or (near.size and abs(near.min(0) + near.max(0)).max() / 2 < 0.4))


def is_near_a_door(play: Play, key: Piece) -> bool:
    return any(distance(key, door) <= 2 for door in play["doors"])


@patient
def expect_on_the_middle(play: Play, key: Piece) -> None:
    plans, parts = upright_plans(play), parts_of(play, key)
    if plans and is_in_place(play, plans, key) and not is_near_a_door(play, key):
        expect(
            any(is_centred(p, parts, spot) for p in plans for spot in spots_for(play, plans, key)),
            f"The key at {spot_of(key)} is drawn about half a tile away from there. Its posx and "
            "posy are the middle of its tile already, so add nothing to them.",
        )


def expect_key_to_be_centred(play: Play, key: Piece) -> None:
    if not spot_of(key) == middle(tile_of(key)) != spot_of(play["player"]):
        return  # it is being carried
    if is_near_a_door(play, key):  # which could be taken for a part of it
        with moves.moved_to(key, moves.quiet_tiles(play)[0]):
            play.frames(SETTLE_FRAMES)
            expect_on_the_middle(play, key)
    else:
        expect_on_the_middle(play, key)


@patient
def expect_none_left_over(play: Play, old: list[tuple[Colour, Spot]]) -> None:
    plans, things = upright_plans(play), [*moves.pieces_of(play), play["player"]]
    for colour, spot in old if plans else []:
        parts = coloured(play, colour)
        is_clear = all(math.dist(spot, spot_of(thing)) > 2 for thing in things)
        if is_clear and 0 < len(parts) < MOST_PARTS:
            is_gone = not is_small(slip_of(plans, parts, spot))
            expect(is_gone, f"On level 2, a door or key of level 1 is still drawn at {spot}.")


def lengths_on_tile(play: Play, door: Piece) -> list[float]:
    """The lengths of what is drawn in a door's colour, on its tile."""
    parts = parts_of(play, door)
    plans = upright_plans(play) if parts else []
    near = [part for part in parts if plans and is_small(slip_of(plans, [part], spot_of(door)))]
    return sorted(round(length(part), 2) for part in near)


@patient
def expect_gone(play: Play, door: Piece, before: list[float]) -> None:
    is_drawn = before and lengths_on_tile(play, door) == before
    expect(not is_drawn, "I opened a door, but it is still drawn.")
    arrow = moves.stand_beside(play, tile_of(door))
    is_open = moves.can_enter(play, tile_of(door)) or not moves.arrow_works(play, arrow)
    expect(is_open, "I opened a door, but it still stops the player.")


def look_from(play: Play, tile: Tile, key: Piece) -> list[float]:
    """The lengths of all that is drawn in a key's colour, the longest first."""
    moves.put_player(play, tile)
    play.frames(SETTLE_FRAMES)
    return sorted(map(length, parts_of(play, key)), reverse=True)


def can_see_piece(play: Play, piece: Piece) -> bool:
    """Move it for one frame, and see whether the picture changes where it was."""
    row, col = tile_of(piece)
    moves.put_beside(play, piece)
    parts, before = parts_of(play, piece), play.pixels()
    with moves.moved_to(piece, (row, col + (3 if col < len(play["maze"].grid) / 2 else -3))):
        play.frames()
    now = [part.world for part in parts_of(play, piece)]
    moved = [part for part in parts if part.world not in now]
    if not moved:  # it may be drawn from a list that load_level() made
        return len(parts) > 1
    return has_changed(before, play.pixels(), moved)


def expect_one_in_sight(play: Play, name: str) -> None:
    """A wall may hide a few, so any one will do."""
    for _ in range(4):
        if any(can_see_piece(play, piece) for piece in play[f"{name}s"]) or is_blank(play):
            return
        moves.start_level(play, 3)
        play.wait(0.5)
    expect(False, f"I stood beside one {name} after another, but could not see any of them.")


def parts_while_walking(play: Play, arrow: str) -> tuple[Drawn, dict[object, Points]]:
    """The body, and where each small solid near it is, measured from the body's middle."""
    tile = moves.tile_before(play, arrow, is_wall=False)
    moves.put_player(play, tile)
    play.press(arrow)
    for _ in range(TURN_FRAMES):
        play.frames()
        moves.put_player(play, tile)  # so that it never comes to a wall
    body = body_of_creature(play)
    everything, reach = play.shapes("box", "sphere"), 2 * length(body)
    alike = Counter((solid.fill, solid.args) for solid in everything)
    seen: Counter[Colour | None] = Counter()
    parts: dict[object, Points] = {}
    for solid in everything:
        is_rare = alike[solid.fill, solid.args] <= MOST_PARTS_ALIKE
        if is_rare and math.dist(solid.world, body.world) < reach:
            seen[solid.fill] += 1
            parts[solid.fill, seen[solid.fill]] = np.subtract(solid.world, body.world)
    play.release(arrow)
    return body, parts


def on_screen(body: Drawn, direction: Points) -> Points:
    """How a direction in the world looks from the camera: (right, down), in pixels."""
    start, end = body.to_screen([body.world, body.world + direction])
    return np.asarray(end - start)


def noses_and_eyes(play: Play) -> list[tuple[Drawn, Points, Points]]:
    """For each part that leads the way: the body, and its swing to the right and towards us."""
    (_, left), (_, right), (body, down) = (
        parts_while_walking(play, arrow) for arrow in ("left", "right", "down")
    )
    faces = []
    for part in left.keys() & right.keys() & down.keys():
        swing = (right[part] - left[part]) / 2
        across, along = on_screen(body, swing)
        if math.hypot(*swing) > length(body) / 20 and across > abs(along) / 3:
            faces.append((body, swing, down[part] - left[part] - swing))
    return faces


def comes_towards_us(body: Drawn, swing: Points, forward: Points) -> bool:
    is_square = abs(swing @ forward) < 0.5 * math.hypot(*swing) * math.hypot(*forward)
    is_lower, is_nearer = on_screen(body, forward)[1] > 0, body.view[3, :3] @ forward < -1e-3
    return bool(
        is_square and math.hypot(*forward) > math.hypot(*swing) / 5 and (is_lower or is_nearer)
    )
