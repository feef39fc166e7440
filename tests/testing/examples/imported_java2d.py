# ruff: noqa: F821
import numpy as np
from badges import badge
from finish import finish

updates = 0


def setup():
    global layer, stamp, star
    size(240, 160)
    window_ratio(300, 160)
    background(250, 240, 200)
    random_seed(3)
    text_font(create_font("font/ProcessingSansPro-Regular.ttf", 18))
    layer = create_graphics(60, 60)
    stamp = create_image_from_numpy(np.full((9, 9, 3), 90, np.uint8), "RGB")
    star = create_shape(TRIANGLE, 0, 0, 20, 5, 5, 20)


def predraw_update():
    global updates
    updates += 1


def draw():
    if frame_count in (2, 3):
        background(200, 220, 10 * frame_count)
        with begin_shape():
            vertex(200, 100)
            bezier_vertices(rows := [[220, 60, 260, 140, 290, 100]])
        rows[0][0] = 0  # too late to change the shape
        for tightness in -3, 3:
            curve_tightness(tightness)
            curve(150, 0, 200, 40, 280, 60, 200, 160)
    with push():
        color_mode(HSB, 100)
        fill(random(100), 80, 90, 60)
        rotate(0.1)
        circle(random(width), random(height), 40)
    with layer.begin_draw():
        layer.rect(5 * frame_count, 5 * frame_count, 9, 9)
    image(layer, 10 * frame_count, 90)
    image(stamp, 12 * frame_count, 5)
    stamp.load_pixels()
    stamp.pixels[frame_count] = color(255, 0, 0)
    stamp.update_pixels()
    shape(star, 20 * frame_count, 30)
    with begin_closed_shape():
        vertices([(frame_count * 20, 60), (frame_count * 20 + 9, 80), (90, 70)])
    badge()
    fill(0, 20 * frame_count, 0)
    text(f"{updates}", 25 * frame_count, 150)
    if frame_count == 5:
        load_pixels()
        for index in range(900):
            pixels[index] = color(255, 0, 255)
        update_pixels()
    if frame_count == 6:
        load_np_pixels()
        np_pixels[100:120, :, 1] = 30
        update_np_pixels()
        clip(0, 0, 150, 150)
    finish(get_current_sketch())
