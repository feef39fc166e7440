"""Key Master, step by step: what the task sheet says, and which checks give the marks."""

from classroom.homework.assignments.assignment import Assignment, Step
from classroom.homework.assignments.keymaster import creature, locks, placing, poses, scenes

INTRODUCTION = """\
You will make a game in 3D. A creature walks through a maze, picks up keys, and carries each key \
to the door of the same colour. There are five levels. The look of the game is yours to choose.

A maze is a grid of square tiles. `maze.grid[row, col]` is true for a wall and false for floor. \
A tile is written `(row, col)`. Places are measured in tiles, not in pixels: the tile \
`(row, col)` reaches from `col` to `col + 1` in x, and from `row` to `row + 1` in y. \
`middle(tile)` gives the `(x, y)` of a tile's middle, and `tile_of(player)` gives the tile that \
the player is on.

Build everything in the maze from `box()` and `sphere()`, and write words with `text()`. Do not \
call a variable `key`, `size` or `color`, because py5 uses those names itself."""

FIXED_NAMES = {
    "scene": 'What is on the screen: `"start"`, `"maze"` or `"end"`.',
    "level": "The number of the level, from 1 to 5.",
    "maze": "This level's maze, made by `generate()`.",
    "player": "The creature. The marker moves it by changing its `posx` and `posy`, "
    "so keep its place in those two and nowhere else.",
    "doors": "A list with a `Piece` for each door that is still shut.",
    "keys": "A list with a `Piece` for each key that has not been used, even one being carried.",
    "load_level": "Your function `load_level(number)`, from step 2.",
    "place_doors": "Your function `place_doors(count)`, from step 5.",
}

START = Step(
    "The start scene",
    10,
    """\
In `setup()`, open a window of 750 by 500 pixels that can draw in 3D: `size(750, 500, P3D)`.

- While `scene` is `"start"`, `draw()` fills the window with a picture. Make it from a background \
and at least five shapes, in three colours or more, spread over the window.
- On the picture, draw a button with the word `Play` on it. It does nothing yet.""",
    "Flat shapes such as `rect()`, `ellipse()` and `triangle()` work in P3D too. You will need "
    "more buttons later, so write a function that draws one.",
    "draw_castle draw_sign BUTTON_X BUTTON_Y",
    [scenes.window_is_750_by_500, scenes.opens_on_a_picture, scenes.start_has_a_button],
    poses.start_scene,
)

MAZE = Step(
    "The maze",
    10,
    """\
Write `load_level(number)`. It sets `level` to the number, and `scene` to `"maze"`.

- It makes a new `maze` with `generate(cells, cells)`, where `cells` is `5 + 3 * number`. Walls \
take up tiles too, so the grid has `2 * cells + 1` rows and columns.
- It puts `player` in the middle of the centre tile. That tile's row and column are both \
`2 * (cells // 2) + 1`.
- A click on Play calls `load_level(1)`. A click far from the button does nothing.
- While `scene` is `"maze"`, `draw()` clears the window and draws the walls as boxes.""",
    "A function that gives a new value to `scene`, `level` or `maze` needs a `global` line. To "
    "look down on the player, use `translate(width / 2, height / 2)`, `rotate_x(0.5)`, `scale(40)` "
    "and `translate(-player.posx, -player.posy)`. After that, one unit is one tile. Call "
    "`no_stroke()`, or the outlines grow 40 times too and hide everything. `lights()` makes boxes "
    "look solid. py5 calls `mouse_pressed()` at a click, which is at `mouse_x` and `mouse_y`.",
    "load_level draw_world draw_maze draw_box",
    [scenes.play_starts_level_one, scenes.mazes_grow, scenes.walls_are_drawn],
    poses.maze_scene,
)

WALKING = Step(
    "A creature that walks",
    10,
    """\
Draw a creature at the player's place. Fill its body with the player's colour, \
`fill(player.r, player.g, player.b)`, and give it a nose or eyes that stick out at the front.

- The arrow keys move the player. Left makes `posx` smaller and Right makes it larger. Up makes \
`posy` smaller and Down makes it larger. The player may glide while an arrow is held, at 2 tiles \
a second or more, or jump one tile at each press.
- The player cannot walk into a wall.""",
    "Keep the arrows that are held in a set called `pressed` (the name `keys` is taken). Add "
    "`key_code` to it in `key_pressed()`, and take it out in `key_released()`. "
    "`slide(is_blocked, spot_of(player), dx, dy, 0.4)` gives the `(x, y)` where a move by `dx` and "
    "`dy` ends, for a body with a radius of 0.4 tiles. You write `is_blocked(tile)`, which can use "
    "`is_floor(maze.grid, tile)`.",
    "walk is_blocked draw_player pressed SPEED BODY",
    [creature.is_drawn, creature.arrows_move, creature.walls_stop],
    poses.maze_scene,
)

