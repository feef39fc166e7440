"""Turning blocks into shaded faces, with numpy. Models and mazes both go through here.

x is east, y is south (towards the camera) and z is up. The shading is stored in the colours
of the corners, so drawing needs no lights. Seen from its front, a face's corners go clockwise,
which is how OpenGL tells front from back. This is advanced numpy, and you can skip it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Direction = tuple[int, int, int]

EAST, WEST, SOUTH, NORTH, UP = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)
BRIGHTNESS = {UP: 1.0, SOUTH: 0.93, WEST: 0.82, EAST: 0.68, NORTH: 0.8}  # no underside is ever seen
SUN = np.array([-0.09, -0.1, -0.05])  # blocks on this side of a corner shade it the most
BLOCK_SHADE = 0.1  # how much an average block darkens a corner that it touches
SHADOW_TINT = np.array([1.08, 1.05, 0.72])  # shadows take less blue, so they look cool
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
SEAM = 0.0003  # tiles; far less than a pixel
OTHER_WAY_ROUND = [0, 3, 2, 1]  # the corners of a face


class Mesh(NamedTuple):
    corners: Array  # (faces, 4, 3): x, y and z
    colours: Array  # (faces, 4, 4): red, green, blue and opacity, from 0 to 255

    def moved(self, x: float, y: float, z: float = 0) -> "Mesh":
        return Mesh(self.corners + np.tile(np.float32([x, y, z]), (4, 1)), self.colours)

    def scaled(self, size: float) -> "Mesh":
        return Mesh(self.corners * size, self.colours)

    def laid_down(self) -> "Mesh":
        """The mesh lying on its back, with its top to the north."""
        return Mesh(self.corners[..., [0, 2, 1]] * [1, -1, 1], self.colours)

    def leaning(self, angle: float) -> "Mesh":
        """The mesh tipped back, with its top towards the north."""
        cos, sin = np.cos(angle), np.sin(angle)
        return Mesh(self.corners @ [[1, 0, 0], [0, cos, sin], [0, -sin, cos]], self.colours)

    def mirrored(self) -> "Mesh":
        """The mesh with x and y swapped, so that what ran east runs south."""
        corners = self.corners[..., [1, 0, 2]]
        return Mesh(corners[:, OTHER_WAY_ROUND], self.colours[:, OTHER_WAY_ROUND])

    def facing(self) -> Array:
        """For each face, the direction that it looks in, such as UP."""
        along, across = (self.corners[:, each] - self.corners[:, 0] for each in (1, 3))
        return np.asarray(np.sign(np.cross(along, across)))

    def cropped(self, low: Array, high: Array) -> "Mesh":
        """The faces cut down to the box between two corners. Each may have a box of its own."""
        corners = self.corners.clip(low, high)
        first = self.corners[:, :1]
        edges = self.corners[:, [1, 3]] - first
        shares = (corners - first) @ edges.swapaxes(1, 2) / (edges**2).sum(axis=2)[:, None]
        u, v = shares[..., 0], shares[..., 1]  # from 0 to 1, along the two edges of the old face
        weights = np.stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v], axis=-1)
        return Mesh(corners, (weights @ self.colours).round(3))

    def sealed(self) -> "Mesh":
        """Each face a hair larger. Where unequal faces meet, a pixel could fall between them."""
        outwards = np.sign(self.corners - self.corners[:, [2, 3, 0, 1]])
        return Mesh(self.corners + SEAM * outwards, self.colours)

    def only(self, faces: Array) -> "Mesh":
        return Mesh(self.corners[faces], self.colours[faces])

    def lit(self, shares: Array | float) -> "Mesh":
        """The mesh with its red, green and blue multiplied by the shares."""
        colours = self.colours.astype(np.float32)
        for channel in range(3):  # quicker than all three at once
            colours[..., channel] *= np.broadcast_to(shares, self.corners.shape)[..., channel]
        return Mesh(self.corners, colours.clip(0, 255))


def join(meshes: Sequence[Mesh]) -> Mesh:
    return Mesh(
        np.concatenate([mesh.corners for mesh in meshes], dtype=np.float32),
        np.concatenate([mesh.colours for mesh in meshes], dtype=np.float32),
    )


def merged(mesh: Mesh) -> Mesh:
    """The same picture in fewer faces: neighbours become one where the colour stays the same."""
    for _ in range(2):  # along the first edge of each face, and then along the other
        first, way = mesh.corners[:, 0], np.sign(mesh.corners[:, 1] - mesh.corners[:, 0])
        line = (mesh.corners[:, [0, 3]] * (way == 0)[:, None]).reshape(-1, 6)
        corners, colours = mesh.only(np.lexsort([(first * way).sum(axis=1), *line.T, *way.T]))
        starts, ends = np.s_[:, [0, 3]], np.s_[:, [1, 2]]  # two corners each
        is_even = (colours[starts] == colours[ends]).all(axis=(1, 2))
        touches = (corners[starts][1:] == corners[ends][:-1]).all(axis=(1, 2))
        matches = (colours[1:] == colours[:-1]).all(axis=(1, 2))
        is_new = np.append(True, ~(touches & matches & is_even[1:]))
        longer = corners[is_new]
        longer[ends] = corners[np.roll(is_new, -1)][ends]
        mesh = Mesh(longer[:, OTHER_WAY_ROUND], colours[is_new][:, OTHER_WAY_ROUND])
    return mesh.sealed()


def mesh_blocks(
    solid: Array, colours: Array, edges: Sequence[Array], sides: Sequence[Direction]
) -> Mesh:
    """The faces of the solid blocks that look towards one of the sides and touch no other block.

    solid[x, y, z] says whether there is a block, and colours[x, y, z] is its colour.
    Along each axis, block i reaches from edges[axis][i] to edges[axis][i + 1].
    """
    padded = np.pad(solid, 1)  # an empty border gives every block neighbours to ask about
    strides = np.array([padded[0].size, padded.shape[2], 1])  # from (x, y, z) to a place in a line
    is_solid = padded.ravel()
    meshes = []
    all_blocks = np.argwhere(solid)
    all_places = (all_blocks + 1) @ strides
    for side in sides:
        ahead = all_places + strides @ side
        is_bare = ~is_solid[ahead]
        blocks, square = all_blocks[is_bare], square_across(side)
        lattice = blocks[:, None] + (0.5 + np.array(side) / 2 + square).astype(int)
        corners = np.stack([edges[axis][lattice[..., axis]] for axis in range(3)], axis=-1)

        # Soft shadows: four blocks in front of the face meet at each corner, and darken it.
        round_corners = (square[:, None] + square).astype(int) @ strides
        shade = is_solid[ahead[is_bare, None, None] + round_corners] @ (BLOCK_SHADE + square @ SUN)
        darkness = 1 - BRIGHTNESS[side] * (1 - shade)
        lit = colours[tuple(blocks.T)][:, None] * (1 - darkness[..., None] * SHADOW_TINT)
        meshes.append(Mesh(corners, np.dstack([lit.clip(0, 255), np.full(shade.shape, 255)])))
    return join(meshes)


@cache
def square_across(side: Direction) -> Array:
    """The corners of a face of size 1 that looks towards the side."""
    square: Array = np.insert(SQUARE, int(np.flatnonzero(side)[0]), 0, axis=1)
    return square[OTHER_WAY_ROUND] if side in (SOUTH, WEST) else square


def patches(bounds: Array, z: float, colours: Array) -> Mesh:
    """Level rectangles. Each row of bounds is west, north, east, south, and has one colour."""
    corners = np.insert(bounds[:, [[0, 1], [2, 1], [2, 3], [0, 3]]].astype(float), 2, z, axis=2)
    opaque = np.insert(np.broadcast_to(colours, (len(bounds), 3)).clip(0, 255), 3, 255, axis=1)
    return Mesh(corners, opaque[:, None].repeat(4, axis=1))


def disc(colour: Sequence[int]) -> Mesh:
    """A shadow or a glow of radius 1 on the ground, which fades away towards its rim."""
    quads = 6  # a rim that cannot be seen need not be round
    angles = (np.arange(quads)[:, None] + np.array([0, 0, 0.5, 1])) * 2 * np.pi / quads
    reach = np.array([0, 1, 1, 1])
    corners = np.stack([np.cos(angles) * reach, np.sin(angles) * reach, 0 * angles], axis=-1)
    colours = [[*colour, 190], *[[*colour, 0]] * 3]
    return Mesh(corners, np.tile(colours, (quads, 1, 1)))


def outline(mesh: Mesh, width: float, colour: Sequence[int]) -> Mesh:
    """A flat backing for a flat model: its front faces, each a little larger, behind it."""
    depths = mesh.corners[..., 1]
    front = mesh.corners[(np.ptp(depths, axis=1) == 0) & (depths[:, 0] > 0)]
    corners = front + width * np.sign(front - front.mean(axis=1, keepdims=True))
    corners[..., 1] = 0
    return Mesh(corners, np.tile([*colour, 255], (len(corners), 4, 1)))
