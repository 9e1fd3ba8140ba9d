"""Where skin and hair are: the network's likelihood, carried to the picture's own edges by its segments."""

import math
from functools import lru_cache

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, erode, label_components, resize_bilinear
from pixeltools.arrays.pixels import Bytes, Floats, Mask
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.networks import unet
from pixeltools.recoloring.networks.unet import SkinPrediction
from pixeltools.recoloring.tuning import TuningTable

from .segmentation import Segments, color_distance, hue_gap


class SkinThresholds(TuningTable):
    view: int = 115_000  # pixels that the network sees
    close_up_view: int = 28_000
    close_up_shares: tuple[float, float] = (0.04, 0.1)  # of the picture that is skin, from no weight to full
    close_up_weight: float = 0.65
    glimpsed: float = 0.5  # likelihood of skin in some cell, for a closer look
    suspected: float = 0.2  # the same, in the cells that are looked at,
    max_distant_area: int = 1000  # unless more than this many of them are connected
    distant_margin: int = 24  # cells around the suspected ones
    distant_view: int = 280_000  # pixels
    max_zoom: float = 2.5  # pixels across a cell
    max_grey_chroma: int = 12  # levels. A flat area with more is drawn.

    # The network's mean likelihood in a segment:
    possible: float = 0.1  # for the colour of other skin
    plausible: float = 0.3  # for lips and ears
    likely: float = 0.45  # for a natural colour
    sure: float = 0.6  # in some segment, or there is nobody
    certain: float = 0.85  # for a red colour

    red_hue: float = 0.15  # of the way to yellow. Skin is seldom redder,
    red_saturation: float = 0.42  # if it is more saturated than this,
    red_level: float = 35  # and brighter than this many levels
    vivid_saturation: float = 0.72  # It is never more saturated than this,
    vivid_level: float = 150  # if it is brighter than this many levels

    enclosed: float = 0.8  # share of the border of lips that lies on skin or hair
    open_side: float = 0.5  # of that share, which the network can make up for
    max_lips_share: float = 0.04  # of the skin and hair around, for lips that have the colour of clothes
    min_sure_area: float = 60  # cells
    same_skin: float = 0.1  # `color_distance`
    other_degrees: float = 7  # of hue, by which skin differs from the segment that it merged with
    max_nail_area: float = 60  # cells
    nail_redness: float = 15  # levels of red above green
    beside: float = 0.2  # share of a nail's border that lies on skin
    min_cloth_area: float = 200  # cells
    same_cloth: float = 0.14  # `color_distance`


SKIN = SkinThresholds()


def predict_people(proxy: Proxy) -> Floats:
    """Return each cell's likelihood of being skin or hair.

    The network knows whole figures best. So it also sees a close-up smaller, and distant people larger.
    """
    skin, hair = predict_cells(proxy, SKIN.view).likelihoods
    likelihood: Floats = np.minimum(skin + hair, 1)
    if weight := float(np.interp(skin.mean(), SKIN.close_up_shares, (0, SKIN.close_up_weight))):
        seen_smaller = np.minimum(predict_cells(proxy, SKIN.close_up_view).likelihoods.sum(axis=0), 1)
        likelihood += weight * (seen_smaller - likelihood).clip(0)  # It only ever adds.
    elif (window := _find_distant_people(skin)) is not None:
        np.maximum(likelihood[window], _predict_enlarged(proxy.colors[:, *window]), out=likelihood[window])
    likelihood[_drawn_cells(proxy)] = 0
    return likelihood


@lru_cache(maxsize=2)
def predict_cells(proxy: Proxy, pixels: int) -> SkinPrediction:
    """Return the network's answer for each cell, from a view of about that many pixels."""
    likelihoods, light = unet.predict_skin(proxy.view(pixels))
    return SkinPrediction(resize_bilinear(likelihoods, *proxy.shape), light)


def _find_distant_people(skin: Floats) -> tuple[slice, slice] | None:
    """Find the rows and columns around the suspected skin, if there is some and all of it is in small areas."""
    suspected = skin > SKIN.suspected
    if (
        skin.max() < SKIN.glimpsed
        or np.bincount(label_components(suspected)[suspected]).max() > SKIN.max_distant_area
    ):
        return None
    rows, columns = (
        slice(max(places.min() - SKIN.distant_margin, 0), places.max() + SKIN.distant_margin)
        for places in suspected.nonzero()
    )
    return rows, columns


def _predict_enlarged(colors: Bytes) -> Floats:
    """Return the likelihood of skin or hair in `(3, rows, columns)` cells, from an enlarged view of them."""
    rows, columns = colors.shape[1:]
    zoom = min(math.sqrt(SKIN.distant_view / (rows * columns)), SKIN.max_zoom)
    view = resize_bilinear(colors, round(rows * zoom), round(columns * zoom)).transpose(1, 2, 0)
    return resize_bilinear(np.minimum(unet.predict_skin(view).likelihoods.sum(axis=0), 1), rows, columns)


