"""The image encoder: Hiera's blocks (Ryali et al., 2023), and a feature pyramid. It runs once for a picture."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pixeltools.arrays.pixels import Floats
from pixeltools.runtime.parallel import in_threads

from .checkpoint import load_weights
from .layers import Module, attention, gelu

_MEAN = np.array([123.675, 116.28, 103.53], np.float32)  # ImageNet's
_DEVIATION = np.array([58.395, 57.12, 57.375], np.float32)
_HEAD_CHANNELS = 96
_GLOBAL = 0
# The side of each block's attention windows, stage by stage. The first block of a later stage halves the grid.
_WINDOWS = ((8,), (8, 4), (4, 14, _GLOBAL, 14, _GLOBAL, 14, _GLOBAL), (14, 7))
_BAND_VALUES = 2**18  # Rows are worked on in bands of about this many, which stay in the processor's cache.
_BAND_TOKENS = 288  # An eighth of the usual grid, so that the cores get equal shares.


class Encoding(NamedTuple):
    """A picture's features as `(rows, columns, channels)`, at a sixteenth, an eighth and a quarter of its size."""

    coarse: Floats
    medium: Floats
    fine: Floats


def encode(image: Floats, threads: int | None = None) -> Encoding:
    """Encode `(H, W, 3)` RGB from 0 to 255, whose sides are multiples of 32."""
    model = Module(load_weights())
    backbone, neck = model.child("vision_encoder.backbone"), model.child("vision_encoder.neck.convs")
    grid = _embed_patches(backbone, image, threads)
    stages, number = [], 0
    for windows in _WINDOWS:
        for window in windows:
            block = backbone.child(f"blocks.{number}")
            if window == _GLOBAL:
                grid = _global_block(block, grid, threads)
            else:
                grid = _windowed_block(block, grid, window, threads)
            number += 1
        stages.append(grid)

    def lateral(level: int, narrowing: str) -> Floats:
        """Apply the pyramid's layer and the decoder's narrowing one as a single matrix, which is far smaller."""
        layer, grid = neck.child(str(3 - level)), stages[level]
        matrix = model[f"{narrowing}.weight"][..., 0, 0] @ layer["weight"][..., 0, 0]
        narrowed: Floats = grid @ matrix.T + model.linear(narrowing, layer["bias"])
        return narrowed

    coarse = neck.linear("1", stages[2]) + neck.linear("0", stages[3]).repeat(2, 0).repeat(2, 1)
    coarse += model["no_memory_embedding"][0]
    return Encoding(coarse, lateral(1, "mask_decoder.conv_s1"), lateral(0, "mask_decoder.conv_s0"))


