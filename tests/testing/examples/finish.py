"""Lets a sketch that really runs in py5 save its picture and end."""

import os


def finish(sketch, last_frame=8):
    if "REAL_PICTURE" in os.environ and sketch.frame_count == last_frame:
        sketch.save(os.environ["REAL_PICTURE"], use_thread=False)
        os._exit(0)
