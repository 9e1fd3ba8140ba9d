"""The network in PyTorch. `pixeltools.recoloring.networks.unet` has the same one in numpy."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .teacher import FEATURES

WIDTHS = (16, 32, 48, 72, 96)
_FEATURE_LEVEL = 2  # An eighth of the size.


class Outputs(NamedTuple):
    logits: Tensor
    """`(N, 2, H, W)`: of skin and of hair."""
    light: Tensor
    """`(N, 2)`: its log red/green and log green/blue."""
    features: Tensor
    """`(N, FEATURES, H / 8, W / 8)`: a guess at the teacher's, which only training asks for."""


def block(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    # Small batches differ a lot in their light, so the statistics that are exported must average over many.
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.01), nn.ReLU(inplace=True))


class UNet(nn.Module):
    """Five halvings, the whole picture's mean as context, skips by addition, and four pixels for each last one."""

    def __init__(self) -> None:
        super().__init__()
        deepest = WIDTHS[-1]
        self.down = nn.ModuleList(block(*pair, stride=2) for pair in pairwise((3, *WIDTHS)))
        self.encode = nn.ModuleList(block(width, width) for width in WIDTHS[1:])
        self.context = nn.Conv2d(deepest, deepest, 1)
        self.bottom = block(deepest, deepest)
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for narrow, wide in pairwise(WIDTHS))
        self.decode = nn.ModuleList(block(width, width) for width in WIDTHS[:-1])
        self.head = nn.Conv2d(WIDTHS[0], 4 * 2, 1)
        self.light = nn.Conv2d(deepest, 2, 1)
        self.imitate = nn.Sequential(
            nn.Conv2d(WIDTHS[_FEATURE_LEVEL], 128, 1), nn.ReLU(), nn.Conv2d(128, FEATURES, 1)
        )

    def forward(self, pixels: Tensor) -> Outputs:
        """`(N, 3, H, W)` RGB from 0 to 255."""
        red, green, blue = (pixels + 24).log().unbind(1)
        image = torch.stack([(red + green + blue) / 2 - 7, 4 * (red - green), 4 * (green - blue)], 1)
        levels = [self.down[0](image.contiguous(memory_format=torch.channels_last))]
        for down, encode in zip(self.down[1:], self.encode, strict=True):
            levels.append(encode(down(levels[-1])))
        context = self.context(levels[-1].mean((2, 3), keepdim=True))
        decoded = [levels[-1] + self.bottom(levels[-1] + context)]
        for level in reversed(range(len(levels) - 1)):
            coarse = functional.interpolate(self.narrow[level](decoded[0]), scale_factor=2)
            decoded.insert(0, self.decode[level](levels[level] + coarse))
        return Outputs(
            functional.pixel_shuffle(self.head(decoded[0]), 2),
            self.light(decoded[-1]).mean((2, 3)),
            self.imitate(decoded[_FEATURE_LEVEL]),
        )
