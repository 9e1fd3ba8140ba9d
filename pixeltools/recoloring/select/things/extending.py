"""Following a part's material further, by its colour, through the thing that it is a part of."""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label, parts_touching
from pixeltools.arrays.pixels import Mask

from .masks import bounds_of, cells_within, remove_small_parts
from .material import VERY_SAME_COLOR, Material
from .photo import Photo

LEAST_GAIN = 1.1  # A larger mask that is not this many times the size is the same thing.
MAIN_SHARE = 0.35  # of a thing, for a material to be its main one
_POSSIBLE_PERSON = 0.2  # likelihood
_MOST_HUE_GAP, _MOST_TONE_GAP = 0.375, 0.75  # of a shade, as `Material.differences` gives them
_GLARE_SHARE = 0.03  # of a material
_SCRAP_SHARE, _PIECE_SHARE = 0.015, 0.1  # of a material
_LEAST_SCRAP = 8  # cells. A smaller one that stands alone is the glint on a fingernail.
_SEAM, _SHADE_REACH, _SCRAP_REACH = 2, 6, 16  # cells


def extend_material(photo: Photo, part: Mask, thing: Mask, material: Material) -> Mask:
    """Extends the part to all of the thing that has its material, such as every panel of a van.

    If that is not the thing's main material, only what adjoins the part is added. So a door takes no shutters along.
    """
    cells = _alike_in(photo, thing, material) | part
    if cells.sum() < MAIN_SHARE * thing.sum():
        return add_adjoining(photo, part, thing, material)
    segments = photo.analysis.segments
    hue_gap, tone_gap = material.differences(segments.features)
    is_glare = material.is_its_glare(segments.features) & (segments.sizes < _GLARE_SHARE * cells.sum())
    could_be = is_glare | ((hue_gap < _MOST_HUE_GAP) & (tone_gap < _MOST_TONE_GAP))
    shades = segments.on_grid(could_be) & (dilate(cells, _SHADE_REACH) | material.is_colorful)
    seeds = (
        remove_small_parts(cells, part) if material.is_vivid else cells
    )  # A red truck's cargo has red specks too.
    cells = parts_touching(cells | (shades & thing), seeds)
    result: Mask = cells | (erode(dilate(cells, _SEAM), _SEAM) & thing)
    return result


def extend_garment(photo: Photo, part: Mask, person: Mask, material: Material) -> Mask:
    """Extends the part over a person. A colour seldom comes twice, but a black top and trousers are two garments."""
    analysis = photo.analysis
    free = person & ~analysis.people
    if material.is_warm:  # Fingertips are pink, and skin reflects a red garment.
        free &= dilate(analysis.person_likelihood) < _POSSIBLE_PERSON
    else:  # The cloth between two fingers can pass for the hand, but no skin has its colour.
        free |= person & ~photo.hair & material.is_same(photo.features)
    if material.is_colorful:
        same = analysis.superpixels.on_grid(material.is_like(analysis.superpixels.features, VERY_SAME_COLOR))
        part = add_adjoining(photo, part, free & same, material)
    return add_small_regions(photo, part, free, material)


def add_adjoining(photo: Photo, part: Mask, free: Mask, material: Material) -> Mask:
    """The part, and the free cells of its colour that adjoin it."""
    cells = _alike_in(photo, free, material) | part
    cells &= parts_touching(dilate(cells), part)
    if cells.sum() < LEAST_GAIN * part.sum():
        return part
    result: Mask = cells | (erode(dilate(cells, _SEAM), _SEAM) & free)
    return result


def add_small_regions(photo: Photo, cells: Mask, free: Mask, material: Material) -> Mask:
    """Adds the bits that the model overlooks: between fingers, behind the neck, or inside a letter."""
    alike = free & material.is_same(photo.features)
    scraps = label(alike & ~dilate(cells))
    sizes = np.bincount(scraps.ravel())
    is_cloth = sizes >= _LEAST_SCRAP
    is_cloth[scraps[dilate(alike & dilate(cells & alike))]] = True
    is_small = is_cloth & (sizes < _SCRAP_SHARE * cells.sum())
    is_small[scraps[~dilate(cells, _SCRAP_REACH)]] = False
    is_small[0] = False
    result: Mask = cells | (dilate(is_small.take(scraps)) & alike)
    return result


def add_similar_pieces(photo: Photo, piece: Mask, thing: Mask, material: Material) -> Mask:
    """If a small piece of a thing was missed, adds the others in its span: a raft's far side, between its crew."""
    most = _PIECE_SHARE * thing.sum()
    if not 0 < piece.sum() < most:
        return piece
    hue_gap, tone_gap = material.differences(photo.features)
    shades = (hue_gap < _MOST_HUE_GAP) & (tone_gap < _MOST_TONE_GAP) & ~photo.analysis.people & ~thing
    pieces = label(shades)
    is_small = np.bincount(pieces.ravel()) < most
    span = cells_within(bounds_of(thing | piece), thing.shape)
    seeds = erode(material.is_same(photo.features)) & span
    return piece | parts_touching(shades & is_small.take(pieces), seeds)


def _alike_in(photo: Photo, cells: Mask, material: Material) -> Mask:
    """The cells that have the material's colour, or lie on a segment that has it, less specks."""
    segments = photo.analysis.segments
    matches = material.is_like if material.is_colorful else material.is_same
    alike = segments.on_grid(matches(segments.features)) | matches(photo.features)
    result: Mask = dilate(erode(alike & cells))
    return result
