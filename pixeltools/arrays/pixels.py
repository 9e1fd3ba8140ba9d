"""What counts as pixels, and conversions between depths and layouts."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pixeltools.errors import PixeltoolsError

if TYPE_CHECKING:
    from PIL import Image

Array: TypeAlias = NDArray[Any]
"""An array that may hold anything, or whose type follows another's."""
Samples: TypeAlias = NDArray[np.uint8 | np.uint16 | np.floating[Any]]
"""Channel values in any shape: planes, a list of colours, or a file's own layout."""
Pixels: TypeAlias = Samples
"""An `(H, W, 3 or 4)` image of uint8, uint16 or float."""
PackedColors: TypeAlias = NDArray[np.uint32]
"""8-bit RGBA colours, each packed into one number."""
Mask: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
ImageLike: TypeAlias = "Pixels | Image.Image"
Point: TypeAlias = tuple[int, int]
PointsLike: TypeAlias = Sequence[float] | Sequence[Sequence[float]]

_COLUMNS_IN_CACHE = 128


def as_pixels(image: ImageLike) -> Pixels:
    """Return an image as a checked `(H, W, 3 or 4)` array, without a copy where possible."""
    if not isinstance(image, np.ndarray):
        image = pixels_of(image)
    if image.ndim != 3 or image.shape[2] not in (3, 4):
        raise PixeltoolsError(f"pixels must have the shape (height, width, 3 or 4), not {image.shape}.")
    if image.size == 0:
        raise PixeltoolsError(f"the image has no pixels: its shape is {image.shape}.")
    if image.dtype.kind == "f":
        if not (image.min() >= 0 and image.max() <= 1):
            raise PixeltoolsError("float pixels must lie in 0..1, with no NaN. Scale or clip them first.")
    elif image.dtype.kind != "u" or image.dtype.itemsize > 2:
        raise PixeltoolsError(f"pixels must be uint8, uint16 or float, not {image.dtype}. Use astype().")
    return image if image.dtype.isnative else image.astype(image.dtype.newbyteorder("="))


def pixels_of(image: object) -> Pixels:
    """Return the samples of a Pillow image, as RGB or RGBA."""
    from PIL import Image  # Slow to import, and arrays do without it.

    if not isinstance(image, Image.Image):
        way_out = "Call its render()." if hasattr(image, "render") else "Read a file with load()."
        raise PixeltoolsError(
            f"expected a numpy array or a Pillow image, not {type(image).__name__}. {way_out}"
        )
    if image.mode.startswith("I;16"):
        return expand_grey(np.asarray(image).astype(np.uint16))
    if image.mode in ("I", "F"):
        raise PixeltoolsError(f"Pillow's mode {image.mode} has no fixed white. Convert it to L or I;16.")
    if image.mode == "La":  # Pillow converts it to nothing else.
        image = image.convert("LA")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def full_scale(dtype: DTypeLike) -> int:
    """Return the value of white in a sample type."""
    kind = np.dtype(dtype)
    return 1 if kind.kind in "fb" else (1 << 8 * kind.itemsize) - 1


def to_depth(values: Array, dtype: DTypeLike) -> Array:
    """Convert colours to another sample type, rounding to nearest."""
    if values.dtype == dtype:
        return values
    if values.dtype == np.uint8 and np.dtype(dtype) == np.uint16:
        return values * np.uint16(257)
    scaled: Array = values.astype(np.float32)
    scaled *= full_scale(dtype) / full_scale(values.dtype)
    return (scaled if np.dtype(dtype).kind == "f" else np.rint(scaled, out=scaled)).astype(dtype)


def rescale_bits(samples: Array, bits: int, new_bits: int) -> Samples:
    """Stretch integers of one bit depth, such as 10, to fill another. The result is uint8 or uint16."""
    dtype = np.uint8 if new_bits <= 8 else np.uint16
    levels: Samples = np.rint(np.linspace(0, 2**new_bits - 1, 2**bits)).astype(dtype)
    return levels[samples]


def has_alpha(pixels: Samples) -> bool:
    return bool(pixels.shape[-1] == 4)


