"""Un-mixing the pixels along a crisp edge (sampling-based matting), which is what leaves no halo.

An edge pixel is part foreground (the source colour) and part background. Both are found among its
neighbours, their shares are fitted, and only the foreground's share changes.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Bytes, Floats, Indices, Mask
from pixeltools.color.inks import LIMIT_DISTANCE, Ink, Reading
from pixeltools.matting.matte import concatenate, keep_where

from .strips import PaddedStrip
from .trimap import Trimap

_AXES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_ADJACENT = (*_AXES, (1, 1), (-1, -1), (1, -1), (-1, 1))
_NEAR = tuple((2 * x, 2 * y) for x, y in _ADJACENT)
_FAR = tuple((4 * x, 4 * y) for x, y in _AXES)
_FOREGROUNDS = (*sorted(product(range(-2, 3), range(-2, 3)), key=lambda step: math.hypot(*step)), *_FAR)
# Groups of four that each put up one candidate for background: two close by, and one for each quadrant.
_BACKGROUNDS = _ADJACENT + tuple(
    step
    for x, y in _AXES
    for step in ((2 * x, 2 * y), (2 * (x - y), 2 * (x + y)), (4 * x, 4 * y), (3 * (x - y), 3 * (x + y)))
)

_ERROR_ALLOWED = 0.25  # Of the colour difference that a blend explains.
_CLEAN = 2.0  # A misfit this small means drawn art, where a blend is exact but for rounding.
_MIN_CONTRAST = 24.0
_CHUNK = 24000  # Keeps the table of candidates in the processor's cache.


class BlendFits(NamedTuple):
    """Pixels explained as `share * foreground + behind * background`."""

    index: Indices  # type: ignore[assignment]
    foreground: Floats
    background: Floats
    share: Floats
    behind: Floats
    sample: Indices
    """The index of the neighbour that served as foreground."""


class Unmixer:
    def __init__(self, strip: PaddedStrip, ink: Ink, reading: Reading, trimap: Trimap) -> None:
        self._has_hue = ink.has_hue
        self._strip = strip
        self._source = np.array(ink.color, np.float32)[:, None]
        self._band = strip.bits.unpack(trimap.band)
        self._near_solid = strip.bits.unpack(strip.bits.dilate(trimap.solid, 4))
        self._selected = strip.bits.unpack(trimap.selected)
        self._solid = strip.bits.unpack(trimap.solid)
        self._outside = strip.bits.unpack(strip.changeable & ~trimap.selected)
        # numpy's minimum and maximum are ten times faster against an array than against one number.
        level = np.full_like(reading.amount, round(ink.full_amount))
        amount = np.minimum(reading.amount, level)
        self._purity = ((amount - np.minimum(reading.distance, amount)) | 1) * self._selected
        distance = np.zeros_like(amount)
        for plane, value in zip(strip.planes, np.rint(ink.color).astype(np.uint8), strict=True):
            level.fill(value)
            distance += (np.maximum(plane, level) - np.minimum(plane, level)) // 3
        self._foreignness = (distance | 1) * self._outside
        if not self._has_hue:
            greys = (self._foreignness * (reading.distance < LIMIT_DISTANCE)).reshape(-1, strip.width)
            self._deepest_grey = dilate(greys, ink.text_radius).ravel()
        self._faintest = round(0.08 * ink.full_amount)  # Less ink than this leaves no visible halo.
        self._lookalikes = trimap.lookalikes
        self._steps = ink.follow_steps
        # JPEG and video blur colour more than lightness, so lightness counts for less where there is a hue.
        self._lightness_discount = np.float32((1 - 0.4**2) / 3 if self._has_hue else 0)

    def fits(self) -> BlendFits:
        """Fit the blends in the strip's own rows, and in as much of its margin as can be followed into them."""
        own, reach = self._strip.own, self._steps * self._strip.width
        first = max(own.start - reach, 0)
        band = self._band[first : own.stop + reach].nonzero()[0] + first
        parts = [self._fit(band[start : start + _CHUNK]) for start in range(0, max(len(band), 1), _CHUNK)]
        found = concatenate([blends for blends, _ in parts])
        clean = np.concatenate([clean for _, clean in parts])
        if clean.any():
            found = concatenate([found, *self._follow(keep_where(found, clean))])
        return keep_where(found, self._selected.take(found.index) | (found.share > 0.004))

    def _dot(self, first: Floats, second: Floats) -> Floats:
        total: Floats = (first * second).sum(axis=0)
        total -= self._lightness_discount * first.sum(axis=0) * second.sum(axis=0)
        return total

    def _fit(self, index: Indices) -> tuple[BlendFits, Mask]:
        """Fit the pixels of `index` that are blends, and tell which of those fit exactly."""
        strip = self._strip
        sample = self._purest_neighbour(index)
        visible = (self._purity.take(sample) > self._faintest) | ~self._near_solid.take(index)
        index, sample = index[visible], sample[visible]
        pixel = strip.colors(index)
        foreground = strip.colors(sample)
        backdrop, found = self._best_background(index, pixel, foreground)
        background = strip.colors(backdrop)

        # No pixel of a thin stroke is all ink. If it lies on the way to the source colour, that is its ink.
        _, detour = self._project(foreground, self._source, background)
        foreground = np.where(~self._solid.take(sample) & (detour < _CLEAN), self._source, foreground)
        if not self._has_hue:
            background = self._deepen_greys(backdrop, background, foreground)

        share, behind, misfit = self._shares(pixel, foreground, background)
        contrast = np.sqrt(self._dot(foreground - background, foreground - background))
        selected = self._selected.take(index)
        allowed = _CLEAN + _ERROR_ALLOWED * contrast * np.where(selected, 0.5, share)
        good = found & (contrast > _MIN_CONTRAST) & (misfit < allowed) & (selected | (share < 1.1))
        blends = BlendFits(index, foreground, background, share, behind, sample)
        doubtful = (good & self._near_solid.take(index) & ~selected & (share > 0.004)).nonzero()[0]
        good[doubtful] = ~self._is_flat(index.take(doubtful))
        # Only a flat background is known well enough to be recognised further away.
        clean = good & (misfit < 0.6)
        clean[clean] = self._count_twins(backdrop[clean]) >= 3
        return keep_where(blends, good), clean[good]

    def _purest_neighbour(self, index: Indices) -> Indices:
        offsets = self._strip.offsets(_FOREGROUNDS)
        result: Indices = index + offsets.take(_argmax_in_groups(self._purity, index, offsets, 1)[0])
        return result

    def _best_background(self, index: Indices, pixel: Floats, foreground: Floats) -> tuple[Indices, Mask]:
        """Find the unselected neighbour that, blended with the foreground, explains the most of the pixel."""
        offsets = self._strip.offsets(_BACKGROUNDS)
        places = offsets.take(_argmax_in_groups(self._foreignness, index, offsets, len(offsets) // 4))
        places += index
        away = self._strip.planes.take(places, axis=1).astype(np.float32)
        away -= foreground[:, None]
        offset = pixel - foreground
        weighted = offset - self._lightness_discount * offset.sum(axis=0)
        length = self._dot(away, away)
        np.sqrt(np.maximum(length, 1, out=length), out=length)
        along = np.minimum((away * weighted[:, None]).sum(axis=0) / length, length)
        misfit = np.sqrt(np.abs((offset * weighted).sum(axis=0) - along * along))
        cost = misfit - _ERROR_ALLOWED * (length - np.maximum(along, 0))
        cost += ~self._outside.take(places) * np.float32(1e4)
        least = cost.min(axis=0)
        return (places * (cost == least)).max(axis=0), least < 5e3

    def _deepen_greys(self, backdrop: Indices, background: Floats, foreground: Floats) -> Floats:
        """Take a grey background at its deepest nearby, since thin text is rarely at full strength next door."""
        own, deepest = self._foreignness.take(backdrop), self._deepest_grey.take(backdrop)
        is_blend = (self._count_twins(backdrop) < 3) | self._is_stroke(backdrop)
        is_blend &= np.ptp(background, axis=0) < 8
        factor = np.where(is_blend & (deepest > own), deepest / np.maximum(own, np.float32(1)), 1)
        return (foreground + (background - foreground) * factor).clip(0, 255)

    def _project(self, pixel: Floats, foreground: Floats, background: Floats) -> tuple[Floats, Floats]:
        """Return where a pixel lies on the line from background (0) to foreground (1), and how far off it."""
        line, offset = foreground - background, pixel - background
        share = ((line * offset).sum(axis=0) / np.maximum((line * line).sum(axis=0), 1)).clip(0, 1)
        return share, np.abs(offset - share * line).max(axis=0)

    def _shares(self, pixel: Floats, foreground: Floats, background: Floats) -> tuple[Floats, Floats, Floats]:
        """Fit both shares by least squares. They need not quite sum to one, which allows for shading at the edge."""
        pull = np.float32(200)
        ff, bb = self._dot(foreground, foreground) + pull, self._dot(background, background) + pull
        fb = self._dot(foreground, background) + pull
        fp, bp = self._dot(foreground, pixel) + pull, self._dot(background, pixel) + pull
        share = ((fp * bb - bp * fb) / np.maximum(ff * bb - fb * fb, 1)).clip(0, 1.25)
        behind = ((bp - share * fb) / bb).clip(0, 1.25)
        error = pixel - share * foreground - behind * background
        return share, behind, np.sqrt(np.abs(self._dot(error, error)))

    def _is_flat(self, index: Indices) -> Mask:
        """Return whether pixels belong to a patch of their own colour: orange between red and yellow, say."""
        return (self._count_twins(index) >= 5) & ~self._is_stroke(index)

    def _is_stroke(self, index: Indices) -> Mask:
        """Return whether pixels lie between selected ones. A stroke that straddles two gives both the same shade."""
        steps = self._strip.offsets(_AXES + _NEAR[:4])
        around = self._selected.take(index + steps, mode="clip")
        open_side = around[:4] | around[4:]
        result: Mask = open_side[0] & open_side[1] | open_side[2] & open_side[3]
        return result

    def _is_beside(self, index: Indices, background: Floats) -> Mask:
        """Return whether plain background is close, as it is to a stroke or an edge but not inside a shape."""
        around = self._strip.planes.take(index + self._strip.offsets(_ADJACENT + _NEAR), axis=1)
        result: Mask = (np.abs(around - background[:, None]).max(axis=0) < 4).any(axis=0)
        return result & ~self._is_flat(index)

    def _count_twins(self, index: Indices) -> Indices:
        """Count each pixel's neighbours that have exactly its colour."""
        planes = self._strip.planes
        around = planes.take(index + self._strip.offsets(_ADJACENT), axis=1, mode="clip")
        result: Indices = (around == planes.take(index, axis=1)[:, None]).all(axis=0).sum(axis=0)
        return result

    def _follow(self, front: BlendFits) -> list[BlendFits]:
        """Find further pixels that are exact blends of the same two colours."""
        steps = self._strip.offsets(_ADJACENT)
        unseen = self._outside & ~self._band & ~self._strip.bits.unpack(self._lookalikes)
        rings: list[BlendFits] = []
        for _ in range(self._steps):
            # Plain background ends a thick shape's edge, but only separates the letters of small text.
            front = keep_where(front, (front.share > 0.02) | ~self._near_solid.take(front.index))
            places = (front.index + steps).ravel()
            fresh = unseen.take(places).nonzero()[0]
            if not len(fresh):
                break
            index, first = np.unique(places.take(fresh), return_index=True)
            parent = fresh.take(first) % len(front.index)
            unseen[index] = False
            foreground = front.foreground.take(parent, axis=1)
            background = front.background.take(parent, axis=1)
            share, detour = self._project(self._strip.colors(index), foreground, background)
            sample = front.sample.take(parent)
            good = (detour < _CLEAN) & (~self._solid.take(sample) | (share < front.share.take(parent) - 0.02))
            inked = (good & (share > 0.004)).nonzero()[0]
            if len(inked):
                good[inked] = self._is_beside(index.take(inked), background.take(inked, axis=1))
            front = keep_where(BlendFits(index, foreground, background, share, 1 - share, sample), good)
            rings.append(front)
        return rings


def _argmax_in_groups(scores: Bytes, index: Indices, offsets: Indices, groups: int) -> Bytes:
    """Find the offset with the highest score in each equal group of offsets. The first wins a tie."""
    if len(index) < 2000:
        found = scores.take(index + offsets)
    else:  # Shifting the plane instead of the indices saves making a table of them.
        lowest = int(offsets.min())
        start = index + lowest
        found = np.stack([scores[offset - lowest :].take(start) for offset in offsets.ravel()])
    # The rank rides in the low byte, so that a plain maximum does the work of a slow argmax.
    ranked = found * np.uint16(256)
    ranked |= np.arange(255, 255 - len(offsets), -1, dtype=np.uint16)[:, None]
    best: Bytes = ~ranked.reshape(groups, len(offsets) // groups, len(index)).max(axis=1).astype(np.uint8)
    return best
