"""The U-Net in PyTorch, and its export for `pixeltools.recoloring.models.unet`."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

WIDTHS = (16, 24, 40, 56, 64)
FORMAT_VERSION = 1


def block(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class UNet(nn.Module):
    """Five halvings, skips by addition, and a last layer that gives four pixels for each of its own."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = nn.ModuleList(block(*pair, stride=2) for pair in pairwise((inputs, *WIDTHS)))
        self.encode = nn.ModuleList(block(width, width) for width in WIDTHS[1:])
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for narrow, wide in pairwise(WIDTHS))
        self.decode = nn.ModuleList(block(width, width) for width in WIDTHS[:-1])
        self.head = nn.Conv2d(WIDTHS[0], 4 * outputs, 1)

    def forward(self, image: Tensor) -> Tensor:
        levels = [self.down[0](image)]
        for down, encode in zip(self.down[1:], self.encode, strict=True):
            levels.append(encode(down(levels[-1])))
        features = levels.pop()
        for level in reversed(range(len(levels))):
            coarse = functional.interpolate(self.narrow[level](features), scale_factor=2)
            features = self.decode[level](levels[level] + coarse)
        return functional.pixel_shuffle(self.head(features), 2)


def export(network: UNet, path: Path) -> None:
    """Half-precision `(rows, columns, inputs, outputs)` kernels and their biases, with batch norm folded in."""
    network.eval()
    layers = {"head": network.head}
    for group in ("down", "encode", "narrow", "decode"):
        for level, layer in enumerate(getattr(network, group)):
            is_block = isinstance(layer, nn.Sequential)
            layers[f"{group}{level}"] = fuse_conv_bn_eval(layer[0], layer[1]) if is_block else layer
    arrays = {"version": np.array(FORMAT_VERSION)}
    for name, layer in layers.items():
        arrays[name] = layer.weight.detach().permute(2, 3, 1, 0).contiguous().to(torch.float16).numpy()
        arrays[f"{name}_bias"] = layer.bias.detach().numpy()
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(path)
    network.train()