def is_opaque(pixels: Samples) -> bool:
    return not has_alpha(pixels) or bool(pixels[..., 3].min() == full_scale(pixels.dtype))


def is_grey(pixels: Samples) -> bool:
    return np.array_equal(pixels[..., 0], pixels[..., 1]) and np.array_equal(pixels[..., 1], pixels[..., 2])


def with_alpha(pixels: Array) -> Array:
    if has_alpha(pixels):
        return pixels
    rgba = np.full((*pixels.shape[:-1], 4), full_scale(pixels.dtype), pixels.dtype)
    for channel in range(3):  # Several times faster than copying three samples at a time.
        rgba[..., channel] = pixels[..., channel]
    return rgba


def expand_grey(samples: Array) -> Array:
    """Expand grey samples, with or without alpha, to RGB or RGBA. Colour samples are returned as they are."""
    samples = np.atleast_3d(samples)
    if samples.shape[2] > 2:
        return samples
    channels = [0, 0, 0, 1] if samples.shape[2] == 2 else [0, 0, 0]
    return samples.take(channels, axis=2)


def grey_samples(pixels: Pixels) -> Samples:
    """Reduce grey RGB or RGBA pixels to `(H, W, 1 or 2)` samples."""
    return pixels[..., ::3]


def flatten_alpha(pixels: Pixels, background: Sequence[int]) -> Pixels:
    """Composite the image over an opaque 8-bit colour, giving RGB pixels."""
    if not has_alpha(pixels):
        return pixels
    flat: Pixels = pixels[..., :3].copy()
    white = full_scale(pixels.dtype)
    behind = np.array(background[:3], np.float32) * (white / 255)
    rows = max(1, 2**18 // pixels.shape[1])
    for top in range(0, len(pixels), rows):
        strip = flat[top : top + rows]
        blend = behind + (strip - behind) * (pixels[top : top + rows, :, 3:] / np.float32(white))
        strip[:] = blend if white == 1 else np.rint(blend)
    return flat


def pack_rgba(pixels: Samples) -> PackedColors:
    """Pack each 8-bit colour into one uint32, for sorting and counting."""
    return np.ascontiguousarray(with_alpha(pixels)).view("<u4")[..., 0]


def unpack_rgba(codes: PackedColors) -> Bytes:
    return np.ascontiguousarray(codes, "<u4")[..., None].view(np.uint8)


def sampling_step(pixels: Array, count: int) -> int:
    """Return the step, down and across, that leaves about `count` of the pixels."""
    return max(1, round(math.sqrt(pixels.shape[0] * pixels.shape[1] / count)))


def points_of(at: PointsLike | None) -> tuple[Sequence[float], ...]:
    """Return one point, or several, as a tuple of points."""
    if at is None or not len(at):
        return ()
    return tuple(at) if hasattr(at[0], "__len__") else (at,)  # type: ignore[return-value, arg-type]


def checked_point(point: Sequence[float], pixels: Array) -> Point:
    """Return the pixel under `(x, y)`, which must lie inside the image."""
    height, width = pixels.shape[:2]
    if len(point) != 2:
        raise PixeltoolsError(f"a point is two numbers, (x, y), not {point!r}.")
    x, y = point
    if not (0 <= x < width and 0 <= y < height):
        raise PixeltoolsError(
            f"the point {x},{y} is outside the {width}×{height} image. "
            f"X runs from 0 to {width - 1} and Y from 0 to {height - 1}, from the top left."
        )
    return math.floor(x), math.floor(y)


def contiguous(pixels: Array) -> Array:
    """Do as `np.ascontiguousarray`, but three times as fast for a photo that is stored on its side."""
    if pixels.flags.c_contiguous:
        return pixels
    copy = np.empty(pixels.shape, pixels.dtype)
    for left in range(0, pixels.shape[1], _COLUMNS_IN_CACHE):
        for channel in range(pixels.shape[2]):
            part = np.s_[:, left : left + _COLUMNS_IN_CACHE, channel]
            copy[part] = pixels[part]
    return copy
