"""The thing under a point, whatever its colour."""

import numpy as np

from ..arrays import Floats, Mask
from ..grids import label, resized
from .evidence import Evidence, is_photographed, view_of
from .proxy import Cell, Proxy

_VIEW_PIXELS = 64_000


def is_drawn_at(evidence: Evidence, cell: Cell) -> bool:
    """Whether the thing is flat colour, which its own pixels outline better than a network."""
    is_flat = evidence.surfaces.on_grid(evidence.flatness > 0.7)[cell]
    return bool(is_flat) or not is_photographed(evidence.proxy)


def thing_at(evidence: Evidence, cell: Cell) -> Mask:
    """The network's guess, moved to the picture's own edges."""
    likelihood = thing_likelihood(evidence.proxy, cell)
    return _snapped(evidence, likelihood, cell)


def distinct_things(found: list[Mask]) -> list[Mask]:
    """Each lands on the target by itself. But a second point on the same thing only adds to it."""
    things: list[Mask] = []
    for thing in found:
        for number, other in enumerate(things):
            if (thing & other).sum() > 0.3 * min(thing.sum(), other.sum()):
                things[number] = other | thing
                break
            thing = thing & ~other
        else:
            things.append(thing)
    return things


def _snapped(evidence: Evidence, likelihood: Floats, cell: Cell) -> Mask:
    patches, surfaces = evidence.patches, evidence.surfaces
    by_patch = patches.on_grid(patches.mean(likelihood))
    by_surface = surfaces.on_grid(surfaces.mean(likelihood))
    score = 0.3 * likelihood + 0.5 * by_patch + 0.2 * by_surface
    thing = (score > 0.45) & evidence.proxy.visible
    if not evidence.people[cell]:
        thing &= ~evidence.people
    patch_of_cell = patches.on_grid(np.arange(1, len(patches.sizes) + 1))
    if not thing[cell]:
        thing |= patch_of_cell == patch_of_cell[cell]
    return _without_crumbs(thing, cell)


def _without_crumbs(thing: Mask, cell: Cell) -> Mask:
    """The part under the point, and others of some size: an open jacket has two halves."""
    parts = label(thing)
    sizes = np.bincount(parts.ravel())
    is_kept = sizes >= 0.08 * sizes[parts[cell]]
    is_kept[0] = False
    kept: Mask = is_kept.take(parts)
    return kept


def thing_likelihood(proxy: Proxy, cell: Cell) -> Floats:
    from .models import unet
    from .models.inputs import object_input

    guesses = []
    for pixels in (_VIEW_PIXELS * 2 // 3, _VIEW_PIXELS * 3 // 2):
        view = view_of(proxy.colors, pixels)
        y, x = (
            int((place + 0.5) * new / old)
            for place, new, old in zip(cell, view.shape, proxy.shape, strict=False)
        )
        guess = unet.predict(unet.load("object"), object_input(view, x, y))[0]
        mirrored = unet.predict(unet.load("object"), object_input(view[:, ::-1], view.shape[1] - 1 - x, y))[0]
        guesses.append(resized((guess + mirrored[:, ::-1]) / 2, *proxy.shape))
    result: Floats = np.mean(guesses, axis=0)
    return result
