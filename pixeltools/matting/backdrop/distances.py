"""How far each pixel stands out from a plain backdrop, and how much of that is only noise."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pixeltools.arrays.grids import dilate, erode, local_sum
from pixeltools.arrays.pixels import (
    Array,
    Bytes,
    Floats,
    Indices,
    Mask,
    Pixels,
    Samples,
    full_scale,
    has_alpha,
)
from pixeltools.arrays.tiles import SMALL_STRIP_PIXELS, Window, strips
from pixeltools.runtime.parallel import in_threads

from .walks import neighbours

_SAMPLES = 20_000
RINGING_REACH = 7  # pixels: across a JPEG block
_MAX_RINGING = 0.14  # of the edge's height
_MAX_GRAIN = 12.0  # levels
_LOWEST_RINGING_EDGE = 80  # levels
_MIN_PEAKS = 0.004  # of the places beside edges, for ringing
_MIN_FITTED = 400  # places, for a backdrop that drifts
_SIDE_PER_STRIDE = 1500  # pixels


def premultiplied_planes(samples: Samples) -> Floats:
    """Convert `(N, channels)` samples to planes from 0 to 255, premultiplied so that a blend is a straight line."""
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
    window: Window | None = None
    """The part of the picture that places are counted in, if not all of it."""

    @property
    def color(self) -> Floats:
        """The colour in the middle of the picture, as `(channels, 1)`."""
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
        terms = _quadratic_terms(places, self.shape, self.window)
        colors: Floats = np.einsum("ct,tn->cn", self.coefficients, terms).clip(0, 255)
        return colors


@dataclass(frozen=True)
class DistanceMap:
    pixels: Pixels
    backdrop: Backdrop
    values: Bytes
    """The largest difference of a channel from the backdrop."""
    grain: float
    """The noise of the open backdrop, in levels."""
    noise_floor: Bytes
    """The distance that noise alone can give: the grain, and the ringing beside an edge."""
    is_noisy: bool
    """Whether the floor is above zero anywhere in the picture."""

    def colors(self, places: Indices) -> Floats:
        return _colors_at(self.pixels, places)

    def offsets(self, places: Indices) -> Floats:
        return self.colors(places) - self.backdrop.at(places)

    def at(self, places: Indices) -> Indices:
        return self.values.take(places).astype(np.int16)

    @property
    def is_plain(self) -> bool:
        """Whether this is a backdrop at all, and not just some part of a photograph."""
        return self.grain < _MAX_GRAIN

    @cached_property
    def bare(self) -> Mask:
        """The pixels that differ from the backdrop by no more than noise."""
        return self.values <= self.noise_floor

    @property
    def stride(self) -> int:
        """The step, in pixels, at which edges are measured. A larger picture has wider edges."""
        return max(1, round(max(self.backdrop.shape) / _SIDE_PER_STRIDE))

    @cached_property
    def smooth(self) -> Mask:
        """The pixels away from any crease. An outline is one, however faint; the slope of a shadow is not."""
        sums = local_sum(self.values, 1).view(np.int16)
        noise = 16 + 2 * self.noise_floor.astype(np.int16)
        smooth = np.ones(sums.shape, bool)
        for bend in _second_differences(sums, self.stride):
            smooth &= np.abs(bend) <= sums // 20 + noise
        # A blurred outline has no sharp bend, but it levels out sooner than a shadow does.
        for bend in _second_differences(sums, 3 * self.stride):
            smooth &= bend <= sums // 7 + noise
        return smooth


def _second_differences(plane: Array, stride: int) -> Iterator[Array]:
    """Yield, down and then across, how far each value lies above those on its two sides."""
    padded = np.pad(plane, stride, mode="edge")
    before, own, after = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
    yield 2 * plane - padded[before, own] - padded[after, own]
    yield 2 * plane - padded[own, before] - padded[own, after]


def distance_map(pixels: Pixels, area: Mask) -> DistanceMap:
    """Fit a backdrop to `area`, which must be mostly backdrop, and measure each pixel's distance and noise."""
    grainy = measure_distances(pixels, _sample_places(area))
    heights = dilate(grainy.values, RINGING_REACH)
    places = _sample_places(beside_edges(erode(area, 2), heights))
    floors = floors_by_height(grainy, places, heights.take(places), lambda: _sample_places(~area))
    noise_floor = np.full_like(heights, round(grainy.grain)) if floors is None else floors.take(heights)
    return replace(grainy, noise_floor=noise_floor, is_noisy=bool(noise_floor.any()))


