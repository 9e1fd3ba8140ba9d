"""The prompt encoder and the mask decoder: from points and a box to four masks. It runs once for each prompt."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats

from .checkpoint import load_weights
from .encoder import Encoding
from .layers import Module, attention, gelu

_HEADS, _MASKS = 8, 4
_EPSILON = 1e-5


class PointLabel(IntEnum):
    OUTSIDE = 0
    INSIDE = 1
    TOP_LEFT = 2
    BOTTOM_RIGHT = 3


class PromptPoint(NamedTuple):
    """A point of a prompt, with `x` and `y` from 0 to 1 across the picture. A box is two points."""

    x: float
    y: float
    label: PointLabel


class Masks(NamedTuple):
    """The decoder's four masks. The first is meant for several prompts, and the others are what one point may mean."""

    logits: Floats
    """`(4, rows, columns)`, at a quarter of the encoded size. A mask is where they are above 0."""
    overlaps: Floats
    """`(4,)`: the model's own estimate of each mask's intersection over union."""


def decode(encoding: Encoding, points: Sequence[PromptPoint], earlier: Floats | None = None) -> Masks:
    """Predict the masks for a prompt. `earlier` is the logits of a mask to refine."""
    model = Module(load_weights())
    prompter, decoder = model.child("prompt_encoder"), model.child("mask_decoder")
    rows, columns, channels = encoding.coarse.shape
    outputs = [decoder[f"{name}.weight"] for name in ("obj_score_token", "iou_token", "mask_tokens")]
    tokens = np.vstack([*outputs, _embed_points(prompter, points)])
    dense = prompter["no_mask_embed.weight"] if earlier is None else _embed_mask(prompter, earlier)
    image: Floats = (encoding.coarse + dense).reshape(-1, channels)
    positions = _grid_positions(rows, columns)
    tokens, image = _two_way_transformer(decoder.child("transformer"), tokens, image, positions)

    grid = _upscale(decoder.child("upscale_conv1"), image.reshape(rows, columns, channels))
    grid = gelu(decoder.layer_norm("upscale_layer_norm", grid + encoding.medium))
    grid = gelu(_upscale(decoder.child("upscale_conv2"), grid) + encoding.fine)
    filters = [
        _perceptron(decoder.child(f"output_hypernetworks_mlps.{n}"), tokens[2 + n]) for n in range(_MASKS)
    ]
    logits = (np.stack(filters) @ grid.reshape(-1, grid.shape[2]).T).reshape(_MASKS, *grid.shape[:2])
    return Masks(logits, 1 / (1 + np.exp(-_perceptron(decoder.child("iou_prediction_head"), tokens[1]))))


def _embed_points(prompter: Module, points: Sequence[PromptPoint]) -> Floats:
    places = _fourier_features(np.array([point[:2] for point in points], np.float32))
    labels = prompter["point_embed.weight"][[point.label for point in points]]
    return np.vstack([places + labels, prompter["not_a_point_embed.weight"]])


def _fourier_features(places: Floats) -> Floats:
    angles = 2 * np.pi * (2 * places - 1) @ load_weights()["shared_image_embedding.positional_embedding"]
    return np.concatenate([np.sin(angles), np.cos(angles)], axis=-1)


@lru_cache(maxsize=2)
def _grid_positions(rows: int, columns: int) -> Floats:
    y, x = np.indices((rows, columns), np.float32).reshape(2, -1) + 0.5
    return _fourier_features(np.stack([x / columns, y / rows], axis=1))


def _embed_mask(prompter: Module, logits: Floats) -> Floats:
    module, grid = prompter.child("mask_embed"), logits[..., None]
    for n in (1, 2):
        rows, columns = grid.shape[0] // 2, grid.shape[1] // 2
        windows = grid.reshape(rows, 2, columns, 2, -1).transpose(0, 2, 4, 1, 3).reshape(rows, columns, -1)
        grid = gelu(module.layer_norm(f"layer_norm{n}", module.linear(f"conv{n}", windows)))
    return module.linear("conv3", grid)


def _two_way_transformer(
    module: Module, prompt: Floats, image: Floats, positions: Floats
) -> tuple[Floats, Floats]:
    """Let the tokens and the image attend to each other in turn, and return both."""
    tokens = prompt
    for number in range(2):
        layer = module.child(f"layers.{number}")
        if number == 0:
            tokens = _attend(layer.child("self_attn"), tokens, tokens, tokens)
        else:
            tokens = tokens + _attend(layer.child("self_attn"), tokens + prompt, tokens + prompt, tokens)
        tokens = layer.layer_norm("layer_norm1", tokens, _EPSILON)
        placed = image + positions
        tokens = tokens + _attend(layer.child("cross_attn_token_to_image"), tokens + prompt, placed, image)
        tokens = layer.layer_norm("layer_norm2", tokens, _EPSILON)
        tokens = tokens + layer.linear("mlp.proj_out", np.maximum(layer.linear("mlp.proj_in", tokens), 0))
        tokens = layer.layer_norm("layer_norm3", tokens, _EPSILON)
        image = image + _attend(layer.child("cross_attn_image_to_token"), placed, tokens + prompt, tokens)
        image = layer.layer_norm("layer_norm4", image, _EPSILON)
    last = module.child("final_attn_token_to_image")
    tokens = tokens + _attend(last, tokens + prompt, image + positions, image)
    return module.layer_norm("layer_norm_final_attn", tokens, _EPSILON), image


def _attend(module: Module, queries: Floats, keys: Floats, values: Floats) -> Floats:
    queries, keys, values = map(module.linear, ("q_proj", "k_proj", "v_proj"), (queries, keys, values))
    return module.linear("o_proj", attention(queries, keys, values, _HEADS))


def _upscale(module: Module, grid: Floats) -> Floats:
    """Apply a transposed 2×2 convolution, which doubles the size."""
    rows, columns, channels = grid.shape
    blocks = grid.reshape(-1, channels) @ module["weight"].transpose(0, 2, 3, 1).reshape(channels, -1)
    doubled: Floats = blocks.reshape(rows, columns, 2, 2, -1).swapaxes(1, 2)
    return doubled.reshape(2 * rows, 2 * columns, -1) + module["bias"]


def _perceptron(module: Module, token: Floats) -> Floats:
    hidden = np.maximum(module.linear("proj_in", token), 0)
    return module.linear("proj_out", np.maximum(module.linear("layers.0", hidden), 0))
