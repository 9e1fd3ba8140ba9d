"""Making a thing change whole or stay. Every mask and measure here has one value for each segment.

Neighbours that look like one thing pull on each other, and a graph cut weighs that pull against each one's support.
So highlights and folds go with their thing, and what changes ends at a real edge.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.recoloring.tuning import TuningTable

from .analysis import Analysis
from .graph_cut import minimum_cut
from .segmentation import color_distance, features_of, hue_gap


class JoiningThresholds(TuningTable):
    pull: float = 6  # support that a segment gets from enclosing neighbours of its very colour
    # Each of these differences across a border leaves 1/e of the pull.
    hue_degrees: float = 10
    hue_noise: float = 0.015  # chromaticity, added to that, since the hue of a grey means little
    shade_widening: float = 0.7  # times more degrees, for each unit of log lightness: a shadow's hue turns
    max_shade: float = 0.6  # log lightness that counts toward that
    saturation: float = 0.35  # log ratio
    glare_saturation: float = 0.8  # log ratio, if the paler side is not the darker
    grey_lightness: float = 0.95  # log ratio, between greys. It counts less between colours.
    edge: float = 0.5  # `color_distance` across the border itself
    no_edge: float = 0.04  # `color_distance` across a border. With less, saturation counts less.
    glare_darkness: float = 0.03  # log ratio by which glare may be darker
    least_saturation: float = 0.05  # added to both sides' before they are compared
    least_cost: float = 0.05  # cells. An edge with less is left out, for speed.

    highlight_rounds: int = 4  # A highlight can lie on another.
    min_highlight_chroma: int = 8  # levels. Below this, a segment has no hue to compare.
    nail_border: float = 0.2  # share of its border on skin, with which a pale spot is no highlight

    consensus: float = 0.8  # share of a segment's support that comes from its lookalikes anywhere
    lookalike: float = 0.11  # `color_distance`
    min_voting_saturation: float = 0.1  # for a segment to get any
    voters: int = 100  # the largest segments, which bounds the cost


@dataclass(frozen=True)
class HighlightRule:
    """When a segment that lies on a chosen thing joins it, whatever its own support."""

    max_degrees: float  # from the thing's hue
    min_border: float  # share of its border
    max_area: float  # of the thing's


JOINING = JoiningThresholds()
REFLECTION = HighlightRule(max_degrees=28, min_border=0.65, max_area=0.15)
DRAWN_HIGHLIGHT = HighlightRule(max_degrees=6, min_border=0.5, max_area=0.66)
DRAWN_FADE = HighlightRule(max_degrees=8, min_border=0.1, max_area=np.inf)


def join_segments(analysis: Analysis, support: Floats, excluded: Mask) -> Mask:
    """Select the segments of the things that have support on the whole. Flat colours stand alone."""
    if not (support[~excluded] > 0).any():
        return np.zeros_like(excluded)
    segments, free = analysis.segments, ~excluded & ~analysis.is_flat
    first, second, length, _ = segments.borders
    # With the thinner side's depth in the cost, a fold is pulled on equally at any size.
    depth = segments.sizes / segments.perimeters + 1
    costs = JOINING.pull * border_likeness(analysis) * length * np.minimum(depth[first], depth[second])
    pulls = free | analysis.is_person  # Skin always stays, and so holds back what looks like more of it.
    kept = pulls[first] & pulls[second] & (costs > JOINING.least_cost)
    gains = np.where(excluded, -np.inf, _share_support(analysis, support, free)) * segments.sizes
    return minimum_cut(gains, first[kept], second[kept], costs[kept])


@lru_cache(maxsize=1)
def border_likeness(analysis: Analysis) -> Floats:
    """Rate each border from 0 to 1, by how well light and shade on one material explain its two sides."""
    first, second, length, contrast = analysis.segments.borders
    # Under a red lamp, everything has one hue.
    colors = analysis.colors if analysis.cast is None else analysis.colors / analysis.cast[:, None]
    features = analysis.segments.features if analysis.cast is None else features_of(colors)
    one, other = features[:, first], features[:, second]
    chroma, lighter = np.minimum(np.hypot(*one[:2]), np.hypot(*other[:2])), one[2] - other[2]
    shade = np.minimum(np.abs(lighter), JOINING.max_shade)
    degrees = JOINING.hue_degrees * (1 + JOINING.shade_widening * shade)
    hue = np.radians(hue_gap(one, other)) * chroma / (np.radians(degrees) * chroma + JOINING.hue_noise)
    saturations = np.ptp(colors, axis=0) / np.maximum(colors.max(axis=0), 1)
    log_saturation = np.log(saturations + JOINING.least_saturation)
    paler = log_saturation[second] - log_saturation[first]
    is_glare = lighter * np.sign(paler) > -JOINING.glare_darkness
    saturation = paler / np.where(is_glare, JOINING.glare_saturation, JOINING.saturation)
    saturation *= np.minimum(contrast / length / JOINING.no_edge, 1)
    lightness = lighter * (1 - chroma) / JOINING.grey_lightness
    edge = contrast / length / JOINING.edge
    likeness: Floats = np.exp(-np.square([hue, saturation, lightness, edge]).sum(axis=0))
    return likeness


def _share_support(analysis: Analysis, support: Floats, free: Mask) -> Floats:
    """Share support among segments of all but the same colour, wherever they are: the two halves of a jacket."""
    features, sizes, votes = analysis.segments.features, analysis.segments.sizes, np.minimum(support, 1)
    unsure = np.flatnonzero(free & (support > -1) & (analysis.saturation > JOINING.min_voting_saturation))
    voters = np.argsort(-sizes * free, kind="stable")[: JOINING.voters]
    gaps = color_distance(features[:, unsure, None], features[:, None, voters])
    weights = np.exp(-np.square(np.square(gaps / JOINING.lookalike))) * (sizes * free)[voters]  # A soft step.
    shared = (weights @ votes[voters] + votes[unsure]) / (weights.sum(axis=1) + 1)
    result = support.astype(float)
    result[unsure] += JOINING.consensus * (shared - votes[unsure])
    return result


def add_highlights(analysis: Analysis, chosen: Mask, excluded: Mask) -> Mask:
    """Add the reflections on chosen things, and the highlights and fades that are drawn on flat ones."""
    segments = analysis.segments
    free = ~excluded & (analysis.chroma >= JOINING.min_highlight_chroma)
    free &= segments.border_share(analysis.is_person) < JOINING.nail_border
    for _ in range(JOINING.highlight_rounds if chosen.any() else 0):
        contact = np.maximum(segments.along_borders(chosen), 1e-6)
        colors = np.stack([segments.along_borders(plane * chosen) / contact for plane in analysis.colors])
        degrees, border = hue_gap(segments.features, features_of(colors)), contact / segments.perimeters
        host_sizes = np.maximum(segments.along_borders(segments.connected_sizes(chosen)), 1e-9)
        area = segments.sizes * contact / host_sizes
        is_reflection, is_drawn, is_fade = (
            (degrees < rule.max_degrees) & (border > rule.min_border) & (area < rule.max_area)
            for rule in (REFLECTION, DRAWN_HIGHLIGHT, DRAWN_FADE)
        )
        is_lighter = analysis.brightness > colors.max(axis=0)
        joins = is_reflection & is_lighter & ~analysis.is_flat
        joins |= is_drawn & (is_lighter | analysis.is_partly_flat)
        joins |= is_fade & analysis.is_partly_flat & (segments.edge_toward(chosen) < JOINING.no_edge)
        if not (joins := joins & free & ~chosen).any():
            break
        chosen = chosen | joins
    return chosen
