"""Train one of the two networks, and write its weights to assets/models."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .network import UNet, export
from .object_examples import ObjectExamples
from .skin_examples import SkinExamples

EXAMPLES = {"skin": SkinExamples, "object": ObjectExamples}
BATCH = 12
PEAK_RATE = 5e-3
_WARM_UP = 150  # steps
_REPORT_EVERY = 500


def loss_of(logits: Tensor, right: Tensor, weight: Tensor, overlap_axes: tuple[int, ...]) -> Tensor:
    """Cross-entropy, and a soft overlap so that a small thing counts as much as a large one."""
    entropy = functional.binary_cross_entropy_with_logits(logits, right, weight)
    found = logits.sigmoid()
    both = (weight * found * right).sum(overlap_axes)
    either = (weight * (found + right)).sum(overlap_axes) - both
    return 2 * entropy + (1 - (both + 100) / (either + 100)).mean()


def train(examples: SkinExamples | ObjectExamples, steps: int, output: Path, checkpoint: Path | None) -> None:
    network = UNet(examples.inputs, examples.outputs).to(memory_format=torch.channels_last)
    if checkpoint and checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    optimizer = torch.optim.AdamW(network.parameters(), PEAK_RATE, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps)
    )
    start, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        size = examples.sizes[step % len(examples.sizes)]
        parts = zip(*(examples.example(size) for _ in range(BATCH)), strict=True)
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
            print(f"step {step}: loss {np.mean(losses[-_REPORT_EVERY:]):.3f}, {minutes:.1f} min", flush=True)
            export(network, output)
            if checkpoint:
                torch.save(network.state_dict(), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("model", choices=EXAMPLES)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    parser.add_argument("assorted", type=Path, help="the folder of the pictures that assorted.toml describes")
    parser.add_argument("--steps", type=int, default=20_000)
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
    train(examples, given.steps, output, given.checkpoint)


if __name__ == "__main__":
    main()