def _drawn_cells(proxy: Proxy) -> Mask:
    """Find the cells around flat colour, such as a cartoon's lips. Plain white and black also occur in photos."""
    is_colored = np.ptp(proxy.colors, axis=0) > SKIN.max_grey_chroma
    return dilate(erode(proxy.flat) & is_colored, 4)


def find_people(superpixels: Segments, segments: Segments, colors: Floats, likelihood: Floats) -> Mask:
    """Find the cells of skin and hair. `colors` are the segments', and `likelihood` is for each cell."""
    share = segments.mean(likelihood)
    is_sure = (share > SKIN.sure) & (segments.sizes > SKIN.min_sure_area)
    if not is_sure.any():  # Doubts alone are glare, fruit or wood.
        return np.zeros(segments.shape, bool)
    is_vivid = _is_vivid(colors)
    is_natural = ~_is_red(colors) & ~is_vivid
    # A tight sleeve has the colour of its shirt, and a hand that of its face.
    is_cloth = (share < SKIN.plausible) & (segments.sizes > SKIN.min_cloth_area)
    is_clothes = ~is_natural & _resembles(segments, is_cloth, SKIN.same_cloth, max_ratio=1)

    is_doubted_skin = (share > SKIN.possible) & _resembles(segments, is_sure, SKIN.same_skin, max_ratio=2)
    is_person = is_natural & ((share > SKIN.likely) | is_doubted_skin)
    is_person |= (share > SKIN.certain) & ~is_vivid & ~is_clothes

    # Lips and ears are red, but so are hats and tights. Only the first lie within the rest.
    # So does a backdrop, between hair and the frame.
    at_frame = segments.share(border_of(segments.shape)) > 0
    could_be_lips = ~is_natural & ~is_person & (share > np.where(at_frame, SKIN.sure, SKIN.plausible))
    is_small = segments.sizes < SKIN.max_lips_share * segments.connected_sizes(is_person | could_be_lips)
    could_be_lips &= is_small | ~is_clothes  # Lipstick may match a dress, but so does its collar.
    within = segments.enclosure(could_be_lips, is_person)
    within += ~is_vivid * share * SKIN.open_side
    is_person |= (could_be_lips | is_natural) & (within > SKIN.enclosed)
    is_person |= is_natural & _could_be_nail(segments, colors, is_person)

    people: Mask = segments.on_grid(is_person)
    is_merged = (superpixels.mean(likelihood) > SKIN.sure) & _differs_from_its_segment(superpixels, segments)
    return people | superpixels.on_grid(is_merged)  # A fingertip can become one segment with its sleeve.


def _could_be_nail(segments: Segments, colors: Floats, is_person: Mask) -> Mask:
    """Find what is small, warm, and beside skin. The network's view is too coarse to show a nail."""
    red, green, blue = colors
    is_warm = (red > green + SKIN.nail_redness) & (green > blue)
    is_small = segments.sizes < SKIN.max_nail_area
    result: Mask = is_warm & is_small & (segments.border_share(is_person) > SKIN.beside)
    return result


def _differs_from_its_segment(superpixels: Segments, segments: Segments) -> Mask:
    """Find the superpixels that differ from their segment in hue, as glare does not."""
    host = np.zeros(len(superpixels.sizes), np.intp)
    host[superpixels.owner] = segments.owner
    own, theirs = superpixels.features, segments.features[:, host]
    return (color_distance(own, theirs) > SKIN.same_skin) & (hue_gap(own, theirs) > SKIN.other_degrees)


def _is_vivid(colors: Floats) -> Mask:
    top = colors.max(axis=0)
    result: Mask = (np.ptp(colors, axis=0) > SKIN.vivid_saturation * top) & (top > SKIN.vivid_level)
    return result


def _is_red(colors: Floats) -> Mask:
    """Return whether colours are redder than bare skin or hair usually is."""
    red, green, blue = colors
    top, chroma = colors.max(axis=0), np.ptp(colors, axis=0)
    has_red_hue = (red == top) & (green - blue < SKIN.red_hue * chroma)
    result: Mask = has_red_hue & (chroma > SKIN.red_saturation * top) & (top > SKIN.red_level)
    return result


def _resembles(segments: Segments, others: Mask, within: float, max_ratio: float) -> Mask:
    """Find the segments that have the colour of one of the `others`, and less than `max_ratio` times its size."""
    gaps = color_distance(segments.features[:, :, None], segments.features[:, None, others])
    is_alike = (gaps < within) & (segments.sizes[:, None] < max_ratio * segments.sizes[others])
    result: Mask = np.count_nonzero(is_alike, axis=1) > 0
    return result
