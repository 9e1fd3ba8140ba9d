"""The paint bucket, and selecting the area that it would fill."""

from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from pixeltools.arrays.pixel_art import has_soft_edges
from pixeltools.arrays.pixels import (
    Floats,
    ImageLike,
    Mask,
    Pixels,
    Point,
    PointsLike,
    Samples,
    as_pixels,
    checked_point,
    full_scale,
    has_alpha,
    points_of,
    with_alpha,
)
from pixeltools.arrays.tiles import (
    SMALL_STRIP_PIXELS,
    BitMask,
    Tile,
    Window,
    expand_window,
    shift_window,
    strips,
)
from pixeltools.color import oklab
from pixeltools.color.parsing import ColorLike, parse_color
from pixeltools.drawing.paints.paint import premultiply, unpremultiply
from pixeltools.errors import PixeltoolsError
from pixeltools.matting.backdrop.distances import distance_map, premultiplied_planes
from pixeltools.matting.backdrop.fringe import WIDEST_EDGE
from pixeltools.matting.backdrop.tiled import cut_out_in_tiles
from pixeltools.matting.backdrop.unmixing import CutOut, cut_out
from pixeltools.matting.backdrop.walks import to_mask
from pixeltools.runtime.parallel import in_threads

if TYPE_CHECKING:
    from PIL import Image

Kind = TypeVar("Kind", Pixels, "Image.Image")

DEFAULT_TOLERANCE = 10.0
WIDEST_GAP = 100  # pixels
_MAX_UNTILED_PIXELS = 2**24  # pixels. A larger picture is filled in tiles, to save memory.


class _Blend(NamedTuple):
    """New samples for some pixels of a window, in reading order."""

    window: Window
    where: BitMask
    samples: Samples


class _BlendWriter:
    """Writes a blend strip by strip, from the top."""

    def __init__(self, blend: _Blend) -> None:
        (self._rows, self._columns), self._where, self._unwritten = blend

    def reaches(self, rows: slice) -> bool:
        return bool(rows.start < self._rows.stop and self._rows.start < rows.stop)

    def write(self, strip: Pixels, rows: slice) -> None:
        top, bottom = max(rows.start, self._rows.start), min(rows.stop, self._rows.stop)
        width = self._where.shape[1]
        places = np.flatnonzero(self._where[top - self._rows.start : bottom - self._rows.start, 0:width])
        window = strip[top - rows.start : bottom - rows.start, self._columns]
        window[np.divmod(places, width)] = self._unwritten[: len(places)]
        self._unwritten = self._unwritten[len(places) :]


def connected_area(image: ImageLike, at: PointsLike, *, tolerance: float = DEFAULT_TOLERANCE) -> Mask:
    """Find the pixels joined to a point, side to side, by colours like its own.

    Args:
        image: An RGB or RGBA array, or a Pillow image.
        at: A point `(x, y)`, or several.
        tolerance: How far a colour may be from the point's: Oklab distance × 100, from 0 to 100.

    Returns:
        An `(H, W)` array of bool, which is true in the area.

    >>> black_white_black = np.array([[[0, 0, 0], [255, 255, 255], [0, 0, 0]]], np.uint8)
    >>> connected_area(black_white_black, (0, 0)).tolist()
    [[True, False, False]]
    """
    pixels = as_pixels(image)
    joined = BitMask(pixels.shape)
    for point in _checked_points(pixels, at, tolerance):
        joined.bits |= _find_area(pixels, point, tolerance).bits
    return joined[joined.whole]


def flood_fill(
    image: Kind,
    at: PointsLike,
    color: ColorLike,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    close_gaps: float = 0,
) -> Kind:
    """Fill each `connected_area` in a copy, and blend the soft edges of the lines around it to match.

    Args:
        image: An RGB or RGBA array, or a Pillow image.
        at: A point `(x, y)`, or several.
        color: The paint. One that is not opaque adds alpha if there is none.
        tolerance: How far a colour may be from the point's: Oklab distance × 100, from 0 to 100.
        close_gaps: The paint does not leak through a break in a line of up to so many pixels, from 0 to 100.

    Returns:
        A new array of the same type for an array, or a new Pillow image for a Pillow image.

    >>> flood_fill(np.zeros((1, 2, 3), np.uint8), (0, 0), "teal").tolist()
    [[[0, 128, 128], [0, 128, 128]]]
    """
    result, _ = fill_areas(as_pixels(image), at, color, tolerance, close_gaps)
    if isinstance(image, np.ndarray):
        return result

    from pixeltools.arrays.pillow_images import image_like  # Arrays do without Pillow.

    return image_like(result, image)


def fill_areas(
    pixels: Pixels,
    at: PointsLike,
    color: ColorLike,
    tolerance: float,
    gap: float,
    *,
    into: Pixels | None = None,
) -> tuple[Pixels, int]:
    """Flood fill, and return the result and how many pixels changed. It goes `into` an array that may be `pixels`."""
    target = parse_color(color)
    if not 0 <= gap <= WIDEST_GAP:
        raise PixeltoolsError(f"the gaps to close must be from 0 to {WIDEST_GAP} pixels, not {gap}.")
    new = premultiply(np.array(target, np.float32)[:, None])
    channels = 4 if target[3] < 255 else pixels.shape[2]
    result = np.empty((*pixels.shape[:2], channels), pixels.dtype) if into is None else into
    filled = BitMask(pixels.shape)
    areas = []
    for x, y in _checked_points(pixels, at, tolerance):
        if not filled.contains(x, y):
            areas.append(_find_area(pixels, (x, y), tolerance, gap))
            filled.bits |= areas[-1].bits
    soft_areas = areas if has_soft_edges(pixels) else []
    blends = [blend for area in soft_areas for blend in _blend_edges(pixels, area, filled, new, result)]

    return result, _paint(pixels, result, filled, _to_samples(new, result)[0], blends)


