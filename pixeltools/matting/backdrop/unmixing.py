"""Taking each pixel of a fringe apart, into backdrop and the colour that lies on it."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Floats, Indices, Mask

from . import fringe
from .distances import DistanceMap
from .walks import joined, neighbours

_LEAST_TWINS = 4  # A pixel with that many lies in a patch, and so shows its true colour.
_REACHES = (1, 2, 4, 8)  # pixels
_FULL_COVER = 0.996  # Any more leaves the backdrop about one level at most.


class CutOut(NamedTuple):
    """Each of `places` is `share * backdrop + (1 - share) * remainder`. Colours are as `colors_of` gives them."""

    clear: Mask
    """Nothing but backdrop."""
    places: Indices
    share: Floats
    backdrop: Floats
    remainder: Floats


def hard_cut_out(area: Mask) -> CutOut:
    """For pixel art, where no pixel is a blend."""
    no_colors = np.zeros((3, 0), np.float32)
    return CutOut(area, joined([]), no_colors[0], no_colors, no_colors)


def cut_out(distances: DistanceMap, area: Mask) -> CutOut:
    """`area` is what looks like backdrop. The matte reaches from there as far as the edges are soft."""
    return cut_out_around(distances, area, fringe.shadows(distances, area))


def cut_out_around(distances: DistanceMap, area: Mask, shadows: Mask, is_keyed: bool | None = None) -> CutOut:
    """`is_keyed` says whether the backdrop is a screen that tints the things, if that is known already."""
    soft, lines = _edge_lines(distances, area, shadows, is_keyed)
    shaded = np.flatnonzero(shadows)
    places = joined([soft, shaded])
    clear = area.copy()
    clear.reshape(-1)[places] = False
    return _unmixed(distances, clear, places, np.hstack([lines, _shadow_lines(distances, shaded)]))


def _shadow_lines(distances: DistanceMap, places: Indices) -> Floats:
    """On a clear backdrop, each pixel shows its shadow's colour itself."""
    if distances.backdrop.is_clear:
        own = distances.offsets(places)
        opaque: Floats = own * (255 / np.maximum(own[3], 1))
        return opaque
    lines = np.zeros((distances.pixels.shape[2], len(places)), np.float32)
    lines[:3] -= distances.backdrop.at(places)[:3]
    return lines


def _with_shadow(distances: DistanceMap, places: Indices, lines: Floats) -> Floats:
    """An edge that lies on a shadow is a blend of three: the backdrop, the thing and black."""
    own, shade = distances.offsets(places), _shadow_lines(distances, places)
    # Least squares for own = thing × lines + darkness × shade. Each name's letters say what is multiplied.
    ll, ls, ss = _dot(lines, lines), _dot(lines, shade), _dot(shade, shade)
    lo, so = _dot(lines, own), _dot(shade, own)
    determinant = ll * ss - ls * ls
    darkness = ((so * ll - lo * ls) / np.maximum(determinant, 1)).clip(0, 1)
    darkness[determinant <= 0.01 * ll * ss] = 0  # A grey thing cannot be told from its shadow.
    thing = ((lo - darkness * ls) / np.maximum(ll, 1)).clip(1e-3, 1)
    mixed: Floats = (thing * lines + darkness * shade) / np.minimum(thing + darkness, 1)
    return mixed


def untinted_slopes(distances: DistanceMap, area: Mask, shadows: Mask) -> tuple[Indices, Mask]:
    """The places on the edges, and which of them fade from a colour without the screen's tint."""
    slopes, pure = _slopes(distances, area, shadows, dilate(shadows, 2))
    return slopes, pure.are_untinted(slopes)


def has_own_colors(are_untinted: Mask) -> bool:
    """Whether the things on a screen have colours of their own, unlike dark green lines on green."""
    return bool(len(are_untinted) and are_untinted.mean() > 0.15)


def _slopes(
    distances: DistanceMap, area: Mask, shadows: Mask, beside_shadows: Mask
) -> tuple[Indices, "_PurePixels"]:
    known = area | shadows
    upper = fringe.upper_slopes(distances, known, shadows)
    lower = fringe.lower_slopes(distances, area & ~shadows, known)
    pure = _PurePixels(distances, joined(upper))
    for ring in [*reversed(upper), *lower]:
        is_shaded = beside_shadows.take(ring)
        pure.take_from_uphill(ring[~is_shaded])
        pure.take_from_uphill(ring[is_shaded], looseness=1.2)
    slopes = joined([*upper, *lower])
    return slopes[pure.has_one(slopes)], pure


