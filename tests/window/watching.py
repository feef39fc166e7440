"""`sketchbook watch` in a real browser, as a user meets it."""

import subprocess
import sys
from contextlib import contextmanager

from tests.window.desktop import ROOT, stop, wait_until

# Its mistake: the ball never has a ball_y of exactly 435, so it goes through the paddle.
CATCH = '''\
"""Catch the ball with the paddle."""

ball_x, ball_y = 200, 60
speed_x, speed_y = 3, 6
paddle_x = 330
score = 0
trail = []


def setup():
    size(750, 500)
    no_stroke()
    text_size(32)


def draw():
    move_paddle()
    move_ball()
    background(52, 43, 92)
    for age, (x, y) in enumerate(trail):
        fill(255, 148, 54, 12 * age)
        circle(x, y, 3 * age)
    fill(255, 210, 62)
    circle(ball_x, ball_y, 40)
    fill(66, 214, 128)
    rect(paddle_x - 70, 455, 140, 20, 10)
    fill(255)
    text(f"Score: {score}", 20, 45)


def move_paddle():
    global paddle_x
    if is_key_pressed and key_code == RIGHT:
        paddle_x = min(paddle_x + 5, 400)


def move_ball():
    global ball_x, ball_y, speed_y, score
    ball_x += speed_x
    ball_y += speed_y
    trail[:] = [*trail[-11:], (ball_x, ball_y)]
    is_near = abs(ball_x - paddle_x) < 70
    if is_near and ball_y == 435:
        speed_y = -speed_y
        score += 1
        print("<b>Caught!</b>")
'''
MENDED = CATCH.replace("ball_y == 435", "ball_y >= 435")


@contextmanager
def watching(file, page, env, held=None):
    """Run the command, and open its address. Gives the command's process.

    The key `held` goes down before the first frame, with no click first, and stays down.
    """
    if held:
        page.route("**/show", lambda ask: (page.keyboard.down(held), ask.continue_()), times=1)
    command = [sys.executable, "-m", "classroom", "watch", file, "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(process.stdout.readline().strip())
            wait_for_frame(page, 2)
            yield process
        finally:
            process.terminate()
            stop(process)


def frame_on(page):
    return int(page.get_attribute("#picture", "data-frame") or 0)


def wait_for_frame(page, least):
    wait_until(lambda: frame_on(page) >= least, f"frame {least}")


def go_to(page, frame):
    page.fill("#timeline", str(frame))
    page.locator(f"#picture[data-frame='{frame}']").wait_for()


def point_at(page, x, y):
    box = page.locator("#picture").bounding_box()
    zoom = box["width"] / int(page.get_attribute("#picture", "width"))
    page.mouse.move(box["x"] + zoom * x, box["y"] + zoom * y)


def drag(page, number, pixels):
    number.hover()
    box = number.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=4)
    page.mouse.up()