def _paint(pixels: Pixels, result: Pixels, filled: BitMask, paint: Samples, blends: list[_Blend]) -> int:
    """Write the paint and the blends into `result`, which may be `pixels`. Return how many pixels changed."""
    changed = 0
    writers = [_BlendWriter(blend) for blend in blends]
    for strip in strips(filled.shape):
        rows, inside = strip[0], filled[strip]
        before = with_alpha(pixels[strip]) if has_alpha(result) else pixels[strip]
        near = [writer for writer in writers if writer.reaches(rows)]
        if not near and not inside.any():
            if result is not pixels:
                result[strip] = before
            continue
        after = before.copy()
        for channel, value in enumerate(paint):
            np.copyto(after[..., channel], value, where=inside)
        # A thin line between two filled areas is reached from both, but has only so much of the old colour to give.
        for writer in reversed(near):
            writer.write(after, rows)
        differs = after != before
        changed += int(np.count_nonzero(reduce(np.logical_or, np.moveaxis(differs, 2, 0))))
        result[strip] = after
    return changed


def _checked_points(pixels: Pixels, at: PointsLike, tolerance: float) -> list[Point]:
    if not 0 <= tolerance <= 100:
        raise PixeltoolsError(f"the tolerance must be from 0 to 100, not {tolerance}.")
    if not points_of(at):
        raise PixeltoolsError("give at least one point, as (x, y).")
    return [checked_point(point, pixels) for point in points_of(at)]


def _to_rgba_planes(samples: Samples) -> Floats:
    return _add_alpha(premultiplied_planes(samples))


def _to_samples(colors: Floats, like: Pixels) -> Samples:
    white = full_scale(like.dtype)
    shows = colors[3] > 0.5  # What rounds to no alpha is given no colour either.
    values = np.where(shows, unpremultiply(colors), 0).clip(0, 255)[: like.shape[2]].T * (white / 255)
    samples: Samples = (values if white == 1 else np.rint(values)).astype(like.dtype)
    return samples


def _find_area(pixels: Pixels, point: Point, tolerance: float, gap: float = 0) -> BitMask:
    x, y = point
    seed = _to_rgba_planes(pixels[y, x][None])
    similar = BitMask(pixels.shape)

    def compare(strip: Window) -> None:
        samples = pixels[strip].reshape(-1, pixels.shape[2])
        matches = [plane == value for plane, value in zip(samples.T, pixels[y, x], strict=True)]
        same: Mask = np.all(matches, axis=0)
        colors = _to_rgba_planes(samples[~same])
        # A translucent colour must look alike on black and on white.
        greys = (0, 1) if has_alpha(pixels) else (0,)
        distances = [oklab.distance(_on_grey(colors, grey), _on_grey(seed, grey)) for grey in greys]
        same[~same] = np.max(distances, axis=0) <= tolerance
        similar[strip] = same.reshape(-1, pixels.shape[1])

    list(in_threads(compare, strips(pixels.shape, SMALL_STRIP_PIXELS)))
    area = similar.part_at(x, y)
    if not gap:
        return area

    from . import gap_closing  # scipy is slow to import.

    if _is_large(pixels):
        return gap_closing.close_gaps_in_tiles(area, point, gap)
    return BitMask.of(gap_closing.close_gaps(area[area.whole], point, gap))


def _on_grey(colors: Floats, grey: int) -> Floats:
    """Composite premultiplied colours over a grey from 0 to 1."""
    seen: Floats = colors[:3] + grey * (255 - colors[3])
    return seen


def _is_large(pixels: Pixels) -> bool:
    return bool(pixels.shape[0] * pixels.shape[1] > _MAX_UNTILED_PIXELS)


def _blend_edges(pixels: Pixels, area: BitMask, filled: BitMask, new: Floats, like: Pixels) -> list[_Blend]:
    """Blend the area's soft edges with the new colour. Only the area's surroundings are read."""
    rows, columns = around = expand_window(area.bounds(), WIDEST_EDGE, area.shape)

    def blend(tile: Tile, cut: CutOut) -> _Blend:
        own = shift_window(tile.own, rows.start, columns.start)
        is_free = np.zeros_like(cut.clear)
        is_free[tile.inner] = area[own] | ~filled[own]
        chosen = np.flatnonzero(is_free.take(cut.places))
        chosen = chosen[cut.places[chosen].argsort(kind="stable")]
        # Where a place comes twice, the later one counts.
        chosen = chosen[np.diff(cut.places[chosen], append=-1) != 0]
        where = to_mask(cut.places[chosen], is_free.shape)
        share = cut.share[chosen]
        colors = (1 - share) * _add_alpha(cut.remainder[:, chosen]) + share * new
        return _Blend(own, BitMask.of(where[tile.inner]), _to_samples(colors, like))

    inside = area.cropped(around)
    if _is_large(pixels):
        return cut_out_in_tiles(pixels[around], inside, blend)
    mask = inside[inside.whole]
    cut = cut_out(distance_map(np.ascontiguousarray(pixels[around]), mask), mask)
    return [blend(Tile(inside.whole, inside.whole), cut)]


def _add_alpha(colors: Floats) -> Floats:
    return colors if len(colors) == 4 else np.vstack([colors, np.full_like(colors[:1], 255)])
