"""The skin network's forward pass: a U-Net, in which each convolution is its windows times a matrix.

`training/` makes its weights, and docs/models.md describes it.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from pixeltools.arrays.pixels import Floats, Samples

WEIGHTS_FILE = Path(str(import_module("pixeltools.assets").__file__)).with_name("models") / "skin.npz"
FORMAT_VERSION = 2
_LEVELS = 5
_DARK = 24  # Added to each channel, because the ratios of a nearly black pixel are noise.
_WINDOW_FLOATS = 2**16  # This many at a time stay in the processor's cache.

Weights = dict[str, Floats]


class SkinPrediction(NamedTuple):
    likelihoods: Floats
    """`(2, H, W)`: of skin, and of hair."""
    light: Floats
    """The light's log red/green and log green/blue, which are 0 for white."""


@cache
def load_weights() -> Weights:
    """Load each layer's kernel and `LAYER_bias`."""
    with np.load(WEIGHTS_FILE) as stored:
        weights = {key: stored[key].astype(np.float32) for key in stored.files}
    if weights.pop("version") != FORMAT_VERSION:
        raise RuntimeError(f"{WEIGHTS_FILE} belongs to another version of pixeltools")
    return weights


def predict_skin(image: Samples) -> SkinPrediction:
    """Find skin, hair and the colour of the light in an `(H, W, 3)` RGB image from 0 to 255."""
    weights, (height, width) = load_weights(), image.shape[:2]
    padding = [(0, -length % 2**_LEVELS) for length in (height, width)]
    padded = np.pad(_opponent_colors(image), [*padding, (0, 0)], "edge")
    levels = [_convolve(weights, "down0", padded, stride=2)]
    for level in range(1, _LEVELS):
        halved = _convolve(weights, f"down{level}", levels[-1], stride=2)
        levels.append(_convolve(weights, f"encode{level - 1}", halved))
    context = _pointwise(weights, "context", levels[-1].mean(axis=(0, 1)))
    features: Floats = levels[-1] + _convolve(weights, "bottom", levels[-1] + context)
    light = _pointwise(weights, "light", features.mean(axis=(0, 1)))
    for level in reversed(range(_LEVELS - 1)):
        coarse = _pointwise(weights, f"narrow{level}", features)
        features = _convolve(weights, f"decode{level}", levels[level] + coarse.repeat(2, 1).repeat(2, 0))

    rows, columns = features.shape[:2]
    quads = _pointwise(weights, "head", features).reshape(rows, columns, -1, 2, 2)
    logits = quads.transpose(2, 0, 3, 1, 4).reshape(-1, 2 * rows, 2 * columns)[:, :height, :width]
    return SkinPrediction((1 + np.tanh(logits / 2)) / 2, light)


def _opponent_colors(image: Samples) -> Floats:
    """Convert RGB to log lightness and two axes of chromaticity."""
    red, green, blue = np.log(image.astype(np.float32) + _DARK).transpose(2, 0, 1)
    return np.stack([(red + green + blue) / 2 - 7, 4 * (red - green), 4 * (green - blue)], axis=2)


def _pointwise(weights: Weights, layer: str, features: Floats) -> Floats:
    result: Floats = features @ weights[layer][0, 0] + weights[f"{layer}_bias"]
    return result


def _convolve(weights: Weights, layer: str, features: Floats, stride: int = 1) -> Floats:
    """Apply a 3×3 convolution and a ReLU."""
    height, width, channels = features.shape
    padded = np.zeros((height + 2, width + 2, channels), np.float32)
    padded[1:-1, 1:-1] = features
    down, across, item = padded.strides
    rows, columns = height // stride, width // stride
    strides = stride * down, stride * across, down, item
    windows = as_strided(padded, (rows, columns, 3, 3 * channels), strides)
    kernel = weights[layer].reshape(9 * channels, -1)
    result = np.empty((rows, columns * kernel.shape[1]), np.float32)
    batch = max(1, _WINDOW_FLOATS // (9 * channels * columns))
    for top in range(0, rows, batch):
        part = result[top : top + batch].reshape(-1, kernel.shape[1])
        np.matmul(windows[top : top + batch].reshape(-1, len(kernel)), kernel, out=part)
    result += np.tile(weights[f"{layer}_bias"], columns)
    np.maximum(result, np.zeros_like(result[0]), out=result)
    return result.reshape(rows, columns, -1)
