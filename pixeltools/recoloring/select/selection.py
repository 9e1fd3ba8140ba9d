"""Which surfaces change. Each changes whole or not at all.

Every mask and measure here has one value for each of the evidence's surfaces.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Mask
from ...inks import CORE, LIMIT, RELATED, GreyInk, Ink, Reading
from ..source import Source
from .evidence import Evidence, saturation_of
from .names import in_family, is_like
from .segmentation import color_distance, features_of, hue_gap

# A surface whose mean is just outside the hue window still matches, if this share of its cells is clear.
_JUST_OUTSIDE, _CLEAR_SHARE = LIMIT + 12, 0.3
_VERY_HUE = 0.7 * CORE  # So near to the ink's hue that being dull or pale is forgiven.
_LEAST_DULL_CELLS = 150  # A smaller surface could be lips.
_DEEPENING = 1.25  # A dull surface is read with this many times its chroma.
_NO_PERSON = 0.15  # The network's mean over a surface that is surely no skin or hair.
_LIGHTNESS_IN_TIES = 0.3  # `color_distance` all but ignores it, but it is what tells navy from blue.

_MOSTLY_FLAT = 0.5  # `flatness`
_DEEP_SHADOW, _DIM, _WELL_LIT = 50, 60, 100  # `brightness`
_WEAK_EDGE, _NO_EDGE = 0.07, 0.04  # `color_distance` across a border
_FOLD_DEPTH = 8  # A fold's area over its outline, in cells.

_ALIKE = 0.11  # `color_distance`
_MOST_VOTERS = 60  # The largest surfaces, which bounds the cost.
_WINNING_SHARE = 0.22  # Under half: what is left out of an object shows more than what is added to it.

_JOINING_ROUNDS = 4  # A highlight can lie on another.
_LEAST_JOINING_CHROMA = 8  # Below this, a surface has no hue to compare.
_PASTEL = 0.45  # `saturation`


class Surroundings(NamedTuple):
    """How each surface lies among some others."""

    colors: Floats
    """Their mean along the border."""
    hue_gap: Floats
    """In degrees."""
    share: Floats
    """Of its border."""
    relative_size: Floats
    """Its size over that of the connected others that it touches."""


def choose(evidence: Evidence, sources: list[Source]) -> list[Mask]:
    """Each source's surfaces. None has two sources, and none is skin or hair."""
    chosen = [voted & ~evidence.is_person for voted in _shared_out(evidence, sources)]
    for number, source in reversed(list(enumerate(sources))):
        # An own version comes after its name, and takes over what the name matched on the same objects.
        namesakes = [other for other in range(number) if source.own and sources[other].name == source.name]
        taken = np.any([surfaces for other, surfaces in enumerate(chosen) if other not in namesakes], axis=0)
        if namesakes:
            both = chosen[number] | chosen[namesakes[0]]
            chosen[number] = evidence.surfaces.connected_with(chosen[number], both)
        chosen[number] = with_highlights_and_folds(evidence, source.ink, chosen[number], ~taken)
        for other in namesakes:
            chosen[other] = chosen[other] & ~chosen[number]
    return chosen


def matching(evidence: Evidence, source: Source) -> Mask:
    """The surfaces that are the source colour on the whole."""
    if source.own and source.name:
        is_own = is_like(evidence.colors, source.own) & in_family(source.name, evidence.colors)
        return is_own & (evidence.surfaces.connected_sizes(is_own) > _LEAST_DULL_CELLS)
    means = evidence.read(source.ink)
    clear_share = evidence.surfaces.mean(evidence.proxy.read(source.ink).clear)
    matches: Mask = means.clear | ((means.distance < _JUST_OUTSIDE) & (clear_share >= _CLEAR_SHARE))
    if isinstance(source.ink, GreyInk):
        return matches
    return matches | _dull_but_true(evidence, source.ink) | _thin_or_patterned(evidence, means, clear_share)


def vote(evidence: Evidence, source: Source) -> Mask:
    """The matching surfaces, corrected by what lies around them and what looks like them."""
    matches = matching(evidence, source)
    shadows = _shadows_of_neighbours(evidence, source.ink, matches)
    return _by_consensus(evidence, source.ink, matches & ~shadows, ~shadows)


def _shared_out(evidence: Evidence, sources: list[Source]) -> list[Mask]:
    """A surface that several sources would take goes to the nearest."""
    votes = [vote(evidence, source) for source in sources]
    features = features_of(evidence.colors)
    gaps = []
    for source in sources:
        stated = features_of(np.array(source.own or source.ink.color)[:, None])
        lightness_gap = np.abs(features[2] - stated[2])
        gaps.append(color_distance(features, stated) + _LIGHTNESS_IN_TIES * lightness_gap)
    nearest = np.where(votes, gaps, np.inf).argmin(axis=0)
    return [voted & (nearest == number) for number, voted in enumerate(votes)]


