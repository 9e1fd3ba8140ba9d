"""Other lights and cameras, for a whole batch at once."""

import torch
from torch import Tensor

from .views import LUMA


def relit(pixels: Tensor) -> tuple[Tensor, Tensor]:
    """`(N, 3, H, W)` pixels from 0 to 255 in another light, and `(N, 2)`: its log red/green and log green/blue."""

    def uniform(low: float, high: float) -> Tensor:
        return low + (high - low) * torch.rand(len(pixels), 1, 1, 1, device=pixels.device)

    def normal(deviation: float, channels: int = 1) -> Tensor:
        return deviation * torch.randn(len(pixels), channels, 1, 1, device=pixels.device)

    def sometimes(chance: float) -> Tensor:
        return uniform(0, 1) < chance

    grey = (pixels * pixels.new_tensor(LUMA)[:, None, None]).sum(1, keepdim=True)
    pixels = grey + (pixels - grey) * uniform(-0.35, 0.4).exp() * ~sometimes(0.02)
    pixels = (pixels / 255 * normal(0.17).exp()).clamp(1e-4, 1) ** uniform(-0.27, 0.27).exp()
    pixels = pixels + (1 - pixels) * uniform(0, 0.15) * sometimes(0.15)  # A faded print.

    # Mostly warm: from magenta, through a red lamp, to candlelight.
    strength = uniform(-0.2, 0.6) * sometimes(0.4)
    gains = torch.cat([0 * strength, -strength, -strength * uniform(0.6, 2)], 1) + normal(0.03, 3)
    pixels = pixels * (gains - gains.amax(1, keepdim=True) + uniform(0, 0.5) * strength.abs()).exp()
    pixels = 255 * pixels + torch.randn_like(pixels) * uniform(0, 3) * sometimes(0.5)
    return pixels.clamp(0, 255), (gains[:, :2] - gains[:, 1:]).flatten(1)
