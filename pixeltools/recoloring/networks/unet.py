"""A U-Net's forward pass: each convolution is its windows times a matrix."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...arrays import Floats
from .weights import Weights

_LEVELS = 5
_WINDOW_FLOATS = 2**16  # This many at a time stay in the processor's cache.


def predict(weights: Weights, image: Floats) -> Floats:
    """`(outputs, H, W)` probabilities for an `(H, W, inputs)` image."""
    height, width = image.shape[:2]
    padding = [(0, -length % 2**_LEVELS) for length in (height, width)]
    image = np.pad(image, [*padding, (0, 0)], mode="edge")
    levels = [_convolved(weights, "down0", image, stride=2)]
    for level in range(1, _LEVELS):
        halved = _convolved(weights, f"down{level}", levels[-1], stride=2)
        levels.append(_convolved(weights, f"encode{level - 1}", halved))
    features = levels[-1]
    for level in reversed(range(_LEVELS - 1)):
        coarse = _pointwise(weights, f"narrow{level}", features)
        features = _convolved(weights, f"decode{level}", levels[level] + coarse.repeat(2, 1).repeat(2, 0))

    rows, columns = features.shape[:2]
    quads = _pointwise(weights, "head", features).reshape(rows, columns, -1, 2, 2)
    logits = quads.transpose(2, 0, 3, 1, 4).reshape(-1, 2 * rows, 2 * columns)[:, :height, :width]
    probabilities: Floats = (1 + np.tanh(logits / 2)) / 2
    return probabilities


def _pointwise(weights: Weights, layer: str, features: Floats) -> Floats:
    result: Floats = features @ weights[layer][0, 0] + weights[f"{layer}_bias"]
    return result


def _convolved(weights: Weights, layer: str, features: Floats, stride: int = 1) -> Floats:
    """A 3×3 convolution and a ReLU."""
    height, width, channels = features.shape
    padded = np.zeros((height + 2, width + 2, channels), np.float32)
    padded[1:-1, 1:-1] = features
    down, across, item = padded.strides
    rows, columns = height // stride, width // stride
    windows = as_strided(
        padded, (rows, columns, 3, 3 * channels), (stride * down, stride * across, down, item)
    )
    kernel = weights[layer].reshape(9 * channels, -1)
    result = np.empty((rows, columns * kernel.shape[1]), np.float32)
    batch = max(1, _WINDOW_FLOATS // (9 * channels * columns))
    for top in range(0, rows, batch):
        part = result[top : top + batch].reshape(-1, kernel.shape[1])
        np.matmul(windows[top : top + batch].reshape(-1, len(kernel)), kernel, out=part)
    result += np.tile(weights[f"{layer}_bias"], columns)
    np.maximum(result, np.zeros_like(result[0]), out=result)
    return result.reshape(rows, columns, -1)
