"""Writes a network's weights as `pixeltools.recoloring.models.weights` reads them."""

from pathlib import Path

import numpy as np
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from pixeltools.recoloring.models.weights import FORMAT_VERSION

from .network import UNet


def export(network: UNet, path: Path) -> None:
    """`(rows, columns, inputs, outputs)` kernels and their biases, with batch norm folded in."""
    network.eval()
    arrays = {"version": np.array(FORMAT_VERSION)}
    for name, layer in _layers(network).items():
        if isinstance(layer, nn.Sequential):
            layer = fuse_conv_bn_eval(layer[0], layer[1])
        kernel = layer.weight.detach().permute(2, 3, 1, 0).contiguous().numpy()
        arrays[f"{name}_bias"] = layer.bias.detach().numpy()
        arrays[name] = kernel.astype(np.float16)
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)  # Not compressed, since it must load fast.
    unfinished.replace(path)
    network.train()


def _layers(network: UNet) -> dict[str, nn.Module]:
    groups = ("down", "encode", "narrow", "decode")
    layers = {
        f"{group}{level}": layer for group in groups for level, layer in enumerate(getattr(network, group))
    }
    return layers | {"head": network.head}
