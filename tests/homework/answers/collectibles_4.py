"""A model-written answer that is unlike simple.py in all that the task leaves open."""

import py5

from lib.points import CollectiblePoint, PlayerPoint

collected = 0
walls = [[x, y, 120, 10] for x, y in [(20, 60), (400, 120), (100, 420), (430, 500)]]
walls += [[x, y, 10, 90] for x, y in [(80, 200), (480, 250), (250, 30), (330, 440)]]


def setup():
    py5.size(600, 600)
    global player, dots
    player = PlayerPoint(300, 300, 0, 0, 200, False)
    dots = [CollectiblePoint(py5.random_int(600), py5.random_int(600), 200) for _ in range(5)]


def draw():
    global collected
    py5.background(255)
    py5.fill(0)
    for wall in walls:
        py5.rect(*wall)
    py5.text("COLLECTIBLES!", 5, 20)
    py5.text("Score: " + str(collected), 520, 20)
    for dot in dots:
        dot.posx, dot.posy = py5.constrain(dot.posx, 0, 600), py5.constrain(dot.posy, 0, 600)
        if dot.get_is_visible() and py5.dist(dot.posx, dot.posy, 300, 300) < 4:
            dot.set_is_visible(False)
            collected += 1
    for spot in [player] + [dot for dot in dots if dot.get_is_visible()]:
        py5.stroke(spot.r, spot.g, spot.b)
        py5.stroke_weight(8)
        py5.point(spot.posx, spot.posy)
    if collected == 5:
        player.set_is_finished(True)
        py5.text("Well done", 280, 250)
        py5.no_loop()


def key_pressed():
    steps = {py5.LEFT: (7, 0), py5.RIGHT: (-7, 0), py5.UP: (0, 7), py5.DOWN: (0, -7)}
    dx, dy = steps.get(py5.key_code, (0, 0))
    if not any(x <= 300 - dx <= x + w and y <= 300 - dy <= y + h for x, y, w, h in walls):
        for wall in walls:
            wall[:2] = (wall[0] + dx) % 600, (wall[1] + dy) % 600
        for dot in dots:
            dot.posx += dx
            dot.posy += dy


py5.run_sketch()
