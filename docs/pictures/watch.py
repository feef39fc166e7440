"""Record watch.gif from the real page, in Chromium.

.sketchbook/env/bin/python -m docs.pictures.watch
"""

import io
from pathlib import Path

from PIL import Image

from tests.window.browser import new_page
from tests.window.desktop import Desktop
from tests.window.watching import CATCH, MENDED, go_to, point_at, wait_for_frame, watching

SIZE = 910, 440
PLAIN = "<b>Caught!</b>", "Caught!"
pictures, times = [], []

with Desktop() as desktop, new_page() as page:

    def take(milliseconds: int) -> None:
        page.wait_for_timeout(min(milliseconds, 500))
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        pictures.append(shot.resize(SIZE, Image.Resampling.LANCZOS))
        times.append(milliseconds)

    def film(frames: range) -> None:
        for frame in frames:
            go_to(page, frame)
            take(70)

    file = desktop.folder / "catch.py"
    file.write_text(CATCH.replace(*PLAIN))
    with watching(file, page, desktop.env):
        page.keyboard.down("ArrowRight")
        wait_for_frame(page, 28)
        page.keyboard.up("ArrowRight")
        wait_for_frame(page, 100)
        page.keyboard.press("F8")
        page.locator(".line[data-line='46']").scroll_into_view_if_needed()
        page.locator("#timeline").evaluate("slider => slider.style.outline = 'none'")
        film(range(4, 84, 4))  # the ball goes through the paddle
        take(600)
        film(range(78, 65, -2))
        point_at(page, 460, 465)
        page.locator("#call").wait_for()
        take(1600)
        page.locator(".line[data-line='43']").click(position={"x": 5, "y": 5})
        take(1400)
        file.write_text(MENDED.replace(*PLAIN))
        page.locator("#printed").wait_for()
        take(1800)
        film(range(68, 101, 4))
        take(1000)

colours = pictures[26].quantize(255)  # that of the pointing has every colour
first, *rest = (each.quantize(palette=colours, dither=Image.Dither.NONE) for each in pictures)
gif = Path(__file__).with_suffix(".gif")
first.save(gif, save_all=True, append_images=rest, duration=times, loop=0)
