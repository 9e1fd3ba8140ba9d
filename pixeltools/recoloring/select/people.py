"""Where skin and hair are: the network's likelihood, carried to the picture's own edges by its segments."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats, Mask
from ...grids import dilate, erode, resized
from ...proxy import Proxy
from ..networks import unet
from ..networks.unet import Prediction
from .segmentation import Segments, color_distance, hue_gap


@dataclass(frozen=True)
class Thresholds:
    view: int = 115_000  # pixels that the network sees
    close_up_view: int = 28_000
    close_up_shares: tuple[float, float] = (0.04, 0.1)  # of the picture that is skin, from no weight to full
    close_up_weight: float = 0.65
    max_grey_chroma: int = 12  # levels. A flat area with more is drawn.

    # The network's mean likelihood in a segment:
    possible: float = 0.15  # enough beside other evidence
    plausible: float = 0.3  # for lips
    likely: float = 0.45  # for a natural colour
    sure: float = 0.7  # that there is a person at all
    certain: float = 0.85  # for a red colour
    finger: float = 0.4  # for a red colour, if it is small and beside skin
    superpixel: float = 0.6  # for a part of a segment
    lips: float = 0.2

    red_hue: float = 0.15  # of the way to yellow. Skin is seldom redder,
    red_saturation: float = 0.42  # if it is more saturated than this,
    red_level: float = 35  # and brighter than this
    vivid_saturation: float = 0.72  # It is never more saturated than this,
    vivid_level: float = 150  # if it is brighter than this
    deep_saturation: float = 0.68
    deep_level: float = 120

    beside: float = 0.2  # share of a segment's border that lies on skin or hair
    enclosed: float = 0.8
    min_person_area: float = 60  # cells
    max_nail_area: float = 60
    max_finger_area: float = 120
    max_hand_area: float = 1500
    min_sure_area: float = 100
    no_edge: float = 0.05  # `color_distance` across a border
    same_skin: float = 0.1  # `color_distance`
    same_cloth: float = 0.14
    other_degrees: float = 7


SKIN = Thresholds()


def person_likelihood(proxy: Proxy) -> Floats:
    """Of skin or hair, for each cell. The network knows whole figures best, so a close-up is also seen smaller."""
    skin, hair = prediction_for(proxy, SKIN.view).likelihoods
    likelihood: Floats = np.minimum(skin + hair, 1)
    if weight := float(np.interp(skin.mean(), SKIN.close_up_shares, (0, SKIN.close_up_weight))):
        seen_smaller = np.minimum(prediction_for(proxy, SKIN.close_up_view).likelihoods.sum(axis=0), 1)
        likelihood += weight * (seen_smaller - likelihood).clip(0)  # It only ever adds.
    likelihood[_drawn_cells(proxy)] = 0
    return likelihood


@lru_cache(maxsize=2)
def prediction_for(proxy: Proxy, pixels: int) -> Prediction:
    """The network's answer for each cell, from a view of about that many pixels."""
    likelihoods, light = unet.predict(proxy.view(pixels))
    return Prediction(resized(likelihoods, *proxy.shape), light)


def _drawn_cells(proxy: Proxy) -> Mask:
    """Around flat colour. A cartoon's lips are paint like any other. Plain white and black also occur in photos."""
    is_colored = np.ptp(proxy.colors, axis=0) > SKIN.max_grey_chroma
    result: Mask = dilate(erode(proxy.flat) & is_colored, 4)
    return result


def people_in(
    proxy: Proxy, superpixels: Segments, segments: Segments, colors: Floats, likelihood: Floats
) -> Mask:
    """The cells of skin and hair. `colors` are the segments', and `likelihood` is for each cell."""
    share = segments.mean(likelihood)
    if not ((share > SKIN.sure) & (segments.sizes > SKIN.min_person_area)).any():
        return np.zeros(proxy.shape, bool)  # Doubts alone are glare, fruit or wood.
    is_natural = ~_is_red_or_vivid(colors)
    is_person = is_natural & ((share > SKIN.likely) | _looks_like_sure_skin(segments, share))
    is_person |= _flushed(segments, colors, share, is_person)
    is_clothes = _tight_clothes(segments, colors, share)
    is_person &= ~is_clothes

    within = segments.enclosure(~is_natural & ~is_person & (share > SKIN.lips), is_person)
    is_person |= _is_nail(segments, colors, within) | _lips_and_ears(colors, share, within, is_clothes)
    is_person |= is_natural & _hands(segments, share, within, is_person)

    people: Mask = segments.on_grid(is_person)
    return people | _merged_into_things(proxy, superpixels, segments, likelihood, people)


def _flushed(segments: Segments, colors: Floats, share: Floats, is_person: Mask) -> Mask:
    """Skin that is red, in shadow or beside red cloth. The network must be certain of it, except of a finger."""
    is_finger = (segments.sizes < SKIN.max_finger_area) & (segments.border_share(is_person) > SKIN.beside)
    is_finger &= colors[0] > 65  # Not just a dark gap.
    result: Mask = (share > np.where(is_finger, SKIN.finger, SKIN.certain)) & ~_is_vivid(colors)
    return result


