"""Following a part's material further, by its colour, through the thing that it is a part of."""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label_components, parts_touching
from pixeltools.arrays.pixels import Mask
from pixeltools.recoloring.tuning import TuningTable

from .masks import bounds_of, cells_within, remove_small_parts
from .material import MATERIAL, Material
from .photo import Photo


class ExtendingThresholds(TuningTable):
    min_gain: float = 1.1  # A larger mask that is not this many times the size is the same thing.
    main_share: float = 0.35  # of a thing, for a material to be its main one
    max_person: float = 0.2  # the network's likelihood
    max_glare: float = 0.03  # share of a material
    max_piece: float = 0.1  # share of a material
    max_small: float = 0.015  # share of a material, for a small region
    min_small: int = 8  # cells. A smaller one that stands alone is the glint on a fingernail.
    small_reach: int = 16  # cells
    shade_reach: int = 6  # cells
    seam: int = 2  # cells


EXTENDING = ExtendingThresholds()


def extend_material(photo: Photo, part: Mask, thing: Mask, material: Material) -> Mask:
    """Extend the part to all of the thing that has its material, such as every panel of a van.

    If that is not the thing's main material, only what adjoins the part is added. So a door takes no shutters along.
    """
    cells = _alike_in(photo, thing, material) | part
    if cells.sum() < EXTENDING.main_share * thing.sum():
        return add_adjoining(photo, part, thing, material)
    segments = photo.analysis.segments
    is_glare = material.is_its_glare(segments.features) & (segments.sizes < EXTENDING.max_glare * cells.sum())
    could_be = is_glare | material.is_its_shade(segments.features)
    shades = segments.on_grid(could_be) & (dilate(cells, EXTENDING.shade_reach) | material.is_colorful)
    # A red truck's cargo has red specks too.
    seeds = remove_small_parts(cells, part) if material.is_vivid else cells
    cells = parts_touching(cells | (shades & thing), seeds)
    return cells | (erode(dilate(cells, EXTENDING.seam), EXTENDING.seam) & thing)


def extend_garment(photo: Photo, part: Mask, person: Mask, material: Material) -> Mask:
    """Extend the part over a person. A colour seldom comes twice, but a black top and trousers are two garments."""
    analysis = photo.analysis
    free = person & ~analysis.people
    if material.is_warm:  # Fingertips are pink, and skin reflects a red garment.
        free &= dilate(analysis.person_likelihood) < EXTENDING.max_person
    else:  # The cloth between two fingers can pass for the hand, but no skin has its colour.
        free |= person & ~photo.hair & material.is_same(photo.features)
    if material.is_colorful:
        is_same = material.is_like(analysis.superpixels.features, MATERIAL.very_same_color)
        part = add_adjoining(photo, part, free & analysis.superpixels.on_grid(is_same), material)
    return add_small_regions(photo, part, free, material)


def add_adjoining(photo: Photo, part: Mask, free: Mask, material: Material) -> Mask:
    """Add the free cells of the part's colour that adjoin it."""
    cells = _alike_in(photo, free, material) | part
    cells &= parts_touching(dilate(cells), part)
    if cells.sum() < EXTENDING.min_gain * part.sum():
        return part
    return cells | (erode(dilate(cells, EXTENDING.seam), EXTENDING.seam) & free)


def add_small_regions(photo: Photo, cells: Mask, free: Mask, material: Material) -> Mask:
    """Add the bits that the model overlooks: between fingers, behind the neck, or inside a letter."""
    alike = free & material.is_same(photo.features)
    regions = label_components(alike & ~dilate(cells))
    sizes = np.bincount(regions.ravel())
    is_cloth = sizes >= EXTENDING.min_small
    is_cloth[regions[dilate(alike & dilate(cells & alike))]] = True
    is_small = is_cloth & (sizes < EXTENDING.max_small * cells.sum())
    is_small[regions[~dilate(cells, EXTENDING.small_reach)]] = False
    is_small[0] = False
    return cells | (dilate(is_small.take(regions)) & alike)


def add_similar_pieces(photo: Photo, piece: Mask, thing: Mask, material: Material) -> Mask:
    """If a small piece of a thing was missed, add the others in its span: a raft's far side, between its crew."""
    most = EXTENDING.max_piece * thing.sum()
    if not 0 < piece.sum() < most:
        return piece
    shades = material.is_its_shade(photo.features) & ~photo.analysis.people & ~thing
    pieces = label_components(shades)
    is_small = np.bincount(pieces.ravel()) < most
    span = cells_within(bounds_of(thing | piece), thing.shape)
    seeds = erode(material.is_same(photo.features)) & span
    return piece | parts_touching(shades & is_small.take(pieces), seeds)


def _alike_in(photo: Photo, cells: Mask, material: Material) -> Mask:
    """Find the cells that have the material's colour, or lie on a segment that has it, less specks."""
    segments = photo.analysis.segments
    matches = material.is_like if material.is_colorful else material.is_same
    alike = segments.on_grid(matches(segments.features)) | matches(photo.features)
    return dilate(erode(alike & cells))
