"""Drawing in 3D. Each mesh is handed to Processing once, and kept as a shape."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from lib.motion import Spot, bearing
from lib.palette import CREAM, HEIGHT, INK, WIDTH, Colour
from lib.search import Tile
from sketches.common import java
from sketches.common.camera import FIELD_OF_VIEW, Camera
from sketches.common.hero import FACING_US, Hero
from sketches.common.mesh import SOUTH, Mesh, disc
from sketches.common.models import Model
from sketches.common.terrain import CHUNK, cut_into_chunks

if TYPE_CHECKING:
    from py5 import Py5Shape, Sketch

NEAR, FAR = 1, 120  # tiles from the camera; Processing's own limits are meant for pixels
HIP_HEIGHT = 0.17  # tiles from the ground to the hero's body
PACES_PER_TILE = 0.62
LEAN = 0.3  # radians; figures lean away from the camera, which then sees faces and not just hair


class Stage:
    def __init__(self, sketch: Sketch, models: dict[str, Model]):
        self.sketch = sketch
        self.models = models
        self.camera = Camera()
        self.shapes: dict[object, Py5Shape] = {}
        self.place: object = None  # what the terrain was made from
        self.chunks: dict[Tile, Mesh] = {}
        self.chunk_shapes: dict[Tile, Py5Shape] = {}

    def begin(self, camera: Camera) -> None:
        self.camera = camera
        self.sketch.no_stroke()
        self.sketch.hint(self.sketch.ENABLE_DEPTH_TEST)
        self.sketch.perspective(FIELD_OF_VIEW, WIDTH / HEIGHT, NEAR, FAR)
        self.sketch.camera(*camera.eye, camera.x, camera.y, 0, 0, 1, 0)

    def retain(self, mesh: Mesh) -> Py5Shape:
        shape = self.sketch.create_shape()
        shape.begin_shape(self.sketch.QUADS)
        shape.no_stroke()
        shape.vertices(java.array(mesh.corners.reshape(-1, 3).astype(np.float32)))
        shape.end_shape()
        bgra = mesh.colours[..., [2, 1, 0, 3]].astype(np.uint8, order="C")
        shape.set_fills(java.array(bgra.view("<i4").ravel()))  # Processing packs a colour in an int
        return shape

    def shape(self, name: object, make_mesh: Callable[[], Mesh]) -> Py5Shape:
        if name not in self.shapes:
            self.shapes[name] = self.retain(make_mesh())
        return self.shapes[name]

    def terrain(self, place: object, make_mesh: Callable[[], Mesh]) -> None:
        """Draw the chunks that are in view. The mesh is made only when the place has changed."""
        if place != self.place:
            self.place, self.chunks, self.chunk_shapes = place, cut_into_chunks(make_mesh()), {}
        left, top = self.camera.to_ground(0, 0, z=-1)
        right, bottom = 2 * self.camera.x - left, self.camera.to_ground(0, HEIGHT, z=3)[1]
        self.sketch.blend_mode(self.sketch.REPLACE)  # quicker, and nothing here is see-through
        for row in range(int(bottom // CHUNK), int((top - 1) // CHUNK) - 1, -1):
            for col in range(int((left - 1) // CHUNK), int((right + 1) // CHUNK) + 1):
                if (row, col) in self.chunks:
                    self.chunk_shapes[row, col] = self.retain(self.chunks.pop((row, col)))
                if (row, col) in self.chunk_shapes:
                    self.sketch.shape(self.chunk_shapes[row, col])
        self.sketch.blend_mode(self.sketch.BLEND)

    def put(
        self, shape: Py5Shape, spot: Spot, z: float, angle: float, size: float, lean: float = 0
    ) -> None:
        sketch = self.sketch
        if self.camera.sees(*spot, margin=70 + 40 * size):
            sketch.push_matrix()
            sketch.translate(*spot, z)
            sketch.rotate_x(lean)
            sketch.rotate_z(angle - FACING_US)
            sketch.scale(size)
            sketch.shape(shape)
            sketch.pop_matrix()

    def model(
        self,
        name: str,
        spot: Spot,
        z: float = 0,
        angle: float = FACING_US,
        size: float = 1,
        lean: float = 0,
        tint: Colour = CREAM,
    ) -> None:
        shape = self.shape((name, tint), lambda: self.models[name].mesh(tint))
        self.put(shape, spot, z, angle, size, lean)

    def shadow(self, spot: Spot, radius: float, colour: Colour = INK, z: float = 0.02) -> None:
        shape = self.shape(("shadow", colour), lambda: disc(colour, 190, rim_opacity=0))
        self.decal(shape, spot, radius, z)

    def decal(self, shape: Py5Shape, spot: Spot, radius: float, z: float = 0.02) -> None:
        """Lay a see-through shape on the ground, before drawing whatever stands on it."""
        self.sketch.hint(self.sketch.DISABLE_DEPTH_MASK)  # or shadows would cut holes in others
        self.put(shape, spot, z, FACING_US, radius)
        self.sketch.hint(self.sketch.ENABLE_DEPTH_MASK)

    def rod(self, start: Spot, end: Spot, z: float, thickness: float, colour: Colour) -> None:
        """A glowing bar from one spot to another."""
        sketch = self.sketch
        sketch.push_matrix()
        sketch.translate((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, z)
        sketch.rotate_z(bearing(start, end))
        sketch.fill(*colour)
        sketch.box(math.dist(start, end), thickness, thickness)
        sketch.pop_matrix()

    def hero(self, hero: Hero, time: float, z: float = 0) -> None:
        """The hero: swinging its feet as it walks, and breathing while it stands."""
        swing = math.sin(hero.stride * PACES_PER_TILE * math.pi * 2)
        bob = 0.07 * abs(swing) + 0.012 * math.sin(time * 3)
        spot = hero.posx, hero.posy
        self.shadow(spot, 0.62)
        self.model(
            "hero", spot, z + HIP_HEIGHT + bob, hero.angle, 1, LEAN, tint=(hero.r, hero.g, hero.b)
        )
        for side in -1, 1:
            foot = hero.beside(right=0.17 * side, ahead=0.04 + 0.2 * swing * side)
            self.model("foot", foot, z, hero.angle)

    def icon(self, name: str, x: float, y: float, height: float, tint: Colour = CREAM) -> None:
        """A model seen flat from the front, centred on a place of the HUD."""

        def flatten() -> Mesh:
            mesh = self.models[name].mesh(tint, [SOUTH])
            mesh = mesh.only(np.argsort(mesh.corners[:, 0, 1]))  # the nearest faces last
            east, _, up = mesh.corners.T
            longest = max(up.max(), np.ptp(east))
            flat = np.array([east, up.max() / 2 - up, 0 * up]).T / longest
            return Mesh(flat, (mesh.colours * 1.1).clip(0, 255))

        self.sketch.push_matrix()
        self.sketch.translate(x, y)
        self.sketch.scale(height)
        self.sketch.shape(self.shape(("icon", name, tint), flatten))
        self.sketch.pop_matrix()
