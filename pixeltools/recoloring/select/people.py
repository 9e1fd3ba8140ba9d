"""Where skin and hair are: the network's guess, and what the picture's regions make of it."""

from functools import lru_cache

import numpy as np

from ...arrays import Floats, Mask
from ...grids import dilate, erode, resized
from ...proxy import Proxy
from ..networks import unet
from ..networks.unet import Prediction
from .segmentation import Segments, color_distance, hue_gap

_VIEW_PIXELS, _CLOSE_UP_VIEW_PIXELS = 115_000, 28_000
# Of the picture that is skin: where the smaller view starts to count, and where it counts fully.
_CLOSE_UP_SHARES = (0.04, 0.1)
_CLOSE_UP_WEIGHT = 0.65  # When it counts fully.
# The network's mean over a region, which is called its `share` here.
_POSSIBLE, _PLAUSIBLE, _LIKELY, _SURE, _CERTAIN = 0.15, 0.3, 0.45, 0.7, 0.85
_BESIDE, _ENCLOSED = 0.2, 0.8  # The part of a region's border that lies on skin or hair.
_LEAST_SURE_CELLS = 100
_MOST_NAIL_CELLS, _MOST_HAND_CELLS = 60, 1500
_NO_EDGE = 0.05  # `color_distance` across a border
_SAME_SKIN, _SAME_CLOTH = 0.1, 0.14  # `color_distance`
_MOST_GREY_CHROMA = 12


def person_likelihood(proxy: Proxy) -> Floats:
    """Of skin or hair, for each cell. The network knows whole figures best, so a close-up is also seen smaller."""
    skin, hair = prediction_for(proxy).likelihoods
    likelihood = np.minimum(skin + hair, 1)
    if weight := float(np.interp(skin.mean(), _CLOSE_UP_SHARES, (0, _CLOSE_UP_WEIGHT))):
        seen_smaller = np.minimum(prediction_for(proxy, _CLOSE_UP_VIEW_PIXELS).likelihoods.sum(axis=0), 1)
        likelihood += weight * (seen_smaller - likelihood).clip(0)  # It only ever adds.
    likelihood[_drawn_cells(proxy)] = 0
    result: Floats = likelihood
    return result


@lru_cache(maxsize=2)
def prediction_for(proxy: Proxy, pixels: int = _VIEW_PIXELS) -> Prediction:
    """The network's answer for each cell, from a view of about that many pixels."""
    likelihoods, light = unet.predict(proxy.view(pixels))
    return Prediction(resized(likelihoods, *proxy.shape), light)


def _drawn_cells(proxy: Proxy) -> Mask:
    """Around flat colour. A cartoon's lips are paint like any other. Plain white and black also occur in photos."""
    is_colored = np.ptp(proxy.colors, axis=0) > _MOST_GREY_CHROMA
    result: Mask = dilate(erode(proxy.flat) & is_colored, 4)
    return result


def people_in(
    proxy: Proxy, patches: Segments, segments: Segments, colors: Floats, likelihood: Floats
) -> Mask:
    """The cells of skin and hair. The guess votes on regions, so that it ends on the picture's own edges."""
    share = segments.mean(likelihood)
    if _only_doubts(segments, share):
        return np.zeros(proxy.shape, bool)
    is_natural = ~_is_red_or_vivid(colors)
    is_person = is_natural & ((share > _LIKELY) | _looks_like_sure_skin(segments, share))
    is_person |= _flushed(segments, colors, share, is_person)
    is_clothes = _tight_clothes(segments, colors, share)
    is_person &= ~is_clothes

    within = segments.enclosure(~is_natural & ~is_person & (share > 0.2), is_person)
    is_person |= _is_nail(segments, colors, within) | _lips_and_ears(colors, share, within, is_clothes)
    is_person |= is_natural & _hands(segments, share, within, is_person)

    people: Mask = segments.on_grid(is_person)
    return people | _merged_into_things(proxy, patches, segments, likelihood, people)


def _only_doubts(segments: Segments, share: Floats) -> bool:
    """Doubts alone are glare, fruit or wood."""
    return not ((share > _SURE) & (segments.sizes > _MOST_NAIL_CELLS)).any()


def _flushed(segments: Segments, colors: Floats, share: Floats, is_person: Mask) -> Mask:
    """Skin can be red, in shadow or beside red cloth. Then the network must be certain, except of a finger."""
    is_finger = (segments.sizes < 2 * _MOST_NAIL_CELLS) & (segments.border_share(is_person) > _BESIDE)
    is_finger &= colors[0] > 65  # Not just a dark gap.
    result: Mask = (share > np.where(is_finger, 0.4, _CERTAIN)) & ~_is_vivid(colors)
    return result


