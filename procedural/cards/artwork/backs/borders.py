"""The band between a back's field and its paper margin."""

from collections.abc import Callable

import numpy as np

from pixeltools import circle, path, rect
from pixeltools.drawing import Shape
from procedural.art.flourishes import lozenge, sparkle
from procedural.art.ornaments import leaf_pair
from procedural.cards.artwork.easel import Easel

from .field import BORDER, Field

Repeat = Callable[[Shape, float], Shape]
"""Repeats a motif along a band, at about some pitch."""
Trimming = Callable[[Easel, Field, Repeat], None]
"""Draws a band 24 wide."""

_MIDDLE = 16  # of the band, from the field


def draw_border(easel: Easel, field: Field, paper: str) -> None:
    """Cover what the pattern drew outside the field with paper, and draw the seed's border."""
    easel.fill(field.frame(2 * max(field.right, field.bottom)) - field.area, paper)
    trimming = trimming_of(field)
    if trimming is _beads:
        _beaded_border(easel, field)
        return
    easel.fill(field.frame(BORDER, 8) - field.area, field.deep)
    trimming(easel, field, lambda motif, pitch: _around_field(field, motif, pitch))
    easel.line(field.area, field.accent, 1.1)
    easel.line(field.frame(BORDER - 2, 6), field.accent if field.is_pale else field.ground, 1.1)
    _corner_blocks(easel, field)


def trimming_of(field: Field) -> Trimming:
    return field.pick("border", _beads, _rope, _key, _teeth, _laurel, _gems, _waves)


def repeated(motif: Shape, pitch: float, half_length: float) -> Shape:
    """Repeat a motif along the x axis, stretched a little so that a whole number fit."""
    count = round(2 * half_length / pitch)
    step = 2 * half_length / count
    return motif.scaled(step / pitch, 1).at((np.arange(count) - (count - 1) / 2) * step)


def _around_field(field: Field, motif: Shape, pitch: float) -> Shape:
    motif, pitch = motif.scaled(field.zoom, 1), pitch * field.zoom
    top = repeated(motif, pitch, field.right).moved(0, -field.bottom - _MIDDLE)
    side = repeated(motif, pitch, field.bottom).moved(0, -field.right - _MIDDLE).rotated(90)
    return (top + side).around(2)


def _beaded_border(easel: Easel, field: Field) -> None:
    easel.fill(field.frame(BORDER, 20) - field.frame(0, 4), field.ground)
    easel.line(field.frame(0, 4), field.accent, 1.4)
    easel.detail(field.frame(BORDER - 5, 15), field.accent)
    beads = 2 * round((field.right + field.bottom) / (22 if easel.small else 10))
    easel.fill(field.frame(15.5, 10).strung(circle(0, 0, 4.2 * field.zoom), beads), field.light)


def _corner_blocks(easel: Easel, field: Field) -> None:
    corner = complex(field.right + _MIDDLE, field.bottom + _MIDDLE)
    corners = [corner, -corner, corner.conjugate(), -corner.conjugate()]
    field.inlay(easel, rect(-16, -16, 32, 32, 3).at(corners), field.ground, 0.9)
    easel.fill(sparkle(12).at(corners), field.light)


def _beads(easel: Easel, field: Field, repeat: Repeat) -> None:
    easel.fill(repeat(circle(0, 0, 5), 20), field.light)


def _rope(easel: Easel, field: Field, repeat: Repeat) -> None:
    strand = path("M -16 9 C -4 9 -6 -9 8 -9 H 16 C 4 -9 6 9 -8 9 Z")
    easel.fill(repeat(strand, 17), field.soft if field.is_pale else field.accent)


def _key(easel: Easel, field: Field, repeat: Repeat) -> None:
    hook = "M -14 8 V -8 H 0 V 8 H 14" if easel.small else "M -14 9 V -9 H 7 V 2 H -1 V -3 H -7 V 9 H 14"
    easel.line(repeat(path(hook), 28), field.accent, 0.75)


def _teeth(easel: Easel, field: Field, repeat: Repeat) -> None:
    easel.fill(repeat(path("M -12 15 L 0 -9 L 12 15 Z"), 24), field.soft if field.is_pale else field.accent)
    easel.fill(repeat(circle(12, -6, 2.8), 24), field.light)


def _laurel(easel: Easel, field: Field, repeat: Repeat) -> None:
    pair = leaf_pair(24, 11, 62)
    easel.fill(repeat(pair.moved(-11, 0), 23), field.accent)


def _gems(easel: Easel, field: Field, repeat: Repeat) -> None:
    easel.fill(repeat(lozenge(15, 9), 44), field.accent)
    easel.fill(repeat(circle(22, 0, 3.6), 44), field.light)


def _waves(easel: Easel, field: Field, repeat: Repeat) -> None:
    wave = path("M -18 0 C -12 -12 -6 -12 0 0 C 6 12 12 12 18 0")
    easel.line(repeat(wave.paired(), 36), field.accent, 0.7)
    easel.fill(repeat(circle(9, 0, 3).paired(), 36), field.light)