def _dull_but_true(evidence: Evidence, ink: Ink) -> Mask:
    """Real cloth and paint are duller than a swatch. At the ink's very hue that is forgiven, far from any skin."""
    deepened = evidence.brightness - _DEEPENING * (evidence.brightness - evidence.colors)
    reading = ink.read(np.rint(deepened).clip(0, 255).astype(np.uint8))
    is_thing = _is_surely_no_person(evidence) & (evidence.flatness < 0.3)
    is_large = evidence.surfaces.sizes > _LEAST_DULL_CELLS
    result: Mask = reading.clear & (reading.distance < _VERY_HUE) & is_thing & is_large
    return result


def _thin_or_patterned(evidence: Evidence, means: Reading, clear_share: Floats) -> Mask:
    """A stripe or a check is mostly edges, where it mixes with its ground and looks paler than it is."""
    surfaces = evidence.surfaces
    could_be: Mask = (means.distance < _VERY_HUE) & (surfaces.sizes > _LEAST_DULL_CELLS)
    if not could_be.any():
        return could_be
    smoothness = evidence.smooth_share
    is_stripe = (smoothness < 0.33) & (clear_share > 0.08)
    is_check = (smoothness < 0.12) & (evidence.saturation > 0.27)
    result: Mask = could_be & (is_stripe | is_check) & _is_surely_no_person(evidence)
    return result


def _is_surely_no_person(evidence: Evidence) -> Mask:
    return evidence.person_share < _NO_PERSON


def _shadows_of_neighbours(evidence: Evidence, ink: Ink, chosen: Mask) -> Mask:
    """Light that bounces within a fold gets deeper in colour: the folds of an orange suit are red."""
    if isinstance(ink, GreyInk):
        return np.zeros_like(chosen)
    surfaces, brightness = evidence.surfaces, evidence.brightness
    is_colored = (evidence.saturation > 0.22) & (brightness > _DIM)
    hosts = ~chosen & is_colored & (evidence.read(ink).distance < RELATED)
    hosts &= evidence.flatness < _MOSTLY_FLAT  # Flat colour casts no shadows.
    around = _surroundings(evidence, hosts)

    # Hair and deeper shadow say nothing about what a surface lies on.
    telling = hosts | (~evidence.is_person & (brightness > _DEEP_SHADOW))
    share = around.share / np.maximum(surfaces.border_share(telling), 0.3)
    share_with_chosen = surfaces.border_share(chosen & (brightness > _WELL_LIT))
    lies_on_host = (share > 0.2) & (around.share > 0.7 * share_with_chosen)
    # The more its host surrounds it, the further its hue may have turned.
    is_near_in_hue = around.hue_gap < np.minimum(10 + 20 * share, 23)
    is_shadow = _is_fold(evidence, around) | _is_blush(evidence, hosts, around, share)
    result: Mask = lies_on_host & (around.relative_size < 0.5) & is_near_in_hue & is_shadow
    return result


def _is_fold(evidence: Evidence, around: Surroundings) -> Mask:
    """Dimmer than what it lies on, with no more chroma, and narrow or of all but its hue."""
    surfaces = evidence.surfaces
    is_dimmer = evidence.brightness < 0.8 * around.colors.max(axis=0)
    is_dimmer &= np.ptp(evidence.colors, axis=0) < 1.1 * np.ptp(around.colors, axis=0)
    is_narrow = surfaces.sizes < _FOLD_DEPTH * surfaces.along_borders(np.ones_like(is_dimmer))
    result: Mask = is_dimmer & (is_narrow | (around.hue_gap < 10))
    return result


def _is_blush(evidence: Evidence, hosts: Mask, around: Surroundings, share: Floats) -> Mask:
    """A small, slightly deeper place that hardly an edge divides from its host."""
    is_speck = (around.relative_size < 0.04) & (share > 0.5)
    has_weak_edge = evidence.surfaces.edge_toward(hosts) < np.where(is_speck, 2 * _WEAK_EDGE, _WEAK_EDGE)
    is_slight = evidence.saturation < saturation_of(around.colors) + 0.22
    is_slight &= around.hue_gap < 16
    result: Mask = has_weak_edge & is_slight & (around.relative_size < 0.12)
    return result