TURNING = Step(
    "The creature turns",
    10,
    """\
Turn the whole creature, so that it looks where it is going.

- When it moves left it faces left, and when it moves right it faces right.
- With the Down arrow it comes towards you, and you see its face.""",
    "Keep an angle in a variable, and change it when the player moves. Inside `with "
    "push_matrix():`, first `translate()` to the player, then rotate by the angle, and then draw. "
    "If your maze lies flat in x and y, the rotation is `rotate_z()`.",
    "facing",
    [creature.turns],
    poses.turning,
)

PLACING = Step(
    "Doors and keys",
    20,
    """\
Write `place_doors(count)`, for a count from 1 to 5. It replaces whatever is in `doors` and `keys` \
with that many doors and that many keys. Make each with `Piece(tile, colour)`. Call \
`place_doors(number)` at the end of `load_level(number)`, when the player is on the centre tile.

- Every door has a different colour, and one key of the same colour. `COLOURS` has five.
- Each door and each key has a floor tile to itself, and none is on the centre tile.
- The level can always be won: starting from the centre, the player can reach each key before \
it has to pass that key's door.
- Draw every door and every key at its place, filled with exactly its own colour.
- A door stops the player, as a wall does.""",
    "Work backwards, on `maze.grid.copy()`. Choose a tile for a door and make it a wall in the "
    "copy. With `start = tile_of(player)`, `flood_fill(grid, start)` gives the tiles that can "
    "still be reached. Put the key on a free one, and choose the next door among them too. "
    "`list(maze.distances(start))` has the nearest tiles first. Take doors from the far half, and "
    "you will not run out of room.",
    "place_doors draw_door draw_key",
    [
        placing.pairs_are_placed,
        placing.keys_come_first,
        placing.pieces_are_drawn,
        placing.doors_stop,
    ],
    poses.door_and_key,
)

CARRYING = Step(
    "Carrying a key",
    15,
    """\
The player picks up a key by walking onto it, and carries one key at a time.

- A carried key is drawn at half its size. It goes wherever the player goes, a little to one \
side: about half a tile away. Do this by setting the key's own `posx` and `posy` in every frame.
- Space drops the key. It goes back to the place where it was found, at its full size, and can be \
picked up again.""",
    "Keep the carried key in a variable, which is `None` when there is none. A `Piece` remembers "
    "its `home` tile, and has a `size` that you can give to `scale()`. Set the carried key to "
    "`None` in "
    "`load_level()` too. If Space is sometimes missed while you hold an arrow, call "
    "`hint(ENABLE_KEY_REPEAT)` in `setup()`.",
    "touch_keys drop_key held last_tile",
    [locks.key_shrinks, locks.key_follows, locks.space_drops],
    poses.carrying,
)

OPENING = Step(
    "Opening doors",
    10,
    """\
When the player walks up against a door while carrying the key of its colour, take the door out of \
`doors` and the key out of `keys`. The player can then pick up another key.

- With no key, or with a key of another colour, the door stays shut.
- Show the number of doors that are left, in digits, such as `Doors 3`.""",
    "The player stops before it reaches a door's middle, so count `distance(player, door) < 1.1` "
    "as "
    "touching. To write on top of the maze, draw the maze inside `with push_matrix():`. Then call "
    "`no_lights()` and `hint(DISABLE_DEPTH_TEST)`. Call `hint(ENABLE_DEPTH_TEST)` before you draw "
    "the maze again.",
    "touch_doors draw_status",
    [locks.right_key_opens, locks.only_the_right_key_opens, locks.count_goes_down],
    poses.opening,
)

NEW_GAME = Step(
    "A New Game button",
    5,
    """\
Draw a button that says `New Game` in the maze scene. A click on it starts again at level 1, with \
a new maze and no key in the player's hands.""",
    "`load_level(1)` already does nearly all of this.",
    "NEW_GAME",
    [scenes.maze_button_restarts],
    poses.maze_scene,
)

LEVELS = Step(
    "Five levels and the end",
    10,
    """\
When no doors are left, load the next level, at once or within a second. After level 5, set \
`scene` to `"end"` instead.

- The end scene is filled by a picture of at least five shapes, in three colours or more. It \
must differ from the start scene's in more than its words.
- It has a button that says `New Game`, which starts again at level 1.""",
    "To see your end scene without playing five levels, let Play call `load_level(5)` for a "
    "while. Remember to change it back.",
    "finish_level OPEN_DOORS",
    [scenes.next_level_loads, scenes.ends_on_a_picture, scenes.end_button_restarts],
    poses.end_scene,
)

ASSIGNMENT = Assignment(
    "keymaster",
    "Key Master",
    INTRODUCTION,
    FIXED_NAMES,
    [START, MAZE, WALKING, TURNING, PLACING, CARRYING, OPENING, NEW_GAME, LEVELS],
)
