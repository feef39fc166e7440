import py5
from finish import finish


def setup():
    global layer
    py5.size(200, 150, py5.P2D)
    py5.no_smooth()
    layer = py5.create_graphics(50, 50, py5.P2D)
    with layer.begin_draw():
        layer.clear()
    py5.background(0, 0, 80)


def draw():
    n = py5.frame_count
    with layer.begin_draw():
        layer.circle(5 * n, 25, 12)
    py5.image(layer, 20 * n, 90)
    py5.no_stroke()
    py5.fill(0, 20)
    py5.rect(0, 0, py5.width, py5.height)
    py5.blend_mode(py5.ADD)
    py5.fill(200, 30 * n, 60)
    py5.circle(20 * n, 60, 40)
    py5.blend_mode(py5.BLEND)
    py5.text(n, 20 * n, 20)
    if n == 6:
        py5.load_np_pixels()
        py5.np_pixels[70:75, :, 2] = 255
        py5.update_np_pixels()
        py5.push_matrix()  # with no pop
        py5.translate(30, 30)
    finish(py5.get_current_sketch())


py5.run_sketch()
