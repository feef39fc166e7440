"""The checks of Key Master, step by step, and then the moments that the task sheet shows."""

import math
import re
from collections import defaultdict
from itertools import islice, takewhile

import numpy as np

from classroom.homework import WrongAnswerError, expect, film, picture, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play
from lib.motion import Spot, distance, middle, spot_of, tile_of
from lib.search import flood_fill, is_floor

from .moves import (
    ARROWS,
    Piece,
    arrow_to,
    arrow_works,
    can_enter,
    click_far_from,
    colour_of,
    door_at_a_bend,
    doorsteps,
    empty_hands,
    expect_pieces,
    expect_to_walk,
    fetch,
    follow,
    go_to_far_corner,
    load_pieces,
    next_tile,
    one_step,
    open_door,
    pairs,
    patiently,
    piece_tiles,
    pieces_of,
    push,
    put_beside,
    put_player,
    quiet_tiles,
    stand_beside,
    start_level,
    tile_before,
    tile_in_sight_of,
    trail,
    win_level,
)
from .solids import (
    Colour,
    Points,
    body_of_creature,
    can_see_creature,
    can_see_piece,
    change_of_size,
    coloured,
    comes_towards_us,
    find_body,
    find_plans,
    has_fat_outlines,
    is_blank,
    is_centred,
    is_in_window,
    is_small,
    length,
    look_from,
    on_screen,
    parts_of,
    parts_while_walking,
    plain_boxes,
    shift_of_walls,
    slip_of,
    slip_of_creature,
    solids,
    upright_plans,
)

CORNERS = [  # two arrows, and whether each of them alone leads to a wall
    (["left", "up"], [False, False]),
    (["down", "right"], [False, False]),
    (["right", "up"], [True, True]),
    (["down", "left"], [True, False]),
]

LEVELS = [1, 4, 5, *[2, 3] * 10]  # many, to find a placing that goes wrong only now and then

MOST_PARTS = 30  # any more solids of one colour are walls or floor

NOT_PICKED_UP = "I walked onto a key, but its posx and posy did not change."


@step("The start scene")
def window_is_750_by_500(play: Play) -> None:
    """The window is 750 by 500 pixels, and can draw in 3D."""
    expect(
        (play.width, play.height) == (750, 500),
        f"The window is {play.width} by {play.height}. Call size(750, 500, P3D).",
    )
    expect(play.is_3d, "Give size() a third argument: P3D.")


def scenery(play: Play) -> set[tuple[Colour | None, Bounds]]:
    return {(thing.colour, thing.box) for thing in play.drawn if thing.name != "text"}


def expect_picture(play: Play, scene: str) -> None:
    expect(play["scene"] == scene, f'`scene` is {play["scene"]!r}, and should be "{scene}".')
    shapes = play.shapes()
    covers = [shape for shape in shapes if shape.box.width >= play.width - 1]
    edges = [edge for cover in covers for edge in (cover.box.top, cover.box.bottom)] or [0]
    is_covered = min(edges) <= 1 and max(edges) >= play.height - 1
    expect(play.called("background") or is_covered, "The picture needs a background().")
    if not any(shape.name == "image" for shape in covers):
        colours = {colour for colour, _ in scenery(play)}
        expect(len(shapes) >= 5, f"The picture needs five shapes or more, and has {len(shapes)}.")
        expect(len(colours) >= 3, f"The picture needs three colours, and has {len(colours)}.")
        lefts, tops, rights, bottoms = zip(*(shape.box for shape in shapes), strict=True)
        expect(
            max(rights) - min(lefts) > play.width / 2
            and max(bottoms) - min(tops) > play.height / 2,
            "Spread the picture's shapes over more than half of the window's width and height.",
        )


@step("The start scene")
def opens_on_a_picture(play: Play) -> None:
    """The game opens on a start scene that is filled by a picture."""
    play.frames(3)
    expect_picture(play, "start")