def measure_distances(pixels: Pixels, places: Indices) -> DistanceMap:
    """Do as `distance_map`, from sample places, but leave JPEG ringing out of the noise floor."""
    height, width, channels = pixels.shape
    backdrop, grain = _fit_backdrop(_colors_at(pixels, places), places, (height, width))
    distance = np.empty((height, width), np.uint8)

    def measure(strip: Window) -> None:
        start, stop = strip[0].start * width, strip[0].stop * width
        behind = backdrop.color if backdrop.is_flat else backdrop.at(np.arange(start, stop))
        offsets = premultiplied_planes(pixels[strip].reshape(-1, channels)) - behind
        distance[strip] = np.rint(np.abs(offsets).max(axis=0)).reshape(-1, width)

    list(in_threads(measure, strips(distance.shape, SMALL_STRIP_PIXELS)))
    noise_floor = np.broadcast_to(np.uint8(round(grain)), distance.shape)
    return DistanceMap(pixels, backdrop, distance, grain, noise_floor, round(grain) > 0)


def _colors_at(pixels: Pixels, places: Indices) -> Floats:
    if pixels.flags.c_contiguous:
        return premultiplied_planes(pixels.reshape(-1, pixels.shape[2]).take(places, axis=0))
    return premultiplied_planes(pixels[np.divmod(places, pixels.shape[1])])


def evenly_spaced(count: int) -> Indices:
    """Choose an evenly spaced sample of the indices below `count`."""
    return np.linspace(0, count - 1, min(count, _SAMPLES)).astype(np.intp)


def _sample_places(mask: Mask) -> Indices:
    places = np.flatnonzero(mask)
    return places[evenly_spaced(len(places))]


def _quadratic_terms(places: Indices, shape: tuple[int, ...], window: Window | None = None) -> Floats:
    down, across = window or np.s_[0 : shape[0], 0 : shape[1]]
    rows, columns = np.divmod(places, across.stop - across.start)
    y = ((rows + down.start) / shape[0] - 0.5).astype(np.float32)
    x = ((columns + across.start) / shape[1] - 0.5).astype(np.float32)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y])


def _fit_backdrop(colors: Floats, places: Indices, shape: tuple[int, ...]) -> tuple[Backdrop, float]:
    """Fit the backdrop's colour, and return it with its grain. Shadows and pale objects are outliers."""
    typical = np.sort(colors, axis=1)[:, len(places) // 2, None]
    errors = np.abs(colors - typical).max(axis=0)
    is_one_color = (errors < 0.5).mean() > 0.4
    if is_one_color or len(places) < _MIN_FITTED:
        return Backdrop(shape, typical), 0

    terms = _quadratic_terms(places, shape)
    for _ in range(4):
        kept = errors <= 2 * np.median(errors)
        coefficients = np.linalg.lstsq(terms[:, kept].T, colors[:, kept].T, rcond=1e-3)[0].T
        errors = np.abs(colors - coefficients @ terms).max(axis=0)
    return Backdrop(shape, coefficients), min(3 * float(np.median(errors)), _MAX_GRAIN)


def beside_edges(area: Mask, heights: Bytes) -> Mask:
    """Find the parts of `area` that lie near an edge high enough to ring."""
    return area & (heights > _LOWEST_RINGING_EDGE)


def floors_by_height(
    distances: DistanceMap, places: Indices, heights: Indices, sample_foreground: Callable[[], Indices]
) -> Bytes | None:
    """Estimate the noise floor beside an edge of each height, from sample places. Return None if nothing rings.

    Ringing shows as peaks in the backdrop near an edge, where a clean soft edge only ever falls.
    """
    distance, grain = distances.values, distances.grain
    own = distances.at(places)
    rises = [own - distances.at(beside) for beside in neighbours(places, distance.shape, corners=False)]
    is_peak = (np.min(rises, axis=0) > 0) & (own > 1)
    if not is_peak.any() or not len(foreground := sample_foreground()):
        return None
    # Fine hair makes peaks too, but only ringing also swings away from the foreground, if it has room to.
    away = -distances.offsets(foreground).mean(axis=1, keepdims=True)
    beyond = distances.backdrop.color + away / 4
    if np.abs(beyond.clip(0, 255) - distances.backdrop.color).max() > 8:
        is_peak &= (distances.offsets(places) * away).sum(axis=0) > 0
    if is_peak.mean() < _MIN_PEAKS:
        return None
    ratios = (own - grain)[is_peak] / heights[is_peak]
    ringing = float(np.clip(1.3 * np.percentile(ratios, 90), 0, _MAX_RINGING))
    floors: Bytes = np.rint(grain + ringing * np.arange(256)).astype(np.uint8)
    return floors
