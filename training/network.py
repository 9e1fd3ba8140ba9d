"""The skin network in PyTorch. `pixeltools.recoloring.models` has the same one in numpy."""

from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (16, 24, 40, 56, 64)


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

    def forward(self, image: Tensor) -> Tensor:
        levels = [self.down[0](image)]
        for down, encode in zip(self.down[1:], self.encode, strict=True):
            levels.append(encode(down(levels[-1])))
        features = levels[-1]
        for level in reversed(range(len(levels) - 1)):
            features = self.decode[level](levels[level] + doubled(self.narrow[level](features)))
        return functional.pixel_shuffle(self.head(features), 2)
