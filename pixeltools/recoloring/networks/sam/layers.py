"""The layers that the encoder and the decoder share. Channels are always the last axis."""

import math
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Floats

from .checkpoint import Weights


@dataclass(frozen=True)
class Module:
    """The weights whose names begin with `prefix`."""

    weights: Weights
    prefix: str = ""

    def __getitem__(self, name: str) -> Floats:
        return self.weights[self.prefix + name]

    def child(self, name: str) -> "Module":
        return Module(self.weights, f"{self.prefix}{name}.")

    def linear(self, name: str, values: Floats) -> Floats:
        """Apply a linear layer, or a convolution if each window is given as `(channels, rows, columns)`, flat."""
        weight = self[f"{name}.weight"]
        result: Floats = values.reshape(-1, values.shape[-1]) @ weight.reshape(len(weight), -1).T
        result += self[f"{name}.bias"]
        return result.reshape(*values.shape[:-1], -1)

    def layer_norm(self, name: str, values: Floats, epsilon: float = 1e-6) -> Floats:
        channels = values.shape[-1]
        result: Floats = values - np.einsum("...c->...", values)[..., None] / channels
        result *= (np.einsum("...c,...c->...", result, result)[..., None] / channels + epsilon) ** -0.5
        result *= self[f"{name}.weight"]
        result += self[f"{name}.bias"]
        return result


def gelu(values: Floats) -> Floats:
    """Apply the tanh form of GELU, written as a logistic function, which is quicker."""
    result = values * values
    result *= -2 * math.sqrt(2 / math.pi) * 0.044715
    result -= 2 * math.sqrt(2 / math.pi)
    result *= values
    with np.errstate(over="ignore"):
        np.exp(result, out=result)
    result += 1
    return np.divide(values, result, out=result)


def attention(queries: Floats, keys: Floats, values: Floats, heads: int) -> Floats:
    """Apply scaled dot-product attention to `(..., tokens, channels)` arrays."""
    size = queries.shape[-1] // heads
    queries, keys, values = (
        one.reshape(*one.shape[:-1], heads, size).swapaxes(-2, -3)
        for one in (queries * size**-0.5, keys, values)
    )
    scores = queries @ keys.swapaxes(-1, -2)
    scores -= scores.max(axis=-1, keepdims=True)
    np.exp(scores, out=scores)
    mixed: Floats = scores @ values
    mixed /= np.einsum("...k->...", scores)[..., None]
    return mixed.swapaxes(-2, -3).reshape(*mixed.shape[:-3], -1, heads * size)
