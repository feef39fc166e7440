"""My keymaster: carry each key to the door of its colour. The arrows walk, and Space drops a key."""

from random import choice

from lib.maze import generate
from lib.motion import distance, middle, slide, spot_of, tile_of
from lib.palette import BLUE, BRICK, BRIGHTS, CREAM, GOLD, INK, NIGHT, ORANGE, PINE, STONE, Colour
from lib.points import PlayerPoint, Point
from lib.search import Tile, flood_fill, is_floor

COLOURS = list(BRIGHTS)  # red, gold, green, blue and violet, each as (r, g, b)
OPEN_DOORS = [INK] * 5  # the end scene's picture has five dark, open doorways
SPEED = 0.1  # tiles in each frame
BODY = 0.4  # the radius of the creature, in tiles
BUTTON_X, BUTTON_Y = 665, 470  # every scene has its button here
NEW_GAME = "New Game"


class Piece(Point):
    """A door or a key: a Point that also has a home tile and a size."""

    def __init__(self, home: Tile, colour: Colour):
        super().__init__(*middle(home), *colour)
        self.home = home
        self.colour = colour
        self.size = 1.0


scene = "start"  # or "maze", or "end"
level = 1
maze = generate(8, 8)
player = PlayerPoint(0, 0, *ORANGE)  # places are in tiles: x to the right, y towards us
doors: list[Piece] = []
keys: list[Piece] = []
held: Piece | None = None  # the key that the player carries
last_tile = (0, 0)  # where the player stood in the last frame
pressed: set[int] = set()  # the codes of the keyboard's keys that are down
facing = 0.0  # the creature's angle: at 0 it faces the screen


def setup():
    size(750, 500, P3D)
    hint(ENABLE_KEY_REPEAT)  # without this, P3D can miss Space while an arrow is down
    text_font(create_font("SansSerif.bold", 64))
    text_align(CENTER, CENTER)
    no_stroke()


def draw():
    if scene == "start":
        draw_castle("Key Master", NIGHT, COLOURS, "Play")
    elif scene == "maze":
        walk()
        touch_keys()
        touch_doors()
        draw_world()
        draw_status()
        draw_sign(NEW_GAME, BUTTON_X, BUTTON_Y, GOLD)
        finish_level()
    elif scene == "end":
        draw_castle("You did it!", BLUE, OPEN_DOORS, NEW_GAME)


def key_pressed():
    pressed.add(key_code)
    if key == " ":
        drop_key()


def key_released():
    pressed.discard(key_code)


def mouse_pressed():
    if abs(mouse_x - BUTTON_X) < 75 and abs(mouse_y - BUTTON_Y) < 20:
        load_level(1)


