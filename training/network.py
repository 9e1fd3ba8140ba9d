"""The two networks in PyTorch. `pixeltools.recoloring.models` has the same ones in numpy."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import teacher
from .street import KINDS

WIDTHS = (16, 24, 40, 56, 64)
_GUIDE_LEVEL = 2  # An eighth of the size.
_CONTEXT_BLOCKS = 2


def block(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2)


class UNet(nn.Module):
    """Five halvings, skips by addition, and a last layer that gives four pixels for each of its own."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = nn.ModuleList(block(*pair, stride=2) for pair in pairwise((inputs, *WIDTHS)))
        self.encode = nn.ModuleList(block(width, width) for width in WIDTHS[1:])
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for narrow, wide in pairwise(WIDTHS))
        self.decode = nn.ModuleList(block(width, width) for width in WIDTHS[:-1])
        self.head = nn.Conv2d(WIDTHS[0], 4 * outputs, 1)

    def forward(self, image: Tensor, hint: Tensor | None = None) -> Tensor:
        levels = self.encoded(image, hint)
        return functional.pixel_shuffle(self.head(self.decoded(levels, 0)), 2)

    def encoded(self, image: Tensor, hint: Tensor | None = None) -> list[Tensor]:
        levels = [self.down[0](image)]
        for down, encode in zip(self.down[1:], self.encode, strict=True):
            halved = down(levels[-1])
            is_guided = hint is not None and len(levels) == _GUIDE_LEVEL
            levels.append(encode(halved + hint if is_guided else halved))
        return levels

    def decoded(self, levels: Sequence[Tensor], last_level: int) -> Tensor:
        features = levels[-1]
        for level in reversed(range(last_level, len(levels) - 1)):
            features = self.decode[level](levels[level] + doubled(self.narrow[level](features)))
        return features


class Guide(UNet):
    """Describes each place, at an eighth of the size. It is a U-Net with a deeper bottom, and no top."""

    def __init__(self) -> None:
        super().__init__(inputs=3, outputs=1)
        del self.head
        for level in range(_GUIDE_LEVEL):
            self.narrow[level], self.decode[level] = nn.Identity(), nn.Identity()
        self.context = nn.ModuleList(
            block(width, width) for width in WIDTHS[-2:] for _ in range(_CONTEXT_BLOCKS)
        )
        for layer in self.context:
            nn.init.constant_(layer[1].weight, 0.1)

    def forward(self, image: Tensor) -> Tensor:
        levels = self.encoded(image)
        for number, layer in enumerate(self.context):
            level = number // _CONTEXT_BLOCKS - 2
            levels[level] = levels[level] + layer(levels[level])
        return self.decoded(levels, _GUIDE_LEVEL)


class ObjectNetwork(UNet):
    """A U-Net that is also told what each place is, and how that differs from the place pointed at."""

    def __init__(self) -> None:
        super().__init__(inputs=8, outputs=2)
        width = WIDTHS[_GUIDE_LEVEL]
        self.guide = Guide()
        self.hint = nn.Conv2d(3 * width, width, 1)
        nn.init.zeros_(self.hint.weight)  # The U-Net starts as it would be alone.
        nn.init.zeros_(self.hint.bias)
        # One outline a picture teaches little. So the guide also names every garment, and imitates the teacher.
        self.kinds = nn.Conv2d(width, len(KINDS), 1)
        self.imitation = nn.Sequential(
            nn.Conv2d(width, 128, 1), nn.ReLU(inplace=True), nn.Conv2d(128, teacher.FEATURES, 1)
        )

    def all_outputs(self, image: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The thing and the person; then the kinds and the imitation, which serve training alone."""
        places = self.guide(image[:, :3].contiguous(memory_format=torch.channels_last))
        spot = functional.avg_pool2d(image[:, -1:], 8)
        at_point = (places * spot).sum((2, 3), keepdim=True) / spot.sum((2, 3), keepdim=True)
        hint = self.hint(torch.cat([places, (places - at_point).abs(), at_point.expand_as(places)], 1))
        return self(image, hint), self.kinds(places), self.imitation(places)
