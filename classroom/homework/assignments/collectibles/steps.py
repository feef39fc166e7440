"""What the Collectibles task sheet says, and which checks give each step's marks."""

from classroom.homework.assignments.assignment import Assignment, Step
from classroom.homework.assignments.collectibles import collecting, drawing, moving
from classroom.homework.assignments.collectibles.walking import dots_of
from classroom.homework.marker.play import Play


def at_the_start(play: Play) -> None:
    play.frames()


def after_a_walk(play: Play) -> None:
    for arrows in [("right", "down"), ("right",), ("down",), ("right", "up")] * 2:
        play.hold(*arrows, frames=20)


def against_a_wall(play: Play) -> None:
    play.hold("down", frames=90)


def with_some_collected(play: Play) -> None:
    for dot in dots_of(play)[:4]:
        collecting.bring(play, dot)
    play.frames()


def at_the_end(play: Play) -> None:
    collecting.bring(play, collecting.collect_all_but_one(play))
    play.frames(2)


INTRODUCTION = """\
You will write a game in which the player moves through an endless maze and collects dots. The
player stays in the middle of the window, and everything else slides past.

The game uses the three classes that you may have written in the exercise `points`.
A finished copy is in `lib/points.py`, and the starter imports it:

- A `Point` has a place, `posx` and `posy`, and a colour, `r`, `g` and `b`.
- `PlayerPoint(posx, posy, r, g, b, finished)` also has `get_is_finished()` and `set_is_finished()`.
- `CollectiblePoint(posx, posy, r, g, b, is_visible)` also has `get_is_visible()` and \
`set_is_visible()`.
- Each has a method `set()`, which takes the same values and changes them all at once.

The colours, sizes, speeds and helper functions are yours to choose. The starter's other imports are
there if you want them. For example, `NIGHT` is a colour, so you can write `background(*NIGHT)`. The
game begins at once, with no start screen."""

