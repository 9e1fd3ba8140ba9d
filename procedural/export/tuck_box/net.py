"""The flat shape that folds into a carton with reverse tuck ends.

Points are complex, in mm, with y down and the printed side up. The walls stand in a row, with their tops on y = 0.
The top lid hangs on the front and tucks in behind the rear's thumb notch. The bottom lid hangs on the rear.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from pixeltools.geometry import Affine
from procedural.boxes import Box

from .carton import BOARD, Carton

Polyline = list[complex]
Fold = tuple[complex, complex]

ONE_PIECE = (("left", "front", "right", "rear"),)
TWO_PIECES = (("left", "front"), ("right", "rear"))
_LOCK_DROP = 1.5 * BOARD  # A tuck's ears start this far below its fold, and so catch under the dust flaps.
_TUCK_CLEARANCE = 2.5 * BOARD  # at each end: half a wall, a glue tab and some play
_TAPER = math.tan(math.radians(15))
_ARC_STEPS = 24


class CartonPanel(NamedTuple):
    """The room for art on one face."""

    name: str
    """left, front, right, rear, top or bottom."""
    box: Box
    is_upside_down: bool = False


class CartonPiece(NamedTuple):
    """What is cut from one sheet."""

    body: Polyline
    """The outline without the glue tab, clockwise from the foot of the tab's fold to its head."""
    tab: Polyline
    slits: list[Polyline]
    folds: list[Fold]
    panels: list[CartonPanel]

    @property
    def cuts(self) -> list[Polyline]:
        return [[*self.body, *self.tab, self.body[0]], *self.slits]

    @property
    def box(self) -> Box:
        xs, ys = zip(*((point.real, point.imag) for point in (*self.body, *self.tab)), strict=True)
        return Box.of((min(xs), min(ys), max(xs), max(ys)))


class _WallEnd(NamedTuple):
    """What stands on one end of a wall, drawn above a wall that runs from the origin to the right."""

    edge: Polyline
    slits: Sequence[Polyline] = ()
    folds: Sequence[Fold] = ()

    def placed(self, place: Affine) -> "_WallEnd":
        return _WallEnd(
            [place(point) for point in self.edge],
            [[place(point) for point in slit] for slit in self.slits],
            [(place(start), place(end)) for start, end in self.folds],
        )


def build_piece(carton: Carton, walls: Sequence[str]) -> CartonPiece:
    """Build a piece from its walls, left to right, with a glue tab after the last."""
    tops, bottoms, folds, panels = [], [], [], []
    left = 0.0
    for name in walls:
        wall = Box(left, 0, carton.width if name in ("front", "rear") else carton.depth, carton.height)
        left += wall.width
        top, bottom = _ends(carton, name)
        foot = complex(left, carton.height)
        tops.append(top.placed(Affine(shift=wall.left)))
        bottoms.append(bottom.placed(Affine(-1, shift=foot)))
        folds.append((complex(left, 0), foot))
        panels += _panels(carton, name, wall)
    ends = [*reversed(bottoms), *tops]
    return CartonPiece(
        body=[point for end in ends for point in end.edge],
        tab=[left + point for point in _glue_tab(carton)],
        slits=[slit for end in ends for slit in end.slits],
        folds=folds + [fold for end in ends for fold in end.folds],
        panels=panels,
    )


def _ends(carton: Carton, wall: str) -> tuple[_WallEnd, _WallEnd]:
    """Return a wall's top and bottom. The bottom is given a half turn, which swaps front and rear as the lids do."""
    if wall == "front":
        return _lid(carton), _WallEnd([0j, complex(carton.width)])
    if wall == "rear":
        return _thumb_notch(carton), _lid(carton)
    flap = _dust_flap(carton)
    if wall == "right":
        flap = flap._replace(edge=_mirror(flap.edge, carton.depth))
    return flap, flap


def _panels(carton: Carton, name: str, wall: Box) -> list[CartonPanel]:
    """Return the wall's own panel, and its lid's."""
    if name == "front":
        lid = wall._replace(top=-carton.lid, height=carton.lid)
        return [CartonPanel(name, wall), CartonPanel("top", lid)]
    if name == "rear":
        # The notch may reach into the plain edge around the art. A strip at the foot balances it.
        left, _, right, bottom = wall.bounds
        under_notch = Box.of((left, carton.notch - 1, right, bottom - carton.notch / 4))
        lid = wall._replace(top=wall.height, height=carton.lid)
        return [CartonPanel(name, under_notch), CartonPanel("bottom", lid, is_upside_down=True)]
    return [CartonPanel(name, wall)]


def _lid(carton: Carton) -> _WallEnd:
    """Return a lid with a round-cornered tuck, and a slit lock at each end of the tuck's fold."""
    fold, ear, tip = -carton.lid, -carton.lid - _LOCK_DROP, -carton.lid - carton.tuck
    radius = min(0.7 * carton.tuck, carton.width / 4)
    corner = _arc(complex(_TUCK_CLEARANCE + radius, tip + radius), radius, 180, 270)
    half = [0j, complex(0, ear), complex(_TUCK_CLEARANCE, ear), *corner]
    slit = [complex(_TUCK_CLEARANCE, ear), complex(carton.slit, ear), complex(carton.slit, fold)]
    return _WallEnd(
        edge=half + _mirror(half, carton.width),
        slits=[slit, _mirror(slit, carton.width)],
        folds=[(0j, complex(carton.width)), (slit[-1], complex(carton.width - carton.slit, fold))],
    )


def _dust_flap(carton: Carton) -> _WallEnd:
    """Return a flap with a shoulder on its left for the slit lock, and its right cut back to clear the hinge."""
    length, width = carton.dust_flap, carton.depth
    shoulder, step = 0.6 * carton.slit, min(width / 10, 2)
    lean = min(_TAPER * length, width / 6)
    locking_side = [
        complex(BOARD, 0),
        complex(BOARD, -shoulder),
        complex(BOARD + step, -shoulder - step),
        complex(BOARD + step + lean / 3, -length),
    ]
    hinge_side = [
        complex(width - BOARD - step - lean, -length),
        complex(width - BOARD - step, -step),
        complex(width - BOARD, 0),
    ]
    return _WallEnd([0j, *locking_side, *hinge_side, complex(width)], folds=[(0j, complex(width))])


def _thumb_notch(carton: Carton) -> _WallEnd:
    """Return an edge with a notch: a third of a circle, so half as deep as its radius."""
    radius = 2 * carton.notch
    arc = _arc(complex(carton.width / 2, -radius / 2), radius, 150, 30)
    return _WallEnd([0j, *arc, complex(carton.width)])


def _glue_tab(carton: Carton) -> Polyline:
    """Return the tab's outer edge, tapered to keep clear of the dust flaps' folds."""
    width = carton.glue_tab
    return [complex(width, _TAPER * width), complex(width, carton.height - _TAPER * width)]


def _arc(centre: complex, radius: float, start: float, end: float) -> Polyline:
    angles = (start + (end - start) * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    return [centre + cmath.rect(radius, math.radians(angle)) for angle in angles]


def _mirror(line: Polyline, width: float) -> Polyline:
    """Mirror a line in the middle of a wall, keeping it clockwise."""
    return [width - point.conjugate() for point in reversed(line)]
