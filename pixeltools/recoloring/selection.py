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

    selected: int
    solid: int
    """Selected, and so are all its neighbours."""
    band: int
    """On either side of the selection's edge, where a pixel may be a blend."""


def select(strip: Strip, ink: Ink, reading: Reading, survey: Survey, exact: Array) -> Selection:
    """Strong pixels and chosen areas, and the pale pixels that lead to them. `exact` is the source itself."""
    bits = strip.bits
    stray, strength, strong, _ = reading

    def beats(floor: Array) -> Array:
        return strength > strip.from_grid(floor, survey.step)

    within = bits.pack(stray < strip.from_grid(survey.reach, survey.step)) & strip.changeable
    convincing = strong & ((stray < CORE) | (strength > VIVID * ink.full_strength)) & beats(survey.seed_floor)
    seeds = (
        bits.pack(convincing) & ~_crossings(strip, ink, reading) | bits.pack(beats(survey.sure))
    ) & within
    if seeds:
        pale = bits.pack(beats(survey.pale_floor)) & within & ~_flat(strip, reading)
        seeds = bits.grow(seeds, pale, GROWTH)
    selected = seeds | bits.pack(exact) & strip.changeable
    outside = strip.changeable & ~selected
    near_outside = bits.dilate(outside)
    band = (bits.dilate(seeds, BAND) & outside) | (bits.dilate(near_outside, BAND - 1) & selected)
    return Selection(selected, selected & ~near_outside, band)


def _crossings(strip: Strip, ink: Ink, reading: Reading) -> int:
    """Where two other colours meet and blend into a lookalike: black and white into grey, say."""
    bits = strip.bits
    if ink.has_hue:
        other = (reading.stray > REACH) & (reading.strength > 0.5 * ink.full_strength)
    else:
        other = (reading.stray < REACH) & (reading.strength < 192)
    others, above = bits.pack(other) & strip.changeable, bits.pack(reading.side)
    return bits.dilate(others & above) & bits.dilate(others & ~above)


def _flat(strip: Strip, reading: Reading) -> int:
    """Pale pixels in a patch of one colour, which is a shape of its own and not a soft edge."""
    strength, width = reading.strength, strip.width
    across = strip.bits.pack(strength[:-1] == strength[1:])
    down = strip.bits.pack(strength[:-width] == strength[width:])
    level = across & across << 1
    centres = level & level << width & level >> width & down & down << width
    return strip.bits.dilate(centres & strip.bits.pack(~reading.strong & (strength > 12)))
