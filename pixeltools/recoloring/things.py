"""The thing under a point, whatever its colour: a network's guess, and what the picture's regions make of it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Mask
from ..grids import label, resized, shrunk, spread
from ..parallel import in_threads
from .evidence import Evidence, is_photographed
from .inks import DEFAULT_TOLERANCE, ink_for
from .proxy import Cell, Proxy
from .regions import with_highlights_and_folds
from .segmentation import Regions, color_distance, hue_gap

_VIEW_PIXELS = (45_000, 65_000, 95_000)
_LARGE_THING = 0.14  # Of the picture: more than most garments.
_LARGEST_KNOWN = 0.22  # The network knows no larger thing, so it then looks at smaller views.
_REDUCTION = 3  # Those have this many times fewer pixels.
# Chromaticity, as in `features_of`: with a hue to compare, plainly no grey, and enough to outline a thing alone.
_TINTED, _COLORED, _COLORFUL = 0.12, 0.2, 0.3
_SAME_HUE, _OTHER_HUE = 10, 25  # degrees
_REACHED = 0.3  # The share of a surface that the guess must cover to have reached it.
_SAME_THING = 0.3  # The share of the smaller of two guesses that the other must cover.
_PATTERN_SHARE = 0.45  # Of a thing: with this much in other colours, they are its pattern.
_CRUMB_SHARE = 0.03  # Of the part under the point.
_SLIVER_CELLS = 3  # Half of a sliver's greatest width.
_GAP_CELLS = 5  # Half of the widest gap within one thing.
_LEAST_PERSON = 0.002  # Of the picture.
_LEAST_MISTAKEN_CELLS = 150
_SAME_COLOR = 0.2  # `color_distance`
_NO_EDGE, _CLEAR_EDGE = 0.02, 0.1  # The same, across a border.


def is_drawn_at(evidence: Evidence, cell: Cell) -> bool:
    """Whether the thing is flat colour, which its own pixels outline better than a network."""
    return not is_photographed(evidence.proxy) or bool(evidence.flatness[evidence.surfaces.at(cell)] > 0.7)


def thing_at(evidence: Evidence, cell: Cell, threads: int | None = None) -> Mask:
    """Its cells. Skin and hair are no part of it, unless the point is on them."""
    surfaces = evidence.surfaces
    likelihood, person = guess_at(evidence.proxy, cell, threads)
    evidence = _with_second_opinion(evidence, likelihood, person)
    barrier = evidence.patches.barrier_from(evidence.patches.at(cell))
    thing = _likely_patches(evidence, likelihood, barrier, cell)
    people = np.zeros_like(thing) if evidence.people[cell] else evidence.people
    covered = surfaces.mean(thing)
    body = int(np.argmax(covered * surfaces.sizes))  # The point itself may be on a highlight or a seam.

    # The network knows clothes, which can end where their colour goes on. Other things do not.
    sure_people = people & (evidence.person_likelihood > 0.8)
    could_be_clothes = np.count_nonzero(sure_people) > _LEAST_PERSON * people.size
    if _colorfulness(surfaces)[body] > _COLORFUL:
        is_large = np.count_nonzero(thing) > _LARGE_THING * thing.size
        thing |= _all_of_its_color(evidence, covered, body, spreads=bool(is_large or not could_be_clothes))
    elif not could_be_clothes:
        is_whole = covered > 0.5
        is_whole[body] = covered[body] > 0.2
        thing |= evidence.patches.on_grid(barrier < _NO_EDGE) | surfaces.on_grid(is_whole)
    thing = _without_other_colors(surfaces, thing, body)
    thing |= _slivers(thing, surfaces.on_grid(covered > _REACHED), likelihood)
    thing &= ~people
    if not could_be_clothes:
        thing = _without_distant_parts(thing, cell)
    return _without_crumbs(thing, likelihood, cell)


def distinct_things(found: list[Mask]) -> list[Mask]:
    """Each lands on the target by itself. But a second point on the same thing only adds to it."""
    things: list[Mask] = []
    for thing in found:
        for number, other in enumerate(things):
            if (thing & other).sum() > _SAME_THING * min(thing.sum(), other.sum()):
                things[number] = other | thing
                break
            thing = thing & ~other
        else:
            things.append(thing)
    return things


@lru_cache(maxsize=16)
def guess_at(proxy: Proxy, cell: Cell, threads: int | None = None) -> Floats:
    """`(2, rows, columns)`: how likely each cell is part of the thing, and how likely it is skin or hair."""
    guess = _mean_guess(proxy, cell, 1, threads)
    if guess[0].mean() > _LARGEST_KNOWN:
        return _mean_guess(proxy, cell, _REDUCTION, threads)
    return guess


def _mean_guess(proxy: Proxy, cell: Cell, reduction: int, threads: int | None) -> Floats:
    """Over views of several sizes and their mirror images."""
    from .models import unet, weights
    from .models.inputs import object_input

    network = weights.load("object")

    def guess(pixels: int, is_mirrored: bool) -> Floats:
        view = proxy.view(pixels // reduction)
        height, width = view.shape[:2]
        y, x = int((cell[0] + 0.5) * height / proxy.shape[0]), int((cell[1] + 0.5) * width / proxy.shape[1])
        if is_mirrored:
            return unet.predict(network, object_input(view[:, ::-1], width - 1 - x, y))[..., ::-1]
        return unet.predict(network, object_input(view, x, y))

    def over_all_views(is_mirrored: bool) -> list[Floats]:
        return [guess(pixels, is_mirrored) for pixels in _VIEW_PIXELS]

    total = np.zeros((2, *proxy.shape), np.float32)
    for plain, mirrored in zip(*in_threads(over_all_views, (False, True), threads), strict=True):
        total += resized(plain + mirrored, *proxy.shape)
    return total / (2 * len(_VIEW_PIXELS))


def _with_second_opinion(evidence: Evidence, likelihood: Floats, person: Floats) -> Evidence:
    """Half of a camel coat can pass for skin, and an arm be missed. The object network knows where the thing ends.

    It is not believed about slivers, such as the shaded side of a hand.
    """
    patches = evidence.patches
    thing_share, person_share = patches.mean(likelihood), patches.mean(person)
    cloth = label(evidence.people & patches.on_grid((thing_share > 0.6) & (person_share < 0.45)))
    is_large = np.bincount(cloth.ravel()) > _LEAST_MISTAKEN_CELLS
    is_large[0] = False
    is_person = np.maximum(person_share, patches.mean(evidence.person_likelihood)) > 0.7
    missed = patches.on_grid(is_person & (thing_share < 0.5))
    return replace(evidence, people=(evidence.people & ~is_large.take(cloth)) | missed)


def _likely_patches(evidence: Evidence, likelihood: Floats, barrier: Floats, cell: Cell) -> Mask:
    """A logistic vote, with weights fitted on the training photos. An edge on the way from the point counts against."""
    patches, surfaces = evidence.patches, evidence.surfaces
    by_surface = patches.mean(surfaces.on_grid(surfaces.mean(likelihood)))
    score = 1.2 * _logit(patches.mean(likelihood)) + 0.4 * _logit(by_surface)
    score -= 1.8 * np.minimum(barrier / _CLEAR_EDGE, 1)
    score += 1.5 * min(_colorfulness(surfaces)[surfaces.at(cell)], _COLORFUL)
    is_likely = score > 1
    is_likely[patches.at(cell)] = True
    result: Mask = patches.on_grid(is_likely)
    return result


def _logit(likelihood: Floats) -> Floats:
    """The margin of 0.01 keeps it finite."""
    odds: Floats = np.log((likelihood + 0.01) / (1.01 - likelihood))
    return odds


def _colorfulness(surfaces: Regions) -> Floats:
    chromaticity: Floats = np.hypot(*surfaces.features[:2])
    return chromaticity


def _all_of_its_color(evidence: Evidence, covered: Floats, body: int, spreads: bool) -> Mask:
    """The surfaces of the body's colour that the guess reaches. If it `spreads`, also those that they touch."""
    surfaces = evidence.surfaces
    own = surfaces.features[:, [body]]
    is_alike = color_distance(surfaces.features, own) < _SAME_COLOR
    is_alike &= hue_gap(surfaces.features, own) < _SAME_HUE
    seeds = is_alike & (covered > _REACHED)
    seeds[body] = True
    if not spreads:
        return surfaces.on_grid(seeds)
    chosen = surfaces.connected_with(seeds, is_alike & ~evidence.is_person)
    red, green, blue = evidence.colors[:, body].tolist()
    ink = ink_for((red, green, blue), DEFAULT_TOLERANCE)
    result: Mask = surfaces.on_grid(with_highlights_and_folds(evidence, ink, chosen, np.ones_like(chosen)))
    return result