def _by_consensus(evidence: Evidence, ink: Ink, matches: Mask, free: Mask) -> Mask:
    """Surfaces of all but the same colour share one verdict, wherever they are: the two halves of a jacket."""
    surfaces = evidence.surfaces
    is_related = matches | (evidence.read(ink).distance < RELATED)
    candidates = np.flatnonzero(free & is_related & ~evidence.is_flat & ~evidence.is_person)
    voters = candidates[np.argsort(-surfaces.sizes[candidates], kind="stable")[:_MOST_VOTERS]]
    gaps = color_distance(surfaces.features[:, candidates, None], surfaces.features[:, None, voters])
    likeness = np.exp(-((gaps / _ALIKE) ** 4))  # A soft step from 1 to 0.
    weights = likeness * surfaces.sizes[voters]
    # Each also has one vote of its own, which decides if no voter is like it.
    share = (weights @ matches[voters] + matches[candidates]) / (weights.sum(axis=1) + 1)
    result = matches.copy()
    result[candidates] = share > _WINNING_SHARE
    return result


def with_highlights_and_folds(evidence: Evidence, ink: Ink, chosen: Mask, free: Mask) -> Mask:
    """Smaller surfaces join the object that they lie on, if light or shade explains their colour."""
    free = free & ~evidence.is_person & ~_shadows_of_neighbours(evidence, ink, chosen)
    skin = _surroundings(evidence, evidence.is_person)
    for _ in range(_JOINING_ROUNDS):
        around = _surroundings(evidence, chosen)
        if isinstance(ink, GreyInk):
            is_explained = _is_grey_shade(evidence, around)
        else:
            is_explained = _is_light_or_shade(evidence, chosen, around)
        joining = is_explained & free & ~chosen & ~_is_nearer_to_skin(evidence, skin, around)
        if not joining.any():
            break
        chosen = chosen | joining
    return chosen


def _is_grey_shade(evidence: Evidence, around: Surroundings) -> Mask:
    is_near = color_distance(features_of(evidence.colors), features_of(around.colors)) < 0.19
    lies_on_it = (around.share > 0.5) & (around.relative_size < 0.3)
    result: Mask = is_near & lies_on_it & (evidence.flatness < _MOSTLY_FLAT)
    return result


def _is_light_or_shade(evidence: Evidence, chosen: Mask, around: Surroundings) -> Mask:
    """The further a surface's hue is from the object's, the smaller and more enclosed it must be."""
    degrees, share, size = around.hue_gap, around.share, around.relative_size
    same_hue = (degrees < 13) & (share > 0.2) & (size < 0.15 + share) & ~evidence.is_flat
    reflection = (degrees < 28) & (share > 0.65) & (size < 0.15) & ~evidence.is_flat
    drawn_highlight = (degrees < 6) & (share > 0.5) & (size < 0.66)
    edge = evidence.surfaces.edge_toward(chosen)
    fade = (degrees < 8) & (share > 0.1) & (edge < _NO_EDGE)
    has_hue = np.ptp(evidence.colors, axis=0) >= _LEAST_JOINING_CHROMA
    is_explained = same_hue | reflection | drawn_highlight | fade
    result: Mask = has_hue & is_explained & ~_is_pale_without_glare(evidence, around, edge)
    return result


def _is_pale_without_glare(evidence: Evidence, around: Surroundings, edge: Floats) -> Mask:
    """Only glare washes a colour out, and glare is bright and soft. A dark grey beside pink is another thing."""
    relative_brightness = evidence.brightness / np.maximum(around.colors.max(axis=0), 1)
    own, theirs = evidence.saturation, saturation_of(around.colors)
    is_paler = (own < 0.5 * theirs) | (own < np.minimum(theirs, 0.33))
    # A pastel thing's folds are deeper in colour, so a dim place that is not is paler too.
    is_paler |= (theirs < _PASTEL) & (own < 1.3 * theirs) & (relative_brightness < 0.6)
    has_hard_edge = (edge > 1.5 * _WEAK_EDGE) & (around.share < 0.4) & ~evidence.is_flat
    result: Mask = is_paler & ((relative_brightness < 0.97) | has_hard_edge)
    return result


def _is_nearer_to_skin(evidence: Evidence, skin: Surroundings, around: Surroundings) -> Mask:
    """A nail that rests on a sleeve looks like a highlight on it, but more like its finger."""
    own = features_of(evidence.colors)
    to_skin, to_object = (color_distance(own, features_of(one.colors)) for one in (skin, around))
    result: Mask = (skin.share > 0.1) & (to_skin < to_object)
    return result


def _surroundings(evidence: Evidence, others: Mask) -> Surroundings:
    surfaces = evidence.surfaces
    contact = np.maximum(surfaces.along_borders(others), 1e-6)
    their_colors = np.where(others, evidence.colors, 0)
    colors = np.stack([surfaces.along_borders(plane) / contact for plane in their_colors])
    size = np.maximum(surfaces.along_borders(surfaces.connected_sizes(others)) / contact, 1)
    gap = hue_gap(features_of(evidence.colors), features_of(colors))
    return Surroundings(colors, gap, surfaces.border_share(others), surfaces.sizes / size)
