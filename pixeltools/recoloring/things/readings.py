"""What one point or one box means: all of a thing, or its main material."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ...arrays import Mask
from ...grids import border_of, label, parts_touching, shrunk, spread
from ..proxy import Cell
from .masks import bounds_of, cells_within, without_crumbs, without_pinholes
from .material import Material, is_patterned, other_parts
from .photo import Bounds, Photo, Prompt

_PART_BONUS = 0.35  # People mean the coat, and not its pocket, unless the model is much surer of the pocket.
_SURE_WHOLE = 0.7  # predicted overlap
_FAINT_LOGIT = -1
_LEAST_GAIN = 1.1  # A larger mask that is not this many times the size is the same thing.
_MAIN_SHARE = 0.35  # of a thing, for a material to be its main one
_LEAST_PERSON = 0.02  # of a thing, in skin and hair
_PERSON_SHARE = 0.5  # of a material, for it to be skin or hair itself
_POSSIBLE_PERSON, _SURE_PERSON = 0.2, 0.8  # likelihood
_VERY_SAME_COLOR = 0.1  # `color_distance`
_MOST_SHADE = 0.75  # as `Material.differences` gives it
_PANEL_SHARE = 0.08  # of a part
_GLARE_SHARE = 0.03  # of a material
_LEAST_SCRAP = 8  # cells. A smaller one is the glint on a fingernail.
_SCRAP_SHARE = 0.015  # of a garment
_SEAM, _BOX_MARGIN, _SHADE_REACH, _SCRAP_REACH = 2, 3, 6, 16  # cells


class Extent(Enum):
    WHOLE = auto()
    MATERIAL = auto()
    MATERIAL_AND_SKIN = auto()


class Reading(NamedTuple):
    cells: Mask
    material: Material


def read_point(photo: Photo, cell: Cell, extent: Extent) -> Reading:
    """The part under a point, and its material wherever that goes on in the thing that it is a part of."""
    found, part = photo.predict_at(cell), part_at(photo, cell)
    material = material_at(photo, cell, part)
    cells, thing = part, spread(shrunk(found.whole.cells_above(_FAINT_LOGIT))) | part
    is_worn = False
    if thing.sum() > _LEAST_GAIN * part.sum() and _may_extend(photo, part):
        # From one point, the whole is a faint guess. Its box makes it sharp.
        thing = photo.predict(Prompt((cell,), box=bounds_of(thing))).joint.cells | part
        if found.whole.overlap < _SURE_WHOLE:  # A second mug is another thing.
            thing &= parts_touching(spread(thing, _SEAM), part)
        if is_worn := _shows_a_person(photo, thing, part, material):
            # A black top and black trousers are two garments. But a colour seldom comes twice.
            free = thing & ~photo.evidence.people
            if material.is_warm:  # Fingertips are pink, and skin reflects a red garment.
                free &= spread(photo.evidence.person_likelihood) < _POSSIBLE_PERSON
            patches = photo.evidence.patches
            same = free & patches.on_grid(material.is_like(patches.features, _VERY_SAME_COLOR))
            cells = with_adjoining(photo, part, same, material) if material.is_colorful else part
            cells = _with_scraps(photo, cells, free, material)
        else:
            cells = _with_its_material(photo, part, thing, material)
            is_main = cells.sum() > _MAIN_SHARE * thing.sum()
            if extent is Extent.WHOLE and (is_main or found.whole.overlap > found.part.overlap):
                cells = without_crumbs(cells | thing, part)
    cells = narrowed(photo, cells, part, material, extent)
    if material.is_vivid and not is_worn and extent is not Extent.WHOLE:
        cells = _with_scraps(photo, cells, thing & ~photo.evidence.people, material)
    return Reading(cells, material)


def read_box(photo: Photo, box: Bounds, extent: Extent) -> Reading:
    """The thing that fills a box. A person's main material is that of their clothes."""
    inside = cells_within(box, photo.proxy.shape)
    thing = photo.predict(Prompt(box=box)).joint.cells_above(_FAINT_LOGIT) & spread(inside, _BOX_MARGIN)
    thing = without_crumbs(thing) if thing.any() else inside
    clothed = thing & ~photo.evidence.people
    if extent is Extent.MATERIAL and clothed.sum() > _MAIN_SHARE * thing.sum():
        material = Material.commonest_in(photo.features, clothed)
        thing = clothed | (
            thing & material.is_like(photo.features, _VERY_SAME_COLOR) & ~photo.skin & ~photo.hair
        )
    else:
        material = Material.commonest_in(photo.features, thing)
    cells = narrowed(photo, thing, thing, material, extent)
    if extent is not Extent.WHOLE and photo.skin[inside].any() and not material.is_warm:
        cells = _with_scraps(photo, cells, inside & ~photo.evidence.people, material)
    return Reading(cells, material)


def part_at(photo: Photo, cell: Cell) -> Mask:
    """The garment, the panel or the small thing under a point."""
    found = photo.predict_at(cell)
    best = found.part if found.part.overlap + _PART_BONUS > found.detail.overlap else found.detail
    material = Material(photo.features[:, *cell])
    sleeves = (
        shrunk(material.is_like(photo.features), 2) & material.is_colorful
    )  # Such as one behind long hair.
    return without_crumbs(best.cells | photo.only(cell), photo.only(cell) | sleeves)


