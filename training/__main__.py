"""Train one of the two networks, and write its weights to assets/models."""

import argparse
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .network import UNet, export
from .object_examples import ObjectExamples
from .skin_examples import SkinExamples
from .views import Size

EXAMPLES = {"skin": SkinExamples, "object": ObjectExamples}
_WARM_UP = 150  # steps
_REPORT_EVERY = 500


class Phase(NamedTuple):
    steps: int
    peak_rate: float
    batch: int
    sizes: Sequence[Size]


def loss_of(logits: Tensor, right: Tensor, weight: Tensor, overlap_axes: tuple[int, ...]) -> Tensor:
    """Cross-entropy, and a soft overlap so that a small thing counts as much as a large one."""
    entropy = functional.binary_cross_entropy_with_logits(logits, right, weight)
    found = logits.sigmoid()
    both = (weight * found * right).sum(overlap_axes)
    either = (weight * (found + right)).sum(overlap_axes) - both
    return 2 * entropy + (1 - (both + 100) / (either + 100)).mean()


def train(network: UNet, examples: SkinExamples | ObjectExamples, phase: Phase) -> Iterator[str]:
    """Gives a line of progress now and then, and at the end."""
    steps = phase.steps
    optimizer = torch.optim.AdamW(network.parameters(), phase.peak_rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps)
    )
    start, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        size = phase.sizes[step % len(phase.sizes)]
        parts = zip(*(examples.example(size) for _ in range(phase.batch)), strict=True)
        image, right, weight = (
            torch.from_numpy(np.stack(part)).float().permute(0, 3, 1, 2) for part in parts
        )
        loss = loss_of(network(image), right, weight, examples.overlap_axes)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % _REPORT_EVERY == 0 or step == steps:
            minutes = (time.monotonic() - start) / 60
            yield f"step {step} of {steps}: loss {np.mean(losses[-_REPORT_EVERY:]):.3f}, {minutes:.1f} min"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("model", choices=EXAMPLES)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    parser.add_argument("assorted", type=Path, help="the folder of the pictures that assorted.toml describes")
    parser.add_argument("--steps", type=int, default=22_000, help="on small views")
    parser.add_argument("--finishing-steps", type=int, default=5_000, help="on large views")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="default: assets/models/MODEL.npz")
    parser.add_argument(
        "--checkpoint", type=Path, help="PyTorch weights to start from, if there, and to keep"
    )
    given = parser.parse_args()

    torch.set_num_threads(1)  # Two threads crawl when anything else runs.
    torch.set_flush_denormal(True)
    torch.manual_seed(given.seed)
    examples = EXAMPLES[given.model](np.random.default_rng(given.seed), given.street, given.assorted)
    output = given.output or Path(__file__).parents[1] / f"assets/models/{given.model}.npz"
    network = UNet(examples.inputs, examples.outputs).to(memory_format=torch.channels_last)
    if given.checkpoint and given.checkpoint.exists():
        network.load_state_dict(torch.load(given.checkpoint))
    # Small views teach fastest. Large ones then show the deepest layers something other than their padding.
    phases = (
        Phase(given.steps, 5e-3, 12, examples.sizes),
        Phase(given.finishing_steps, 1.3e-3, 8, examples.large_sizes),
    )
    for phase in phases:
        for progress in train(network, examples, phase) if phase.steps else ():
            print(progress, flush=True)
            export(network, output)
            if given.checkpoint:
                torch.save(network.state_dict(), given.checkpoint)


if __name__ == "__main__":
    main()
