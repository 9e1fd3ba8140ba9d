"""From all the points and boxes to the selected things. A point that adds never removes, nor the reverse."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pixeltools.arrays.grids import dilate, erode, parts_touching
from pixeltools.arrays.pixels import Mask
from pixeltools.matting.proxy import Cell

from .extending import add_adjoining, add_similar_pieces
from .masks import remove_small_parts
from .material import Material, is_patterned
from .photo import Bounds, Photo, Prompt
from .prompts import Extent, material_at, part_at, select_box, select_point, trim_to_extent

_TOUCHING, _THIN, _SPOT_RADIUS = 3, 4, 8  # cells
_SURELY_LOST = -1.5  # logit
_PART_LOGITS = (1.5, 0)  # A part's doubtful rim is ragged, so its sure core is tried first.
_CLEAR_PART, _SURE_PART = 0.6, 0.8  # predicted overlap
_DETAIL_SHARE = 0.08  # of a thing
_SHARED_SHARE = 0.2  # of a part. With more of it in a thing, it belongs to that thing.
_INSET_SHARE = 0.8  # of a part's surroundings
_LEAST_LEFT = 0.1  # of a thing, after a point has spared a part of it


@dataclass(frozen=True, eq=False)
class SelectedThing:
    cells: Mask
    material: Material
    prompt: Prompt


def find_things(
    photo: Photo, boxes: Sequence[Bounds], inside: Sequence[Cell], outside: Sequence[Cell], extent: Extent
) -> list[Mask]:
    """The cells of each thing that takes a tone mapping of its own."""
    things = [photo.cached(_new_thing, Prompt(box=box), extent) for box in boxes]
    for cell in inside:
        for number, thing in sorted(enumerate(things), key=lambda pair: not pair[1].cells[cell]):
            if grown := photo.cached(_add_point, thing, cell, extent):
                things[number] = grown
                break
        else:
            things.append(photo.cached(_new_thing, Prompt((cell,)), extent))
    for cell in outside:
        things = [photo.cached(_remove_point, thing, cell) for thing in things]
    return _merge_things(things, extent)


def find_patch(photo: Photo, cell: Cell, outside: Sequence[Cell]) -> Mask:
    """What has the colour under a point, within the part there. So a red stripe takes no white one along."""
    spot = _spot(photo, cell, photo.proxy.visible)
    material = Material.commonest_in(photo.features, spot)
    alike = part_at(photo, cell) & material.could_be(photo.features)
    thing = SelectedThing(
        trim_to_extent(photo, alike, spot, material, Extent.MATERIAL) | photo.mask_at(cell),
        material,
        Prompt((cell,)),
    )
    for spared in outside:
        thing = _remove_point(photo, thing, spared)
    return thing.cells


def _new_thing(photo: Photo, prompt: Prompt, extent: Extent) -> SelectedThing:
    """The thing that a box, or one point, names."""
    if prompt.box:
        return SelectedThing(*select_box(photo, prompt.box, extent), prompt)
    cells, material = select_point(photo, prompt.inside[0], extent)
    return SelectedThing(cells | _spot(photo, prompt.inside[0], ~cells), material, prompt)


def _add_point(photo: Photo, thing: SelectedThing, cell: Cell, extent: Extent) -> SelectedThing | None:
    """The thing with what it missed at this point, or None if the point is on another thing."""
    prompt, point = thing.prompt._replace(inside=(*thing.prompt.inside, cell)), photo.mask_at(cell)
    if thing.cells[cell]:
        return replace(thing, prompt=prompt)
    found = photo.predict_at(cell)
    own = parts_touching(max(found.part, found.detail, key=lambda one: one.overlap).cells | point, point)
    material = material_at(photo, cell, own & ~thing.cells)
    is_own_thing = not thing.material.could_be(material.color) and thing.cells[own].mean() < _SHARED_SHARE
    if is_own_thing and extent is not Extent.WHOLE:
        return None
    joint = photo.predict(prompt, thing.cells).joint.cells
    gained = parts_touching((joint | point) & ~thing.cells, point)
    is_alike = thing.material.is_like(material.color)
    touches = (dilate(own | gained, _TOUCHING) & thing.cells).any()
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
    """The thing without the part at this point. That part never holds a point that was chosen, nor nearly all."""
    prompt = thing.prompt._replace(outside=(*thing.prompt.outside, cell))

    def is_a_part(cells: Mask) -> bool:
        leaves_enough = (thing.cells & ~cells).sum() > _LEAST_LEFT * thing.cells.sum()
        return bool(cells[cell] and leaves_enough and not any(cells[one] for one in prompt.inside))

    guesses = sorted(photo.predict_at(cell)[1:], key=lambda one: -one.overlap)
    masks = ((one, one.cells_above(logit)) for one in guesses for logit in _PART_LOGITS)
    part, removed = next((pair for pair in masks if is_a_part(pair[1])), (None, np.zeros_like(thing.cells)))
    # The model would let a point on a buckle cancel half of the bag.
    is_detail = part and part.overlap > _CLEAR_PART and removed[thing.cells].mean() < _DETAIL_SHARE
    if not thing.cells[cell]:  # The thing may still reach into the neighbour at this point.
        removed = erode(removed) & bool(is_detail)
    elif not is_detail and not (part and part.overlap > _SURE_PART and _is_inset(removed, thing.cells)):
        lost = thing.cells & ~photo.predict(prompt, thing.cells).joint.cells_above(_SURELY_LOST)
        if is_a_part(lost | photo.mask_at(cell)):
            more = lost & ~removed
            # Beside a part that the model knows, a thin loss is only its doubt about the outline.
            removed = removed | (parts_touching(more, erode(more, _THIN)) if part else more)
    if thing.cells[cell] and not removed[cell]:
        removed = removed | _spot(photo, cell, thing.cells)
    cells = thing.cells & ~removed
    slivers = cells & ~dilate(erode(cells)) & dilate(removed, 2)
    return SelectedThing(cells & ~slivers, thing.material, prompt)


def _is_inset(part: Mask, thing: Mask) -> bool:
    """Whether the thing surrounds the part, as a watch does its dial."""
    around = dilate(part, _TOUCHING) & ~part
    return bool(np.count_nonzero(around & thing) > _INSET_SHARE * np.count_nonzero(around))


def _spot(photo: Photo, cell: Cell, within: Mask) -> Mask:
    """The cells around a point that have its colour: the least that a point can mean."""
    point, alike = photo.mask_at(cell), Material(photo.features[:, *cell]).is_like(photo.features)
    return parts_touching(alike & within & dilate(point, _SPOT_RADIUS), point)


def _merge_things(things: list[SelectedThing], extent: Extent) -> list[Mask]:
    """Joins the things of one material, so that no seam shows, and gives each cell to one thing alone."""
    apart: list[SelectedThing] = []
    for thing in things:
        for number, other in enumerate(apart):
            overlaps = (thing.cells & other.cells).sum() > _SHARED_SHARE * min(
                thing.cells.sum(), other.cells.sum()
            )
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
