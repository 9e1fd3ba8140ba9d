"""A gradient's colours: the source's stop, and the next one on either side of its hue."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats
from pixeltools.color.inks import LEAST_CHROMA, NEAR, Color, HueInk, hue_of
from pixeltools.color.inks.hue_windows import signed_angle
from pixeltools.recoloring.select.names import Family

_MOST_SAMPLES = 3000
_TRIED_ENDS = 20  # on each side, which bounds the cost
_NOISY_SHARE = 0.1  # In a grainy picture, the one colour nearest to the source is a speck of noise.
_LEAST_TURN = 12  # degrees of hue. With less, it is the source's own shading.
_MOST_TURN = 160  # Beyond, a gradient passes through grey, where the ink fades by itself.
_OFF_LINE = 5  # levels
_STRETCHES, _LEAST_FILLED = (
    12,
    7,
)  # Of the way between two stops. A symbol on the gradient may hide the others.
_LEAST_BETWEEN = 0.25  # Of a gradient's cells. With less, it is a soft edge between two flat colours.
# Red that fades into one of these is a blush.
_SKINS = (Family((5, 45), (0, 0.6), (0, 1)), Family((5, 45), (0, 1), (0, 0.8)))


class Stops(NamedTuple):
    own: Color
    ends: list[Color]

    def places(self, colors: Bytes) -> Floats:
        """From 0 at the own stop to 1 at an end, or -1 for a colour that is on none of the ways."""
        places: Floats = np.max([_place_between(colors, self.own, end) for end in self.ends], axis=0)
        return places


def find_stops(colors: Bytes, ink: HueInk, *, has_grain: bool) -> Stops | None:
    """`colors` are `(3, N)`, from where the picture is shaded."""
    clear = colors[:, ink.read(colors).clear].astype(np.float32)
    if not clear.size:
        return None
    own = _nearest(clear, ink.color, _NOISY_SHARE if has_grain else 0)
    ends = _next_stops(colors[:, :: 1 + colors.shape[1] // _MOST_SAMPLES], own, ink)
    return Stops(own, ends) if ends else None


def _next_stops(samples: Bytes, own: Color, ink: HueInk) -> list[Color]:
    """On each side of the stop's hue, the other colour whose mixtures with it explain the most samples."""
    others = samples[:, ink.read(samples).distance >= NEAR].astype(np.float32)
    others = others[:, np.ptp(others, axis=0) > 2 * LEAST_CHROMA]
    others = others[:, np.argsort(-np.linalg.norm(others.T - own, axis=1), kind="stable")]
    is_above = np.cross(np.ones(3), own) @ others > 0
    ends = []
    for side in (others[:, is_above], others[:, ~is_above]):
        tried = map(_as_color, side.T[:: 1 + side.shape[1] // _TRIED_ENDS])
        support = {end: _count_mixtures(samples, own, end) for end in tried}
        if any(support.values()):
            ends.append(max(support, key=support.__getitem__))
    return [end for end in ends if not any(skin.holds(np.array(end)[:, None])[0] for skin in _SKINS)]


def _count_mixtures(samples: Bytes, own: Color, end: Color) -> int:
    """How many samples are mixtures of the two, or 0 if those make no gradient."""
    if not _LEAST_TURN < abs(signed_angle(hue_of(end) - hue_of(own))) < _MOST_TURN:
        return 0
    counts, _ = np.histogram(_place_between(samples, own, end), _STRETCHES, (0, 1))
    is_gradual = (
        np.count_nonzero(counts) >= _LEAST_FILLED and counts[1:-1].sum() > _LEAST_BETWEEN * counts.sum()
    )
    return int(counts.sum()) if is_gradual else 0


def _place_between(colors: Bytes, start: Color, end: Color) -> Floats:
    offsets = np.moveaxis(colors, 0, -1) - np.array(start, np.float32)
    way = np.subtract(end, start, dtype=np.float32)
    place = (offsets @ way / (way @ way)).clip(0, 1)
    is_mixture = np.abs(offsets - place[..., None] * way).max(axis=-1) <= _OFF_LINE
    result: Floats = np.where(is_mixture, place, -1)
    return result


def _nearest(colors: Floats, wanted: Color, share: float) -> Color:
    """The median of that share of the colours, or the very nearest."""
    order = np.linalg.norm(colors.T - wanted, axis=1).argsort(kind="stable")
    return _as_color(np.median(colors[:, order[: 1 + int(share * len(order))]], axis=1))


def _as_color(values: Floats) -> Color:
    red, green, blue = values.tolist()
    return red, green, blue
