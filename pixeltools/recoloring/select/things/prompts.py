"""What one point or one box means: all of a thing, or its main material."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, erode, parts_touching
from pixeltools.arrays.pixels import Mask
from pixeltools.matting.proxy import Cell
from pixeltools.recoloring.tuning import TuningTable

from .extending import EXTENDING, add_small_regions, extend_garment, extend_material
from .masks import bounds_of, cells_within, fill_small_holes, remove_small_parts
from .material import MATERIAL, Material, find_other_parts, is_patterned
from .photo import Bounds, Photo, Prompt


class PromptThresholds(TuningTable):
    part_bonus: float = 0.35  # predicted overlap. People mean the coat, and not its pocket.
    sure_whole: float = 0.7  # predicted overlap
    faint_logit: float = -1
    box_logit: float = -0.4  # A rim that the model doubts is more likely part of the thing in a box.
    min_panel: float = 0.08  # share of a part
    min_person: float = 0.02  # share of a thing that is skin or hair
    person_share: float = 0.5  # of a material, for it to be skin or hair itself
    sure_person: float = 0.8  # the network's likelihood
    gap: int = 2  # cells
    box_margin: int = 3  # cells
    skin_margin: int = 6  # cells


PROMPT = PromptThresholds()


class Extent(Enum):
    """How much of a thing to select."""

    WHOLE = auto()
    MATERIAL = auto()
    MATERIAL_AND_SKIN = auto()


@dataclass(frozen=True, eq=False)
class SelectedThing:
    cells: Mask
    material: Material
    prompt: Prompt


def select_point(photo: Photo, cell: Cell, extent: Extent) -> SelectedThing:
    """Select the part under a point, and its material wherever that goes on in the thing that it is a part of."""
    found, part = photo.predict_at(cell), part_at(photo, cell)
    material = material_at(photo, cell, part)
    thing = _thing_around(photo, cell, part)
    if _shows_a_person(photo, thing, part, material):
        cells = extend_garment(photo, part, thing, material)
        return SelectedThing(trim_to_extent(photo, cells, part, material, extent), material, Prompt((cell,)))
    cells = extend_material(photo, part, thing, material)
    is_main = cells.sum() > EXTENDING.main_share * thing.sum()
    if extent is Extent.WHOLE and (is_main or found.whole.overlap > found.part.overlap):
        cells = remove_small_parts(cells | thing, part)
    cells = trim_to_extent(photo, cells, part, material, extent)
    if material.is_vivid:
        cells = add_small_regions(photo, cells, thing & ~photo.analysis.people, material)
    return SelectedThing(cells, material, Prompt((cell,)))


def select_box(photo: Photo, box: Bounds, extent: Extent) -> SelectedThing:
    """Select the thing that fills a box. A person's main material is that of their clothes."""
    inside = cells_within(box, photo.proxy.shape)
    thing = photo.predict(Prompt(box=box)).joint.cells_above(PROMPT.box_logit)
    thing &= dilate(inside, PROMPT.box_margin)
    thing = remove_small_parts(thing) if thing.any() else inside
    clothed = thing & ~photo.analysis.people
    if extent is Extent.MATERIAL and clothed.sum() > EXTENDING.main_share * thing.sum():
        material = Material.commonest_in(photo.features, clothed)
        is_cloth = material.is_like(photo.features, MATERIAL.very_same_color) & ~photo.skin & ~photo.hair
        thing = clothed | (thing & is_cloth)
    else:
        material = Material.commonest_in(photo.features, thing)
    cells = trim_to_extent(photo, thing, thing, material, extent)
    if extent is not Extent.WHOLE and photo.skin[inside].any() and not material.is_warm:
        cells = add_small_regions(photo, cells, inside & ~photo.analysis.people, material)
    return SelectedThing(cells, material, Prompt(box=box))


def part_at(photo: Photo, cell: Cell) -> Mask:
    """Return the garment, the panel or the small thing under a point."""
    found = photo.predict_at(cell)
    best = found.part if found.part.overlap + PROMPT.part_bonus > found.detail.overlap else found.detail
    material = Material(photo.features[:, *cell])
    # A small piece stays if it has the colour, such as a sleeve behind long hair.
    sleeves = erode(material.is_like(photo.features), 2) & material.is_colorful
    return remove_small_parts(best.cells | photo.mask_at(cell), photo.mask_at(cell) | sleeves)


