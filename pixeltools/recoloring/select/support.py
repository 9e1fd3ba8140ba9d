"""How strongly a segment's own colour says that it is the source: about 1 for surely, and −1 for surely not."""

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.color.inks import LIMIT_DISTANCE, Ink
from pixeltools.recoloring.source import Source
from pixeltools.recoloring.tuning import TuningTable

from .analysis import Analysis
from .names import in_family
from .segmentation import hue_gap, is_like


class SupportThresholds(TuningTable):
    inside_ramp: float = 24  # ink distance inside the hue window, for a support of 1
    outside_ramp: float = 40  # ink distance outside it, for −1
    saturation_ramp: float = 0.15  # share above the ink's least saturation, for 1
    full_chroma: float = 80  # levels. A colour with less gives less support.
    dark_level: float = 110  # levels. Below it, the window narrows on the side where red turns to brown.
    dark_narrowing: float = 0.2  # ink distance a level
    clear_bonus: float = 0.3  # support, if all of its cells are clear
    vivid_bonus: float = 12  # support, if all of its cells are vivid
    person_penalty: float = 1  # support, if the network is sure of skin or hair
    max_support: float = 1.33  # before those three

    true_hue: float = 35  # ink distance, within which dull cloth is forgiven
    min_dull_area: float = 150  # cells. A smaller segment could be lips.
    max_dull_person: float = 0.15  # the network's mean likelihood
    dull_gain: float = 1.25  # on its saturation
    thin_gain: float = 2.2  # the same, for a stripe or a check, which mixes with its ground
    max_stripe_smoothness: float = 0.33  # share of its cells that are not on an edge
    min_stripe_clear: float = 0.08  # share of its cells
    max_check_smoothness: float = 0.12  # share of its cells

    max_fold_brightness: float = 0.8  # of its host's
    max_fold_chroma: float = 0.9  # of its host's
    max_fold_degrees: float = 23  # from its host's hue
    full_fold_border: float = 0.6  # share of its border, at which a fold has no vivid bonus left

    grey_slack: float = 12  # ink distance by which a grey segment's mean may miss,
    min_grey_clear: float = 0.3  # if this share of its cells is clear
    other_grey: float = -0.7  # support
    very_same_color: float = 0.11  # `color_distance` from an own version, within which a name does not matter
    min_own_area: float = 150  # cells of a picture's own version, in one piece
    other_than_own: float = -0.5  # support


SUPPORT = SupportThresholds()


def measure_support(analysis: Analysis, source: Source) -> Floats:
    """Return each segment's support for being the source."""
    if source.own_version and source.name:
        is_own = is_like(analysis.colors, source.own_version) & in_family(source.name, analysis.colors)
        is_own |= is_like(analysis.colors, source.own_version, SUPPORT.very_same_color)
        is_own &= analysis.segments.connected_sizes(is_own) > SUPPORT.min_own_area
        return np.where(is_own, 1, SUPPORT.other_than_own)
    ink = source.ink
    if not ink.has_hue:
        return _grey_support(analysis, ink)
    clear, vivid = analysis.ink_shares(ink, in_white_light=source.name is not None)
    gain = _saturation_gain(analysis, clear)
    support = _hue_support(ink, analysis.colors, gain)
    if source.name and analysis.cast is not None:  # What only the light makes red is not red.
        support = np.minimum(support, _hue_support(ink, analysis.colors / analysis.cast[:, None], gain))
    support += SUPPORT.clear_bonus * clear - SUPPORT.person_penalty * analysis.person_share
    fold = np.minimum(_fold_border(analysis, support < 0) / SUPPORT.full_fold_border, 1)
    support += SUPPORT.vivid_bonus * vivid * (1 - fold)
    return np.where(analysis.is_flat, np.where(analysis.read(ink).clear, 1, -1), support)


def _grey_support(analysis: Analysis, ink: Ink) -> Floats:
    means, clear = analysis.read(ink), analysis.segments.share(analysis.proxy.read(ink).clear)
    is_mostly_clear = (means.distance < LIMIT_DISTANCE + SUPPORT.grey_slack) & (
        clear >= SUPPORT.min_grey_clear
    )
    return np.where(means.clear | is_mostly_clear, 1, SUPPORT.other_grey)


def _hue_support(ink: Ink, colors: Floats, saturation_gain: Floats) -> Floats:
    """Return the lesser of the colours' margins in hue and in saturation."""
    means, top = ink.read(np.rint(colors).clip(0, 255).astype(np.uint8)), colors.max(axis=0)
    narrowing = SUPPORT.dark_narrowing * (SUPPORT.dark_level - top).clip(0) * means.side
    margin = LIMIT_DISTANCE - (means.distance + narrowing)
    hue = margin / np.where(margin > 0, SUPPORT.inside_ramp, SUPPORT.outside_ramp)
    gain = np.where(means.distance < SUPPORT.true_hue, saturation_gain, 1)
    excess = gain * ink.saturation_ratio(means.amount, top) - 1
    saturation = np.where(excess > 0, excess / SUPPORT.saturation_ramp, excess)
    support: Floats = np.minimum(hue, saturation).clip(-1, SUPPORT.max_support)
    confidence = (means.amount / min(SUPPORT.full_chroma, ink.full_amount)).clip(0, 1)
    return np.where(support > 0, support * confidence, support)


def _saturation_gain(analysis: Analysis, clear: Floats) -> Floats:
    """Return how much duller than a swatch each segment may be. Only a large one that is surely no skin gets any."""
    smoothness = analysis.smooth_share
    is_stripe = (smoothness < SUPPORT.max_stripe_smoothness) & (clear > SUPPORT.min_stripe_clear)
    is_check = smoothness < SUPPORT.max_check_smoothness
    gain = np.where(is_stripe | is_check, SUPPORT.thin_gain, SUPPORT.dull_gain)
    is_thing = analysis.segments.sizes > SUPPORT.min_dull_area
    is_thing &= analysis.person_share < SUPPORT.max_dull_person
    return np.where(is_thing & ~analysis.is_partly_flat, gain, 1)


def _fold_border(analysis: Analysis, hosts: Mask) -> Floats:
    """Return the share of each segment's border that looks like a host's shadow: an orange suit's folds are red."""
    segments, top, chroma = analysis.segments, analysis.brightness, analysis.chroma
    first, second, length, _ = segments.borders
    dark, lit = np.where(top[first] < top[second], (first, second), (second, first))
    is_fold = hosts[lit] & (top[dark] < SUPPORT.max_fold_brightness * top[lit])
    is_fold &= chroma[dark] < SUPPORT.max_fold_chroma * chroma[lit]
    is_fold &= hue_gap(segments.features[:, dark], segments.features[:, lit]) < SUPPORT.max_fold_degrees
    return np.bincount(dark, length * is_fold, len(top)) / segments.perimeters
