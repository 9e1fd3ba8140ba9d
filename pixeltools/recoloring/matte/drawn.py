"""The matte of flat art and of details too fine for the proxy, found among the picture's own pixels."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Bytes, Indices, Mask, to_depth
from ..inks import LIMIT, Color, GreyInk, Ink, Reading
from ..verdicts import NEVER
from .blends import EMPTY, NO_BLENDS, Blends, Matte
from .strips import BORDER, Strip, at_pixels
from .trimap import BAND, GROWTH, Trimap, make_trimap
from .unmixing import TEXT_RADIUS, Unmixer, follow_steps


@dataclass(frozen=True)
class DrawnObjects:
    ink: Ink
    rivals: list[Ink]
    step: int
    floor: Bytes
    sure_floor: Bytes
    """The floors are those of `Verdicts`."""
    unmixes_neutrals: bool
    """Whether blends with black, white and grey must be taken apart. Replacing an ink is right without."""

    def matte(self, pixels: Array, top: int, bottom: int) -> Matte:
        margin = 3 + GROWTH + BAND + BORDER + follow_steps(self.ink)
        margin += TEXT_RADIUS if isinstance(self.ink, GreyInk) else 0
        rows = range(max(top - margin, 0), min(bottom + margin, len(pixels)))
        columns = self._columns_near_seeds(pixels, rows, margin)
        if not len(columns):
            return EMPTY
        strip = Strip(pixels, rows, range(top, bottom), columns)
        reading = self._read(strip.planes)
        is_source = _is_color(strip, self.ink.color)
        floors = (strip.from_grid(floor, self.step) for floor in (self.floor, self.sure_floor))
        trimap = make_trimap(strip, self.ink, reading, is_source, *floors)
        if not trimap.selected.any():
            return EMPTY
        selected = strip.bits.unpack(trimap.selected)
        blends = self._blends(strip, reading, trimap, selected, is_source)
        selected[blends.places] = False
        solid = selected[strip.own].nonzero()[0] + strip.own.start
        return Matte(strip.in_image(solid), blends._replace(places=strip.in_image(blends.places)))

    def _columns_near_seeds(self, pixels: Array, rows: range, margin: int) -> Indices:
        """In a photograph there are few, and the rest need not be read."""
        columns = np.arange(pixels.shape[1])
        cells = np.s_[rows.start // self.step : (rows.stop - 1) // self.step + 1]
        if not self.floor[cells].any():
            return columns
        planes = to_depth(
            np.ascontiguousarray(pixels[rows.start : rows.stop, :, :3].transpose(2, 0, 1)), np.uint8
        )
        floor = at_pixels(self.floor, self.step, np.array(rows), columns)
        has_seed = (self.sure_floor[cells].min(axis=0) < NEVER).take(columns // self.step)
        has_seed[self.ink.find_clear(planes.reshape(3, -1), floor.ravel()) % len(columns)] = True
        return np.flatnonzero(np.convolve(has_seed, np.ones(2 * margin + 1, bool))[margin:-margin])

    def _read(self, planes: Array) -> Reading:
        """A pixel that two sources would take goes to the nearer."""
        reading = self.ink.read(planes)
        for rival in self.rivals:
            claim = rival.read(planes)
            contested = (claim.distance < LIMIT) & (claim.amount > 0) & (reading.distance < 2 * LIMIT)
            colors = planes[:, contested].T.astype(np.float32)
            own, theirs = (np.square(colors - np.array(ink.color)).sum(axis=1) for ink in (self.ink, rival))
            contested[contested] = theirs < own
            reading.distance[contested], reading.clear[contested] = 255, False
        return reading

    def _blends(
        self, strip: Strip, reading: Reading, trimap: Trimap, selected: Mask, is_source: Mask
    ) -> Blends:
        if not self.unmixes_neutrals:
            tinted = strip.bits.pack(reading.amount > 1) & strip.changeable & ~trimap.selected
            trimap = trimap._replace(band=trimap.band & strip.bits.dilate(tinted, BORDER))
        if not trimap.band.any():
            return NO_BLENDS
        fits = Unmixer(strip, self.ink, reading, trimap).fits()
        wanted = (fits.index >= strip.own.start) & (fits.index < strip.own.stop)
        wanted &= ~(is_source & selected).take(fits.index)
        for rival in self.rivals:
            wanted &= ~_is_color(strip, rival.color).take(fits.index)
        fits = fits.where(wanted)

        # A selected pixel keeps its own texture: all of it that is not background is foreground.
        share = np.minimum(fits.share, 1)
        rest = strip.colors(fits.index) - fits.behind * fits.background
        residual = (
            np.where(selected.take(fits.index), rest, fits.share * fits.foreground) - share * fits.foreground
        )
        return Blends(fits.index, share, fits.foreground, fits.background, residual)


def _is_color(strip: Strip, color: Color) -> Mask:
    red, green, blue = (plane == round(value) for plane, value in zip(strip.planes, color, strict=True))
    result: Mask = red & green & blue
    return result