def _lips_and_ears(colors: Floats, share: Floats, within: Floats, is_clothes: Mask) -> Mask:
    """They are red, but so are hats and tights. Only the first lie within the rest."""
    is_plausible = ~_is_red_or_vivid(colors) | (share > _PLAUSIBLE)
    must_be_enclosed = _is_vivid(colors) | (is_clothes & (share < _SURE))
    # For the others, the network's guess can make up for an open side.
    is_within = np.where(must_be_enclosed, within, within + share / 2) > _ENCLOSED
    result: Mask = is_within & is_plausible
    return result


def _hands(segments: Segments, share: Floats, within: Floats, is_person: Mask) -> Mask:
    """An arm goes on into its hand with no edge."""
    goes_on = (segments.edge_toward(is_person) < _NO_EDGE) & (within > 0.05)
    result: Mask = goes_on & (share > _POSSIBLE) & (segments.sizes < _MOST_HAND_CELLS)
    return result


def _merged_into_things(
    proxy: Proxy, patches: Segments, segments: Segments, likelihood: Floats, people: Mask
) -> Mask:
    """The cells of a hand or a fingertip that became one segment with the wall or the sleeve behind it."""
    colors = np.stack([patches.mean(plane) for plane in proxy.colors])
    is_fingertip = _is_nail(patches, colors, patches.border_share(patches.mean(people) > 0.5))
    is_likely = (patches.mean(likelihood) > 0.6) & ~_is_vivid(colors)
    cells: Mask = patches.on_grid((is_likely | is_fingertip) & _differs_from_its_surface(patches, segments))
    return cells


def _is_nail(regions: Segments, colors: Floats, within: Floats) -> Mask:
    """Small, of a skin's colour, and beside skin. The network's view is too coarse to show it."""
    red, green, blue = colors
    is_warm = (red > green + 15) & (green > blue + 2) & ~_is_red_or_vivid(colors)
    result: Mask = is_warm & (within > _BESIDE) & (regions.sizes < _MOST_NAIL_CELLS)
    return result


def _is_vivid(colors: Floats) -> Mask:
    top = colors.max(axis=0)
    result: Mask = (np.ptp(colors, axis=0) > 0.72 * top) & (top > 150)
    return result


def _is_red_or_vivid(colors: Floats) -> Mask:
    """More so than bare skin or hair usually is."""
    red, green, blue = colors
    top, chroma = colors.max(axis=0), np.ptp(colors, axis=0)
    is_red = (red == top) & (green - blue < 0.15 * chroma)  # A hue under 9 degrees.
    result: Mask = (is_red & (chroma > 0.42 * top) & (top > 35)) | _is_vivid(colors)
    return result


def _tight_clothes(segments: Segments, colors: Floats, share: Floats) -> Mask:
    """A tight red sleeve has the shape of an arm, but the colour of its shirt."""
    red = colors[0]
    is_deep = _is_red_or_vivid(colors) | ((np.ptp(colors, axis=0) > 0.68 * red) & (red > 120))
    things = np.flatnonzero((share < _PLAUSIBLE) & (segments.sizes > _MOST_HAND_CELLS))
    gaps = color_distance(segments.features[:, :, None], segments.features[:, None, things])
    is_part = (gaps < _SAME_CLOTH) & (segments.sizes[:, None] < segments.sizes[things])
    result: Mask = is_deep & is_part.any(axis=1)
    return result


def _looks_like_sure_skin(segments: Segments, share: Floats) -> Mask:
    """A hand that the network doubts has the colour of the face that it is sure of."""
    sure = np.flatnonzero((share > _SURE) & (segments.sizes > _LEAST_SURE_CELLS))
    gaps = color_distance(segments.features[:, :, None], segments.features[:, None, sure])
    is_alike = (gaps < _SAME_SKIN) & (segments.sizes[:, None] < 2 * segments.sizes[sure])
    result: Mask = (share > _POSSIBLE) & is_alike.any(axis=1)
    return result


def _differs_from_its_surface(patches: Segments, segments: Segments) -> Mask:
    """In hue, as glare does not."""
    host = np.zeros(len(patches.sizes), np.intp)
    host[patches.owner] = segments.owner
    own, theirs = patches.features, segments.features[:, host]
    is_grey = np.hypot(theirs[0], theirs[1]) < 0.2
    differs: Mask = (color_distance(own, theirs) > _SAME_SKIN) & (is_grey | (hue_gap(own, theirs) > 7))
    return differs
