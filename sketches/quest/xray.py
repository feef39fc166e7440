"""The X-ray of Quest: beams, trigger radii and timers."""

from functools import partial

from lib.motion import spot_of
from lib.palette import CREAM, ICE, RED
from sketches.common.hero import RADIUS
from sketches.common.pen import Pen
from sketches.common.stage import Stage
from sketches.common.xray import LegendRow, XRay
from sketches.quest.rules import GIVER_REACH, PICKUP_REACH, QuestGame

LEGEND: list[LegendRow] = [
    ("line", RED, "A beam, or seconds until it is on"),
    ("circle", ICE, "A trigger, and a pad's timer"),
    ("circle", CREAM, "A body"),
]
LEGEND_X = 60  # pixels; clear of the health bar


def draw_xray(pen: Pen, stage: Stage, game: QuestGame) -> XRay:
    xray = XRay(pen, partial(stage.camera.to_screen, z=0.2))
    for laser in game.area.lasers:
        if laser.is_on:
            xray.line([spot_of(laser), laser.end], RED)
        elif stage.camera.sees(*spot_of(laser)):
            xray.note(f"{laser.off_for:.1f} s", (laser.posx, laser.posy - 1), RED)
    for pad in game.area.pads:
        if stage.camera.sees(*spot_of(pad)):
            xray.circle(spot_of(pad), PICKUP_REACH, ICE)
            xray.note("full" if pad.get_is_visible() else f"{pad.wait:.1f} s", spot_of(pad), ICE)
    if game.item.get_is_visible():
        xray.circle(spot_of(game.item), PICKUP_REACH, ICE)
    if game.giver_is_here:
        xray.circle(spot_of(game.giver), GIVER_REACH, ICE)
    for target in game.targets():
        if stage.camera.sees(*spot_of(target)):
            xray.circle(spot_of(target), target.radius, CREAM)
    xray.circle(spot_of(game.player), RADIUS, CREAM)
    return xray
