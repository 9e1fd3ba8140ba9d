"""Unmixing each pixel of a fringe into backdrop and foreground."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Floats, Indices, Mask

from . import fringe
from .distances import DistanceMap
from .walks import join_places, neighbours

_MIN_SIMILAR = 4  # A pixel with that many lies in a patch, and so shows its true colour.
_REACHES = (1, 2, 4, 8)  # pixels
_OPAQUE_ALPHA = 0.996  # Any more leaves the backdrop about one level at most.


class CutOut(NamedTuple):
    """An unmixed fringe. Each of `places` is `share * backdrop + (1 - share) * remainder`, premultiplied."""

    clear: Mask
    """Nothing but backdrop."""
    places: Indices
    share: Floats
    backdrop: Floats
    remainder: Floats


def hard_cut_out(area: Mask) -> CutOut:
    """Cut out exactly `area`. This is for pixel art, where no pixel is a blend."""
    no_colors = np.zeros((3, 0), np.float32)
    return CutOut(area, join_places([]), no_colors[0], no_colors, no_colors)


def cut_out(distances: DistanceMap, area: Mask) -> CutOut:
    """Cut out `area`, which looks like backdrop, and unmix the pixels around it as far as the edges are soft."""
    return unmix_fringe(distances, area, fringe.find_shadows(distances, area))


def unmix_fringe(distances: DistanceMap, area: Mask, shadows: Mask, has_spill: bool | None = None) -> CutOut:
    """Do as `cut_out`, with known shadows. `has_spill` says whether the backdrop tints the foreground, if known."""
    soft, lines = _edge_lines(distances, area, shadows, has_spill)
    shaded = np.flatnonzero(shadows)
    places = join_places([soft, shaded])
    clear = area.copy()
    clear.reshape(-1)[places] = False
    return _unmix(distances, clear, places, np.hstack([lines, _shadow_lines(distances, shaded)]))


def _shadow_lines(distances: DistanceMap, places: Indices) -> Floats:
    """Return the lines from the backdrop to black. On a clear backdrop, they lead to each pixel's own colour."""
    if distances.backdrop.is_clear:
        own = distances.offsets(places)
        opaque: Floats = own * (255 / np.maximum(own[3], 1))
        return opaque
    lines = np.zeros((distances.pixels.shape[2], len(places)), np.float32)
    lines[:3] -= distances.backdrop.at(places)[:3]
    return lines


def _add_shadow(distances: DistanceMap, places: Indices, lines: Floats) -> Floats:
    """Correct the lines of an edge that lies on a shadow, which blends backdrop, foreground and black."""
    own, shade = distances.offsets(places), _shadow_lines(distances, places)
    # Least squares for own = foreground × lines + darkness × shade. Each name's letters say what is multiplied.
    ll, ls, ss = _dot(lines, lines), _dot(lines, shade), _dot(shade, shade)
    lo, so = _dot(lines, own), _dot(shade, own)
    determinant = ll * ss - ls * ls
    darkness = ((so * ll - lo * ls) / np.maximum(determinant, 1)).clip(0, 1)
    darkness[determinant <= 0.01 * ll * ss] = 0  # A grey object cannot be told from its shadow.
    foreground = ((lo - darkness * ls) / np.maximum(ll, 1)).clip(1e-3, 1)
    mixed: Floats = (foreground * lines + darkness * shade) / np.minimum(foreground + darkness, 1)
    return mixed


def spill_free_slopes(distances: DistanceMap, area: Mask, shadows: Mask) -> tuple[Indices, Mask]:
    """Return the places on the edges, and which of them fade from a colour without spill."""
    slopes, pure = _find_slopes(distances, area, shadows, dilate(shadows, 2))
    return slopes, pure.lack_spill(slopes)


def has_own_colors(lack_spill: Mask) -> bool:
    """Whether the foreground has colours other than the key's, unlike dark green lines on green."""
    return bool(len(lack_spill) and lack_spill.mean() > 0.15)


def _find_slopes(
    distances: DistanceMap, area: Mask, shadows: Mask, beside_shadows: Mask
) -> tuple[Indices, "_PurePixels"]:
    known = area | shadows
    upper = fringe.find_upper_slopes(distances, known, shadows)
    lower = fringe.find_lower_slopes(distances, area & ~shadows, known)
    pure = _PurePixels(distances, join_places(upper))
    for ring in [*reversed(upper), *lower]:
        is_shaded = beside_shadows.take(ring)
        pure.take_from_uphill(ring[~is_shaded])
        pure.take_from_uphill(ring[is_shaded], looseness=1.2)
    slopes = join_places([*upper, *lower])
    return slopes[pure.has_one(slopes)], pure