@step("The start scene")
def start_has_a_button(play: Play) -> None:
    """The start scene has a button that says Play."""
    expect(play.find_text("play"), "No text on the screen says Play.")


def expect_level(play: Play, number: int, after: str) -> None:
    expect(play["scene"] == "maze", f'After {after}, `scene` is {play["scene"]!r}, not "maze".')
    expect(play["level"] == number, f"After {after}, `level` is {play['level']!r}, not {number}.")
    cells = 5 + 3 * number
    rows, cols = play["maze"].grid.shape
    expect(
        rows == cols == 2 * cells + 1,
        f"After {after}, the maze is {rows // 2} by {cols // 2} cells, not {cells} by {cells}.",
    )
    centre, tile = 2 * (cells // 2) + 1, tile_of(play["player"])
    expect(
        tile == (centre, centre),
        f"After {after}, the player is on the tile {tile}, not on {centre, centre}.",
    )


@step("The maze")
def play_starts_level_one(play: Play) -> None:
    """A click on Play starts level 1."""
    click_far_from(play, "play")
    expect(play["scene"] == "start", "I clicked far from the button, and the start scene ended.")
    play.click_text("Play")
    expect_level(play, 1, "a click on Play")


@step("The maze")
def mazes_grow(play: Play) -> None:
    """Level n has a maze of 5 + 3n cells each way, with the player at its centre."""
    for number in range(1, 6):
        play.call("load_level", number)
        expect_level(play, number, f"load_level({number})")


def in_words(slip: Points) -> str:
    return "{:.1f} tiles in x and {:.1f} in y".format(*slip.round(1) + 0)


def expect_walls_in_sight(play: Play) -> None:
    expect(not play.find_text(re.compile(r"(?i)^\W*play\W*$")), "Play is still on the screen.")
    covers = [s for s in play.shapes() if s.box.width >= play.width and s.box.height >= play.height]
    expect(
        play.called("background") or play.called("clear") or covers,
        "The maze scene should clear the window in every frame, but it calls no background().",
    )
    boxes = play.shapes("box")
    expect(
        len(plain_boxes(play) or boxes) > 5 and any(is_in_window(play, box) for box in boxes),
        "I expected walls made of boxes, but found none in the window.",
    )
    expect(
        np.mean([has_fat_outlines(box) for box in boxes if is_in_window(play, box)]) < 0.5,
        "The boxes' outlines are so wide that they hide the maze. Call no_stroke().",
    )
    expect(not is_blank(play), "Boxes are drawn, but I see only one flat colour where they are.")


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
    shift = shift_of_walls(play, plans)
    expect(
        is_small(shift),
        f"{here} the walls are shifted by {in_words(shift)} from the creature and the doors. "
        "The middle of a tile is at `col + 0.5`, `row + 0.5`.",
    )
    beside = [next_tile(tile_of(play["player"]), arrow) for arrow in ARROWS]
    gaps = [t for t in beside if play["maze"].grid[t] and all(t not in p.walls for p in plans)]
    for gap in gaps:  # a wall of another height or colour will do
        expect(
            any(abs(plans[0].spot_of(box) - middle(gap)).max() < 0.5 for box in play.shapes("box")),
            f"{here} the tile {gap} is a wall, but no box is drawn on it.",
        )


@step("The maze")
def walls_are_drawn(play: Play) -> None:
    """The walls of this level's maze can be seen, as boxes, in a cleared window."""
    start_level(play, 1)
    patiently(play, expect_walls_in_sight)
    patiently(play, expect_walls_in_place)
    first = {box.world for box in play.shapes("box")}
    start_level(play, 2)
    expect(
        first != {box.world for box in play.shapes("box")},
        "Level 2 has a new maze, but the same boxes were drawn.",
    )
    go_to_far_corner(play)
    play.frames()
    patiently(play, expect_walls_in_place)


def expect_creature_in_place(play: Play) -> None:
    body_of_creature(play)
    play.frames()  # in its own colour again
    plans = upright_plans(play)
    slip = slip_of_creature(play, plans)
    expect(
        is_small(slip + shift_of_walls(play, plans)),
        f"I put the player at {spot_of(play['player'])}. Measured from the walls, the creature is "
        f"drawn {in_words(slip)} away from there.",
    )


def expect_creature_in_window(play: Play) -> None:
    expect(
        is_in_window(play, body_of_creature(play), margin=20),
        f"On level {play['level']}, I put the player on the tile {tile_of(play['player'])}. "
        "The creature should stay in sight, but it is outside the window.",
    )


def expect_creature_in_sight(play: Play) -> None:
    expect(
        any(can_see_creature(play, arrow) for arrow in reversed(ARROWS)),
        "The creature is drawn, but I could not see its body on any tile that I tried.",
    )


@step("A creature that walks")
def creature_is_drawn(play: Play) -> None:
    """The creature can be seen at the player's place, anywhere in the maze."""
    start_level(play, 1)
    views = []
    for tile in (1, 3), (len(play["maze"].grid) - 2, 7):
        put_player(play, tile)
        patiently(play, expect_creature_in_place)
        views.append([(solid.world, solid.screen) for solid in solids(play)])
    expect(views[0] != views[1], "I changed posx and posy, but the creature stayed where it was.")
    if not is_blank(play):
        patiently(play, expect_creature_in_sight)
    play.call("load_level", 5)
    go_to_far_corner(play)
    patiently(play, expect_creature_in_window)


@step("A creature that walks")
def arrows_move(play: Play) -> None:
    """Each arrow key moves the player its own way, until the key is released."""
    for arrow, (rows, cols) in ARROWS.items():
        play.restart()
        start_level(play, 1)
        dx, dy = one_step(play, arrow)
        expect(
            dx * cols + dy * rows > 0.3 + abs(dx * rows + dy * cols),
            f"I held the {arrow} arrow on open floor. posx changed by {dx:.1f} "
            f"and posy by {dy:.1f}.",
        )
    play.wait(0.3)  # time to glide to a stop
    put_player(play, tile := tile_before(play, arrow, is_wall=False))
    play.wait(0.3)
    expect(tile_of(play["player"]) == tile, "I let go of the key, but the player kept walking.")


@step("A creature that walks")
def walls_stop(play: Play) -> None:
    """The player walks on floor, but not into a wall, even with two arrows held together."""
    start_level(play, 1)
    expect_to_walk(play)
    grid, tiles = play["maze"].grid, quiet_tiles(play)
    tries = [(tile_before(play, arrow, is_wall=True), [arrow]) for arrow in ARROWS]
    for arrows, walls in CORNERS:
        fitting = (t for t in tiles if [grid[next_tile(t, arrow)] for arrow in arrows] == walls)
        tries += [(tile, arrows) for tile in islice(fitting, 1)]
    for start, arrows in tries:
        for tile in trail(play, start, *arrows):
            expect(
                is_floor(grid, tile),
                f"I held {' and '.join(arrows)} on the tile {start}. The wall at {tile} should "
                "stop the player, but it went in.",
            )


@step("The creature turns")
def turns(play: Play) -> None:
    """The creature faces left or right as it moves that way, and faces you as it comes nearer."""
    start_level(play, 1)
    (_, left), (_, right), (body, down) = (
        parts_while_walking(play, arrow) for arrow in ("left", "right", "down")
    )
    faces = []  # for each part that leads the way: its swing to the right, and then towards us
    for part in left.keys() & right.keys() & down.keys():
        swing = (right[part] - left[part]) / 2
        across, along = on_screen(body, swing)
        if math.hypot(*swing) > length(body) / 20 and across > abs(along) / 3:
            faces.append((swing, down[part] - left[part] - swing))
    expect(
        faces,
        "I walked left and then right, but no nose or eye went from the creature's left side "
        "to its right side. If it turns the wrong way, change the sign of the angle.",
    )
    expect(
        any(comes_towards_us(body, swing, forward) for swing, forward in faces),
        "I walked with the Down arrow, but the creature's face did not turn towards me.",
    )


def expect_pairs(play: Play, call: str, count: int) -> None:
    doors, keys = play["doors"], play["keys"]
    expect(
        len(doors) == len(keys) == count,
        f"After {call}, `doors` and `keys` should each hold {count}, but they hold {len(doors)} "
        f"and {len(keys)}.",
    )
    colours = set(map(colour_of, doors))
    expect(len(colours) == count, f"After {call}, two doors have the same colour.")
    expect(set(map(colour_of, keys)) == colours, f"After {call}, a door has no key of its colour.")


@step("Doors and keys")
def pairs_are_made(play: Play) -> None:
    """Part a: place_doors(count) makes that many doors and keys, a pair of each colour."""
    start_level(play, 1)
    for number in range(1, 6):
        load_pieces(play, number)
        expect_pairs(play, f"load_level({number})", number)
    for count in 1, 3, 5:
        play.call("place_doors", count)
        expect_pairs(play, f"place_doors({count}) on level 5", count)


def misplaced(play: Play) -> str:
    """What is wrong with the pieces' tiles, if anything."""
    tiles = piece_tiles(play)
    for tile in tiles:
        if not is_floor(play["maze"].grid, tile):
            return f"a door or key is in the wall at {tile}"
        if tile == tile_of(play["player"]):
            return f"a door or key is on the player's tile, {tile}"
        if tiles.count(tile) > 1:
            return f"two pieces share the tile {tile}"
    return ""


@step("Doors and keys")
def pieces_have_their_own_tiles(play: Play) -> None:
    """Part b: each door and key has a floor tile to itself, and none is on the centre tile."""
    start_level(play, 1)
    for number in LEVELS:
        load_pieces(play, number)
        expect(not misplaced(play), f"In one maze of level {number}, {misplaced(play)}.")


def doors_that_never_open(play: Play) -> list[Piece]:
    shut = list(play["doors"])
    while True:
        grid = play["maze"].grid.copy()
        for door in shut:
            grid[tile_of(door)] = True
        reached = flood_fill(grid, tile_of(play["player"]))
        found = {colour_of(key) for key in play["keys"] if tile_of(key) in reached}
        opened = [
            door
            for door in shut
            if colour_of(door) in found and any(math.dist(tile_of(door), t) == 1 for t in reached)
        ]
        if not opened:
            return shut
        shut = [door for door in shut if door not in opened]


@step("Doors and keys")
def keys_come_first(play: Play) -> None:
    """Part c: from the centre, each key can be reached before its door."""
    start_level(play, 1)
    has_tried = False
    for number in LEVELS:
        load_pieces(play, number)
        are_paired = set(map(colour_of, play["doors"])) == set(map(colour_of, play["keys"]))
        if not are_paired or misplaced(play):
            continue
        has_tried = True
        if stuck := doors_that_never_open(play):
            play.frames()
            places = " and ".join(str(tile_of(door)) for door in stuck)
            raise WrongAnswerError(
                f"One maze of level {number} cannot be won. I took every key that I could reach, "
                f"but could not open the door at {places}."
            )
    expect(has_tried, "I cannot try this until parts a and b work.")


def expect_piece_in_place(play: Play, name: str, piece: Piece) -> None:
    parts, plans = coloured(play, colour_of(piece)), upright_plans(play)
    shift = slip_of_creature(play, plans)  # the walls may be what is out of place
    spots = spot_of(piece), spot_of(piece) + shift
    expect(
        parts and any(is_small(slip_of(plans, parts, spot)) for spot in spots),
        f"The {name} on the tile {tile_of(piece)} has the colour {colour_of(piece)}, but no box "
        "or sphere of that colour is drawn there.",
    )
    lies_on_its_tile = spot_of(piece) == middle(tile_of(piece)) != spot_of(play["player"])
    is_alone = all(math.dist(spot_of(piece), spot_of(door)) > 2 for door in play["doors"])
    if plans and lies_on_its_tile and is_alone:  # so it is a key, with no door to be taken for it
        expect(
            any(is_centred(plan, parts, np.array(spot)) for plan in plans for spot in spots),
            f"The key at {spot_of(piece)} is drawn about half a tile away from there. Its posx and "
            "posy are the middle of its tile already, so add nothing to them.",
        )


def expect_none_left_over(play: Play, old: list[tuple[Colour, Spot]]) -> None:
    plans, things = upright_plans(play), [*pieces_of(play), play["player"]]
    for colour, spot in old if plans else []:
        parts = coloured(play, colour)
        is_clear = all(math.dist(spot, spot_of(thing)) > 2 for thing in things)
        if is_clear and 0 < len(parts) < MOST_PARTS:
            expect(
                not is_small(slip_of(plans, parts, spot)),
                f"On level 2, a door or key of level 1 is still drawn at {spot}.",
            )


def expect_one_in_sight(play: Play, name: str) -> None:
    """A wall may hide a few, so any one will do."""
    for _ in range(4):
        if any(can_see_piece(play, piece) for piece in play[f"{name}s"]) or is_blank(play):
            return
        start_level(play, 3)
        play.wait(0.5)
    expect(False, f"I stood beside one {name} after another, but could not see any of them.")


@step("Doors and keys")
def pieces_are_drawn(play: Play) -> None:
    """Part d: doors and keys can be seen at their places, in their own colours."""
    start_level(play, 1)
    old = [(colour_of(piece), spot_of(piece)) for piece in pieces_of(play)]
    start_level(play, 2)
    expect_pieces(play)
    patiently(play, expect_none_left_over, old)
    for name in "door", "key":
        for piece in play[f"{name}s"]:
            put_beside(play, piece)
            if piece in play[f"{name}s"]:  # a door may have opened, if its key lay close by
                patiently(play, expect_piece_in_place, name, piece)
    for name in "door", "key":
        play.restart()
        start_level(play, 2)
        expect_one_in_sight(play, name)


def stays_shut(play: Play, door: Piece) -> bool:
    """Walk at a door from both sides. If it opens, its key may have lain just in front of it."""
    tile = tile_of(door)
    steps = doorsteps(play, tile)[:2]
    for start in steps:
        beyond = [other for other in steps if other != start]
        ahead = arrow_to(start, tile)
        turns = [arrow_to(tile, other) for other in beyond]
        for arrows in [[ahead], *([ahead, turn] for turn in turns if turn != ahead)]:
            tiles = trail(play, start, *arrows)
            if door not in play["doors"]:
                return False
            # To go round the door, through a wall, is the fault of step 3.
            in_the_open = takewhile(lambda each: is_floor(play["maze"].grid, each), tiles)
            expect(
                not {tile, *beyond} & set(in_the_open),
                f"I held {' and '.join(arrows)} on the tile {start}. The shut door at {tile} "
                f"should stop the player, but it went on to {tiles[-1]}.",
            )
    return bool(steps)


@step("Doors and keys")
def doors_stop(play: Play) -> None:
    """Part e: a shut door stops the player, even with two arrows held together."""
    start_level(play, 1)
    expect_to_walk(play)
    expect(
        any(stays_shut(play, door_at_a_bend(play)) for _ in range(5)),
        "I walked at five doors with no key. They should stay shut and stop the player.",
    )


@step("Carrying a key")
def key_shrinks(play: Play) -> None:
    """A key that the player touches shrinks to half its size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    tile = tile_in_sight_of(play, key)
    before = look_from(play, tile, key)
    fetch(play, key)
    change = change_of_size(before, look_from(play, tile, key))
    expect(0.42 < change < 0.58, f"I walked onto a key. It is drawn at {change:.0%} of its size.")


@step("Carrying a key")
def key_follows(play: Play) -> None:
    """The player carries one key at a time, a little to one side."""
    start_level(play, 2)
    (key, _), (other, _) = pairs(play)
    far_away = quiet_tiles(play)[0]
    expect(fetch(play, key), NOT_PICKED_UP)
    look_from(play, far_away, key)
    gap = distance(key, play["player"])
    expect(0.1 < gap < 1.3, f"I carried a key away. It is {gap:.1f} tiles from the player.")
    if body := find_body(play):
        parts = coloured(play, colour_of(key))
        expect(
            any(math.dist(part.world, body.world) < 4 * length(body) for part in parts),
            "I carried a key away, but it is not drawn beside the creature.",
        )
    fetch(play, other)
    look_from(play, far_away, key)
    carried = [each for each in (key, other) if distance(each, play["player"]) < 1.3]
    expect(len(carried) == 1, f"I walked onto a second key, and now carry {len(carried)}.")


@step("Carrying a key")
def space_drops(play: Play) -> None:
    """Space sends the key back to its place, at its full size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    home, tile = spot_of(key), tile_in_sight_of(play, key)
    before = look_from(play, tile, key)
    expect(fetch(play, key), NOT_PICKED_UP)
    look_from(play, tile, key)
    play.tap("space")
    change = change_of_size(before, look_from(play, tile, key))
    gap = math.dist(spot_of(key), home)
    expect(gap < 0.05, f"I pressed Space. The key is {gap:.1f} tiles from where I found it.")
    expect(change == 1, f"I pressed Space. The key is drawn at {change:.0%} of its first size.")
    expect(fetch(play, key), "I dropped a key and went back for it, but could not pick it up.")


def all_but(play: Play, key: Piece, door: Piece) -> dict[str, object]:
    """What must stay the same when this door opens. A key that lies close by may be picked up."""
    doors, keys = ([p for p in play[name] if p not in (key, door)] for name in ("doors", "keys"))
    return {
        "the level": (play["scene"], play["level"]),
        "the maze": play["maze"].grid.tolist(),
        "the other doors": {(colour_of(each), tile_of(each)) for each in doors},
        "the other keys": {(colour_of(k), distance(k, door) > 3 and tile_of(k)) for k in keys},
    }


def expect_gone(play: Play, door: Piece, parts: list[float]) -> None:
    expect(not parts or parts_of(play, door) != parts, "I opened a door, but it is still drawn.")
    arrow = stand_beside(play, tile_of(door))
    expect(
        can_enter(play, tile_of(door)) or not arrow_works(play, arrow),
        "I opened a door, but it still stops the player.",
    )


@step("Opening doors")
def right_key_opens(play: Play) -> None:
    """A door and its key both disappear when they meet, and nothing else changes."""
    start_level(play, 3)
    found = pairs(play)
    key, door = next((pair for pair in found if pair[1] in play["doors"][1:2]), found[0])
    other_key, other_door = next((pair for pair in found if pair[1] is not door), found[0])
    did_stop, tile = not can_enter(play, tile_of(other_door)), tile_of(door)
    stand_beside(play, tile)
    play.frames()
    parts = parts_of(play, door)
    empty_hands(play)
    before, places = all_but(play, key, door), [spot_of(key), spot_of(door)]
    open_door(play, key, door)
    play.frames()
    expect(key not in play["keys"], "The door opened, but its key is still in `keys`.")
    for name, now in all_but(play, key, door).items():
        expect(now == before[name], f"I opened one door of three, and that also changed {name}.")
    expect(
        any(math.dist(spot_of(play["player"]), place) < 2 for place in places),
        "I opened a door, and that also moved the player.",
    )
    patiently(play, expect_gone, door, parts)
    expect(
        not (did_stop and can_enter(play, tile_of(other_door)) and other_door in play["doors"]),
        "I opened one door. Then I could walk into another, which is still shut.",
    )
    if other_key in play["keys"]:
        empty_hands(play)
        expect(fetch(play, other_key), "I opened a door, but then could not pick up the next key.")


@step("Opening doors")
def only_the_right_key_opens(play: Play) -> None:
    """A door opens only when the player touches it with the key of its colour."""
    start_level(play, 2)
    (key, door), (_, other_door) = pairs(play)
    far_away = quiet_tiles(play)[0]
    expect(not push(play, door), "I walked into a door with no key, and it opened.")
    empty_hands(play)
    fetch(play, key)
    put_player(play, far_away)
    play.frames(2)
    expect(door in play["doors"], "I picked up a key, and its door opened from far away.")
    expect(not push(play, other_door), "A key opened a door of another colour.")
    expect(push(play, door), "I took a key to the door of its colour, but it did not open.")


def numbers_shown(play: Play) -> dict[tuple[str, int], set[int]]:
    """The numbers on the screen, by the words of their text and their place among its numbers."""
    numbers = defaultdict(set)
    for text in play.texts:
        for index, digits in enumerate(re.findall(r"\d+", text.text)):
            numbers[re.sub(r"\d+", "", text.text), index].add(int(digits))
    return numbers


def places_of_number(play: Play, number: int) -> set[tuple[str, int]]:
    return {place for place, numbers in numbers_shown(play).items() if number in numbers}


@step("Opening doors")
def count_goes_down(play: Play) -> None:
    """The number of doors on the screen goes down when one opens."""
    start_level(play, 3)
    before = places_of_number(play, 3)
    expect(before, "Three doors are shut, but no text on the screen has the number 3 in it.")
    open_door(play, *pairs(play)[0])
    play.frames()
    expect(
        before & places_of_number(play, 2),
        "I opened one door of three, but no number on the screen changed from 3 to 2.",
    )


def is_spread_out(play: Play) -> bool:
    """If not, a key may be picked up, or used, by accident."""
    others = [play["player"], *play["doors"]]
    return all(distance(key, other) > 2.5 for key in play["keys"] for other in others)


def fault_in_level_one(play: Play) -> str:
    """Play a level that has just begun, as far as picking up its key. Say what goes wrong."""
    doors, keys = play["doors"], play["keys"]
    if not len(doors) == len(keys) == 1:
        return f"`doors` and `keys` should each hold 1, but they hold {len(doors)} and {len(keys)}"
    door, key = doors[0], keys[0]
    is_apart = is_spread_out(play)
    if not arrow_works(play, "right"):
        return "the right arrow did not move the player"
    if not is_apart:
        return ""
    if not fetch(play, key):
        return "I could not pick up the new key"
    empty_hands(play)
    if can_enter(play, tile_of(door)) or door not in play["doors"]:
        return "the new door let me through, although I had no key"
    fetch(play, key)
    return ""


def expect_new_game(play: Play, did_work: bool) -> None:
    """A fault that was there in the first game belongs to an earlier step."""
    expect_level(play, 1, "a click on New Game")
    fault = fault_in_level_one(play) if did_work else ""
    expect(not fault, f"After a click on New Game, {fault}.")


def play_first_game(play: Play) -> bool:
    """Say whether level 1 works, and leave the player carrying its key."""
    for _ in range(11):
        start_level(play, 1)
        if is_spread_out(play):
            break
    return not fault_in_level_one(play)


@step("A New Game button")
def maze_button_restarts(play: Play) -> None:
    """New Game, in the maze scene, starts again at level 1, with nothing left of the last game."""
    did_work = play_first_game(play)
    old = play["maze"].grid.tolist()
    play.click_text("New Game")
    expect(play["maze"].grid.tolist() != old, "I clicked New Game, but the maze stayed the same.")
    expect_new_game(play, did_work)
    play.restart()
    start_level(play, 3)
    click_far_from(play, "new game")
    expect(play["level"] == 3, "I clicked far from the button, and the level changed.")
    counters = places_of_number(play, 3)
    if did_work := did_work and len(play["doors"]) == len(play["keys"]) == 3:
        (key, door), (other, _) = pairs(play)[0], pairs(play)[-1]
        fetch(play, key)
        push(play, door)
        play.frames()
        counters &= places_of_number(play, 2)
        fetch(play, other)
    play.click_text("New Game")
    expect_level(play, 1, "a click on New Game")
    shown = numbers_shown(play)
    expect(
        not (did_work and counters) or any(1 in shown.get(place, {1}) for place in counters),
        "After a click on New Game, one door is shut, but the screen shows another number.",
    )
    expect_new_game(play, did_work)


@step("Five levels and the end")
def next_level_loads(play: Play) -> None:
    """When no doors are left, the next level loads, with its own doors and keys."""
    start_level(play, 1)
    for number in range(1, 5):
        win_level(play)
        expect_level(play, number + 1, f"the last door of level {number}")
        doors, keys = len(play["doors"]), len(play["keys"])
        expect(
            doors == keys == number + 1,
            f"Level {number + 1} should begin with {number + 1} doors and keys, but it has "
            f"{doors} and {keys}.",
        )


def kinds_drawn(play: Play) -> set[tuple[object, ...]]:
    """What is on the screen, leaving out where solids stand and what numbers say."""
    return {(t.name, t.fill, re.sub(r"\d", "", t.text) or str(t.args)) for t in play.drawn}


@step("Five levels and the end")
def ends_on_a_picture(play: Play) -> None:
    """After level 5 comes the end scene, filled by a picture of its own."""
    first = scenery(play)
    start_level(play, 5)
    in_the_maze = kinds_drawn(play)
    win_level(play)
    expect(
        play["scene"] != "end" or kinds_drawn(play) - in_the_maze,
        '`scene` is "end", so I expected its picture, but the maze is still on the screen.',
    )
    expect_picture(play, "end")
    expect(scenery(play) != first, "The end scene needs a different picture from the start scene.")


@step("Five levels and the end")
def end_button_restarts(play: Play) -> None:
    """New Game, in the end scene, starts again at level 1."""
    did_work = play_first_game(play)
    play.restart()
    start_level(play, 5)
    win_level(play)
    expect(play["scene"] == "end", f'After level 5, `scene` is {play["scene"]!r}, not "end".')
    play.click_text("New Game")
    if play["scene"] == "start":  # a new game may begin at the start scene
        play.click_text("Play")
    expect_new_game(play, did_work)


@picture("The maze")
@picture("A creature that walks")
@picture("A New Game button")
def maze_scene(play: Play) -> None:
    start_level(play, 1)


@picture("The creature turns")
def turning(play: Play) -> None:
    start_level(play, 1)
    play.hold("left", frames=20)


@picture("Doors and keys")
def door_and_key(play: Play) -> None:
    """Stand near the closest pair of level 3, so that both are in the picture."""
    start_level(play, 3)
    key, door = min(pairs(play), key=lambda pair: distance(*pair))
    path = play["maze"].solve(tile_of(key), tile_of(door))
    x, y = (key.posx + door.posx) / 2, (key.posy + door.posy) / 2
    put_player(play, min(path, key=lambda tile: abs(tile[0] - y) + abs(tile[1] - x)))
    play.frames(2)


@picture("Carrying a key")
def carrying(play: Play) -> None:
    start_level(play, 3)
    centre = tile_of(play["player"])
    fetch(play, pairs(play)[0][0])
    put_player(play, centre)
    play.frames(2)


@picture("Opening doors")
def opening(play: Play) -> None:
    start_level(play, 3)
    open_door(play, *pairs(play)[0])
    play.frames()


@picture("Five levels and the end")
def end_scene(play: Play) -> None:
    start_level(play, 5)
    win_level(play)


@film
def a_walk_a_door_and_the_end(play: Play) -> None:
    play.wait(0.8)
    play.click_text("Play")
    key, door = pairs(play)[0]
    follow(play, play["maze"].solve(tile_of(play["player"]), tile_of(key)), seconds=2.5)
    fetch(play, key)
    put_player(play, tile_in_sight_of(play, door))
    play.wait(0.8)
    push(play, door)
    play.wait(0.8)
    start_level(play, 5)
    win_level(play)
    play.wait(1.5)
