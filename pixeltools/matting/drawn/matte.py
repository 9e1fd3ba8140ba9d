"""The matte of flat art and of details too fine for the proxy, found among the picture's own pixels."""

import math
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Indices, Mask, Pixels, pack_rgba
from pixeltools.color.inks import LIMIT_DISTANCE, Color, Ink, Reading
from pixeltools.matting.matte import EMPTY, NO_BLENDS, Blends, Coverage, keep_where

from .strips import BORDER, Band, PaddedStrip, StripLayout
from .trimap import BAND, GROWTH, Trimap, make_trimap
from .unmixing import Unmixer

_BAND_MARGINS = 3  # Lower bands fit the seeds more closely, but are mostly margin.


@dataclass(frozen=True)
class DrawnMatte:
    ink: Ink
    rivals: list[Ink]
    step: int
    floor: Bytes
    sure_floor: Bytes
    """The floors are those of `Guides`."""
    seeds: Mask
    """The cells that hold a pixel from which a selection could start."""
    unmixes_neutrals: bool
    """Whether blends with black, white and grey must be taken apart. Replacing an ink is right without."""

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        margin = 3 + GROWTH + BAND + BORDER + self.ink.follow_steps + self.ink.text_radius
        layout = self._layout(pixels, top, bottom, margin)
        if not layout.area:
            return EMPTY
        strip = PaddedStrip(pixels, layout)
        reading = self._read(strip.planes)
        is_source = _is_color(strip, self.ink.color)
        floors = (strip.from_grid(floor, self.step) for floor in (self.floor, self.sure_floor))
        trimap = make_trimap(strip, self.ink, reading, is_source, *floors)
        if not trimap.selected.any():
            return EMPTY
        selected = strip.bits.unpack(trimap.selected)
        blends = self._blends(strip, reading, trimap, selected, is_source)
        selected[blends.places] = False
        solid = strip.in_image(selected[strip.own].nonzero()[0] + strip.own.start)
        blends = blends._replace(places=strip.in_image(blends.places))
        if len(layout.own_rows) == bottom - top:
            return Coverage(solid, blends)
        end = bottom * pixels.shape[1]  # The last band may run past it.
        return Coverage(solid[solid < end], blends.where(blends.places < end))

    def _layout(self, pixels: Pixels, top: int, bottom: int, margin: int) -> StripLayout:
        """Choose which parts of the rows to read. A photograph has few seeds, and only what is around them matters."""
        rows = range(max(top - margin, 0), min(bottom + margin, len(pixels)))
        own_rows = range(top - rows.start, bottom - rows.start)
        whole = StripLayout([Band(rows.start, np.arange(pixels.shape[1]))], len(rows), own_rows)
        if self.seeds[rows.start // self.step : (rows.stop - 1) // self.step + 1].all():
            return whole

        count = math.ceil((bottom - top) / (_BAND_MARGINS * margin))
        height = math.ceil((bottom - top) / count)
        bands = []
        for start in range(top - margin, bottom - margin, height):
            end = start + height + 2 * margin
            cells = self.seeds[max(start, 0) // self.step : (end - 1) // self.step + 1]
            if cells.any():
                bands.append(Band(start, _columns_around(cells, self.step, margin)))
        around_seeds = StripLayout(bands, height + 2 * margin, range(margin, margin + height))
        return min(whole, around_seeds, key=lambda layout: layout.area)

    def _read(self, planes: Bytes) -> Reading:
        """Measure each pixel's likeness to the ink. A pixel that two sources would take goes to the nearer."""
        reading = self.ink.read(planes)
        if not self.rivals:
            return reading
        held = np.flatnonzero(reading.distance < 2 * LIMIT_DISTANCE)
        colors = planes.take(held, axis=1)
        own = _squared_gaps(colors, self.ink.color)
        # The nearest rivals take the most, which leaves little for the others to look at.
        for rival in sorted(self.rivals, key=lambda rival: math.dist(rival.color, self.ink.color)):
            contested = np.flatnonzero(_squared_gaps(colors, rival.color) < own)
            claim = rival.read(colors.take(contested, axis=1))
            if len(lost := contested[(claim.distance < LIMIT_DISTANCE) & (claim.amount > 0)]):
                reading.distance[held[lost]], reading.clear[held[lost]] = 255, False
                held, own = np.delete(held, lost), np.delete(own, lost)
                colors = np.delete(colors, lost, axis=1)
        return reading

    def _blends(
        self, strip: PaddedStrip, reading: Reading, trimap: Trimap, selected: Mask, is_source: Mask
    ) -> Blends:
        if not self.unmixes_neutrals:
            tinted = strip.bits.pack(reading.amount > 1) & strip.changeable & ~trimap.selected
            trimap = trimap._replace(band=trimap.band & strip.bits.dilate(tinted, BORDER))
        if not trimap.band.any():
            return NO_BLENDS
        fits = Unmixer(strip, self.ink, reading, trimap).fits()
        wanted = (fits.index >= strip.own.start) & (fits.index < strip.own.stop)
        wanted &= ~(is_source & selected).take(fits.index)
        if self.rivals:
            theirs = pack_rgba(np.rint([rival.color for rival in self.rivals]).astype(np.uint8))
            wanted &= ~np.isin(pack_rgba(strip.planes.take(fits.index, axis=1).T), theirs)
        fits = keep_where(fits, wanted)

        # A selected pixel keeps its own texture: all of it that is not background is foreground.
        share = np.minimum(fits.share, 1)
        rest = strip.colors(fits.index) - fits.behind * fits.background
        own_part = np.where(selected.take(fits.index), rest, fits.share * fits.foreground)
        return Blends(fits.index, share, fits.foreground, fits.background, own_part - share * fits.foreground)


def _squared_gaps(colors: Bytes, color: Color) -> Floats:
    red, green, blue = np.square(colors - np.array(color, np.float32)[:, None])
    gaps: Floats = red + green + blue
    return gaps


def _columns_around(cells: Mask, step: int, margin: int) -> Indices:
    """Return the picture's columns that cross these cells or lie within `margin` of them, in order."""
    starts = np.flatnonzero(cells.any(axis=0)) * step - margin
    ends = starts + step + 2 * margin
    starts[1:] = np.maximum(starts[1:], ends[:-1])  # No column comes twice.
    lengths = ends - starts
    columns: Indices = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
    return columns


def _is_color(strip: PaddedStrip, color: Color) -> Mask:
    red, green, blue = (plane == round(value) for plane, value in zip(strip.planes, color, strict=True))
    result: Mask = red & green & blue
    return result
