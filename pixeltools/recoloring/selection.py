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
    lookalikes: Array


def select(strip: Strip, ink: Ink, reading: Reading, survey: Survey, exact: Array) -> Selection:
    """Strong pixels and chosen areas, and the pale pixels that lead to them. `exact` is the source itself."""
    bits = strip.bits
    stray, strength, strong = reading[:3]

    def beats(floor: Array) -> Array:
        return strength > strip.from_grid(floor, survey.step)

    within = bits.pack(stray < strip.from_grid(survey.reach, survey.step)) & strip.changeable
    convincing = (
        strong & ((stray < CORE) | (strength > round(VIVID * ink.full_strength))) & beats(survey.seed_floor)
    )
    lookalikes = _lookalikes(strip, ink, reading)
    seeds = (bits.pack(convincing) & ~lookalikes | bits.pack(beats(survey.sure))) & within
    if seeds.any():
        pale = bits.pack(beats(survey.pale_floor)) & within & ~lookalikes
        if not survey.is_large_photo:
            pale &= ~_flat(strip, reading)
        # Grey beside plain white is another shape, such as text. Only shading leads on to more shading.
        seeds |= bits.grow(seeds if ink.has_hue else seeds & ~bits.pack(strong), pale, GROWTH)
    itself = bits.pack(exact)
    if (itself & lookalikes).any():
        itself &= seeds | ~(lookalikes & _amid_blends(strip, reading, exact))
    selected = seeds | itself & strip.changeable
    outside = strip.changeable & ~selected
    near_outside = bits.dilate(outside)
    band = (bits.dilate(seeds, BAND) & outside) | (bits.dilate(near_outside, BAND - 1) & selected)
    return Selection(selected, selected & ~near_outside, band, lookalikes)


def _lookalikes(strip: Strip, ink: Ink, reading: Reading) -> Array:
    """Where other colours blend into this one by chance: black and white into grey, red and white into pink."""
    bits = strip.bits
    if ink.has_hue:
        other = (reading.stray > REACH) & (reading.strength > round(ink.full_strength / 2))
    else:
        other = (reading.stray < REACH) & (reading.strength < 216) & ~reading.strong
    others, above = bits.pack(other) & strip.changeable, bits.pack(reading.side)
    radius = 1 if ink.has_hue else 2
    between: Array = bits.dilate(others & above, radius) & bits.dilate(others & ~above, radius)
    if reading.richer is not None:
        between |= bits.dilate(bits.pack(reading.richer) & strip.changeable, 2)
    return between


def _amid_blends(strip: Strip, reading: Reading, exact: Array) -> Array:
    """Beside a one-off shade of the ink and away from any patch of it, as in anti-aliasing and not in pixel art."""
    strength, bits, width = reading.strength, strip.bits, strip.width
    one_off = (reading.stray < REACH) & (strength > 8) & ~exact
    one_off[1:-1] &= (strength[1:-1] != strength[:-2]) & (strength[1:-1] != strength[2:])
    one_off[width:-width] &= strength[width:-width] != strength[: -2 * width]
    patches = ~bits.dilate(~bits.pack(exact))
    plain = np.zeros_like(exact)
    plain[1:] = (strip.planes[:, 1:] == strip.planes[:, :-1]).all(axis=0)
    is_drawn = bits.dilate(bits.pack(plain & ~exact) & strip.changeable, 2)
    result: Array = bits.dilate(bits.pack(one_off)) & is_drawn & ~bits.dilate(patches, 2)
    return result


def _flat(strip: Strip, reading: Reading) -> Array:
    """Pale pixels in a patch of one colour, which is a shape of its own and not a soft edge."""
    strength, bits = reading.strength, strip.bits

    def level(step: int) -> Array:
        same, result = strength[:-step] == strength[step:], np.zeros(len(strength), bool)
        np.logical_and(same[:-step], same[step:], out=result[step:-step])
        return bits.pack(result)

    centres = bits.in_three_rows(level(1)) & level(strip.width)
    return bits.dilate(centres & bits.pack(strength > 12) & ~bits.pack(reading.strong))
