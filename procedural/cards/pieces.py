"""Piece: the size of a card, token or tile, and the outline that it is cut along."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pixeltools import PixeltoolsError, Region, offset, rect
from pixeltools.arrays import Mask
from pixeltools.drawing import Path, Shape, boundary, path_data
from pixeltools.geometry import expand_bounds
from procedural.boxes import Box

from .shapes import SHAPE_NAMES, parse_shape, shape_in
from .sizes import MM, SAFE_MARGIN, Size, is_card_size, parse_length, parse_measures, parse_size

CORNER = 0.05
"""The radius of a card's corners, as a share of its shorter side."""
_SHORTEST_SIDE, _LONGEST_SIDE = 10, 600  # mm
_WIDEST_SAFE_SHARE = 0.127  # of the shorter side. A token has no room for a card's margin.
_FLAT_TOPPED_HEXAGON = "M 1 0 H 3 L 4 1 L 3 2 H 1 L 0 1 Z"
_SAMPLES = 400  # along a side
_MIDDLE_BONUS = 1.2  # A box in the middle is taken over one that is a little larger.
_LEAST_AREA = 0.02  # of its box
_DECIMALS = 3


class Piece(NamedTuple):
    size: Size
    cut: str = ""
    """A shape's name or path data, which is stretched to the size. Without one, it is a card with round corners."""

    def __str__(self) -> str:
        shape = "hexagon" if self.cut == _FLAT_TOPPED_HEXAGON else self.cut
        name = shape if shape in ("", *SHAPE_NAMES) else "own shape"
        return f"{self.size.width / MM:.0f}×{self.size.height / MM:.0f} mm{name and f' ({name})'}"

    @property
    def is_rectangular(self) -> bool:
        return self.cut in ("", "rect")

    @property
    def is_card(self) -> bool:
        """Whether the art that is made for cards suits it."""
        return self.is_rectangular and is_card_size(self.size)

    @property
    def safe_margin(self) -> float:
        return min(SAFE_MARGIN, _WIDEST_SAFE_SHARE * min(self.size))

    def outline(self) -> Shape:
        if not self.cut:
            return rect(0, 0, *self.size, CORNER * min(self.size))
        return shape_in(Box(0, 0, *self.size), self.cut, 0)

    def grown(self, distance: float) -> Region:
        """Return the piece with `distance` dots added all round, or taken off if it is negative."""
        return offset(self.outline(), distance) if distance else self.outline()

    def reverse(self) -> "Piece":
        """Return the piece as it is seen from behind."""
        return self if self.cut in ("", *SHAPE_NAMES, _FLAT_TOPPED_HEXAGON) else _mirrored(self)

    def safe_box(self) -> Box:
        """Return the largest box that keeps the safe margin from the cut."""
        if self.is_rectangular:
            return Box(0, 0, *self.size).inset(self.safe_margin + 1)
        return _largest_safe_box(self)


def parse_piece(size: object, cut: object, usual: Size) -> Piece:
    """Parse a piece's size and cut. Either may be None. One length is its width, and gives it equal sides."""
    shape = "" if cut is None else parse_shape(cut)
    sides = usual if size is None else _parse_sides(str(size), shape)
    if shape == "hexagon" and sides.width > sides.height:
        return Piece(sides, _FLAT_TOPPED_HEXAGON)
    if shape in ("", *SHAPE_NAMES):
        return Piece(sides, shape)
    # A knife follows every line, so open ends are closed and overlapping parts are joined first.
    written = Piece(sides, shape)
    if _samples(written.outline(), sides).mean() < _LEAST_AREA or not (edge := inner_outline(written, 0)):
        raise PixeltoolsError(f"the cut {cut!r} encloses nothing. Write a closed outline.")
    return Piece(sides, edge[0])


def _parse_sides(written: str, cut: str) -> Size:
    if width := parse_length(written):
        size = Size(width, width * (2 / math.sqrt(3) if cut == "hexagon" else 1))
    else:
        size = parse_measures(written) or parse_size(written)
    if min(size) < _SHORTEST_SIDE * MM - 0.01 or max(size) > _LONGEST_SIDE * MM + 0.01:
        raise PixeltoolsError(
            f"a piece cannot be {written}. Give it sides from {_SHORTEST_SIDE} to {_LONGEST_SIDE} mm."
        )
    return size


@lru_cache(maxsize=256)
def inner_outline(piece: Piece, distance: float) -> tuple[str, Box] | None:
    """Return the line that runs `distance` dots inside the cut, as path data and its box, or None if there is none."""
    region = piece.grown(-distance)
    if not (curves := boundary(region, expand_bounds(region.bounds, 1))):
        return None
    return path_data(curves, _DECIMALS), Box.of(curves.flattened(0.01).bounds())


@lru_cache(maxsize=64)
def _mirrored(piece: Piece) -> Piece:
    outline = Path(piece.outline().curves).mirrored(x=piece.size.width / 2)
    return piece._replace(cut=path_data(outline.curves, _DECIMALS))


def _samples(region: Region, size: Size) -> Mask:
    """Test a grid of points over a piece's box."""
    shares = (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    return region.contains(shares * size.width, shares[:, None] * size.height)


@lru_cache(maxsize=64)
def _largest_safe_box(piece: Piece) -> Box:
    inside = _samples(piece.grown(-piece.safe_margin), piece.size)
    places = range(_SAMPLES // 10, _SAMPLES, _SAMPLES // 10)
    boxes = {(x, y): _largest_box_about(inside, x, y) for x in places for y in places}
    middle = _SAMPLES // 2, _SAMPLES // 2
    best = max(
        boxes, key=lambda at: boxes[at].width * boxes[at].height * (_MIDDLE_BONUS if at == middle else 1)
    )
    (left, top, width, height), (across, down) = boxes[best], (side / _SAMPLES for side in piece.size)
    if not width:  # It is too thin to have a safe zone.
        return Box(0, 0, *piece.size).inset(piece.safe_margin)
    return Box(left * across, top * down, width * across, height * down)


def _largest_box_about(inside: Mask, x: int, y: int) -> Box:
    """Return the largest box of true cells whose middle is the grid's corner point x, y."""
    across, down = min(x, _SAMPLES - x), min(y, _SAMPLES - y)
    near = inside[y - down : y + down, x - across : x + across]
    # A cell of the lower right quarter counts if its mirror images in the other three are true too.
    quarter = (near & near[::-1] & near[:, ::-1] & near[::-1, ::-1])[down:, across:]
    widths = np.minimum.accumulate(np.logical_and.accumulate(quarter, axis=1).sum(axis=1))
    rows = int((widths * np.arange(1, down + 1)).argmax()) + 1
    return Box(x, y, 0, 0).inset(-int(widths[rows - 1]), -rows)
