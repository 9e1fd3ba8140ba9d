"""A gradient's colours: the source's stop, and the next one on either side of its hue."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats
from pixeltools.color.inks import MIN_CHROMA, NEAR_DISTANCE, Color, HueInk, hue_of
from pixeltools.color.inks.hue_windows import signed_angle
from pixeltools.recoloring.select.names import Family
from pixeltools.recoloring.source import to_color
from pixeltools.recoloring.tuning import TuningTable

# Red that fades into one of these is a blush.
_SKINS = (Family((5, 45), (0, 0.6), (0, 1)), Family((5, 45), (0, 1), (0, 0.8)))


class StopThresholds(TuningTable):
    max_samples: int = 3000  # cells
    tried_ends: int = 20  # on each side, which bounds the cost
    noisy_share: float = 0.1  # of the cells. With grain, the very nearest to the source is noise.
    min_degrees: float = 12  # of hue. With less, it is the source's own shading.
    max_degrees: float = 160  # Beyond, a gradient passes through grey, where the ink fades by itself.
    off_line: int = 5  # levels from the line between two stops
    bins: int = 12  # along that line
    min_bins: int = 7  # that hold a cell. A symbol on the gradient may hide the others.
    min_between: float = 0.25  # share of the cells. With less, it is a soft edge between flat colours.


STOPS = StopThresholds()


class Stops(NamedTuple):
    own: Color
    ends: list[Color]

    def places(self, colors: Bytes) -> Floats:
        """Place each colour from 0 at the own stop to 1 at an end, or at -1 if it is on none of the ways."""
        places: Floats = np.max([_place_between(colors, self.own, end) for end in self.ends], axis=0)
        return places


def find_stops(colors: Bytes, ink: HueInk, *, has_grain: bool) -> Stops | None:
    """Find a gradient's stops among the `(3, N)` colours of a picture's shaded parts."""
    clear = colors[:, ink.read(colors).clear].astype(np.float32)
    if not clear.size:
        return None
    own = _nearest(clear, ink.color, STOPS.noisy_share if has_grain else 0)
    ends = _next_stops(colors[:, :: 1 + colors.shape[1] // STOPS.max_samples], own, ink)
    return Stops(own, ends) if ends else None


def _next_stops(samples: Bytes, own: Color, ink: HueInk) -> list[Color]:
    """Find, on each side of the stop's hue, the other colour whose mixtures with it explain the most samples."""
    others = samples[:, ink.read(samples).distance >= NEAR_DISTANCE].astype(np.float32)
    others = others[:, np.ptp(others, axis=0) > 2 * MIN_CHROMA]
    others = others[:, np.argsort(-np.linalg.norm(others.T - own, axis=1), kind="stable")]
    is_above = np.cross(np.ones(3), own) @ others > 0
    ends = []
    for side in (others[:, is_above], others[:, ~is_above]):
        tried = map(to_color, side.T[:: 1 + side.shape[1] // STOPS.tried_ends])
        support = {end: _count_mixtures(samples, own, end) for end in tried}
        if any(support.values()):
            ends.append(max(support, key=support.__getitem__))
    return [end for end in ends if not any(skin.contains(np.array(end)[:, None])[0] for skin in _SKINS)]


def _count_mixtures(samples: Bytes, own: Color, end: Color) -> int:
    """Count the samples that are mixtures of the two, or return 0 if those make no gradient."""
    if not STOPS.min_degrees < abs(signed_angle(hue_of(end) - hue_of(own))) < STOPS.max_degrees:
        return 0
    counts, _ = np.histogram(_place_between(samples, own, end), STOPS.bins, (0, 1))
    is_gradual = counts[1:-1].sum() > STOPS.min_between * counts.sum()
    return int(counts.sum()) if is_gradual and np.count_nonzero(counts) >= STOPS.min_bins else 0


def _place_between(colors: Bytes, start: Color, end: Color) -> Floats:
    offsets = np.moveaxis(colors, 0, -1) - np.array(start, np.float32)
    way = np.subtract(end, start, dtype=np.float32)
    place = (offsets @ way / (way @ way)).clip(0, 1)
    is_mixture = np.abs(offsets - place[..., None] * way).max(axis=-1) <= STOPS.off_line
    return np.where(is_mixture, place, -1)


def _nearest(colors: Floats, wanted: Color, share: float) -> Color:
    """Return the median of that share of the colours, or the very nearest."""
    order = np.linalg.norm(colors.T - wanted, axis=1).argsort(kind="stable")
    return to_color(np.median(colors[:, order[: 1 + int(share * len(order))]], axis=1))
