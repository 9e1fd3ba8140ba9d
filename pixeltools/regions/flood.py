"""The paint bucket, and selecting the area that it would fill."""

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from .. import oklab
from ..arrays import (
    Array,
    ImageLike,
    PointsLike,
    as_pixels,
    checked_point,
    full_scale,
    has_alpha,
    points_of,
    with_alpha,
)
from ..color import ColorLike, parse_color
from ..errors import PixeltoolsError
from ..grids import spread
from ..parallel import in_threads
from ..pixel_art import has_soft_edges
from .paints import premultiplied, straight

if TYPE_CHECKING:
    from PIL import Image

Kind = TypeVar("Kind", Array, "Image.Image")

DEFAULT_TOLERANCE = 10.0
WIDEST_GAP = 100  # pixels
_SOFT_EDGE, _ALONG_A_LINE = 3, 12  # pixels
_STRIP_PIXELS = 2**17
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def connected_area(image: ImageLike, at: PointsLike, *, tolerance: float = DEFAULT_TOLERANCE) -> Array:
    """A bool mask of the pixels joined to `(x, y)`, side to side, by colours like its own.

    `at` may be several points. `tolerance` is Oklab distance × 100, from 0 to 100.
    """
    pixels = as_pixels(image)
    mask: Array = np.any(
        [_area(pixels, point, tolerance) for point in _checked(pixels, at, tolerance)], axis=0
    )
    return mask


def flood_fill(
    image: Kind,
    at: PointsLike,
    color: ColorLike,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    close_gaps: float = 0,
) -> Kind:
    """A copy with each `connected_area` filled, and the soft edges of the lines around it blended to match.

    The paint does not leak through a break in a line that is at most `close_gaps` pixels wide.

    >>> flood_fill(np.zeros((1, 2, 3), np.uint8), (0, 0), "teal").tolist()
    [[[0, 128, 128], [0, 128, 128]]]
    """
    pixels, target = as_pixels(image), parse_color(color)
    if not 0 <= close_gaps <= WIDEST_GAP:
        raise PixeltoolsError(f"the gaps to close must be from 0 to {WIDEST_GAP} pixels, not {close_gaps}.")
    result = (with_alpha(pixels) if target[3] < 255 else pixels).copy()
    new = premultiplied(np.array(target, np.float32)[:, None])
    filled = np.zeros(pixels.shape[:2], bool)
    areas = []
    for x, y in _checked(pixels, at, tolerance):
        if not filled[y, x]:
            areas.append((_area(pixels, (x, y), tolerance, close_gaps), _colors(pixels[y, x][None])))
            filled |= areas[-1][0]
    result[filled] = _samples(new, result)
    # A thin line between two filled areas is reached from both, but has only so much of the old colour to give.
    blended = np.zeros_like(filled)
    for area, old in areas if has_soft_edges(pixels) else []:
        rows, columns, share = _soft_edge(pixels, area, old)
        fresh = ~blended[rows, columns] & (area | ~filled)[rows, columns]
        rows, columns, share = rows[fresh], columns[fresh], share[fresh]
        result[rows, columns] = _samples(_colors(pixels[rows, columns]) + share * (new - old), result)
        blended[rows, columns] = True
    if isinstance(image, np.ndarray):
        return result

    from ..pillow_images import image_like

    return image_like(result, image)


def _checked(pixels: Array, at: PointsLike, tolerance: float) -> list[tuple[int, int]]:
    if not 0 <= tolerance <= 100:
        raise PixeltoolsError(f"the tolerance must be from 0 to 100, not {tolerance}.")
    if not points_of(at):
        raise PixeltoolsError("give at least one point, as (x, y).")
    return [checked_point(point, pixels) for point in points_of(at)]


def _colors(samples: Array) -> Array:
    """`(N, channels)` samples as premultiplied planes, in which a blend is a straight line."""
    return premultiplied(
        with_alpha(samples).T.astype(np.float32) * np.float32(255 / full_scale(samples.dtype))
    )


def _samples(colors: Array, like: Array) -> Array:
    white = full_scale(like.dtype)
    values = (straight(colors) * (colors[3] > 0.5)).clip(0, 255)[: like.shape[2]].T * (white / 255)
    samples: Array = (values if white == 1 else np.rint(values)).astype(like.dtype)
    return samples


