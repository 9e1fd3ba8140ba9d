"""Oklab, a colour space whose distances follow perception. Colours are planes: shape `(3, ...)`."""

import numpy as np

from pixeltools.arrays.pixels import Array, Floats, Mask

_RGB_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_CONES_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_LAB_TO_CONES = np.linalg.inv(_CONES_TO_LAB)
_CONES_TO_RGB = np.linalg.inv(_RGB_TO_CONES)


def apply_matrix(matrix: Floats, planes: Floats | list[Floats]) -> Floats:
    """Return `matrix @ planes` in float32. Unlike BLAS, this rounds a pixel alike wherever it is in the array."""
    columns = matrix.T.astype(np.float32).reshape(len(planes), len(matrix), *[1] * planes[0].ndim)
    total: Floats = columns[0] * planes[0]
    for column, plane in zip(columns[1:], planes[1:], strict=True):
        total += column * plane
    return total


def srgb_to_linear(rgb: Array) -> Floats:
    """Convert sRGB values from 0 to 255 to linear light from 0 to 1."""
    level = rgb.astype(np.float32) / 255
    return np.where(level <= 0.04045, level / 12.92, ((np.abs(level) + 0.055) / 1.055) ** 2.4)


def linear_to_srgb(linear: Floats) -> Floats:
    """Convert linear light to sRGB from 0 to 255, clipped."""
    linear = linear.clip(0, 1)
    rgb: Floats = 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return rgb


def from_rgb(rgb: Array) -> Floats:
    """Convert sRGB values from 0 to 255 to Oklab."""
    return apply_matrix(_CONES_TO_LAB, np.cbrt(apply_matrix(_RGB_TO_CONES, srgb_to_linear(rgb))))


def to_rgb(lab: Floats) -> Floats:
    """Convert Oklab to sRGB from 0 to 255, clipped."""
    return linear_to_srgb(_to_linear(lab))


def distance(rgb: Array, color: Array) -> Floats:
    """Return the Oklab distance × 100 from each of `rgb` to one colour."""
    offset = from_rgb(rgb) - from_rgb(color.reshape(3, *[1] * (rgb.ndim - 1)))
    result: Floats = 100 * np.sqrt((offset * offset).sum(axis=0))
    return result


def with_lightness_of(rgb: Floats, model: Floats) -> Floats:
    """Give `rgb` the lightness of `model`, keeping its hue and as much of its chroma as sRGB can show."""
    lab = from_rgb(rgb)
    lab[0] = from_rgb(model)[0]
    outside = np.flatnonzero(~_in_gamut(lab))
    wanted = lab[:, outside]
    trial = wanted.copy()
    share = np.zeros(len(outside), np.float32)
    for halving in range(1, 9):
        step = np.float32(0.5**halving)
        trial[1:] = wanted[1:] * (share + step)
        share += step * _in_gamut(trial)
    lab[1:, outside] = wanted[1:] * share
    return to_rgb(lab)


def _to_linear(lab: Floats) -> Floats:
    cones = apply_matrix(_LAB_TO_CONES, lab)
    return apply_matrix(_CONES_TO_RGB, cones * cones * cones)


def _in_gamut(lab: Floats) -> Mask:
    linear = _to_linear(lab)
    inside: Mask = (linear.min(axis=0) > -0.002) & (linear.max(axis=0) < 1.002)
    return inside
