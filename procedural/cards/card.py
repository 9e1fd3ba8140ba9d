"""Card: a name, a face and a match key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pixeltools import Picture, PixeltoolsError, rect
from pixeltools.arrays import Array
from pixeltools.regions.affine import Affine

from .sizes import DPI, Size, parse_bleed

SMALL_WIDTH = 260
"""Below this many pixels, a card is drawn with less detail and a jumbo index."""
LARGEST_SIDE = 10_000
MOST_CARDS = 10_000  # in a deck
CORNER = 0.05  # of the shorter side
_SLABS = 6


class Drawing(NamedTuple):
    """A face that is drawn only when needed, so that a deck is small and can be sent to other processes."""

    size: Size
    draw: Callable[[float], Picture]
    """Takes how many pixels wide the card will be."""
    two_way: bool = False
    """The same upside down, so only half needs rendering."""
    sources: tuple[Path, ...] = ()
    """The files that it is made from, which no export may replace."""


class Measures(NamedTuple):
    """A rendering's size in pixels, bleed included."""

    width: int
    height: int
    scale: float
    bleed: float

    @property
    def dpi(self) -> float:
        return DPI * self.scale


def measures(
    size: Size, width: int | None = None, dpi: float | None = None, bleed: str | None = None
) -> Measures:
    if width is not None and dpi is not None:
        raise PixeltoolsError("give a width or a dpi, not both.")
    scale = width / size.width if width is not None else (DPI if dpi is None else dpi) / DPI
    margin = parse_bleed(bleed) * scale
    if not (min(size) * scale >= 15.5 and max(size) * scale <= LARGEST_SIDE):
        raise PixeltoolsError(
            f"a card's sides must be from 16 to {LARGEST_SIDE:,} pixels. Change the width or dpi."
        )
    across, down = (int(side * scale + 2 * margin + 0.5) for side in size)
    return Measures(across, down, scale, margin)


@dataclass(frozen=True, eq=False)
class Card:
    """`face` is a Picture in dots at 300 dpi: 750×1050 for poker size. Layers may reach past it, into the bleed.

    Cards with equal `match`, by default the name, are a pair in the memory game. `count` is how many the deck holds.
    """

    name: str
    face: Picture | Drawing
    match: str = ""
    count: int = 1

    def __post_init__(self) -> None:
        if (
            not isinstance(self.face, Picture | Drawing)
            or not isinstance(self.name, str)
            or not self.name.strip()
        ):
            raise PixeltoolsError("a card needs a name and then a Picture, as in Card('Cat', picture).")
        if not isinstance(self.count, int) or self.count < 0:
            raise PixeltoolsError(
                f"the count of {self.name!r} must be a whole number from 0, not {self.count!r}."
            )
        object.__setattr__(self, "match", str(self.match or self.name))

    @property
    def size(self) -> Size:
        return self.face.size if isinstance(self.face, Drawing) else Size(self.face.width, self.face.height)

    def picture(self, width: float | None = None) -> Picture:
        """The face, with square corners, and with the detail that suits a rendering `width` pixels wide."""
        return self.face.draw(width or self.size.width) if isinstance(self.face, Drawing) else self.face

    def render(
        self, width: int | None = None, *, dpi: float | None = None, bleed: str | None = None
    ) -> Array:
        """RGBA pixels, at 300 dpi by default. Corners are round and transparent, or square with a bleed."""
        return self.render_at(measures(self.size, width, dpi, bleed))

    def render_at(self, to: Measures, *, rounded: bool = True) -> Array:
        picture = self.picture(to.width - 2 * to.bleed)
        # Without bleed the sides are whole pixels, which may stretch the picture by a fraction of one.
        across, down = (
            (to.scale, to.scale) if to.bleed else (to.width / picture.width, to.height / picture.height)
        )
        shift = complex(to.width - picture.width * across, to.height - picture.height * down) / 2
        view = Affine((across + down) / 2, (across - down) / 2, shift)
        if isinstance(self.face, Drawing) and self.face.two_way:
            upper = picture.render_window(view, to.width, (to.height + 1) // 2, _SLABS).view(np.uint32)
            pixels = np.concatenate([upper, upper[: to.height // 2][::-1, ::-1]]).view(np.uint8)
        else:
            pixels = picture.render_window(view, to.width, to.height, _SLABS)
        if to.bleed:
            _extend_edges(pixels, to.bleed)
        elif rounded:
            _round_corners(pixels)
        return pixels


@lru_cache(maxsize=8)
def _corner(radius: float) -> Array:
    side = int(radius) + 1
    alpha: Array = (
        Picture(side, side, "transparent")
        .fill(rect(0, 0, 4 * side, 4 * side, radius), "black")
        .render()[..., 3]
    )
    return alpha / np.float32(255)


def _round_corners(pixels: Array) -> None:
    shape = _corner(CORNER * min(pixels.shape[:2]))
    for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        alpha = pixels[::down, ::across][: len(shape), : len(shape), 3]
        alpha[:] = np.rint(alpha * shape)


def _extend_edges(pixels: Array, bleed: float) -> None:
    """Where a face stops at the trim, as a photo does, its edge is drawn out into the bleed."""
    depth = int(bleed) + 1
    for view in (pixels, pixels[::-1], pixels.swapaxes(0, 1), pixels.swapaxes(0, 1)[::-1]):
        if 2 * depth < len(view):
            np.copyto(view[:depth], view[depth], where=view[:depth, :, 3:] < 255)