def material_at(photo: Photo, cell: Cell, part: Mask) -> Material:
    """Return the part's commonest colour, since a point may hit a highlight, unless it is on a large other panel."""
    commonest, segments = Material.commonest_in(photo.features, part), photo.analysis.segments
    panel = segments.on_grid(segments.under([cell])) & part | photo.mask_at(cell)
    own = Material.commonest_in(photo.features, panel)
    is_meant = panel.sum() > PROMPT.min_panel * part.sum() and not commonest.could_be(own.color)
    return own if is_meant else commonest


def trim_to_extent(photo: Photo, cells: Mask, sample: Mask, material: Material, extent: Extent) -> Mask:
    """Fill the cells' small holes, and cut them down to the extent. The `sample` shows if the material is a pattern."""
    features, people, superpixels = photo.features, photo.analysis.people, photo.analysis.superpixels
    is_alike = material.is_like(features)
    if extent is Extent.WHOLE:
        return fill_small_holes(cells, is_alike)
    if is_patterned(features, sample, material):
        # A pattern's own browns pass for skin and hair, so here only the surest skin counts.
        skin = people & dilate(erode(photo.skin, 2), PROMPT.skin_margin)
        cells = fill_small_holes(cells, ~people)
    else:
        cells = cells & ~find_other_parts(features, cells, material)
        cells = fill_small_holes(cells, is_alike | (material.is_its_glare(features) & ~people))
        skin = people & ~superpixels.on_grid(material.is_like(superpixels.features))
        if not material.is_warm:  # A superpixel can hold both cloth and what passed for skin.
            skin &= photo.hair | ~is_alike
    is_a_person = (people & sample & is_alike).sum() > PROMPT.person_share * (sample & is_alike).sum()
    if is_a_person:  # Hair takes no skin along.
        skin = photo.skin & (np.count_nonzero(photo.hair & sample) > np.count_nonzero(photo.skin & sample))
    return cells if extent is Extent.MATERIAL_AND_SKIN else cells & ~skin


def _thing_around(photo: Photo, cell: Cell, part: Mask) -> Mask:
    """Find the whole that a part belongs to, or else the part itself."""
    whole = photo.predict_at(cell).whole
    guess = dilate(erode(whole.cells_above(PROMPT.faint_logit))) | part
    if guess.sum() <= EXTENDING.min_gain * part.sum() or not _may_extend(photo, part):
        return part
    # From one point, the whole is a faint guess. Its box makes it sharp.
    thing = photo.predict(Prompt((cell,), box=bounds_of(guess))).joint.cells | part
    if whole.overlap < PROMPT.sure_whole:  # A second mug is another thing.
        thing &= parts_touching(dilate(thing, PROMPT.gap), part)
    return thing


def _may_extend(photo: Photo, part: Mask) -> bool:
    """Return whether colour can tell where the part's material goes on. Not for hair, nor in a grey scene."""
    proxy = photo.proxy
    is_grey_scene = not np.ptp(proxy.colors, axis=0).any() and proxy.flat[border_of(proxy.shape)].mean() < 0.5
    return not is_grey_scene and bool(photo.analysis.people[part].mean() < PROMPT.person_share)


def _shows_a_person(photo: Photo, thing: Mask, part: Mask, material: Material) -> bool:
    """Return whether the rest of the thing shows skin or hair.

    A brown toy can pass for skin too, but then it has no hair, and its skin has the very colour of the part.
    """
    superpixels, rest = photo.analysis.superpixels, thing & ~part
    if (photo.skin & rest).any() and (photo.hair & rest).any() and not photo.hair[part].any():
        return True
    people = rest & (photo.analysis.person_likelihood > PROMPT.sure_person)
    people &= ~superpixels.on_grid(material.is_like(superpixels.features, MATERIAL.very_same_color))
    return bool(people.sum() > PROMPT.min_person * thing.sum())
