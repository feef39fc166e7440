"""What the page needs for pointing: each shape's call, its line, its outline and its axes."""

import math
from typing import Any, NamedTuple

import numpy as np

from classroom.running.advice import Place
from classroom.testing.drawn import THIN, Drawn
from classroom.watch.values import text_of

MOST_SHAPES = 3000  # the last ones that were drawn
MOST_MOVES = 30  # calls such as translate() in a frame, after which only each line's first is noted
MOST_CORNERS = 200
AXIS = 70  # pixels
UNITS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]  # the origin, and one step along each axis
IN_ORDER = "point", "line", "triangle", "quad", "end_shape"  # their corners make their outline
RING = np.array([(math.cos(n * math.tau / 32), math.sin(n * math.tau / 32), 0) for n in range(32)])

Spot = tuple[float, float]


def described(things: list[Drawn], is_3d: bool) -> list[dict[str, Any]]:
    """The last one is on top. In 3D we cannot tell which that is, so small things win."""
    things = [thing for thing in things[-MOST_SHAPES:] if thing.opacity]
    if is_3d:
        things.sort(key=lambda thing: -thing.box.width * thing.box.height * thing.has_depth)
        things.sort(key=lambda thing: thing.name != "background")
    return [description(thing, is_3d) for thing in things]


def description(thing: Drawn, is_3d: bool) -> dict[str, Any]:
    def to_screen(points: Any) -> Any:
        return thing.to_screen(np.asarray(points) @ thing.matrix[:3, :3].T + thing.matrix[:3, 3])

    corners = thing.outline
    middle, reach = (corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0) / 2
    if thing.name in ("circle", "ellipse", "arc"):
        outline = to_screen(middle + RING * reach)
    elif thing.name == "sphere":
        outline = hull(to_screen(np.vstack([np.roll(RING, n, axis=1) for n in range(3)]) * reach))
    elif thing.name in IN_ORDER and len(corners) <= MOST_CORNERS:
        outline = to_screen(corners)
    else:
        outline = hull(to_screen(corners[:: len(corners) // MOST_CORNERS + 1]))
    is_moved = not np.allclose(thing.matrix, np.eye(4), atol=1e-3)
    return {
        "call": call_text(thing.name, () if thing.name == "end_shape" else thing.args),
        "places": thing.places,
        "outline": np.nan_to_num(outline).round(1).tolist(),
        "is_filled": thing.name not in THIN,
        "weight": thing.weight if thing.stroke else 0,
        "only_by_line": thing.name == "background",  # or the mouse would always be on it
        "axes": axes(to_screen(UNITS[: 4 if is_3d else 3])) if is_moved else None,
    }


class Move(NamedTuple):
    """A call such as translate(), and where the UNITS were on the screen before and after it."""

    name: str
    args: tuple[Any, ...]
    places: list[Place]
    before: list[Spot]
    after: list[Spot]

    def description(self) -> dict[str, Any]:
        """It draws nothing. Its outline is the way that (0, 0) has gone."""
        before, after = axes(self.before), axes(self.after)
        way = {"outline": [before[0], after[0]], "is_filled": False, "weight": 0, "axes": after}
        call = call_text(self.name, self.args)
        return way | {"call": call, "places": self.places, "only_by_line": True}


def units_now(sketch: Any, is_3d: bool) -> list[Spot]:
    units = UNITS if is_3d else [unit[:2] for unit in UNITS[:3]]
    return [(sketch.screen_x(*unit), sketch.screen_y(*unit)) for unit in units]


def call_text(name: str, args: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(text_of, args))})"


def axes(units_on_screen: Any) -> list[Any]:
    """Where (0, 0) lands on the screen, and the tips of the arrows along x, y and perhaps z."""
    origin, *tips = np.asarray(units_on_screen)
    steps = np.array(tips) - origin
    zoom = max(np.linalg.norm(steps, axis=1).max(), 1e-6)
    tips_at = origin + steps / zoom * AXIS * np.clip(zoom, 0.5, 2.5)  # scale() shows, within reason
    return list(np.nan_to_num([origin, *tips_at]).round(1).tolist())


def hull(points: Any) -> list[Spot]:
    """The outline that a rubber band round these points would have."""

    def one_side(spots: list[Spot]) -> list[Spot]:
        side: list[Spot] = []
        for x, y in spots:
            while len(side) > 1:
                (ax, ay), (bx, by) = side[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                side.pop()
            side.append((x, y))
        return side[:-1]

    spots = sorted(map(tuple, points.tolist()))
    return one_side(spots) + one_side(spots[::-1]) or spots
