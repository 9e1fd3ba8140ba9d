"""Where in the image a recolouring may act: a mask, a box, or one object."""

import os
from collections.abc import Sequence

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, label_components, parts_touching
from pixeltools.arrays.pixels import (
    Bytes,
    Indices,
    Mask,
    Pixels,
    as_pixels,
    checked_point,
    expand_grey,
    flatten_alpha,
    has_alpha,
    is_opaque,
    to_depth,
)
from pixeltools.errors import PixeltoolsError
from pixeltools.recoloring.options.keywords import MaskLike
from pixeltools.recoloring.options.recipe import Box, Recipe

_BODY = 96  # A pixel that is chosen less belongs to a soft edge.
_SOFT_EDGE_PIXELS = 4  # The widest that one can be.


def allowed_area(recipe: Recipe, pixels: Pixels) -> Bytes | None:
    """Return uint8 weights from the mask and the box, or None if everything may change."""
    height, width = pixels.shape[:2]
    weights = None if recipe.mask is None else fitting_weights(recipe.mask, pixels)
    if recipe.box is None:
        return weights
    boxed, inside = np.zeros((height, width), np.uint8), checked_box(recipe.box, pixels)
    boxed[inside] = 255 if weights is None else weights[inside]
    return boxed


def fitting_weights(mask: MaskLike, pixels: Pixels) -> Bytes:
    """Return a mask's weights. It must have the picture's size."""
    weights, (height, width) = mask_weights(mask), pixels.shape[:2]
    if weights.shape != (height, width):
        raise PixeltoolsError(
            f"the mask is {weights.shape[1]}×{weights.shape[0]} and the image is {width}×{height}. "
            "Make them the same size."
        )
    return weights


def restrict(weights: Bytes | None, kept: Mask) -> Bytes:
    """Set the weights to 0 outside `kept`. None stands for 255 everywhere."""
    return kept * (np.uint8(255) if weights is None else weights)


def checked_box(box: Box, pixels: Pixels) -> tuple[slice, slice]:
    """Return the rows and columns of the picture that a box holds. It must hold some."""
    (x, y, box_width, box_height), (height, width) = box, pixels.shape[:2]
    if x >= width or y >= height or x + box_width <= 0 or y + box_height <= 0:
        written = ",".join(map(str, box))
        raise PixeltoolsError(f"the box {written} is outside the {width}×{height} image. It is X,Y,W,H.")
    return slice(max(y, 0), min(y + box_height, height)), slice(max(x, 0), min(x + box_width, width))


def mask_weights(mask: MaskLike) -> Bytes:
    """Return a mask's lightness as `(H, W)` uint8. Transparent counts as black."""
    if isinstance(mask, str | os.PathLike):
        from pixeltools.files.reading import open_image  # Arrays need none of the code for files.

        mask = open_image(mask).first().pixels
    if isinstance(mask, np.ndarray) and mask.ndim == 2:
        if mask.dtype.kind in "iu" and mask.size and mask.min() >= 0 and mask.max() <= 1:
            mask = mask.astype(bool)  # Labels, not near-black.
        if mask.dtype in (bool, np.uint8):
            return np.ascontiguousarray(to_depth(mask, np.uint8))
        mask = expand_grey(mask)
    pixels = to_depth(as_pixels(mask), np.uint8)
    if not is_opaque(pixels):
        pixels = flatten_alpha(pixels, (0, 0, 0))
    red, green, blue = pixels.transpose(2, 0, 1)[:3]
    # The weights of Rec. 601, in 256ths.
    luma: Indices = (red * np.uint16(77) + green * np.uint16(150) + blue * np.uint16(29) + 128) >> 8
    return luma.astype(np.uint8)


def parts_at(selection: Bytes, points: Sequence[Sequence[float]]) -> Mask:
    """Find the connected parts of a selection under the points, with their soft edges."""
    body = selection >= _BODY
    parts = label_components(body, diagonal=True)
    wanted = np.zeros(int(parts.max()) + 1, bool)
    for point in points:
        x, y = checked_point(point, selection)
        # A point on the object's soft edge counts too.
        near = 2 if selection[y, x] and not body[y, x] else 0
        wanted[parts[max(y - near, 0) : y + near + 1, max(x - near, 0) : x + near + 1]] = True
    wanted[0] = False
    return _add_soft_edges(wanted[parts], selection)


def parts_at_border(selection: Bytes, pixels: Pixels) -> Mask:
    """Find the parts of a selection that reach the border, if need be across what is transparent, with soft edges."""
    body = selection >= _BODY
    passable = (body | (pixels[..., 3] == 0)) if has_alpha(pixels) else body
    return _add_soft_edges(body & parts_touching(passable, border_of(body.shape)), selection)


def _add_soft_edges(kept: Mask, selection: Bytes) -> Mask:
    """Grow the kept parts and the others into the soft edges by turns, so that each gets those nearest to it."""
    body = selection >= _BODY
    others, fringe = body & ~kept, (selection > 0) & ~body
    for _ in range(_SOFT_EDGE_PIXELS):
        kept |= dilate(kept) & fringe & ~others
        others |= dilate(others) & fringe & ~kept
    return kept
