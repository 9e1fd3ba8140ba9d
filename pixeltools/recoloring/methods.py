"""The two ways to change one colour in a strip: with its shades and edges, or flat."""

from typing import NamedTuple

import numpy as np

from .. import oklab
from ..arrays import Array
from .edges import TEXT_RADIUS, Blends, Unmixer, follow_steps
from .inks import LIMIT, Color, GreyInk, Ink, Reading
from .repaint import repainter
from .selection import BAND, GROWTH, WEIGHT_OF_STRAY, select
from .strips import BORDER, Strip
from .survey import Grid, survey


class Change(NamedTuple):
    """What one mapping does to a strip's own rows."""

    index: Array  # type: ignore[assignment]
    delta: Array
    """`(4, N)`, as `repaint` describes."""
    share: Array
    """How much of each pixel is selected, from 0 to 1."""


def _is_color(strip: Strip, color: Color) -> Array:
    red, green, blue = (plane == round(value) for plane, value in zip(strip.planes, color, strict=True))
    result: Array = red & green & blue
    return result


def _own(strip: Strip, mask: Array) -> Array:
    index: Array = mask[strip.own].nonzero()[0] + strip.own.start
    return index


class Shaded:
    """Changes a colour with its shading, highlights and soft edges."""

    def __init__(self, ink: Ink, target: Color | None, rivals: list[Ink], grid: Grid) -> None:
        if isinstance(ink, GreyInk):
            ink = ink.apart_from(grid.planes[:, (grid.contrast == 0) & grid.visible])
        self._ink, self._target, self._rivals = ink, target, rivals
        self.margin = 3 + GROWTH + BAND + BORDER + follow_steps(ink) + (0 if ink.has_hue else TEXT_RADIUS)
        self._survey = survey(ink, grid, self._read(grid.planes))
        self._repaint = repainter(ink, target, self._survey.solid_strength)

    def _read(self, planes: Array) -> Reading:
        """A pixel that two mappings would take goes to the nearer source."""
        reading = self._ink.read(planes)
        for rival in self._rivals:
            claim = rival.read(planes)
            contested = (claim.stray < LIMIT) & (claim.strength > 0) & (reading.stray < 2 * LIMIT)
            colors = planes[:, contested].T.astype(np.float32)
            own, theirs = (np.square(colors - np.array(ink.color)).sum(axis=1) for ink in (self._ink, rival))
            contested[contested] = theirs < own
            reading.stray[contested], reading.strong[contested] = 255, False
        return reading

    def change(self, strip: Strip) -> Change:
        reading = self._read(strip.planes)
        if self._survey.slack.any():
            stray = reading.stray
            stray -= np.minimum(stray, strip.from_grid(self._survey.slack, self._survey.step))
        is_source = _is_color(strip, self._ink.color)
        selection = select(strip, self._ink, reading, self._survey, is_source)
        selected = strip.bits.unpack(selection.selected)
        parts = []
        if self._ink.has_hue and self._target is not None:
            # Repainting is already right for a blend with black, white or grey.
            tinted = strip.bits.pack(reading.strength > 1) & strip.changeable & ~selection.selected
            selection = selection._replace(band=selection.band & strip.bits.dilate(tinted, BORDER))
        if selection.band.any():
            blends = Unmixer(strip, self._ink, reading, selection, self._survey.is_large_photo).blends()
            own = (blends.index >= strip.own.start) & (blends.index < strip.own.stop)
            own &= ~(is_source & selected).take(blends.index)
            for rival in self._rivals:
                own &= ~_is_color(strip, rival.color).take(blends.index)
            blends = blends.where(own)
            parts.append(self._change_of_blends(strip, reading, blends, selected.take(blends.index)))
            selected[blends.index] = False
        index = _own(strip, selected)
        weight = WEIGHT_OF_STRAY.take(reading.stray.take(index))
        delta = self._repaint(strip.colors(index))
        delta *= weight
        parts.append(Change(index, delta, weight))
        return Change(*(np.concatenate(fields, axis=-1) for fields in zip(*parts, strict=True)))

    def _change_of_blends(self, strip: Strip, reading: Reading, blends: Blends, selected: Array) -> Change:
        weight = WEIGHT_OF_STRAY.take(reading.stray.take(blends.model))
        pixel = strip.colors(blends.index)
        share = np.minimum(blends.share, 1)
        if self._target is None:
            # What is left is background. Where little is left, the neighbour knows its colour better.
            share = np.where(share > 0.98, 1, blends.share / np.maximum(blends.share + blends.behind, 1e-3))
            unmixed = pixel - share * blends.foreground
            left = unmixed + share * ((1 - share) * blends.background - unmixed)
            delta = np.vstack([left - pixel, -share[None]])
        elif self._ink.has_hue:
            # A selected pixel keeps its own texture: all of it that is not background is repainted.
            ink = np.where(
                selected, pixel - blends.behind * blends.background, blends.share * blends.foreground
            )
            delta = self._repaint(ink)
        else:
            delta = share * self._repaint(blends.foreground)
        return Change(blends.index, delta * weight, share * weight)


class Flat:
    """Replaces the pixels within a distance of one colour by the target itself."""

    margin = 0

    def __init__(self, source: Color, target: Color | None, rivals: list[Color], tolerance: float) -> None:
        self._source, self._target, self._rivals, self._tolerance = source, target, rivals, tolerance

    def change(self, strip: Strip) -> Change:
        candidates = strip.bits.unpack(strip.changeable)
        index = _own(strip, candidates if self._tolerance else candidates & _is_color(strip, self._source))
        colors = strip.colors(index)
        if self._tolerance:
            distance = oklab.distance(colors, np.array(self._source))
            matches = distance <= self._tolerance
            for rival in self._rivals:
                matches &= distance < oklab.distance(colors, np.array(rival))
        else:
            # Half a step of 16 bits.
            matches = np.abs(colors - np.array(self._source, np.float32)[:, None]).max(axis=0) < 0.002
        index, colors = index[matches], colors[:, matches]
        delta = np.zeros((4, len(index)), np.float32)
        delta[:3] = np.array(self._target or (0, 0, 0), np.float32)[:, None] - colors
        delta[3] = -(self._target is None)
        return Change(index, delta, np.ones(len(index), np.float32))