def load_level(number: int) -> None:
    global scene, level, maze
    scene, level = "maze", number
    cells = 5 + 3 * number
    maze = generate(cells, cells, "wilson")
    centre = 2 * (cells // 2) + 1  # cells are the odd tiles, with walls or passages between
    player.posx, player.posy = middle((centre, centre))
    place_doors(number)
    drop_key()  # a new game may begin while the player is carrying one


def place_doors(count: int) -> None:
    """Work backwards: each door shuts off a part of the maze, and its key goes in the rest."""
    global doors, keys
    doors, keys = [], []
    grid = maze.grid.copy()
    free = list(maze.distances(tile_of(player)))[1:]  # nearest first, without the player's own
    for colour in COLOURS[:count]:
        door = Piece(choice(free[len(free) // 2 :]), colour)  # the nearer half always stays open
        grid[door.home] = True
        reachable = flood_fill(grid, tile_of(player))
        free = [tile for tile in free if tile in reachable]  # not the door, nor behind it
        doors.append(door)
        keys.append(Piece(free.pop(), colour))  # the farthest tile that is left


def is_blocked(tile: Tile) -> bool:
    return not is_floor(maze.grid, tile) or any(door.home == tile for door in doors)


def walk() -> None:
    global facing
    dx = (RIGHT in pressed) - (LEFT in pressed)  # True counts as 1, and False as 0
    dy = (DOWN in pressed) - (UP in pressed)
    player.posx, player.posy = slide(is_blocked, spot_of(player), dx * SPEED, dy * SPEED, BODY)
    if dx != 0 or dy != 0:
        facing = atan2(-dx, dy)  # a quarter turn clockwise makes it face left


def touch_keys() -> None:
    global held, last_tile
    tile = tile_of(player)
    for piece in keys:
        # Only a new touch counts, so the player must step off a key that it has just dropped.
        if piece.home == tile and tile != last_tile and not held:
            held = piece
            held.size = 0.5
    last_tile = tile
    if held:
        held.posx, held.posy = player.posx + 0.6, player.posy


def drop_key() -> None:
    global held
    if held:
        held.posx, held.posy = middle(held.home)
        held.size = 1.0
        held = None


def touch_doors() -> None:
    global held
    for door in doors.copy():  # a copy, because the loop changes the list
        if held and held.colour == door.colour and distance(player, door) < 1:
            doors.remove(door)
            keys.remove(held)
            held = None


def finish_level() -> None:
    global scene
    if not doors and level < 5:
        load_level(level + 1)
    elif not doors:
        scene = "end"


def draw_world() -> None:
    """The maze in 3D, with the player in the middle of the window. One unit is one tile."""
    background(*INK)
    hint(ENABLE_DEPTH_TEST)
    lights()
    with push_matrix():
        translate(width / 2, height / 2)
        rotate_x(radians(30))
        scale(38)  # pixels in a tile
        translate(-player.posx, -player.posy)
        draw_maze()
        for door in doors:
            draw_door(door)
        for piece in keys:
            draw_key(piece)
        draw_player()
    no_lights()
    hint(DISABLE_DEPTH_TEST)  # whatever is drawn next lies flat on top


def draw_box(x: float, y: float, z: float, wide: float, deep: float, tall: float) -> None:
    with push_matrix():
        translate(x, y, z)
        box(wide, deep, tall)


def draw_maze() -> None:
    fill(*STONE)
    for row, tiles in enumerate(maze.grid):
        for col, is_wall in enumerate(tiles):
            if is_wall:
                draw_box(col + 0.5, row + 0.5, 0.25, 1, 1, 0.5)


def draw_door(door: Piece) -> None:
    fill(*door.colour)
    draw_box(door.posx, door.posy, 0.5, 0.95, 0.95, 1)
    fill(*INK)  # the keyhole
    draw_box(door.posx, door.posy - 0.12, 1, 0.3, 0.3, 0.05)
    draw_box(door.posx, door.posy + 0.12, 1, 0.14, 0.4, 0.05)


def draw_key(piece: Piece) -> None:
    fill(*piece.colour)
    with push_matrix():
        translate(piece.posx, piece.posy, 0.7 + 0.1 * sin(frame_count / 10))  # it bobs
        scale(piece.size)
        draw_box(0, -0.35, 0, 0.55, 0.45, 0.2)  # the handle
        draw_box(0, 0.2, 0, 0.18, 0.8, 0.2)  # the stem
        draw_box(0.18, 0.42, 0, 0.3, 0.2, 0.2)  # the tooth


def draw_player() -> None:
    with push_matrix():
        translate(player.posx, player.posy, BODY)
        rotate_z(facing)
        fill(player.r, player.g, player.b)
        sphere(BODY)
        fill(*CREAM)
        draw_box(0, 0.42, 0.05, 0.24, 0.3, 0.14)  # the beak
        fill(*INK)
        draw_box(-0.16, 0.2, 0.3, 0.1, 0.12, 0.12)  # the eyes
        draw_box(0.16, 0.2, 0.3, 0.1, 0.12, 0.12)


def draw_sign(words: str, x: float, y: float, colour: Colour) -> None:
    fill(*colour)
    rect(x - 75, y - 20, 150, 40, 12)
    fill(*INK)
    text_size(22)
    text(words, x, y)


def draw_status() -> None:
    draw_sign(f"Level {level}", 85, 30, CREAM)
    draw_sign(f"Doors {len(doors)}", 665, 30, CREAM)


def draw_castle(title: str, sky: Colour, door_colours: list[Colour], button: str) -> None:
    """The picture that fills the start scene or the end scene, with its title and its button."""
    background(*sky)
    fill(*PINE)
    ellipse(375, 500, 1300, 260)
    for index, colour in enumerate(door_colours):
        x, top = 135 + 120 * index, 210 + 35 * abs(index - 2)  # the middle tower is the tallest
        fill(*CREAM)
        rect(x - 55, top, 110, 420 - top)
        fill(*BRICK)
        triangle(x - 65, top, x + 65, top, x, top - 80)
        fill(*colour)
        rect(x - 30, 330, 60, 90, 30, 30, 0, 0)
    fill(*CREAM)
    text_size(64)
    text(title, 375, 65)
    draw_sign(button, BUTTON_X, BUTTON_Y, GOLD)