def _lips_and_ears(colors: Floats, share: Floats, within: Floats, is_clothes: Mask) -> Mask:
    """The red segments that lie within skin or hair, as a hat and tights do not."""
    is_plausible = ~_is_red_or_vivid(colors) | (share > SKIN.plausible)
    must_be_enclosed = _is_vivid(colors) | (is_clothes & (share < SKIN.sure))
    # For the others, the network's guess can make up for an open side.
    is_within = np.where(must_be_enclosed, within, within + share / 2) > SKIN.enclosed
    result: Mask = is_within & is_plausible
    return result


def _hands(segments: Segments, share: Floats, within: Floats, is_person: Mask) -> Mask:
    """The small segments that skin goes on into with no edge."""
    goes_on = (segments.edge_toward(is_person) < SKIN.no_edge) & (within > 0.05)
    result: Mask = goes_on & (share > SKIN.possible) & (segments.sizes < SKIN.max_hand_area)
    return result


def _merged_into_things(
    proxy: Proxy, superpixels: Segments, segments: Segments, likelihood: Floats, people: Mask
) -> Mask:
    """The cells of a hand or a fingertip that became one segment with the wall or the sleeve behind it."""
    colors = np.stack([superpixels.mean(plane) for plane in proxy.colors])
    is_fingertip = _is_nail(superpixels, colors, superpixels.border_share(superpixels.mean(people) > 0.5))
    is_likely = (superpixels.mean(likelihood) > SKIN.superpixel) & ~_is_vivid(colors)
    cells: Mask = superpixels.on_grid(
        (is_likely | is_fingertip) & _differs_from_its_segment(superpixels, segments)
    )
    return cells


def _is_nail(regions: Segments, colors: Floats, within: Floats) -> Mask:
    """Small, of a skin's colour, and beside skin. The network's view is too coarse to show it."""
    red, green, blue = colors
    is_warm = (red > green + 15) & (green > blue + 2) & ~_is_red_or_vivid(colors)
    result: Mask = is_warm & (within > SKIN.beside) & (regions.sizes < SKIN.max_nail_area)
    return result


def _is_vivid(colors: Floats) -> Mask:
    top = colors.max(axis=0)
    result: Mask = (np.ptp(colors, axis=0) > SKIN.vivid_saturation * top) & (top > SKIN.vivid_level)
    return result


def _is_red_or_vivid(colors: Floats) -> Mask:
    """More so than bare skin or hair usually is."""
    red, green, blue = colors
    top, chroma = colors.max(axis=0), np.ptp(colors, axis=0)
    is_red = (red == top) & (green - blue < SKIN.red_hue * chroma)
    result: Mask = (is_red & (chroma > SKIN.red_saturation * top) & (top > SKIN.red_level)) | _is_vivid(
        colors
    )
    return result


def _tight_clothes(segments: Segments, colors: Floats, share: Floats) -> Mask:
    """The red segments that have the colour of a larger thing: a tight sleeve, for all its shape of an arm."""
    red = colors[0]
    is_deep = _is_red_or_vivid(colors) | (
        (np.ptp(colors, axis=0) > SKIN.deep_saturation * red) & (red > SKIN.deep_level)
    )
    things = np.flatnonzero((share < SKIN.plausible) & (segments.sizes > SKIN.max_hand_area))
    gaps = color_distance(segments.features[:, :, None], segments.features[:, None, things])
    is_part = (gaps < SKIN.same_cloth) & (segments.sizes[:, None] < segments.sizes[things])
    result: Mask = is_deep & is_part.any(axis=1)
    return result


def _looks_like_sure_skin(segments: Segments, share: Floats) -> Mask:
    """The segments that the network doubts, but that have the colour of one that it is sure of."""
    sure = np.flatnonzero((share > SKIN.sure) & (segments.sizes > SKIN.min_sure_area))
    gaps = color_distance(segments.features[:, :, None], segments.features[:, None, sure])
    is_alike = (gaps < SKIN.same_skin) & (segments.sizes[:, None] < 2 * segments.sizes[sure])
    result: Mask = (share > SKIN.possible) & is_alike.any(axis=1)
    return result


def _differs_from_its_segment(superpixels: Segments, segments: Segments) -> Mask:
    """In hue, as glare does not."""
    host = np.zeros(len(superpixels.sizes), np.intp)
    host[superpixels.owner] = segments.owner
    own, theirs = superpixels.features, segments.features[:, host]
    is_grey = np.hypot(theirs[0], theirs[1]) < 0.2
    differs: Mask = (color_distance(own, theirs) > SKIN.same_skin) & (
        is_grey | (hue_gap(own, theirs) > SKIN.other_degrees)
    )
    return differs
