"""Starting from exported weights, which saves hours where there is no GPU."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .export import layers_of
from .network import UNet

_KERNEL_SIZE = 0.1  # Root mean square. Before a batch norm, it only sets how far a step moves the kernel.
_NEW_LAYER_GAIN = 0.05


@torch.no_grad()
def start_from(network: UNet, path: Path, pixels: Tensor) -> None:
    """Copies the weights into the network's first channels, so that it gives their answers on these pixels."""
    stored, hooks = np.load(path), []
    for name, layer in layers_of(network).items():
        convolution = layer[0] if isinstance(layer, nn.Sequential) else layer
        if name not in stored:
            if convolution is not layer:
                layer[1].weight.fill_(_NEW_LAYER_GAIN)
            continue
        kernel = torch.from_numpy(stored[name]).float().permute(3, 2, 0, 1)
        outputs, inputs = kernel.shape[:2]
        bias = torch.from_numpy(stored[f"{name}_bias"]).to(pixels.device)
        convolution.weight[:outputs] = 0
        convolution.weight[:outputs, :inputs] = kernel
        if convolution is layer:
            convolution.bias[:outputs] = bias
        else:
            hooks.append(_unfold_batch_norm(layer, bias))
    network(pixels)
    for hook in hooks:
        hook.remove()


def _unfold_batch_norm(block: nn.Sequential, bias: Tensor) -> torch.utils.hooks.RemovableHandle:
    """On the next pass, sets the block's batch norm so that it only adds `bias`."""
    convolution, norm = block[:2]
    sizes = convolution.weight.square().mean((1, 2, 3)).sqrt().clamp(1e-4) / _KERNEL_SIZE
    convolution.weight /= sizes[:, None, None, None]

    def measure(_: nn.Module, arguments: tuple[Tensor]) -> None:
        deviation, mean = torch.std_mean(arguments[0] * sizes[:, None, None], (0, 2, 3))
        norm.weight[: len(bias)], norm.bias[: len(bias)] = deviation[: len(bias)], mean[: len(bias)] + bias

    return norm.register_forward_pre_hook(measure)
