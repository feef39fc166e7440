"""My collectibles: steer through endless walls with the arrow keys, and collect every dot."""

from random import choice, choices

from lib.motion import clamp, distance
from lib.palette import BRIGHTS, CREAM, DUSK, NIGHT, ORANGE
from lib.points import CollectiblePoint, PlayerPoint, Point

COUNT = 15  # dots
DOT_THRESHOLD = 4  # a dot nearer than this many pixels is collected
PLAYER_SIZE = 32  # pixels across
DOT_SIZE = 18
WALL_SIZE = 12
SPEED = 4  # pixels in each frame
CELL = 100  # pixels from one post to the next
# From each post a wall goes right, or down, or nowhere. So no room is ever closed.
PATTERN = choices([(CELL, 0), (0, CELL), (0, 0)], k=1000)

player = PlayerPoint()
dots: list[CollectiblePoint] = []
collected = 0
view_x, view_y = 0, 0  # how far the player has travelled
pressed: set[int] = set()  # the codes of the keys that are down


def setup():
    size(750, 500)
    text_font(create_font("SansSerif.bold", 28))
    player.set(width / 2, height / 2, *ORANGE, finished=False)
    for _ in range(COUNT):
        dots.append(CollectiblePoint(random(width), random(height), *choice(BRIGHTS), True))


def draw():
    # True counts as 1 and False as 0, so each pair of arrows gives 1, -1 or 0.
    move_player(SPEED * ((RIGHT in pressed) - (LEFT in pressed)), 0)
    move_player(0, SPEED * ((DOWN in pressed) - (UP in pressed)))
    for dot in dots:
        keep_in_window(dot)
        collect(dot)
    if collected == len(dots):
        player.set_is_finished(True)

    background(*NIGHT)
    draw_walls()
    draw_label("Collectibles", 20, 40, LEFT)
    draw_count()
    for dot in dots:
        if dot.get_is_visible():
            draw_point(dot, DOT_SIZE)
    draw_point(player, PLAYER_SIZE)
    if player.get_is_finished():
        draw_label("You found them all!", width / 2, height / 2 - 50, CENTER)


def key_pressed():
    pressed.add(key_code)


def key_released():
    pressed.discard(key_code)


def move_player(dx: int, dy: int) -> None:
    """The player stays in the middle of the window, and all else slides the other way."""
    global view_x, view_y
    if touches_wall(player.posx + dx, player.posy + dy):
        return
    view_x, view_y = view_x + dx, view_y + dy
    for dot in dots:
        dot.posx -= dx
        dot.posy -= dy


def walls_in_window() -> list[tuple[int, int, int, int]]:
    """Each wall as (left, top, right, bottom). A post's row and column decide its wall."""
    walls = []
    for row in range(view_y // CELL, (view_y + height) // CELL + 2):
        for col in range(view_x // CELL, (view_x + width) // CELL + 2):
            x, y = col * CELL - view_x, row * CELL - view_y
            across, down = PATTERN[(37 * row + col) % len(PATTERN)]
            if across > 0 or down > 0:
                walls.append((x, y, x + across, y + down))
    return walls


def touches_wall(x: float, y: float) -> bool:
    gap = (PLAYER_SIZE + WALL_SIZE) / 2
    for left, top, right, bottom in walls_in_window():
        if left - gap < x < right + gap and top - gap < y < bottom + gap:
            return True
    return False


def keep_in_window(dot: CollectiblePoint) -> None:
    dot.posx = clamp(dot.posx, 0, width)
    dot.posy = clamp(dot.posy, 0, height)


def collect(dot: CollectiblePoint) -> None:
    global collected
    if dot.get_is_visible() and distance(dot, player) < DOT_THRESHOLD:
        dot.set_is_visible(False)
        collected += 1
    elif distance(dot, player) < 40:  # 4 pixels are hard to hit, so a near dot glides in
        dot.posx = lerp(dot.posx, player.posx, 0.3)
        dot.posy = lerp(dot.posy, player.posy, 0.3)


def draw_walls() -> None:
    stroke(*DUSK)
    stroke_weight(WALL_SIZE)
    for wall in walls_in_window():
        line(*wall)


def draw_count() -> None:
    draw_label(f"{collected} / {len(dots)}", width - 20, 40, RIGHT)


def draw_point(spot: Point, weight: int) -> None:
    stroke(spot.r, spot.g, spot.b)
    stroke_weight(weight)
    point(spot.posx, spot.posy)


def draw_label(words: str, x: float, y: float, align: int) -> None:
    fill(*CREAM)
    text_align(align)
    text(words, x, y)
