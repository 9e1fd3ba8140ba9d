"""Which pixels of a strip are the source colour, by hysteresis, and which may be blends of it."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Bytes, Mask
from pixeltools.color.inks import (
    CORE_DISTANCE,
    LIMIT_DISTANCE,
    NEAR_DISTANCE,
    RELATED_DISTANCE,
    VIVID_AMOUNT,
    Ink,
    Reading,
)

from .bitplane import Bits
from .strips import PaddedStrip

GROWTH = 8  # pixels
BAND = 2


class Trimap(NamedTuple):
    """A strip's pixels sorted into sure and unsure ones, as bitplanes."""

    selected: Bits
    solid: Bits
    """Selected, and so are all its neighbours."""
    band: Bits
    """On either side of the selection's edge, where a pixel may be a blend."""
    lookalikes: Bits


def make_trimap(
    strip: PaddedStrip, ink: Ink, reading: Reading, is_source: Mask, floor: Bytes, sure_floor: Bytes
) -> Trimap:
    """Select the clear pixels, and the pale ones that lead to them. The floors are `Guides`', for each pixel."""
    bits = strip.bits
    distance, amount, clear = reading[:3]
    lookalikes = _find_lookalikes(strip, ink, reading)
    possible = bits.pack((distance < LIMIT_DISTANCE) & (amount > floor)) & strip.changeable & ~lookalikes
    convincing = bits.pack(
        clear & ((distance < CORE_DISTANCE) | (amount > round(VIVID_AMOUNT * ink.full_amount)))
    )
    sure = bits.pack((distance < NEAR_DISTANCE) & (amount > sure_floor)) & strip.changeable
    seeds = (convincing & possible) | sure
    if seeds.any():
        # Grey beside plain white is another shape, such as text. Only shading leads on to more shading.
        leading = seeds if ink.has_hue else seeds & ~bits.pack(clear)
        seeds |= bits.grow(leading, possible & ~_flat_patches(strip, reading), GROWTH)
        if ink.has_hue:
            seeds = _add_ringing(strip, reading, seeds, floor)

    itself = bits.pack(is_source & (amount > floor)) & strip.changeable
    if (itself & lookalikes).any():
        itself &= seeds | ~(lookalikes & _amid_blends(strip, reading, is_source))
    selected = seeds | itself
    outside = strip.changeable & ~selected
    near_outside = bits.dilate(outside)
    band = (bits.dilate(seeds, BAND) & outside) | (bits.dilate(near_outside, BAND - 1) & selected)
    return Trimap(selected, selected & ~near_outside, band, lookalikes)


def _add_ringing(strip: PaddedStrip, reading: Reading, seeds: Bits, floor: Bytes) -> Bits:
    """Add JPEG's ringing. Beside white it clips a channel, which leaves specks that are a little off in hue."""
    bits = strip.bits
    specks = bits.pack((reading.distance < RELATED_DISTANCE) & (reading.amount > floor)) & bits.dilate(
        seeds, BAND
    )
    if not specks.any():
        return seeds
    near_white = bits.dilate(bits.pack(np.minimum.reduce(strip.planes) > 225), 3)
    repeats = np.zeros_like(reading.clear)
    repeats[1:] = (strip.planes[:, 1:] == strip.planes[:, :-1]).all(axis=0) & (reading.amount[1:] > 24)
    repeats[strip.width :] &= repeats[: -strip.width]
    return seeds | (specks & near_white & strip.changeable & ~bits.dilate(bits.pack(repeats), BAND))


def _find_lookalikes(strip: PaddedStrip, ink: Ink, reading: Reading) -> Bits:
    """Find where other colours blend into this one by chance: black and white into grey, red and white into pink."""
    bits = strip.bits
    others, above = bits.pack(ink.is_other_color(reading)) & strip.changeable, bits.pack(reading.side)
    between = bits.dilate(others & above, ink.blend_radius)
    between &= bits.dilate(others & ~above, ink.blend_radius)
    if reading.richer is not None:
        between |= bits.dilate(bits.pack(reading.richer) & strip.changeable, 2)
    return between


def _amid_blends(strip: PaddedStrip, reading: Reading, is_source: Mask) -> Bits:
    """Find the pixels beside a one-off shade of the ink and away from any patch of it: anti-aliasing, not pixel art."""
    amount, bits, width = reading.amount, strip.bits, strip.width
    one_off = (reading.distance < NEAR_DISTANCE) & (amount > 8) & ~is_source
    one_off[1:-1] &= (amount[1:-1] != amount[:-2]) & (amount[1:-1] != amount[2:])
    one_off[width:-width] &= amount[width:-width] != amount[: -2 * width]
    patches = ~bits.dilate(~bits.pack(is_source))
    plain = np.zeros_like(is_source)
    plain[1:] = (strip.planes[:, 1:] == strip.planes[:, :-1]).all(axis=0)
    is_drawn = bits.dilate(bits.pack(plain & ~is_source) & strip.changeable, 2)
    return bits.dilate(bits.pack(one_off)) & is_drawn & ~bits.dilate(patches, 2)


def _flat_patches(strip: PaddedStrip, reading: Reading) -> Bits:
    """Find the pale pixels in a patch of one colour, which is a shape of its own and not a soft edge."""
    amount, bits = reading.amount, strip.bits

    def level(step: int) -> Bits:
        same, result = amount[:-step] == amount[step:], np.zeros(len(amount), bool)
        np.logical_and(same[:-step], same[step:], out=result[step:-step])
        return bits.pack(result)

    centres = bits.in_three_rows(level(1)) & level(strip.width)
    return bits.dilate(centres & bits.pack(amount > 12) & ~bits.pack(reading.clear))
