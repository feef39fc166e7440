"""Drawing in 3D. Each mesh is handed to Processing once, and kept as a shape."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import py5

from lib.motion import Spot, bearing, spot_of
from lib.palette import CREAM, INK, Colour
from sketches.common.backstage import java
from sketches.common.backstage.py5_private import java_of
from sketches.common.backstage.window import page, remembered
from sketches.common.draw.camera import FAR, FOCAL_LENGTH, NEAR, Camera
from sketches.common.draw.mesh import SOUTH, Mesh, disc, merged
from sketches.common.draw.models import mesh_of
from sketches.common.draw.terrain import cut_into_chunks
from sketches.common.play.hero import FACING_US, Hero
from sketches.common.window_size import HEIGHT, WIDTH

HIP_HEIGHT = 0.17  # tiles from the ground to the hero's body
PACES_PER_TILE = 0.62
LEAN = 0.3  # radians; figures lean away from the camera, which then sees faces and not just hair


def begin_solid() -> None:
    """Start drawing in 3D, where one unit is one tile and near things hide far ones."""
    py5.no_stroke()
    py5.hint(py5.ENABLE_DEPTH_TEST)
    left, top, zoom = page()  # a full screen may be wider or taller than the page
    wide, tall = WIDTH + 2 * left / zoom, HEIGHT + 2 * top / zoom
    py5.perspective(2 * math.atan(tall / 2 / FOCAL_LENGTH), wide / tall, NEAR, FAR)


def shape_of(mesh: Mesh) -> py5.Py5Shape:
    shape = py5.create_shape()
    shape.begin_shape(py5.QUADS)
    shape.no_stroke()
    shape.vertices(java.array(mesh.corners.reshape(-1, 3).astype(np.float32)))
    shape.end_shape()
    bgra = mesh.colours[..., [2, 1, 0, 3]].astype(np.uint8, order="C")
    shape.set_fills(java.array(bgra.view("<i4").ravel()))  # Processing packs a colour in an int
    return shape


@remembered()
def kept_shape(make_mesh: Callable[..., Mesh], *arguments: Hashable) -> py5.Py5Shape:
    """The shape of make_mesh(*arguments), which is made only once."""
    return shape_of(make_mesh(*arguments))


@remembered()
def model(name: str, tint: Colour = CREAM) -> py5.Py5Shape:
    """A model from a models.txt, for py5's shape(). It stands on (0, 0, 0) and faces us."""
    return shape_of(merged(mesh_of(name, tint)))


def draw_shape(
    shape: py5.Py5Shape,
    spot: Spot,
    z: float = 0,
    angle: float = FACING_US,
    size: float = 1,
    lean: float = 0,
) -> None:
    py5.push_matrix()
    py5.translate(*spot, z)
    py5.rotate_x(lean)
    py5.rotate_z(angle - FACING_US)
    py5.scale(size)
    py5.shape(shape)
    py5.pop_matrix()


class Land:
    """A large mesh, cut into chunks. A chunk becomes a shape when it is first needed."""

    def __init__(self, mesh: Mesh):
        self.mesh = mesh
        self.chunks, self.boxes = cut_into_chunks(mesh)
        self.shapes: dict[int, py5.Py5Shape] = {}

    def shapes_in(self, view: Camera) -> Iterator[py5.Py5Shape]:
        left, top, zoom = page()
        in_view = view.sees_boxes(self.boxes, WIDTH + 2 * left / zoom, HEIGHT + 2 * top / zoom)
        for index in np.flatnonzero(in_view).tolist():
            if index not in self.shapes:
                self.shapes[index] = shape_of(self.mesh.only(self.chunks[index]))
            yield self.shapes[index]


@remembered(2)  # the level that is being played, and the next
def land_of(make_mesh: Callable[..., Mesh], *arguments: Hashable) -> Land:
    return Land(make_mesh(*arguments))


