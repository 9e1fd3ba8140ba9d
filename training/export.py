"""Writes a network's weights as `pixeltools.recoloring.models.weights` reads them."""

from pathlib import Path

import numpy as np
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from pixeltools.recoloring.models.weights import FORMAT_VERSION

from .network import Guide, ObjectNetwork, UNet

_LEAST_QUANTISED = 4000  # Smaller kernels save little, and suffer more.


def export(network: UNet, path: Path) -> None:
    """`(rows, columns, inputs, outputs)` kernels and their biases, with batch norm folded in."""
    network.eval()
    arrays = {"version": np.array(FORMAT_VERSION)}
    for name, layer in _layers(network).items():
        if isinstance(layer, nn.Sequential):
            layer = fuse_conv_bn_eval(layer[0], layer[1])
        kernel = layer.weight.detach().permute(2, 3, 1, 0).contiguous().numpy()
        arrays[f"{name}_bias"] = layer.bias.detach().numpy()
        if isinstance(network, ObjectNetwork) and kernel.size >= _LEAST_QUANTISED:
            scale = np.abs(kernel).max(axis=(0, 1, 2)).clip(1e-12) / 127
            arrays[name], arrays[f"{name}_scale"] = np.rint(kernel / scale).astype(np.int8), scale
        else:
            arrays[name] = kernel.astype(np.float16)
    unfinished = path.with_suffix(".part.npz")
    save = np.savez_compressed if isinstance(network, ObjectNetwork) else np.savez  # Skin must load fast.
    save(unfinished, **arrays)
    unfinished.replace(path)
    network.train()


def _layers(network: UNet) -> dict[str, nn.Module]:
    layers = {}
    for group in ("down", "encode", "narrow", "decode", "context"):
        for level, layer in enumerate(getattr(network, group, ())):
            if not isinstance(layer, nn.Identity):
                layers[f"{group}{level}"] = layer
    if isinstance(network, ObjectNetwork):
        layers["hint"] = network.hint
        layers |= {f"guide.{name}": layer for name, layer in _layers(network.guide).items()}
    if not isinstance(network, Guide):
        layers["head"] = network.head
    return layers
