"""A U-Net's forward pass: each convolution is its windows times a matrix."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...arrays import Floats
from .weights import Weights

_LEVELS = 5
_GUIDE_LEVEL = 2  # An eighth of the size.
_WINDOW_FLOATS = 2**16  # This many at a time stay in the processor's cache.


def predict(weights: Weights, image: Floats) -> Floats:
    """`(outputs, H, W)` probabilities for an `(H, W, inputs)` image."""
    height, width = image.shape[:2]
    padding = [(0, -length % 2**_LEVELS) for length in (height, width)]
    image = np.pad(image, [*padding, (0, 0)], mode="edge")
    hint = _hint(weights, image) if "hint" in weights else None
    features = _decoded(weights, _encoded(weights, image, hint), last_level=0)

    rows, columns = features.shape[:2]
    quads = _pointwise(weights, "head", features).reshape(rows, columns, -1, 2, 2)
    logits = quads.transpose(2, 0, 3, 1, 4).reshape(-1, 2 * rows, 2 * columns)[:, :height, :width]
    probabilities: Floats = (1 + np.tanh(logits / 2)) / 2
    return probabilities


def _encoded(weights: Weights, image: Floats, hint: Floats | None = None) -> list[Floats]:
    levels = [_convolved(weights, "down0", image, stride=2)]
    for level in range(1, _LEVELS):
        halved = _convolved(weights, f"down{level}", levels[-1], stride=2)
        if hint is not None and level == _GUIDE_LEVEL:
            halved += hint
        levels.append(_convolved(weights, f"encode{level - 1}", halved))
    return levels


def _decoded(weights: Weights, levels: list[Floats], last_level: int) -> Floats:
    features = levels[-1]
    for level in reversed(range(last_level, _LEVELS - 1)):
        coarse = _pointwise(weights, f"narrow{level}", features)
        features = _convolved(weights, f"decode{level}", levels[level] + coarse.repeat(2, 1).repeat(2, 0))
    return features


def _hint(weights: Weights, image: Floats) -> Floats:
    """What a second U-Net, the guide, makes of each place, and how that differs from the place pointed at."""
    guide = {
        name.removeprefix("guide."): value for name, value in weights.items() if name.startswith("guide.")
    }
    levels = _encoded(guide, image[..., :3])
    for number, level in enumerate((-2, -2, -1, -1)):
        levels[level] = levels[level] + _convolved(guide, f"context{number}", levels[level])
    places = _decoded(guide, levels, _GUIDE_LEVEL)

    rows, columns = places.shape[:2]
    spot = image[..., -1].reshape(rows, -1, columns, len(image) // rows).sum(axis=(1, 3))
    at_point = np.tensordot(spot, places, 2) / spot.sum()
    compared = np.dstack([places, np.abs(places - at_point), np.broadcast_to(at_point, places.shape)])
    return _pointwise(weights, "hint", compared)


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
