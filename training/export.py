"""Writes the network's weights as `pixeltools.recoloring.networks.unet` reads them."""

from pathlib import Path

import numpy as np
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from .network import UNet

FORMAT_VERSION = 2


def export(network: UNet, path: Path) -> None:
    """`(rows, columns, inputs, outputs)` kernels and their biases, with batch norm folded in."""
    network.eval()
    arrays = {"version": np.array(FORMAT_VERSION)}
    for name, layer in layers_of(network).items():
        if isinstance(layer, nn.Sequential):
            layer = fuse_conv_bn_eval(layer[0], layer[1])
        arrays[name] = layer.weight.detach().permute(2, 3, 1, 0).contiguous().half().cpu().numpy()
        arrays[f"{name}_bias"] = layer.bias.detach().cpu().numpy()
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)  # Not compressed, since it must load fast.
    unfinished.replace(path)
    network.train()


def layers_of(network: UNet) -> dict[str, nn.Module]:
    groups = ("down", "encode", "narrow", "decode")
    layers = {
        f"{group}{level}": layer for group in groups for level, layer in enumerate(getattr(network, group))
    }
    return layers | {name: getattr(network, name) for name in ("context", "bottom", "head", "light")}
