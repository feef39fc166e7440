"""The checks of Key Master, step by step, and then the moments that the task sheet shows.

moves.py plays the game, and solids.py looks at what it draws in 3D.
"""

import math
import re
from collections import defaultdict
from itertools import islice, takewhile

from classroom.homework import WrongAnswerError, expect, film, picture, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play
from lib.motion import distance, spot_of, tile_of
from lib.search import flood_fill, is_floor

from . import moves, solids
from .moves import ARROWS, Piece, colour_of, fetch, next_tile, pairs, push, put_player, start_level

CORNERS = [  # two arrows, and whether each of them alone leads to a wall
    (["left", "up"], [False, False]),
    (["down", "right"], [False, False]),
    (["right", "up"], [True, True]),
    (["down", "left"], [True, False]),
]

LEVELS = [1, 4, 5, *[2, 3] * 10]  # many, to find a placing that goes wrong only now and then

NOT_PICKED_UP = "I walked onto a key, but its posx and posy did not change."


@step("The start scene")
def window_is_750_by_500(play: Play) -> None:
    """The window is 750 by 500 pixels, and can draw in 3D."""
    is_right = (play.width, play.height) == (750, 500)
    expect(is_right, f"The window is {play.width} by {play.height}. Call size(750, 500, P3D).")
    expect(play.is_3d, "Give size() a third argument: P3D.")


