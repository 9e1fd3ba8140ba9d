"""Train the skin network, and write its weights to assets/models."""

import argparse
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .export import export
from .network import UNet
from .skin_examples import SkinExamples
from .views import Size

_WARM_UP = 150  # steps
_REPORT_EVERY = 500


class Phase(NamedTuple):
    steps: int
    peak_rate: float
    batch: int
    sizes: Sequence[Size]


def loss_of(logits: Tensor, right: Tensor, weight: Tensor) -> Tensor:
    """Cross-entropy, and a soft overlap over the whole batch, since an example with no skin would swamp it."""
    entropy = torch.nn.functional.binary_cross_entropy_with_logits(logits, right, weight)
    found, axes = logits.sigmoid(), (0, 2, 3)
    both = (weight * found * right).sum(axes)
    either = (weight * (found + right)).sum(axes) - both
    return 2 * entropy + (1 - (both + 100) / (either + 100)).mean()


def train(network: UNet, examples: SkinExamples, phase: Phase) -> Iterator[str]:
    """Gives a line of progress now and then, and at the end."""
    steps = phase.steps
    optimizer = torch.optim.AdamW(network.parameters(), phase.peak_rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps)
    )
    start, recent = time.monotonic(), []
    for step in range(1, steps + 1):
        size = phase.sizes[step % len(phase.sizes)]
        parts = zip(*(examples.example(size) for _ in range(phase.batch)), strict=True)
        image, right, weight = [
            torch.from_numpy(np.stack(part)).float().permute(0, 3, 1, 2) for part in parts
        ]
        loss = loss_of(network(image), right, weight)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimizer.step()
        schedule.step()
        recent.append(loss.item())
        if step % _REPORT_EVERY == 0 or step == steps:
            minutes = (time.monotonic() - start) / 60
            yield f"step {step} of {steps}: loss {np.mean(recent[-_REPORT_EVERY:]):.3f}, {minutes:.1f} min"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    parser.add_argument("assorted", type=Path, help="the folder of the pictures that assorted.toml describes")
    parser.add_argument("--steps", type=int, default=22_000, help="on small views")
    parser.add_argument("--finishing-steps", type=int, default=5_000, help="on large views")
    parser.add_argument("--rate", type=float, default=5e-3, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="default: assets/models/skin.npz")
    parser.add_argument(
        "--checkpoint", type=Path, help="PyTorch weights to start from, if there, and to keep"
    )
    given = parser.parse_args()

    torch.set_num_threads(1)  # Two threads crawl when anything else runs.
    torch.set_flush_denormal(True)
    torch.manual_seed(given.seed)
    examples = SkinExamples(np.random.default_rng(given.seed), given.street, given.assorted)
    output = given.output or Path(__file__).parents[1] / "assets/models/skin.npz"
    network = UNet(inputs=3, outputs=2).to(memory_format=torch.channels_last)
    if given.checkpoint and given.checkpoint.exists():
        network.load_state_dict(torch.load(given.checkpoint))
    # Small views teach fastest. Large ones then show the deepest layers something other than their padding.
    phases = (
        Phase(given.steps, given.rate, 12, examples.sizes),
        Phase(given.finishing_steps, given.rate / 4, 8, examples.large_sizes),
    )
    for phase in phases:
        for progress in train(network, examples, phase) if phase.steps else ():
            print(progress, flush=True)
            export(network, output)
            if given.checkpoint:
                torch.save(network.state_dict(), given.checkpoint)


if __name__ == "__main__":
    main()
