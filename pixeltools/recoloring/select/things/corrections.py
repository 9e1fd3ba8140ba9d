"""Selecting things by all the points and boxes together. A point that adds never removes, nor the reverse."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pixeltools.arrays.grids import dilate, erode, parts_touching
from pixeltools.arrays.pixels import Mask
from pixeltools.matting.proxy import Cell
from pixeltools.recoloring.tuning import TuningTable

from .extending import add_adjoining, add_similar_pieces
from .masks import remove_small_parts
from .material import Material, is_patterned
from .photo import Bounds, Photo, Prompt
from .prompts import Extent, SelectedThing, material_at, part_at, select_box, select_point, trim_to_extent


class CorrectionThresholds(TuningTable):
    touching: int = 3  # cells
    thin: int = 4  # cells
    spot_radius: int = 8  # cells
    surely_lost: float = -1.5  # logit
    part_logits: tuple[float, ...] = (1.5, 0)  # A part's rim is ragged, so its core is tried first.
    clear_part: float = 0.6  # predicted overlap
    sure_part: float = 0.8  # predicted overlap
    max_detail: float = 0.08  # share of a thing
    shared: float = 0.2  # share of a part. With more of it in a thing, it belongs to that thing.
    min_inset: float = 0.8  # share of a part's surroundings
    min_left: float = 0.1  # share of a thing, after a point has spared a part of it


CORRECTION = CorrectionThresholds()


def find_things(
    photo: Photo, boxes: Sequence[Bounds], inside: Sequence[Cell], outside: Sequence[Cell], extent: Extent
) -> list[Mask]:
    """Find the cells of each thing that takes a tone mapping of its own."""
    things = [photo.cached(select_box, box, extent) for box in boxes]
    for cell in inside:
        for number, thing in sorted(enumerate(things), key=lambda pair: not pair[1].cells[cell]):
            if grown := photo.cached(_add_point, thing, cell, extent):
                things[number] = grown
                break
        else:
            things.append(photo.cached(_select_new, cell, extent))
    for cell in outside:
        things = [photo.cached(_remove_point, thing, cell) for thing in things]
    return _merge_things(things, extent)


def find_patch(photo: Photo, cell: Cell, outside: Sequence[Cell]) -> Mask:
    """Find what has the colour under a point, within the part there. So a red stripe takes no white one along."""
    spot = _spot(photo, cell, photo.proxy.visible)
    material = Material.commonest_in(photo.features, spot)
    alike = part_at(photo, cell) & material.could_be(photo.features)
    cells = trim_to_extent(photo, alike, spot, material, Extent.MATERIAL) | photo.mask_at(cell)
    thing = SelectedThing(cells, material, Prompt((cell,)))
    for spared in outside:
        thing = _remove_point(photo, thing, spared)
    return thing.cells


def _select_new(photo: Photo, cell: Cell, extent: Extent) -> SelectedThing:
    """Select the thing under a point, and at least the spot around that point."""
    thing = select_point(photo, cell, extent)
    return replace(thing, cells=thing.cells | _spot(photo, cell, ~thing.cells))


def _add_point(photo: Photo, thing: SelectedThing, cell: Cell, extent: Extent) -> SelectedThing | None:
    """Add what the thing missed at this point, or return None if the point is on another thing."""
    prompt, point = thing.prompt._replace(inside=(*thing.prompt.inside, cell)), photo.mask_at(cell)
    if thing.cells[cell]:
        return replace(thing, prompt=prompt)
    found = photo.predict_at(cell)
    own = parts_touching(max(found.part, found.detail, key=lambda one: one.overlap).cells | point, point)
    material = material_at(photo, cell, own & ~thing.cells)
    is_own_thing = not thing.material.could_be(material.color) and thing.cells[own].mean() < CORRECTION.shared
    if is_own_thing and extent is not Extent.WHOLE:
        return None
    joint = photo.predict(prompt, thing.cells).joint.cells
    gained = parts_touching((joint | point) & ~thing.cells, point)
    is_alike = thing.material.is_like(material.color)
    touches = (dilate(own | gained, CORRECTION.touching) & thing.cells).any()
    if not (touches or is_alike):
        return None
    if extent is Extent.WHOLE:
        gained |= remove_small_parts(joint, point)
    elif material.is_vivid and not is_patterned(photo.features, own, material):
        gained = add_adjoining(photo, own, gained, material)  # A tank and a mudguard are not the whole bike.
    if not touches:
        gained |= select_point(photo, cell, extent).cells
    elif not joint[cell]:
        gained |= own
    if extent is not Extent.WHOLE:
        gained = trim_to_extent(photo, gained | (thing.cells & is_alike), own, material, extent)
        gained = remove_small_parts(gained, point)
        if is_alike and thing.material.is_vivid:
            gained = add_similar_pieces(photo, gained & ~thing.cells, thing.cells, thing.material)
    cells = thing.cells | gained
    return SelectedThing(cells | _spot(photo, cell, ~cells), thing.material, prompt)


def _remove_point(photo: Photo, thing: SelectedThing, cell: Cell) -> SelectedThing:
    """Remove the part at this point from the thing. That part never holds a chosen point, nor nearly all."""
    prompt = thing.prompt._replace(outside=(*thing.prompt.outside, cell))

    def is_a_part(cells: Mask) -> bool:
        leaves_enough = (thing.cells & ~cells).sum() > CORRECTION.min_left * thing.cells.sum()
        return bool(cells[cell] and leaves_enough and not any(cells[one] for one in prompt.inside))

    guesses = sorted(photo.predict_at(cell)[1:], key=lambda one: -one.overlap)
    masks = ((one, one.cells_above(logit)) for one in guesses for logit in CORRECTION.part_logits)
    part, removed = next((pair for pair in masks if is_a_part(pair[1])), (None, np.zeros_like(thing.cells)))
    # The model would let a point on a buckle cancel half of the bag.
    overlap = part.overlap if part else 0
    is_detail = overlap > CORRECTION.clear_part and removed[thing.cells].mean() < CORRECTION.max_detail
    if not thing.cells[cell]:  # The thing may still reach into the neighbour at this point.
        removed = erode(removed) & bool(is_detail)
    elif not is_detail and not (overlap > CORRECTION.sure_part and _is_inset(removed, thing.cells)):
        lost = thing.cells & ~photo.predict(prompt, thing.cells).joint.cells_above(CORRECTION.surely_lost)
        if is_a_part(lost | photo.mask_at(cell)):
            more = lost & ~removed
            # Beside a part that the model knows, a thin loss is only its doubt about the outline.
            removed = removed | (parts_touching(more, erode(more, CORRECTION.thin)) if part else more)
    if thing.cells[cell] and not removed[cell]:
        removed = removed | _spot(photo, cell, thing.cells)
    cells = thing.cells & ~removed
    slivers = cells & ~dilate(erode(cells)) & dilate(removed, 2)
    return SelectedThing(cells & ~slivers, thing.material, prompt)


def _is_inset(part: Mask, thing: Mask) -> bool:
    """Return whether the thing surrounds the part, as a watch does its dial."""
    around = dilate(part, CORRECTION.touching) & ~part
    return bool(np.count_nonzero(around & thing) > CORRECTION.min_inset * np.count_nonzero(around))


def _spot(photo: Photo, cell: Cell, within: Mask) -> Mask:
    """Find the cells around a point that have its colour: the least that a point can mean."""
    point, alike = photo.mask_at(cell), Material(photo.features[:, *cell]).is_like(photo.features)
    return parts_touching(alike & within & dilate(point, CORRECTION.spot_radius), point)


def _merge_things(things: list[SelectedThing], extent: Extent) -> list[Mask]:
    """Join the things of one material, so that no seam shows, and give each cell to one thing alone."""
    apart: list[SelectedThing] = []
    for thing in things:
        for number, other in enumerate(apart):
            smaller = min(thing.cells.sum(), other.cells.sum())
            overlaps = (thing.cells & other.cells).sum() > CORRECTION.shared * smaller
            if other.material.is_like(thing.material.color) or (overlaps and extent is Extent.WHOLE):
                apart[number] = replace(other, cells=other.cells | thing.cells)
                break
        else:
            apart.append(thing)
    masks, taken = [], np.zeros_like(things[0].cells)
    for thing in sorted(apart, key=lambda one: int(one.cells.sum())):  # A small thing lies on a large one.
        masks.append(thing.cells & ~taken)
        taken |= thing.cells
    return masks
