"""A model-written answer whose sky is painted on a layer, from lines that are no walls.

It is fast, but a near dot glides in, so the game can be won.
"""

from lib.motion import clamp, distance
from lib.points import CollectiblePoint, PlayerPoint

player = PlayerPoint(375, 250, 255, 255, 255, False)
dots = []
collected = 0
walls = [
    [x + dx, y + dy, wide, high]
    for x in (0, 250, 500)
    for y in (0, 250)
    for dx, dy, wide, high in [(30, 50, 110, 14), (210, 100, 14, 100)]
]
held = set()
sky = None


def setup():
    size(750, 500)
    global sky
    sky = create_graphics(width, height)
    with sky.begin_draw():
        for y in range(height):
            sky.stroke(10, 30, 40 + y / 4)
            sky.line(0, y, width, y)
    dots.extend(
        CollectiblePoint(random(width), random(height), 255, 200, 0, True) for _ in range(6)
    )


def slide(dx, dy):
    if not any(
        x - 6 < 375 + dx < x + w + 6 and y - 6 < 250 + dy < y + h + 6 for x, y, w, h in walls
    ):
        for wall in walls:
            wall[:2] = (wall[0] - dx) % width, (wall[1] - dy) % height
        for dot in dots:
            dot.posx, dot.posy = dot.posx - dx, dot.posy - dy


def draw():
    global collected
    slide(10 * ((RIGHT in held) - (LEFT in held)), 0)
    slide(0, 10 * ((DOWN in held) - (UP in held)))
    background(0)
    image(sky, 0, 0)
    no_stroke()
    fill(190)
    for wall in walls:
        rect(*wall)
    for dot in dots:
        dot.posx, dot.posy = clamp(dot.posx, 0, width), clamp(dot.posy, 0, height)
        if dot.get_is_visible() and distance(dot, player) < 4:
            dot.set_is_visible(False)
            collected += 1
        elif distance(dot, player) < 30:
            dot.posx, dot.posy = lerp(dot.posx, 375, 0.1), lerp(dot.posy, 250, 0.1)
    stroke_weight(12)
    for spot in [player, *(dot for dot in dots if dot.get_is_visible())]:
        stroke(spot.r, spot.g, spot.b)
        point(spot.posx, spot.posy)
    fill(255, 255, 0)
    text("Collectibles", 10, 20)
    text(f"Found {collected}", 680, 20)
    if collected == len(dots):
        player.set_is_finished(True)
        text("That was the last one.", 320, 220)


def key_pressed():
    held.add(key_code)


def key_released():
    held.discard(key_code)