def _edge_lines(
    distances: DistanceMap, area: Mask, shadows: Mask, is_keyed: bool | None
) -> tuple[Indices, Floats]:
    """Their places, and the lines from the backdrop to the colours that they fade from."""
    beside_shadows = dilate(shadows, 2)
    slopes, pure = _slopes(distances, area, shadows, beside_shadows)
    if is_keyed is None:
        is_keyed = (
            distances.is_plain and fringe.is_screen(distances) and has_own_colors(pure.are_untinted(slopes))
        )
    reached = (area & distances.bare if is_keyed else area) | shadows
    reached.reshape(-1)[slopes] = True
    strays = fringe.wisps(distances, reached) if is_keyed else fringe.specks(distances, reached)
    pure.admit(strays)
    pure.take_from_uphill(strays)

    is_thin = np.append(fringe.twins(distances, pure.of(slopes)) < _LEAST_TWINS, np.ones(len(strays), bool))
    places = joined([slopes, strays])
    pure.take_from_around(places[is_thin])
    lines = distances.offsets(pure.of(places))
    if is_keyed:
        # A strand that is still green is not yet the hair's own colour.
        tint = fringe.tint(distances, lines + distances.backdrop.at(places)).clip(0, 0.98)
        lines /= np.where(is_thin, 1 - tint, 1)
    # A lone dot that is not much deeper than the ringing around it is more of the same.
    lines[:, is_thin & (distances.depths(pure.of(places)) < 2.5 * distances.floor.take(places))] *= 8
    if not distances.backdrop.is_clear:
        is_shaded = beside_shadows.take(places)
        lines[:, is_shaded] = _with_shadow(distances, places[is_shaded], lines[:, is_shaded])
    return places, lines


class _PurePixels:
    """For each pixel of a fringe, the pixel that shows its colour unmixed."""

    def __init__(self, distances: DistanceMap, places: Indices) -> None:
        self._distances = distances
        self._places = np.zeros(distances.depth.size, np.int32)
        self._depths = np.zeros(distances.depth.size, np.uint8)
        self.admit(places)

    def admit(self, places: Indices) -> None:
        self._places[places], self._depths[places] = places, self._distances.depth.take(places).clip(1)

    def of(self, places: Indices) -> Indices:
        return self._places.take(places)

    def has_one(self, places: Indices) -> Mask:
        return self._depths.take(places) > 0

    def are_untinted(self, places: Indices) -> Mask:
        return fringe.tint(self._distances, self._distances.colors(self.of(places))) < 0.1

    def take_from_uphill(self, places: Indices, looseness: float = 0.6) -> None:
        depth = self._distances.depth
        own = depth.take(places)
        for beside in neighbours(places, depth.shape):
            is_uphill = depth.take(beside) >= own
            self._take(places[is_uphill], beside[is_uphill], looseness)

    def take_from_around(self, places: Indices) -> None:
        """No pixel of a hairline shows its colour, but one a little further along comes near it."""
        for reach in _REACHES:
            # Noise bends the line between neighbours.
            looseness = 0.5 if reach <= 2 and self._distances.is_noisy else 0.15
            for beside in neighbours(places, self._distances.depth.shape, reach):
                self._take(places, beside, looseness)

    def _take(self, places: Indices, donors: Indices, looseness: float) -> None:
        """A donor's pure pixel is better if it lies further from the backdrop, straight past the pixel."""
        distances = self._distances
        deeper = (self._depths.take(donors) > self._depths.take(places)).nonzero()[0]
        places, found = places.take(deeper), self.of(donors.take(deeper))
        own, line = distances.offsets(places), distances.offsets(found)
        detour = np.abs(own - _along(own, line) * line).max(axis=0)
        fits = detour <= looseness * distances.depth.take(places) + distances.floor.take(places) + 4
        places, found = places[fits], found[fits]
        self._places[places], self._depths[places] = found, distances.depth.take(found)


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = (first * second).sum(axis=0)
    return products


def _along(offsets: Floats, lines: Floats) -> Floats:
    """How far along its line each offset lies, from 0 to 1."""
    share: Floats = _dot(offsets, lines) / np.maximum(_dot(lines, lines), 1e-6)
    return share.clip(0, 1)


def _unmixed(distances: DistanceMap, clear: Mask, places: Indices, lines: Floats) -> CutOut:
    """`lines` lead from the backdrop to each pixel's own colour."""
    own = distances.offsets(places)
    backdrop = np.broadcast_to(distances.backdrop.at(places), own.shape)
    noise = distances.floor.take(places).astype(np.float32)
    margin = np.minimum(noise / np.maximum(np.abs(lines).max(axis=0), 1), 0.25)
    cover = ((_along(own, lines) - margin) / (1 - 2 * margin)).clip(0, 1)

    # Any less, and no colour would give this pixel again when laid on the backdrop.
    room = np.where(own > 0, 255 - backdrop, backdrop)
    least = ((np.abs(own) - noise - 0.5) / np.maximum(room, 1)).max(axis=0)
    cover = np.maximum(cover, least.clip(0, 1))

    # What the line does not explain is kept as far as it exceeds the noise, which a faint cover would magnify.
    residual = own - cover * lines
    residual *= (1 - (1 - cover) * (noise + 0.5) / np.maximum(np.abs(residual).max(axis=0), 1e-6)).clip(0)
    remainder = (backdrop + lines + residual / np.maximum(cover, 1e-3)).clip(0, 255)
    shows = (cover < _FULL_COVER).nonzero()[0]
    return CutOut(clear, *(field.take(shows, axis=-1) for field in (places, 1 - cover, backdrop, remainder)))