def _embed_patches(backbone: Module, image: Floats, threads: int | None) -> Floats:
    """Normalise the image, apply a 7×7 convolution with a stride of 4, and add each patch's position."""
    height, width = image.shape[:2]
    rows, columns = height // 4, width // 4
    padded = np.zeros((height + 6, width + 6, 3), np.float32)
    inner = padded[3:-3, 3:-3]
    np.subtract(image, np.tile(_MEAN, (width, 1)), out=inner)
    inner /= np.tile(_DEVIATION, (width, 1))
    patches = sliding_window_view(padded, (7, 7, 3))[::4, ::4]
    kernel = backbone["patch_embed.projection.weight"].transpose(2, 3, 1, 0).reshape(7 * 7 * 3, -1)
    across = _bicubic(7, columns) @ backbone["pos_embed"][0].transpose(1, 2, 0)
    down = _bicubic(7, rows)
    in_window = np.tile(backbone["pos_embed_window"][0].transpose(1, 2, 0), (1, columns // 8, 1))
    in_window += backbone["patch_embed.projection.bias"]
    grid = np.empty((rows, *in_window.shape[1:]), np.float32)

    def work(top: int) -> None:
        band = slice(top, top + 8)
        grid[band] = (
            patches[band].reshape(8, columns, -1) @ kernel + np.tensordot(down[band], across, 1) + in_window
        )

    list(in_threads(work, range(0, rows, 8), threads))
    return grid


def _bicubic(old: int, new: int) -> Floats:
    """Return the `(new, old)` matrix that resamples a line with Keys's kernel, as PyTorch does."""
    a = -0.75  # The kernel's one parameter.
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    x = np.abs(centres[:, None] - taps)
    kernel = np.where(x <= 1, ((a + 2) * x - (a + 3)) * x * x + 1, a * (((x - 5) * x + 8) * x - 4))
    matrix = np.zeros((new, old), np.float32)
    np.add.at(matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), kernel)
    return matrix


def _windowed_block(block: Module, grid: Floats, window: int, threads: int | None) -> Floats:
    channels = len(block["attn.proj.bias"])
    halves = channels != grid.shape[2]

    def work(band: Floats) -> Floats:
        normed = block.layer_norm("layer_norm1", band)
        shortcut = _max_pool(block.linear("proj", normed)) if halves else band
        # The model pads with zeros before this layer, which is to pad with its bias afterwards.
        padded = _pad(block.linear("attn.qkv", normed), window, block["attn.qkv.bias"])
        queries, keys, values = np.split(padded, 3, axis=2)
        queries, side = (_max_pool(queries), window // 2) if halves else (queries, window)
        windows = _to_windows(queries, side), _to_windows(keys, window), _to_windows(values, window)
        mixed = attention(*windows, channels // _HEAD_CHANNELS)
        mixed = mixed.reshape(*mixed.shape[:2], side, side, channels).swapaxes(1, 2).reshape(queries.shape)
        return _finish_block(block, shortcut, mixed[: shortcut.shape[0], : shortcut.shape[1]])

    return _in_bands(work, grid, window * max(1, _BAND_VALUES // (window * grid[0].size)), threads)


def _global_block(block: Module, grid: Floats, threads: int | None) -> Floats:
    channels = grid.shape[2]
    tokens = grid.reshape(-1, channels)

    def project(band: Floats) -> Floats:
        return block.linear("attn.qkv", block.layer_norm("layer_norm1", band))

    queries, keys, values = np.split(_in_bands(project, tokens, _BAND_TOKENS, threads), 3, axis=1)

    def work(band: Floats) -> Floats:
        shortcut, own_queries = np.split(band, 2, axis=1)
        mixed = attention(own_queries, keys, values, channels // _HEAD_CHANNELS)
        return _finish_block(block, shortcut, mixed)

    return _in_bands(work, np.hstack([tokens, queries]), _BAND_TOKENS, threads).reshape(grid.shape)


def _finish_block(block: Module, shortcut: Floats, attended: Floats) -> Floats:
    """Add the attention's result to the shortcut, and then the perceptron's."""
    result = block.linear("attn.proj", attended)
    result += shortcut
    hidden = gelu(block.linear("mlp.proj_in", block.layer_norm("layer_norm2", result)))
    result += block.linear("mlp.proj_out", hidden)
    return result


def _in_bands(work: Callable[[Floats], Floats], grid: Floats, rows: int, threads: int | None) -> Floats:
    bands = (grid[top : top + rows] for top in range(0, len(grid), rows))
    return np.concatenate(list(in_threads(work, bands, threads)))


def _pad(grid: Floats, multiple: int, value: Floats) -> Floats:
    rows, columns, channels = grid.shape
    if rows % multiple == columns % multiple == 0:
        return grid
    padded = np.full((rows + -rows % multiple, columns + -columns % multiple, channels), value)
    padded[:rows, :columns] = grid
    return padded


def _to_windows(grid: Floats, side: int) -> Floats:
    """Reshape to `(rows of windows, columns of windows, side², channels)`."""
    rows, columns = grid.shape[0] // side, grid.shape[1] // side
    return grid.reshape(rows, side, columns, side, -1).swapaxes(1, 2).reshape(rows, columns, side * side, -1)


def _max_pool(grid: Floats) -> Floats:
    rows = np.maximum(grid[::2], grid[1::2])
    return np.maximum(rows[:, ::2], rows[:, 1::2])
