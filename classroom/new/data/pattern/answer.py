# A tiled floor. Each tile has a quarter of a circle in one of its corners.

TILE = 60
COLOURS = ["#342B5C", "#FF9436", "#FFD23E", "#FFE8B8", "#3FB8AF"]


def setup():
    size(480, 480)
    no_stroke()
    no_loop()


def draw():
    for x in range(0, width, TILE):
        for y in range(0, height, TILE):
            ground, paint = random_sample(COLOURS, 2, replace=False)
            with push_matrix():
                translate(x + TILE / 2, y + TILE / 2)
                rotate(HALF_PI * random_int(3))
                fill(ground)
                square(-TILE / 2, -TILE / 2, TILE)
                fill(paint)
                arc(-TILE / 2, -TILE / 2, 2 * TILE, 2 * TILE, 0, HALF_PI)


def mouse_pressed():
    redraw()
