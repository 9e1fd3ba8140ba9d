"""CIELAB under D65, the Lab of photo editors. Colours are planes: shape `(3, ...)`."""

import numpy as np

from pixeltools.arrays.pixels import Array, Floats

from .oklab import apply_matrix, linear_to_srgb, srgb_to_linear

# To X, Y and Z, each relative to white.
_RGB_TO_XYZ = np.array(
    [[0.43395, 0.37621, 0.18984], [0.21267, 0.71516, 0.07217], [0.01776, 0.10947, 0.87277]]
)
_XYZ_TO_RGB = np.linalg.inv(_RGB_TO_XYZ)
_KNEE = 6 / 29


def from_rgb(rgb: Array) -> Floats:
    """Convert sRGB values from 0 to 255 to CIELAB."""
    xyz = apply_matrix(_RGB_TO_XYZ, srgb_to_linear(rgb))
    x, y, z = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def to_rgb(lab: Floats) -> Floats:
    """Convert CIELAB to sRGB from 0 to 255, clipped."""
    y = (lab[0] + 16) / 116
    roots = np.stack([y + lab[1] / 500, y, y - lab[2] / 200]).astype(np.float32)
    xyz = np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29))
    return linear_to_srgb(apply_matrix(_XYZ_TO_RGB, xyz))