def material_at(photo: Photo, cell: Cell, part: Mask) -> Material:
    """The part's commonest colour, since a point may hit a highlight. But a large panel of another one is meant."""
    commonest, surfaces = Material.commonest_in(photo.features, part), photo.evidence.surfaces
    panel = surfaces.on_grid(np.arange(len(surfaces.sizes)) == surfaces.at(cell)) & part | photo.only(cell)
    own = Material.commonest_in(photo.features, panel)
    is_meant = panel.sum() > _PANEL_SHARE * part.sum() and not commonest.could_be(own.color)
    return own if is_meant else commonest


def narrowed(photo: Photo, cells: Mask, sample: Mask, material: Material, extent: Extent) -> Mask:
    """The cells without pinholes, and cut down to the extent. The `sample` shows if the material is a pattern."""
    features, people, patches = photo.features, photo.evidence.people, photo.evidence.patches
    is_alike = material.is_like(features)
    if extent is Extent.WHOLE:
        return without_pinholes(cells, is_alike)
    if is_patterned(features, sample, material):
        # A pattern's own browns pass for skin and hair, so here only the surest skin counts.
        cells, skin = without_pinholes(cells, ~people), people & spread(shrunk(photo.skin, 2), _SHADE_REACH)
    else:
        cells = cells & ~other_parts(features, cells, material)
        cells = without_pinholes(cells, is_alike | (material.is_its_glare(features) & ~people))
        skin = people & ~patches.on_grid(material.is_like(patches.features))
    is_a_person = (people & sample & is_alike).sum() > _PERSON_SHARE * (sample & is_alike).sum()
    if is_a_person:  # Hair takes no skin along.
        skin = photo.skin & (np.count_nonzero(photo.hair & sample) > np.count_nonzero(photo.skin & sample))
    return cells if extent is Extent.MATERIAL_AND_SKIN else cells & ~skin


def _may_extend(photo: Photo, part: Mask) -> bool:
    """Whether colour can tell where the part's material goes on. Not for hair, nor in a black-and-white scene."""
    proxy = photo.proxy
    is_grey_scene = not np.ptp(proxy.colors, axis=0).any() and proxy.flat[border_of(proxy.shape)].mean() < 0.5
    return not is_grey_scene and bool(photo.evidence.people[part].mean() < _PERSON_SHARE)


def _shows_a_person(photo: Photo, thing: Mask, part: Mask, material: Material) -> bool:
    """Whether the rest of the thing shows skin or hair.

    A brown toy can pass for skin too, but then it has no hair, and its skin has the very colour of the part.
    """
    patches, rest = photo.evidence.patches, thing & ~part
    if (photo.skin & rest).any() and (photo.hair & rest).any() and not photo.hair[part].any():
        return True
    people = rest & (photo.evidence.person_likelihood > _SURE_PERSON)
    people &= ~patches.on_grid(material.is_like(patches.features, _VERY_SAME_COLOR))
    return bool(people.sum() > _LEAST_PERSON * thing.sum())


def _alike_in(photo: Photo, cells: Mask, material: Material) -> Mask:
    """The cells that have the material's colour, or lie on a surface that has it, less specks."""
    surfaces = photo.evidence.surfaces
    matches = material.is_like if material.is_colorful else material.is_same
    alike = surfaces.on_grid(matches(surfaces.features)) | matches(photo.features)
    result: Mask = spread(shrunk(alike & cells))
    return result


def with_adjoining(photo: Photo, part: Mask, free: Mask, material: Material) -> Mask:
    """The part, and the free cells of its colour that adjoin it."""
    cells = _alike_in(photo, free, material) | part
    cells &= parts_touching(spread(cells), part)
    if cells.sum() < _LEAST_GAIN * part.sum():
        return part
    result: Mask = cells | (shrunk(spread(cells, _SEAM), _SEAM) & free)
    return result


def _with_scraps(photo: Photo, cells: Mask, free: Mask, material: Material) -> Mask:
    """Adds the bits that the model overlooks: between fingers, behind the neck, or inside a letter."""
    alike = free & material.is_same(photo.features)
    scraps = label(alike & ~spread(cells))
    sizes = np.bincount(scraps.ravel())
    is_small = (sizes >= _LEAST_SCRAP) & (sizes < _SCRAP_SHARE * cells.sum())
    is_small[scraps[~spread(cells, _SCRAP_REACH)]] = False
    is_small[0] = False
    result: Mask = cells | (spread(is_small.take(scraps)) & alike)
    return result


def _with_its_material(photo: Photo, part: Mask, thing: Mask, material: Material) -> Mask:
    """Extends the part to all of the thing that has its material, such as every panel of a van.

    If that is not the thing's main material, only what adjoins the part is added. So a door takes no shutters along.
    """
    cells = _alike_in(photo, thing, material) | part
    if cells.sum() < _MAIN_SHARE * thing.sum():
        return with_adjoining(photo, part, thing, material)
    surfaces = photo.evidence.surfaces
    hue_gap, tone_gap = material.differences(surfaces.features)
    is_glare = material.is_its_glare(surfaces.features) & (surfaces.sizes < _GLARE_SHARE * cells.sum())
    could_be = is_glare | ((hue_gap < _MOST_SHADE / 2) & (tone_gap < _MOST_SHADE))
    shades = surfaces.on_grid(could_be) & (spread(cells, _SHADE_REACH) | material.is_colorful)
    cells = parts_touching(
        cells | (shades & thing), without_crumbs(cells, part) if material.is_vivid else cells
    )
    result: Mask = cells | (shrunk(spread(cells, _SEAM), _SEAM) & thing)
    return result
