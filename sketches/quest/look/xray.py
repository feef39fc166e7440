"""The X-ray of Quest: beams, trigger radii and timers."""

from functools import partial

from lib.motion import spot_of
from lib.palette import CREAM, ICE, RED
from sketches.common.draw.camera import Camera
from sketches.common.draw.xray import LegendRow, XRay
from sketches.common.play.hero import RADIUS
from sketches.quest.rules import GIVER_REACH, PICKUP_REACH, QuestGame

LEGEND: list[LegendRow] = [
    ("line", RED, "A beam, or seconds until it is on"),
    ("circle", ICE, "Touch distance, and a pad's timer"),
    ("circle", CREAM, "The size of a body"),
]


def draw_xray(game: QuestGame, view: Camera) -> None:
    draw_outlines(game, view).legend(LEGEND)


def draw_outlines(game: QuestGame, view: Camera) -> XRay:
    xray = XRay(partial(view.to_screen, z=0.2))
    for laser in game.area.lasers:
        if laser.is_on:
            xray.line([spot_of(laser), laser.end], RED)
        elif view.sees(*spot_of(laser), margin=70):
            xray.note(f"{laser.off_for:.1f} s", (laser.posx, laser.posy - 1), RED)
    for pad in game.area.pads:
        if view.sees(*spot_of(pad)):
            xray.circle(spot_of(pad), PICKUP_REACH, ICE)
            xray.note("full" if pad.get_is_visible() else f"{pad.wait:.1f} s", spot_of(pad), ICE)
    if game.item.get_is_visible():
        xray.circle(spot_of(game.item), PICKUP_REACH, ICE)
    if game.giver_is_here:
        xray.circle(spot_of(game.giver), GIVER_REACH, ICE)
    for target in game.targets():
        if view.sees(*spot_of(target)):
            xray.circle(spot_of(target), target.radius, CREAM)
    xray.circle(spot_of(game.player), RADIUS, CREAM)
    return xray
