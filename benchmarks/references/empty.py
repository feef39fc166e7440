"""The least that a P3D sketch can do."""

from py5 import P3D, background, frame_rate, size


def settings() -> None:
    size(750, 500, P3D)


def setup() -> None:
    frame_rate(1000)


def draw() -> None:
    background(0)
