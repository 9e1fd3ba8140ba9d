"""Which segments each source changes."""

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.recoloring.source import Source

from .analysis import Analysis
from .joining import add_highlights, join_segments
from .segmentation import color_distance, features_of
from .support import measure_support

_LIGHTNESS_IN_TIES = 0.3  # `color_distance` all but ignores it, but it is what tells navy from blue.


def select_segments(analysis: Analysis, sources: list[Source]) -> list[Mask]:
    """Select each source's segments. None has two sources, and none is skin or hair."""
    supports = np.array([measure_support(analysis, source) for source in sources])
    distances = [_distances_to(analysis, source) for source in sources]
    nearest = np.where(supports > 0, distances, np.inf).argmin(axis=0)
    is_claimed = (supports > 0).any(axis=0)
    chosen = np.zeros(supports.shape, bool)
    # An own version comes after its name, and takes over what the name matched on the same things.
    for number, source in reversed(list(enumerate(sources))):
        namesakes = [
            other for other in range(number) if source.own_version and sources[other].name == source.name
        ]
        same_name = [number, *namesakes]
        excluded = analysis.is_person | chosen.any(axis=0) | (is_claimed & ~np.isin(nearest, same_name))
        things = join_segments(analysis, supports[same_name].max(axis=0), excluded)
        if namesakes:
            things = analysis.segments.connected_with(things & (supports[number] > 0), things)
        chosen[number] = add_highlights(analysis, things, excluded)
    return list(chosen)


def _distances_to(analysis: Analysis, source: Source) -> Floats:
    """Return how far each segment's colour is from the source's."""
    own, stated = (
        features_of(analysis.colors),
        features_of(np.array(source.own_version or source.ink.color)[:, None]),
    )
    gaps: Floats = color_distance(own, stated) + _LIGHTNESS_IN_TIES * np.abs(own[2] - stated[2])
    return gaps
