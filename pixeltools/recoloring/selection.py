"""Which pixels of a strip are the source colour."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .inks import CORE, FADE, REACH, Ink, Reading
from .strips import Strip
from .survey import VIVID, Survey

GROWTH = 8
BAND = 2

_fade = np.clip((REACH - np.arange(256, dtype=np.float32)) / (REACH - FADE), 0, 1)
WEIGHT_OF_STRAY = _fade * _fade * (3 - 2 * _fade)


class Selection(NamedTuple):
    """Bitplanes."""

    selected: Array
    solid: Array
    """Selected, and so are all its neighbours."""
    band: Array
    """On either side of the selection's edge, where a pixel may be a blend."""


def select(strip: Strip, ink: Ink, reading: Reading, survey: Survey, exact: Array) -> Selection:
    """Strong pixels and chosen areas, and the pale pixels that lead to them. `exact` is the source itself."""
    bits = strip.bits
    stray, strength, strong, _ = reading

    def beats(floor: Array) -> Array:
        return strength > strip.from_grid(floor, survey.step)

    within = bits.pack(stray < strip.from_grid(survey.reach, survey.step)) & strip.changeable
    convincing = (
        strong & ((stray < CORE) | (strength > round(VIVID * ink.full_strength))) & beats(survey.seed_floor)
    )
    seeds = (
        bits.pack(convincing) & ~_crossings(strip, ink, reading) | bits.pack(beats(survey.sure))
    ) & within
    if seeds.any():
        pale = bits.pack(beats(survey.pale_floor)) & within
        if not survey.is_large_photo:
            pale &= ~_flat(strip, reading)
        seeds = bits.grow(seeds, pale, GROWTH)
    selected = seeds | bits.pack(exact) & strip.changeable
    outside = strip.changeable & ~selected
    near_outside = bits.dilate(outside)
    band = (bits.dilate(seeds, BAND) & outside) | (bits.dilate(near_outside, BAND - 1) & selected)
    return Selection(selected, selected & ~near_outside, band)


def _crossings(strip: Strip, ink: Ink, reading: Reading) -> Array:
    """Where two other colours meet and blend into a lookalike: black and white into grey, say."""
    bits = strip.bits
    if ink.has_hue:
        other = (reading.stray > REACH) & (reading.strength > round(ink.full_strength / 2))
    else:
        other = (reading.stray < REACH) & (reading.strength < 192)
    others, above = bits.pack(other) & strip.changeable, bits.pack(reading.side)
    between: Array = bits.dilate(others & above) & bits.dilate(others & ~above)
    return between


def _flat(strip: Strip, reading: Reading) -> Array:
    """Pale pixels in a patch of one colour, which is a shape of its own and not a soft edge."""
    strength, bits = reading.strength, strip.bits

    def level(step: int) -> Array:
        same, result = strength[:-step] == strength[step:], np.zeros(len(strength), bool)
        np.logical_and(same[:-step], same[step:], out=result[step:-step])
        return bits.pack(result)

    centres = bits.in_three_rows(level(1)) & level(strip.width)
    return bits.dilate(centres & bits.pack(strength > 12) & ~bits.pack(reading.strong))