def _area(pixels: Array, point: tuple[int, int], tolerance: float, gap: float = 0) -> Array:
    from skimage.segmentation import flood

    x, y = point
    seed = _colors(pixels[y, x][None])
    rows = max(1, _STRIP_PIXELS // pixels.shape[1])

    def alike(top: int) -> Array:
        samples = pixels[top : top + rows].reshape(-1, pixels.shape[2])
        same: Array = np.all(
            [plane == value for plane, value in zip(samples.T, pixels[y, x], strict=True)], axis=0
        )
        colors = _colors(samples[~same])
        # A translucent colour must look alike on black and on white.
        backdrops = (0, 1) if has_alpha(pixels) else (0,)
        distances = [
            oklab.distance(colors[:3] + on * (255 - colors[3]), seed[:3] + on * (255 - seed[3]))
            for on in backdrops
        ]
        same[~same] = np.max(distances, axis=0) <= tolerance
        return same

    similar = np.concatenate(list(in_threads(alike, range(0, len(pixels), rows)))).reshape(pixels.shape[:2])
    area: Array = flood(similar.view(np.uint8), (y, x), connectivity=1)
    return _room_at(area, point, gap) if gap else area


def _room_at(area: Array, point: tuple[int, int], gap: float) -> Array:
    """A ball too large for the gaps can roll around several rooms. Each nook goes to the room that it opens on."""
    from scipy import ndimage
    from skimage.segmentation import watershed

    clearance = ndimage.distance_transform_edt(area)
    rooms, _ = ndimage.label(clearance > (gap + 1) / 2, np.ones((3, 3)))
    x, y = point
    nooks = area & spread(rooms == 0)
    rooms = np.where(nooks, watershed(-clearance, rooms * nooks, mask=nooks), rooms)
    room: Array = area & (rooms == rooms[y, x])
    return room


def _soft_edge(pixels: Array, area: Array, old: Array) -> tuple[Array, Array, Array]:
    """Rows and columns of the pixels along the area's edge, and how much of the old colour each holds."""
    height, width = area.shape
    rows, columns = (spread(area, _SOFT_EDGE) & spread(~area)).nonzero()

    def beside(dx: int, dy: int) -> tuple[Array, Array]:
        return (rows + dy).clip(0, height - 1), (columns + dx).clip(0, width - 1)

    own = _colors(pixels[rows, columns]) - old
    depth = np.linalg.norm(own, axis=0)

    # The line's colour is the neighbour that lies farthest from the old colour, straight past this pixel's.
    line, length = own, depth
    twins = np.zeros(len(rows), int)
    for dx, dy in _AROUND:
        twins += (pixels[beside(dx, dy)] == pixels[rows, columns]).all(axis=1)
        for reach in (1, 2):
            other = _colors(pixels[beside(reach * dx, reach * dy)]) - old
            line, length = _farther(line, length, other, own, depth)
    # A flat patch shows its true colour. A hairline does not, but comes near it a little further along.
    if len(rows):
        most = _largest_near(np.rint(length).astype(np.int16), rows, columns, area, _ALONG_A_LINE)
        is_broad = _largest_near(
            (twins >= 5) & (depth > 0) & ~area[rows, columns], rows, columns, area, _SOFT_EDGE
        )
        _, in_line = _farther(line, length, line[:, [length.argmax()]], own, depth)
        length = np.where(is_broad, length, np.minimum(in_line, np.maximum(most, length)))

    # Climb from the area up the line's near side. Beyond its ridge lies another area.
    height_map = np.full(area.shape, -1, np.int16)
    height_map[area] = 0
    levels = np.rint(depth).astype(np.int16)
    reached = area[rows, columns]
    for step in range(_SOFT_EDGE):
        around = [height_map[beside(dx, dy)] for dx, dy in _AROUND if not (dx and dy)]
        climbs = ~reached & np.any([(near >= 0) & (near < levels + (not step)) for near in around], axis=0)
        height_map[rows[climbs], columns[climbs]] = levels[climbs]
        reached |= climbs
    share = (1 - depth / np.maximum(length, 1e-6)).clip(0, 1)
    share[depth == 0] = 1
    soft = reached & (share > 0.004) & (twins < 7)
    return rows[soft], columns[soft], share[soft]


def _farther(line: Array, length: Array, other: Array, own: Array, depth: Array) -> tuple[Array, Array]:
    distance = np.linalg.norm(other, axis=0)
    detour = np.linalg.norm(own - other * (depth / np.maximum(distance, 1e-6)), axis=0)
    better = (distance > length) & (detour < 6 + 0.15 * depth)
    return np.where(better, other, line), np.where(better, distance, length)


def _largest_near(values: Array, rows: Array, columns: Array, area: Array, radius: int) -> Array:
    plane = np.zeros(area.shape, values.dtype)
    plane[rows, columns] = values
    near: Array = spread(plane, radius)[rows, columns]
    return near