def _edge_lines(
    distances: DistanceMap, area: Mask, shadows: Mask, has_spill: bool | None
) -> tuple[Indices, Floats]:
    """Return the edges' places, and the lines in colour space from the backdrop to their foreground colours."""
    beside_shadows = dilate(shadows, 2)
    slopes, pure = _find_slopes(distances, area, shadows, beside_shadows)
    if has_spill is None:
        has_spill = fringe.is_chroma_key(distances) and has_own_colors(pure.lack_spill(slopes))
    reached = (area & distances.bare if has_spill else area) | shadows
    reached.reshape(-1)[slopes] = True
    strays = fringe.find_wisps(distances, reached) if has_spill else fringe.find_specks(distances, reached)
    pure.add(strays)
    pure.take_from_uphill(strays)

    similar = fringe.count_similar_neighbours(distances, pure.of(slopes))
    is_thin = np.append(similar < _MIN_SIMILAR, np.ones(len(strays), bool))
    places = join_places([slopes, strays])
    pure.take_from_around(places[is_thin])
    lines = distances.offsets(pure.of(places))
    if has_spill:
        # A strand that is still green is not yet the hair's own colour.
        spill = fringe.spill_share(distances, lines + distances.backdrop.at(places)).clip(0, 0.98)
        lines /= np.where(is_thin, 1 - spill, 1)
    # A lone dot that is not much deeper than the ringing around it is more of the same.
    lines[:, is_thin & (distances.at(pure.of(places)) < 2.5 * distances.noise_floor.take(places))] *= 8
    if not distances.backdrop.is_clear:
        is_shaded = beside_shadows.take(places)
        lines[:, is_shaded] = _add_shadow(distances, places[is_shaded], lines[:, is_shaded])
    return places, lines


class _PurePixels:
    """For each pixel of a fringe, the pixel that shows its colour unmixed."""

    def __init__(self, distances: DistanceMap, places: Indices) -> None:
        self._distances = distances
        self._places = np.zeros(distances.values.size, np.int32)
        self._pure_distances = np.zeros(distances.values.size, np.uint8)
        self.add(places)

    def add(self, places: Indices) -> None:
        self._places[places] = places
        self._pure_distances[places] = self._distances.values.take(places).clip(1)

    def of(self, places: Indices) -> Indices:
        return self._places.take(places)

    def has_one(self, places: Indices) -> Mask:
        return self._pure_distances.take(places) > 0

    def lack_spill(self, places: Indices) -> Mask:
        return fringe.spill_share(self._distances, self._distances.colors(self.of(places))) < 0.1

    def take_from_uphill(self, places: Indices, looseness: float = 0.6) -> None:
        distance = self._distances.values
        own = distance.take(places)
        for beside in neighbours(places, distance.shape):
            is_uphill = distance.take(beside) >= own
            self._take(places[is_uphill], beside[is_uphill], looseness)

    def take_from_around(self, places: Indices) -> None:
        """Seek pure pixels nearby. No pixel of a hairline is pure, but one a little further along comes close."""
        for reach in _REACHES:
            # Noise bends the line between neighbours.
            looseness = 0.5 if reach <= 2 and self._distances.is_noisy else 0.15
            for beside in neighbours(places, self._distances.values.shape, reach):
                self._take(places, beside, looseness)

    def _take(self, places: Indices, donors: Indices, looseness: float) -> None:
        """Adopt each donor's pure pixel if it lies further from the backdrop, straight past the pixel's colour."""
        distances = self._distances
        deeper = (self._pure_distances.take(donors) > self._pure_distances.take(places)).nonzero()[0]
        places, found = places.take(deeper), self.of(donors.take(deeper))
        own, line = distances.offsets(places), distances.offsets(found)
        detour = np.abs(own - _project(own, line) * line).max(axis=0)
        fits = detour <= looseness * distances.values.take(places) + distances.noise_floor.take(places) + 4
        places, found = places[fits], found[fits]
        self._places[places], self._pure_distances[places] = found, distances.values.take(found)


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = (first * second).sum(axis=0)
    return products


def _project(offsets: Floats, lines: Floats) -> Floats:
    """Return how far along its line each offset lies, from 0 to 1."""
    share: Floats = _dot(offsets, lines) / np.maximum(_dot(lines, lines), 1e-6)
    return share.clip(0, 1)


def _unmix(distances: DistanceMap, clear: Mask, places: Indices, lines: Floats) -> CutOut:
    """Solve for alpha and foreground. `lines` lead from the backdrop to each pixel's pure colour."""
    own = distances.offsets(places)
    backdrop = np.broadcast_to(distances.backdrop.at(places), own.shape)
    noise = distances.noise_floor.take(places).astype(np.float32)
    margin = np.minimum(noise / np.maximum(np.abs(lines).max(axis=0), 1), 0.25)
    alpha = ((_project(own, lines) - margin) / (1 - 2 * margin)).clip(0, 1)

    # Any less, and no colour would give this pixel again when laid on the backdrop.
    headroom = np.where(own > 0, 255 - backdrop, backdrop)
    least = ((np.abs(own) - noise - 0.5) / np.maximum(headroom, 1)).max(axis=0)
    alpha = np.maximum(alpha, least.clip(0, 1))

    # What the line does not explain is kept as far as it exceeds the noise, which a faint cover would magnify.
    residual = own - alpha * lines
    residual *= (1 - (1 - alpha) * (noise + 0.5) / np.maximum(np.abs(residual).max(axis=0), 1e-6)).clip(0)
    remainder = (backdrop + lines + residual / np.maximum(alpha, 1e-3)).clip(0, 255)
    shows = (alpha < _OPAQUE_ALPHA).nonzero()[0]
    return CutOut(clear, *(field.take(shows, axis=-1) for field in (places, 1 - alpha, backdrop, remainder)))
