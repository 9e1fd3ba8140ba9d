"""The signature of every matte, and what it gives."""

from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from pixeltools.arrays.pixels import Array, Floats, Indices, Mask, Pixels, Samples, full_scale

Columns = TypeVar("Columns", bound=tuple[Array, ...])
"""A named tuple of arrays, each with one entry a pixel along its last axis."""


class Blends(NamedTuple):
    """Pixels explained as `share * foreground + (1 - share) * background`. Colours are `(3, N)`, 0 to 255."""

    places: Indices
    share: Floats
    foreground: Floats
    background: Floats
    residual: Floats
    """What the two colours do not explain, as far as it belongs to the foreground: its texture and its spill."""

    def part(self, start: int, stop: int) -> "Blends":
        return Blends._make(field[..., start:stop] for field in self)

    def where(self, keep: Mask) -> "Blends":
        return keep_where(self, keep)


class Coverage(NamedTuple):
    """The wholly and the partly chosen pixels. Places are flat indices of the picture, and none occurs twice."""

    solid: Indices
    blends: Blends


class Matte(Protocol):
    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        """Find the chosen pixels of these rows. A pixel's result does not depend on how the rows are cut."""


class CachedMatte:
    """A matte of one picture, which works each strip out once."""

    def __init__(self, matte: Matte) -> None:
        self._matte = matte
        self._strips: dict[tuple[int, int], Coverage] = {}

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        if (top, bottom) not in self._strips:
            self._strips[top, bottom] = self._matte.coverage(pixels, top, bottom)
        return self._strips[top, bottom]


NOWHERE = np.zeros(0, np.intp)
_NO_COLORS = np.zeros((3, 0), np.float32)
NO_BLENDS = Blends(NOWHERE, _NO_COLORS[0], _NO_COLORS, _NO_COLORS, _NO_COLORS)
EMPTY = Coverage(NOWHERE, NO_BLENDS)


def keep_where(columns: Columns, keep: Mask) -> Columns:
    kept = keep.nonzero()[0]
    return type(columns)(*(field.take(kept, axis=-1) for field in columns))


def concatenate(parts: list[Columns]) -> Columns:
    filled = [part for part in parts if len(part[0])] or parts[:1]
    if len(filled) == 1:
        return filled[0]
    return type(filled[0])(*(np.concatenate(fields, axis=-1) for fields in zip(*filled, strict=True)))


def samples_at(pixels: Pixels, places: Indices, channels: int = 3) -> Samples:
    """Return the pixels at `places` as `(channels, ...)`, at their own depth. `pixels` must be contiguous."""
    samples, starts = pixels.reshape(-1), places * pixels.shape[2]
    found = np.empty((channels, *places.shape), pixels.dtype)
    for channel in range(channels):
        samples[channel:].take(starts, mode="clip", out=found[channel])
    return found


def as_colors(samples: Samples) -> Floats:
    """Convert samples to float32 from 0 to 255, at full precision."""
    colors = samples[:3].astype(np.float32)
    if samples.dtype != np.uint8:
        colors *= 255 / full_scale(samples.dtype)
    return colors
