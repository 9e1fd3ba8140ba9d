"""The paint bucket, and selecting the area that it would fill."""

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from .. import oklab
from ..arrays import (
    Floats,
    ImageLike,
    Indices,
    Mask,
    Pixels,
    PointsLike,
    Samples,
    as_pixels,
    checked_point,
    full_scale,
    has_alpha,
    points_of,
    with_alpha,
)
from ..color import ColorLike, parse_color
from ..cutouts.fringe import WIDEST_EDGE
from ..cutouts.matte import CutOut, cut_out
from ..cutouts.relief import colors_of, relief_of
from ..errors import PixeltoolsError
from ..grids import label, spread
from ..parallel import in_threads
from ..pixel_art import has_soft_edges
from .paints import premultiplied, straight

if TYPE_CHECKING:
    from PIL import Image

Kind = TypeVar("Kind", Pixels, "Image.Image")

DEFAULT_TOLERANCE = 10.0
WIDEST_GAP = 100  # pixels
_STRIP_PIXELS = 2**17


def connected_area(image: ImageLike, at: PointsLike, *, tolerance: float = DEFAULT_TOLERANCE) -> Mask:
    """The pixels joined to a point, side to side, by colours like its own.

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
    mask: Mask = np.any(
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
    pixels, target = as_pixels(image), parse_color(color)
    if not 0 <= close_gaps <= WIDEST_GAP:
        raise PixeltoolsError(f"the gaps to close must be from 0 to {WIDEST_GAP} pixels, not {close_gaps}.")
    result = (with_alpha(pixels) if target[3] < 255 else pixels).copy()
    new = premultiplied(np.array(target, np.float32)[:, None])
    filled = np.zeros(pixels.shape[:2], bool)
    areas = []
    for x, y in _checked(pixels, at, tolerance):
        if not filled[y, x]:
            areas.append(_area(pixels, (x, y), tolerance, close_gaps))
            filled |= areas[-1]
    result[filled] = _samples(new, result)
    # A thin line between two filled areas is reached from both, but has only so much of the old colour to give.
    blended = np.zeros_like(filled)
    for area in areas if has_soft_edges(pixels) else []:
        places, cut = _soft_edges(pixels, area)
        fresh = ~blended[places] & (area | ~filled)[places]
        places, share = (places[0][fresh], places[1][fresh]), cut.share[fresh]
        result[places] = _samples((1 - share) * _with_opacity(cut.remainder[:, fresh]) + share * new, result)
        blended[places] = True
    if isinstance(image, np.ndarray):
        return result

    from ..pillow_images import image_like

    return image_like(result, image)


def _checked(pixels: Pixels, at: PointsLike, tolerance: float) -> list[tuple[int, int]]:
    if not 0 <= tolerance <= 100:
        raise PixeltoolsError(f"the tolerance must be from 0 to 100, not {tolerance}.")
    if not points_of(at):
        raise PixeltoolsError("give at least one point, as (x, y).")
    return [checked_point(point, pixels) for point in points_of(at)]


def _colors(samples: Samples) -> Floats:
    return _with_opacity(colors_of(samples))


def _samples(colors: Floats, like: Pixels) -> Samples:
    white = full_scale(like.dtype)
    values = (straight(colors) * (colors[3] > 0.5)).clip(0, 255)[: like.shape[2]].T * (white / 255)
    samples: Samples = (values if white == 1 else np.rint(values)).astype(like.dtype)
    return samples


def _area(pixels: Pixels, point: tuple[int, int], tolerance: float, gap: float = 0) -> Mask:
    x, y = point
    seed = _colors(pixels[y, x][None])
    rows = max(1, _STRIP_PIXELS // pixels.shape[1])

    def alike(top: int) -> Mask:
        samples = pixels[top : top + rows].reshape(-1, pixels.shape[2])
        same: Mask = np.all(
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
    parts = label(similar)
    area: Mask = parts == parts[y, x]
    return _room_at(area, point, gap) if gap else area


def _room_at(area: Mask, point: tuple[int, int], gap: float) -> Mask:
    """A ball too large for the gaps can roll around several rooms. Each nook goes to the room that it opens on."""
    from scipy import ndimage
    from skimage.segmentation import watershed

    clearance = ndimage.distance_transform_edt(area)
    rooms, _ = ndimage.label(clearance > (gap + 1) / 2, np.ones((3, 3)))
    x, y = point
    nooks = area & spread(rooms == 0)
    rooms = np.where(nooks, watershed(-clearance, rooms * nooks, mask=nooks), rooms)
    room: Mask = area & (rooms == rooms[y, x])
    return room


def _soft_edges(pixels: Pixels, area: Mask) -> tuple[tuple[Indices, Indices], CutOut]:
    """The area's matte, and the rows and columns of its places. Only the area's surroundings are read."""
    rows, columns = (np.flatnonzero(area.any(axis=axis)) for axis in (1, 0))
    top, left = max(rows[0] - WIDEST_EDGE, 0), max(columns[0] - WIDEST_EDGE, 0)
    window = np.s_[top : rows[-1] + WIDEST_EDGE + 1, left : columns[-1] + WIDEST_EDGE + 1]
    inside = np.ascontiguousarray(area[window])
    cut = cut_out(relief_of(np.ascontiguousarray(pixels[window]), inside), inside)
    rows, columns = np.divmod(cut.places, inside.shape[1])
    return (rows + top, columns + left), cut


def _with_opacity(colors: Floats) -> Floats:
    return colors if len(colors) == 4 else np.vstack([colors, np.full_like(colors[:1], 255)])