def scenery(play: Play) -> set[tuple[solids.Colour | None, Bounds]]:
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
    tile, centre = tile_of(play["player"]), (2 * (cells // 2) + 1,) * 2
    expect(tile == centre, f"After {after}, the player is on the tile {tile}, not on {centre}.")


@step("The maze")
def play_starts_level_one(play: Play) -> None:
    """A click on Play starts level 1."""
    moves.click_far_from(play, "play")
    expect(play["scene"] == "start", "I clicked far from the button, and the start scene ended.")
    play.click_text("Play")
    expect_level(play, 1, "a click on Play")


@step("The maze")
def mazes_grow(play: Play) -> None:
    """Level n has a maze of 5 + 3n cells each way, with the player at its centre."""
    for number in range(1, 6):
        play.call("load_level", number)
        expect_level(play, number, f"load_level({number})")


@step("The maze")
def walls_are_drawn(play: Play) -> None:
    """The walls of this level's maze can be seen, as boxes, in a cleared window."""
    start_level(play, 1)
    solids.expect_walls_in_sight(play)
    solids.expect_walls_in_place(play)
    first = {box.world for box in play.shapes("box")}
    start_level(play, 2)
    second = {box.world for box in play.shapes("box")}
    expect(first != second, "Level 2 has a new maze, but the same boxes were drawn.")
    moves.go_to_far_corner(play)
    play.frames()
    solids.expect_walls_in_place(play)


@step("A creature that walks")
def creature_is_drawn(play: Play) -> None:
    """The creature can be seen at the player's place, anywhere in the maze."""
    start_level(play, 1)
    views = []
    for tile in (1, 3), (len(play["maze"].grid) - 2, 7):
        put_player(play, tile)
        solids.expect_creature_in_place(play)
        views.append([(solid.world, solid.screen) for solid in play.shapes("box", "sphere")])
    expect(views[0] != views[1], "I changed posx and posy, but the creature stayed where it was.")
    if not solids.is_blank(play):
        solids.expect_creature_in_sight(play)
    play.call("load_level", 5)
    moves.go_to_far_corner(play)
    solids.expect_creature_in_window(play)


@step("A creature that walks")
def arrows_move(play: Play) -> None:
    """Each arrow key moves the player its own way, until the key is released."""
    for arrow, (rows, cols) in ARROWS.items():
        play.restart()
        start_level(play, 1)
        dx, dy = moves.one_step(play, arrow)
        expect(
            dx * cols + dy * rows > 0.3 + abs(dx * rows + dy * cols),
            f"I held the {arrow} arrow on open floor. posx changed by {dx:.1f} "
            f"and posy by {dy:.1f}.",
        )
    play.wait(0.3)  # time to glide to a stop
    put_player(play, tile := moves.tile_before(play, arrow, is_wall=False))
    play.wait(0.3)
    expect(tile_of(play["player"]) == tile, "I let go of the key, but the player kept walking.")


@step("A creature that walks")
def walls_stop(play: Play) -> None:
    """The player walks on floor, but not into a wall, even with two arrows held together."""
    start_level(play, 1)
    moves.expect_to_walk(play)
    grid, tiles = play["maze"].grid, moves.quiet_tiles(play)
    tries = [(moves.tile_before(play, arrow, is_wall=True), [arrow]) for arrow in ARROWS]
    for arrows, walls in CORNERS:
        fitting = (t for t in tiles if [grid[next_tile(t, arrow)] for arrow in arrows] == walls)
        tries += [(tile, arrows) for tile in islice(fitting, 1)]
    for start, arrows in tries:
        for tile in moves.trail(play, start, *arrows):
            expect(
                is_floor(grid, tile),
                f"I held {' and '.join(arrows)} on the tile {start}. The wall at {tile} should "
                "stop the player, but it went in.",
            )


@step("The creature turns")
def turns(play: Play) -> None:
    """The creature faces left or right as it moves that way, and faces you as it comes nearer."""
    start_level(play, 1)
    faces = solids.noses_and_eyes(play)
    expect(
        faces,
        "I walked left and then right, but no nose or eye went from the creature's left side "
        "to its right side. If it turns the wrong way, change the sign of the angle.",
    )
    expect(
        any(solids.comes_towards_us(*face) for face in faces),
        "I walked with the Down arrow, but the creature's face did not turn towards me.",
    )


def miscounted(play: Play, count: int) -> str:
    """What is wrong with the number of doors and keys, if anything."""
    doors, keys = len(play["doors"]), len(play["keys"])
    wrong = f"`doors` and `keys` should each hold {count}, but they hold {doors} and {keys}"
    return "" if doors == keys == count else wrong


def expect_pairs(play: Play, call: str, count: int) -> None:
    expect(not (fault := miscounted(play, count)), f"After {call}, {fault}.")
    doors, keys = play["doors"], play["keys"]
    colours = set(map(colour_of, doors))
    expect(len(colours) == count, f"After {call}, two doors have the same colour.")
    expect(set(map(colour_of, keys)) == colours, f"After {call}, a door has no key of its colour.")


@step("Doors and keys")
def pairs_are_made(play: Play) -> None:
    """Part a: place_doors(count) makes that many doors and keys, a pair of each colour."""
    start_level(play, 1)
    for number in range(1, 6):
        moves.load_pieces(play, number)
        expect_pairs(play, f"load_level({number})", number)
    for count in 1, 3, 5:
        play.call("place_doors", count)
        expect_pairs(play, f"place_doors({count}) on level 5", count)


def misplaced(play: Play) -> str:
    """What is wrong with the pieces' tiles, if anything."""
    tiles = moves.piece_tiles(play)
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
        moves.load_pieces(play, number)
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
        moves.load_pieces(play, number)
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


@step("Doors and keys")
def pieces_are_drawn(play: Play) -> None:
    """Part d: doors and keys can be seen at their places, in their own colours."""
    start_level(play, 1)
    old = [(colour_of(piece), spot_of(piece)) for piece in moves.pieces_of(play)]
    start_level(play, 2)
    moves.expect_pieces(play)
    solids.expect_none_left_over(play, old)
    for name in "door", "key":
        for piece in play[f"{name}s"]:
            moves.put_beside(play, piece)
            if piece in play[f"{name}s"]:  # a door may have opened, if its key lay close by
                solids.expect_piece_in_place(play, name, piece)
                if name == "key":
                    solids.expect_key_to_be_centred(play, piece)
    for name in "door", "key":
        play.restart()
        start_level(play, 2)
        solids.expect_one_in_sight(play, name)


def stays_shut(play: Play, door: Piece) -> bool:
    """Walk at a door from both sides. If it opens, its key may have been in the way after all."""
    for key in play["keys"]:
        if distance(key, door) <= 2:
            moves.put_piece(key, moves.quiet_tiles(play)[0])
    tile = tile_of(door)
    steps = moves.doorsteps(play, tile)[:2]
    for start in steps:
        beyond = [other for other in steps if other != start]
        ahead = moves.arrow_to(start, tile)
        turns = [moves.arrow_to(tile, other) for other in beyond]
        for arrows in [[ahead], *([ahead, turn] for turn in turns if turn != ahead)]:
            tiles = moves.trail(play, start, *arrows)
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
    moves.expect_to_walk(play)
    expect(
        any(stays_shut(play, moves.door_at_a_bend(play)) for _ in range(5)),
        "I walked at five doors with no key. They should stay shut and stop the player.",
    )


@step("Carrying a key")
def key_shrinks(play: Play) -> None:
    """A key that the player touches shrinks to half its size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    tile = moves.tile_in_sight_of(play, key)
    before = solids.look_from(play, tile, key)
    fetch(play, key)
    change = solids.change_of_size(before, solids.look_from(play, tile, key))
    expect(0.42 < change < 0.58, f"I walked onto a key. It is drawn at {change:.0%} of its size.")


@step("Carrying a key")
def key_follows(play: Play) -> None:
    """The player carries one key at a time, a little to one side."""
    start_level(play, 2)
    (key, _), (other, _) = pairs(play)
    far_away = moves.quiet_tiles(play)[0]
    expect(fetch(play, key), NOT_PICKED_UP)
    solids.look_from(play, far_away, key)
    gap = distance(key, play["player"])
    expect(0.1 < gap < 1.3, f"I carried a key away. It is {gap:.1f} tiles from the player.")
    if body := solids.find_body(play):
        gaps = [math.dist(part.world, body.world) for part in solids.parts_of(play, key)]
        is_beside = any(gap < 4 * solids.length(body) for gap in gaps)
        expect(is_beside, "I carried a key away, but it is not drawn beside the creature.")
    fetch(play, other)
    solids.look_from(play, far_away, key)
    carried = [each for each in (key, other) if distance(each, play["player"]) < 1.3]
    expect(len(carried) == 1, f"I walked onto a second key, and now carry {len(carried)}.")


@step("Carrying a key")
def space_drops(play: Play) -> None:
    """Space sends the key back to its place, at its full size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    home, tile = spot_of(key), moves.tile_in_sight_of(play, key)
    before = solids.look_from(play, tile, key)
    expect(fetch(play, key), NOT_PICKED_UP)
    solids.look_from(play, tile, key)
    play.tap("space")
    change = solids.change_of_size(before, solids.look_from(play, tile, key))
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


@step("Opening doors")
def right_key_opens(play: Play) -> None:
    """A door and its key both disappear when they meet, and nothing else changes."""
    start_level(play, 3)
    found = pairs(play)
    key, door = next((pair for pair in found if pair[1] in play["doors"][1:2]), found[0])
    other_key, other_door = next((pair for pair in found if pair[1] is not door), found[0])
    did_stop, tile = not moves.can_enter(play, tile_of(other_door)), tile_of(door)
    moves.stand_beside(play, tile)
    play.frames()
    parts = solids.lengths_on_tile(play, door)
    moves.empty_hands(play)
    before, places = all_but(play, key, door), [spot_of(key), spot_of(door)]
    moves.open_door(play, key, door)
    play.frames()
    expect(key not in play["keys"], "The door opened, but its key is still in `keys`.")
    for name, now in all_but(play, key, door).items():
        expect(now == before[name], f"I opened one door of three, and that also changed {name}.")
    has_stayed = any(math.dist(spot_of(play["player"]), place) < 2 for place in places)
    expect(has_stayed, "I opened a door, and that also moved the player.")
    solids.expect_gone(play, door, parts)
    if did_stop and moves.can_enter(play, tile_of(other_door)) and other_door in play["doors"]:
        expect(False, "I opened one door. Then I could walk into another, which is still shut.")
    if other_key in play["keys"]:
        moves.empty_hands(play)
        expect(fetch(play, other_key), "I opened a door, but then could not pick up the next key.")


@step("Opening doors")
def only_the_right_key_opens(play: Play) -> None:
    """A door opens only when the player touches it with the key of its colour."""
    start_level(play, 2)
    (key, door), (_, other_door) = pairs(play)
    far_away = moves.quiet_tiles(play)[0]
    expect(not push(play, door), "I walked into a door with no key, and it opened.")
    moves.empty_hands(play)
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
    moves.open_door(play, *pairs(play)[0])
    play.frames()
    changed = before & places_of_number(play, 2)
    expect(changed, "I opened one door of three, but no number on the screen changed from 3 to 2.")


def is_spread_out(play: Play) -> bool:
    """If not, a key may be picked up, or used, by accident."""
    others = [play["player"], *play["doors"]]
    return all(distance(key, other) > 2.5 for key in play["keys"] for other in others)


def fault_in_level_one(play: Play) -> str:
    """Play a level that has just begun, as far as picking up its key. Say what goes wrong."""
    if fault := miscounted(play, 1):
        return fault
    [door], [key] = play["doors"], play["keys"]
    is_apart = is_spread_out(play)
    if not moves.arrow_works(play, "right"):
        return "the right arrow did not move the player"
    if not is_apart:
        return ""
    if not fetch(play, key):
        return "I could not pick up the new key"
    moves.empty_hands(play)
    if moves.can_enter(play, tile_of(door)) or door not in play["doors"]:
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
    moves.click_far_from(play, "new game")
    expect(play["level"] == 3, "I clicked far from the button, and the level changed.")
    counters = places_of_number(play, 3)
    if did_work := did_work and not miscounted(play, 3):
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
        moves.win_level(play)
        after = f"the last door of level {number}"
        expect_level(play, number + 1, after)
        expect(not (fault := miscounted(play, number + 1)), f"After {after}, {fault}.")


def kinds_drawn(play: Play) -> set[tuple[object, ...]]:
    """What is on the screen, leaving out where solids stand and what numbers say."""
    return {(t.name, t.fill, re.sub(r"\d", "", t.text) or str(t.args)) for t in play.drawn}


@step("Five levels and the end")
def ends_on_a_picture(play: Play) -> None:
    """After level 5 comes the end scene, filled by a picture of its own."""
    first = scenery(play)
    start_level(play, 5)
    in_the_maze = kinds_drawn(play)
    moves.win_level(play)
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
    moves.win_level(play)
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
    moves.open_door(play, *pairs(play)[0])
    play.frames()


@picture("Five levels and the end")
def end_scene(play: Play) -> None:
    start_level(play, 5)
    moves.win_level(play)


@film
def a_walk_a_door_and_the_end(play: Play) -> None:
    play.wait(0.8)
    play.click_text("Play")
    key, door = pairs(play)[0]
    moves.follow(play, play["maze"].solve(tile_of(play["player"]), tile_of(key)), seconds=2.5)
    fetch(play, key)
    put_player(play, moves.tile_in_sight_of(play, door))
    play.wait(0.8)
    push(play, door)
    play.wait(0.8)
    start_level(play, 5)
    moves.win_level(play)
    play.wait(1.5)
