import datetime
import random
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import py5
import py5_tools


@dataclass
class Coin:
    x: int
    is_taken: bool = False


luck = [random.random(), np.random.rand(), py5.random(), py5.noise(0.5)]  # noqa: NPY002
unseeded = [random.Random().random(), np.random.default_rng().random()]
coins, place, scores = [Coin(1), Coin(2)], py5.Py5Vector(3, 4), {"desk 1": [5]}
events, ticks, strokes, began = [], [], [], (time.time(), datetime.datetime.now())
frames_held, trouble, keeps_escape, label = 0, "", True, ""


def setup():
    py5.size(300, 200, py5.P3D)
    py5.text_size(12)
    py5.no_cursor()
    py5.get_surface().set_visible(True)
    py5.get_surface().get_native().warpPointer(1, 1)


def load_a_picture():
    py5.load_image(Path(py5_tools.__file__).parent / "resources/logo-64x64.png")
    py5.sqrt(4)


def start_threads():
    global promise
    py5.launch_repeating_thread(lambda: ticks.append("repeating"), name="tick", time_delay=0.4)
    py5.launch_thread(after, args=(0.5, "py5"))
    promise = py5.launch_promise_thread(after, args=(0.6, "promise"))
    threading.Thread(target=after, args=(0.7, "plain")).start()
    threading.Timer(0.9, ticks.append, ["timer"]).start()


def after(seconds, word):
    time.sleep(seconds)
    ticks.append(word)
    return word


def times():
    return py5.millis() / 1000, time.time() - began[0], datetime.datetime.now() - began[1]


def reseeded(seed):
    py5.random_seed(seed)
    py5.noise_seed(seed)
    return [py5.random(), py5.noise(0.5)]


def draw():
    global frames_held, on_screen
    frames_held += py5.is_key_pressed
    if py5.is_mouse_pressed:
        strokes.append((py5.pmouse_x, py5.mouse_x))
    py5.background(0)
    py5.camera(120, 0, 200, 100, 50, 0, 0, 1, 0)
    with py5.push_matrix():
        py5.translate(100, 50, -60)
        py5.rotate_z(py5.HALF_PI)
        py5.scale(2)
        py5.fill("#FF0000")
        py5.no_stroke()
        py5.box(20, 10, 10)
        on_screen = py5.screen_x(0, 0, 0), py5.screen_y(0, 0, 0)
    py5.camera()
    py5.text(label or f"Frame {py5.frame_count}", 9, 190)
    make_trouble()


def make_trouble():
    if trouble == "crash":
        print(coins[9])
    if trouble == "exit":
        sys.exit()
    if trouble == "late smooth":
        py5.smooth(8)
    if trouble == "thread":
        py5.launch_thread(lambda: 1 / 0)


def key_pressed(event):
    events.append(("down", event.get_key_code()))
    if py5.key == py5.ESC and keeps_escape:
        py5.intercept_escape()
    {"p": py5.no_loop, "r": py5.redraw, "l": py5.loop}.get(py5.key, int)()


def key_released():
    events.append(("up", py5.key_code))


def mouse_clicked():
    events.append((py5.mouse_x, py5.mouse_y))


def mouse_wheel(event):
    events.append(("wheel", event.get_count()))


def exiting():
    events.append("exiting")


py5.run_sketch()
