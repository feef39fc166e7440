"""A model-written answer to Collectibles with L-shaped walls, which push the player back out.

The player gathers speed and glides to a stop, the walls are drawn over the dots, and the end
message blinks.
"""

from lib.motion import clamp, distance
from lib.points import CollectiblePoint, PlayerPoint

player = PlayerPoint()
dots = []
collected = 0
walls = []
pressed = set()
speed = [0, 0]


def setup():
    size(600, 600)
    player.set(300, 300, 255, 255, 255, False)
    for _ in range(20):
        colour = random(255), random(255), random(255)
        dots.append(CollectiblePoint(random(600), random(600), *colour, True))
    for left in range(-200, 800, 200):
        for top in range(-200, 800, 200):
            x, y = left + random(40), top + random(40)
            walls.append([x, y, 110, 8])
            walls.append([x, y + random_choice([0, -102]), 8, 110])


def slide(dx, dy):
    for wall in walls:
        wall[0] = (wall[0] - dx + 200) % 1000 - 200
        wall[1] = (wall[1] - dy + 200) % 1000 - 200
    for dot in dots:
        dot.posx -= dx
        dot.posy -= dy


def draw():
    global collected
    speed[0] = 0.8 * speed[0] + (RIGHT in pressed) - (LEFT in pressed)
    speed[1] = 0.8 * speed[1] + (DOWN in pressed) - (UP in pressed)
    for dx, dy in (speed[0], 0), (0, speed[1]):
        slide(dx, dy)
        if any(x <= 300 <= x + w and y <= 300 <= y + h for x, y, w, h in walls):
            slide(-dx, -dy)
    background(0)
    for dot in dots:
        dot.posx, dot.posy = clamp(dot.posx, 0, 600), clamp(dot.posy, 0, 600)
        if dot.get_is_visible() and distance(dot, player) < 4:
            dot.set_is_visible(False)
            collected += 1
            player.set_is_finished(collected == len(dots))
    for spot in [*(dot for dot in dots if dot.get_is_visible()), player]:
        stroke(spot.r, spot.g, spot.b)
        stroke_weight(7)
        point(spot.posx, spot.posy)
    no_stroke()
    fill(90, 90, 200)
    for wall in walls:
        rect(*wall)
    fill(255)
    text_size(20)
    text("Collectibles", 10, 30)
    text(f"Collected: {collected}", 480, 30)
    if player.get_is_finished() and frame_count % 60 < 30:
        text("All found!", 260, 250)


def key_pressed():
    pressed.add(key_code)


def key_released():
    pressed.discard(key_code)