def _slivers(thing: Mask, own_surfaces: Mask, likelihood: Floats) -> Mask:
    """What the vote leaves of a surface along its outline, too thin to be a thing of its own."""
    rest = own_surfaces & ~thing
    thin = rest & ~spread(shrunk(rest, _SLIVER_CELLS), _SLIVER_CELLS) & (likelihood > 0.1)
    reached = thing
    for _ in range(_SLIVER_CELLS):
        reached = reached | (spread(reached) & thin)
    return reached & thin


def _without_other_colors(surfaces: Regions, thing: Mask, body: int) -> Mask:
    """A badge on a plain shirt stays, and so does the food on a plate. A patterned thing changes whole."""
    colorfulness = _colorfulness(surfaces)
    is_foreign = colorfulness > _COLORED
    if colorfulness[body] > _TINTED:
        is_foreign &= hue_gap(surfaces.features, surfaces.features[:, [body]]) > _OTHER_HUE
    foreign = surfaces.on_grid(is_foreign) & thing
    return thing & ~foreign if foreign.sum() < _PATTERN_SHARE * thing.sum() else thing


def _without_distant_parts(thing: Mask, cell: Cell) -> Mask:
    """A second mug of the same colour is another thing."""
    groups = label(spread(thing, _GAP_CELLS))
    result: Mask = thing & (groups == groups[cell])
    return result


def _without_crumbs(thing: Mask, likelihood: Floats, cell: Cell) -> Mask:
    """The part under the point, and likely ones of some size: an open jacket has two halves."""
    parts = label(thing)
    sizes = np.bincount(parts.ravel())
    is_likely = np.bincount(parts.ravel(), likelihood.ravel()) > 0.5 * sizes
    is_kept = is_likely & (sizes >= _CRUMB_SHARE * sizes[parts[cell]])
    is_kept[parts[cell]] = True
    is_kept[0] = False
    kept: Mask = is_kept.take(parts)
    return kept