def draw_land(view: Camera, make_mesh: Callable[..., Mesh], *arguments: Hashable) -> None:
    """Draw the part of make_mesh(*arguments) that is in view. The mesh is made only once."""
    py5.blend_mode(py5.REPLACE)  # quicker, and nothing here is see-through
    with fronts_only():
        for shape in land_of(make_mesh, *arguments).shapes_in(view):
            py5.shape(shape)
    py5.blend_mode(py5.BLEND)


def prepare(shapes: Iterable[py5.Py5Shape]) -> Iterator[None]:
    """A shape is slow the first time it is drawn. So each next() draws one, far out of sight."""
    for shape in shapes:
        draw_shape(shape, (0, 0), z=-2 * FAR)
        yield


@contextmanager
def fronts_only() -> Iterator[None]:
    """Skip the faces that look away from the camera. py5 has no word for it, so ask OpenGL."""
    graphics = java_of(py5.get_current_sketch().get_graphics())
    graphics.flush()  # what is still waiting to be drawn keeps both of its sides
    graphics.pgl.enable(graphics.pgl.CULL_FACE)
    yield
    graphics.pgl.disable(graphics.pgl.CULL_FACE)
    graphics.pgl.flush()  # start painting them now, while Python goes on with the frame


def draw_shadow(spot: Spot, radius: float, colour: Colour = INK, z: float = 0.02) -> None:
    """Lay a see-through disc on the ground, before drawing whatever stands on it."""
    py5.hint(py5.DISABLE_DEPTH_MASK)  # or shadows would cut holes in others
    draw_shape(kept_shape(disc, colour), spot, z, size=radius)
    py5.hint(py5.ENABLE_DEPTH_MASK)


def draw_rod(start: Spot, end: Spot, z: float, thickness: float, colour: Colour) -> None:
    """A glowing bar from one spot to another."""
    py5.push_matrix()
    py5.translate((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, z)
    py5.rotate_z(bearing(start, end))
    py5.fill(*colour)
    py5.box(math.dist(start, end), thickness, thickness)
    py5.pop_matrix()


def swing_of(hero: Hero) -> float:
    """How far forward the hero's right foot is, from -1 to 1."""
    return math.sin(hero.stride * PACES_PER_TILE * math.tau)


def body_height(hero: Hero, time: float) -> float:
    """The hero's body bobs as it walks, and breathes while it stands."""
    return HIP_HEIGHT + 0.07 * abs(swing_of(hero)) + 0.012 * math.sin(time * 3)


def draw_feet(hero: Hero, z: float = 0) -> None:
    """The hero's shadow, and its two swinging feet."""
    draw_shadow(spot_of(hero), 0.62)
    for side in -1, 1:
        foot = hero.beside(right=0.17 * side, ahead=0.04 + 0.12 * swing_of(hero) * side)
        draw_shape(model("foot"), foot, z, hero.angle)


def draw_whole_hero(hero: Hero, time: float, z: float = 0) -> None:
    draw_feet(hero, z)
    body = model("hero", (hero.r, hero.g, hero.b))
    draw_shape(body, spot_of(hero), z + body_height(hero, time), hero.angle, lean=LEAN)


@remembered()
def icon(name: str, tint: Colour) -> py5.Py5Shape:
    """A model seen flat from the front, one unit large."""
    mesh = mesh_of(name, tint, [SOUTH])
    mesh = mesh.only(np.argsort(mesh.corners[:, 0, 1]))  # the nearest faces last
    east, _, up = mesh.corners.T
    flat = np.array([east, up.max() / 2 - up, 0 * up]).T / max(up.max(), np.ptp(east))
    return shape_of(Mesh(flat, (mesh.colours * 1.1).clip(0, 255)))


def draw_icon(name: str, x: float, y: float, height: float, tint: Colour = CREAM) -> None:
    py5.push_matrix()
    py5.translate(x, y)
    py5.scale(height)
    py5.shape(icon(name, tint))
    py5.pop_matrix()