STEPS = [
    Step(
        "A window with a name",
        10,
        """\
In the first line of `setup()`, make a window of at least 300 by 300 pixels. The pictures here are
750 by 500.

In `draw()`, colour the window with `background()`. Then write the game's name, Collectibles, in the
top left corner.""",
        'Choose a colour with `fill()`, and then call `text("Collectibles", 20, 40)`. '
        "`text_size()` makes the letters larger.",
        "draw_label",
        [drawing.has_a_background, drawing.shows_the_name],
        at_the_start,
    ),
    Step(
        "The player",
        10,
        """\
In `setup()`, put `player` at half the window's width and half its height. Give it a colour, and
give it `False` for `finished`.

In `draw()`, draw it with `point()` at its own `posx` and `posy`. Give its own `r`, `g` and `b` to
`stroke()`, and make it large with `stroke_weight()`.""",
        "`width` and `height` are right only after `size()`, so call `player.set(...)` after it.",
        "ORANGE PLAYER_SIZE draw_point",
        [drawing.player_starts_in_the_middle, drawing.draws_the_player],
        at_the_start,
    ),
    Step(
        "The dots",
        15,
        """\
In `setup()`, add from 5 to 30 `CollectiblePoint`s to the list `dots`. Give each a random place in
the window and a colour, and make it visible.

In `draw()`, draw each dot as you drew the player: with `point()`, at its own place and in its own
colour. Draw a dot only if it is visible.""",
        "`random(width)` is a number from 0 up to the width. Make a new `CollectiblePoint` in each "
        "turn of the loop.",
        "COUNT DOT_SIZE",
        [drawing.has_dots_at_random_places, drawing.draws_the_dots, drawing.hides_invisible_dots],
        at_the_start,
    ),
    Step(
        "The walls",
        10,
        """\
Draw horizontal walls and vertical walls, each with `line()` or as a long, thin `rect()`. The marker
counts every such shape as a wall, so do not use these shapes for anything else.

- Spread at least eight walls over the window, each at least 40 pixels long, and at least twice as
long as it is thick.
- Leave wide gaps between them, and keep them away from the middle, where the player starts.
- They do not move while no key is pressed.""",
        "Keep the walls in a list, as (left, top, right, bottom), or work them out from a row and "
        "a column. You will need their places again in the next two steps.",
        "CELL PATTERN WALL_SIZE view_x view_y walls_in_window draw_walls",
        [moving.has_both_kinds_of_wall, moving.walls_stand_still],
        at_the_start,
    ),
    Step(
        "Moving through an endless world",
        15,
        """\
Each arrow key moves the player through the world, for as long as it is held. The player's own
`posx` and `posy` stay in the middle of the window, and everything else slides the other way.

- The right arrow makes every dot's own `posx` smaller, and the down arrow its `posy`. The left and
up arrows make them larger. From 2 to 10 pixels in each frame is a good speed.
- The walls slide by just as much as the dots.
- The walls never run out, however far the player goes in any direction.""",
        "Write `pressed = set()` at the top of your file. "
        "Add `key_code` to it in `key_pressed()`, and take it out in `key_released()`. Then "
        "`draw()` can ask `if RIGHT in pressed:`. For endless walls, let a wall that has left "
        "on one side come back on the other.",
        "SPEED pressed move_player",
        [moving.arrows_slide_the_dots, moving.arrows_slide_the_walls, moving.walls_never_end],
        after_a_walk,
    ),
    Step(
        "Walls that stop the player",
        10,
        """\
The player cannot go through a wall, from any side. When a wall is in the way, nothing slides in
that direction. The player can always go back the way that it came.""",
        "Before you slide anything, work out where the player would be after the move. If that "
        "place is on a wall, or very near one, do not move.",
        "touches_wall",
        [moving.vertical_walls_stop_the_player, moving.horizontal_walls_stop_the_player],
        against_a_wall,
    ),
    Step(
        "Dots that stay in the window",
        10,
        """\
In every frame, even when no key is pressed, keep each dot's own `posx` from 0 to `width`, and its
own `posy` from 0 to `height`. A dot that is beyond an edge is put exactly on that edge. This is
called clamping.""",
        "`clamp(value, 0, width)` returns the nearest number from 0 to the width. Store it back in "
        "the dot.",
        "keep_in_window",
        [drawing.clamps_across, drawing.clamps_down],
        after_a_walk,
    ),
    Step(
        "Collecting and counting",
        12,
        """\
In every frame, even when no key is pressed, look for visible dots that are nearer to the player
than 4 pixels, in a straight line. Make each of them invisible, and add 1 to `collected`. Leave it
in the list. A dot at exactly 4 pixels is not collected.

Write the count in the top right corner.

Four pixels are hard to hit. If you like, let a dot glide towards the player once it is within about
40 pixels.""",
        "`distance(dot, player)` gives the distance. A function that changes `collected` must "
        "begin "
        "with `global collected`.",
        "DOT_THRESHOLD collect draw_count",
        [
            collecting.collects_near_dots,
            collecting.counts_each_dot_once,
            collecting.shows_the_count,
        ],
        with_some_collected,
    ),
    Step(
        "The end",
        8,
        """\
When `collected` reaches the number of dots, make the player finished. While the player is finished,
write an end message in the window, in words of your own.""",
        "Compare `collected` with `len(dots)`, and call `player.set_is_finished(True)`.",
        "set_is_finished get_is_finished",
        [collecting.last_dot_finishes, collecting.shows_an_end_message],
        at_the_end,
    ),
]

ASSIGNMENT = Assignment(
    "collectibles",
    "Collectibles",
    INTRODUCTION,
    {
        "player": "The `PlayerPoint`.",
        "dots": "The list of `CollectiblePoint`s.",
        "collected": "How many dots have been collected. It starts at 0.",
    },
    STEPS,
)
