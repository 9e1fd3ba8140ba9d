"""How far each pixel stands out from a plain backdrop, and how much of that is only noise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array, Bytes, Floats, Indices, Mask, Pixels, Samples, full_scale, has_alpha
from ..grids import local_sum, shrunk, spread
from ..parallel import in_threads
from .walks import neighbours

_SAMPLES = 20_000
_STRIP_PIXELS = 2**17
RINGING_REACH = 7  # pixels: across a JPEG block
_MOST_RINGING = 0.14  # of the edge's height
_MOST_GRAIN = 12.0  # levels


def colors_of(samples: Samples) -> Floats:
    """`(N, channels)` samples as planes from 0 to 255. They are premultiplied, so a blend is a straight line."""
    colors = np.ascontiguousarray(samples.T, np.float32) * np.float32(255 / full_scale(samples.dtype))
    if has_alpha(samples):
        colors[:3] *= colors[3] / 255
    return colors


@dataclass(frozen=True)
class Backdrop:
    """One colour, or one that drifts across the picture as light does on a wall."""

    shape: tuple[int, ...]
    coefficients: Floats
    """For each channel, of a quadratic in x and y. A flat backdrop has only the first."""

    @property
    def color(self) -> Floats:
        """In the middle, as `(channels, 1)`."""
        return self.coefficients[:, :1].clip(0, 255)

    @property
    def is_flat(self) -> bool:
        return bool(self.coefficients.shape[1] == 1)

    @property
    def is_clear(self) -> bool:
        return len(self.coefficients) == 4 and bool(self.color[3, 0] < 1)

    def at(self, places: Indices) -> Floats:
        if self.is_flat:
            return self.color
        terms = _terms(places, self.shape)
        colors: Floats = np.einsum("ct,tn->cn", self.coefficients, terms).clip(0, 255)
        return colors


@dataclass(frozen=True)
class Relief:
    pixels: Pixels
    backdrop: Backdrop
    depth: Bytes
    """The largest difference of a channel from the backdrop."""
    grain: float
    """The noise of the open backdrop, in levels."""
    floor: Bytes
    """The depth that noise alone can give: the grain, and the ringing beside an edge."""

    def colors(self, places: Indices) -> Floats:
        return colors_of(self.pixels.reshape(-1, self.pixels.shape[2]).take(places, axis=0))

    def offsets(self, places: Indices) -> Floats:
        return self.colors(places) - self.backdrop.at(places)

    def depths(self, places: Indices) -> Indices:
        return self.depth.take(places).astype(np.int16)

    @property
    def is_plain(self) -> bool:
        """Whether this is a backdrop at all, and not just some part of a photograph."""
        return self.grain < _MOST_GRAIN

    @cached_property
    def is_noisy(self) -> bool:
        return bool(self.floor.any())

    @cached_property
    def bare(self) -> Mask:
        """Where nothing stands out."""
        return self.depth <= self.floor

    @property
    def stride(self) -> int:
        """A larger picture has wider edges."""
        return max(1, round(max(self.depth.shape) / 1500))

    @cached_property
    def smooth(self) -> Mask:
        """Away from any crease. An outline is one, however faint; the slope of a shadow is not."""
        sums = local_sum(self.depth, 1).view(np.int16)
        noise = 16 + 2 * self.floor.astype(np.int16)
        smooth = np.ones(sums.shape, bool)
        for bend in _bends(sums, self.stride):
            smooth &= np.abs(bend) <= sums // 20 + noise
        # A blurred outline has no sharp bend, but it levels out sooner than a shadow does.
        for bend in _bends(sums, 3 * self.stride):
            smooth &= bend <= sums // 7 + noise
        return smooth


def _bends(plane: Array, stride: int) -> Iterator[Array]:
    """Down and across, how far each value lies above those on its two sides."""
    padded = np.pad(plane, stride, mode="edge")
    before, own, after = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
    yield 2 * plane - padded[before, own] - padded[after, own]
    yield 2 * plane - padded[own, before] - padded[own, after]


def relief_of(pixels: Pixels, area: Mask) -> Relief:
    """Most of `area` must be backdrop. The pixels must be contiguous."""
    height, width, channels = pixels.shape
    samples = pixels.reshape(-1, channels)
    backdrop, grain = _fitted(samples, area)

    def depths(start: int) -> Bytes:
        stop = min(start + _STRIP_PIXELS, len(samples))
        behind = backdrop.color if backdrop.is_flat else backdrop.at(np.arange(start, stop))
        result: Bytes = np.rint(np.abs(colors_of(samples[start:stop]) - behind).max(axis=0)).astype(np.uint8)
        return result

    depth = np.concatenate(list(in_threads(depths, range(0, len(samples), _STRIP_PIXELS))))
    depth = depth.reshape(height, width)
    grainy = Relief(pixels, backdrop, depth, grain, np.full_like(depth, round(grain)))
    return replace(grainy, floor=_noise_floor(grainy, area))


def _some_of(mask: Mask) -> Indices:
    places = np.flatnonzero(mask)
    return places[np.linspace(0, len(places) - 1, min(len(places), _SAMPLES)).astype(np.intp)]


def _terms(places: Indices, shape: tuple[int, ...]) -> Floats:
    rows, columns = np.divmod(places, shape[1])
    y, x = (rows / shape[0] - 0.5).astype(np.float32), (columns / shape[1] - 0.5).astype(np.float32)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y])


def _fitted(samples: Samples, area: Mask) -> tuple[Backdrop, float]:
    """The backdrop and its grain. Shadows and pale things within the area are outliers."""
    places = _some_of(area)
    colors = colors_of(samples.take(places, axis=0))
    typical = np.sort(colors, axis=1)[:, len(places) // 2, None]
    errors = np.abs(colors - typical).max(axis=0)
    if (errors < 0.5).mean() > 0.4 or len(places) < 400:
        return Backdrop(area.shape, typical), 0

    terms = _terms(places, area.shape)
    for _ in range(4):
        kept = errors <= 2 * np.median(errors)
        coefficients = np.linalg.lstsq(terms[:, kept].T, colors[:, kept].T, rcond=1e-3)[0].T
        errors = np.abs(colors - coefficients @ terms).max(axis=0)
    return Backdrop(area.shape, coefficients), min(3 * float(np.median(errors)), _MOST_GRAIN)


def _noise_floor(relief: Relief, area: Mask) -> Bytes:
    """Ringing shows as peaks in the backdrop near an edge, where a clean soft edge only ever falls."""
    depth, grain = relief.depth, relief.grain
    edges = spread(depth, RINGING_REACH)
    places = _some_of(shrunk(area, 2) & (edges > 80))
    own = relief.depths(places)
    rises = [own - relief.depths(beside) for beside in neighbours(places, depth.shape, corners=False)]
    is_peak = (np.min(rises, axis=0) > 0) & (own > 1)
    if area.all() or not is_peak.any():
        return relief.floor
    # Fine hair makes peaks too, but only ringing also swings away from the things, if it has room to.
    away = -relief.offsets(_some_of(~area)).mean(axis=1, keepdims=True)
    beyond = relief.backdrop.color + away / 4
    if np.abs(beyond.clip(0, 255) - relief.backdrop.color).max() > 8:
        is_peak &= (relief.offsets(places) * away).sum(axis=0) > 0
    if is_peak.mean() < 0.004:
        return relief.floor
    ratios = (own - grain)[is_peak] / edges.take(places[is_peak])
    ringing = float(np.clip(1.3 * np.percentile(ratios, 90), 0, _MOST_RINGING))
    floor: Bytes = np.rint(grain + ringing * np.arange(256)).astype(np.uint8).take(edges)
    return floor
