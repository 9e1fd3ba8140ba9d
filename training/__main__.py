"""Train the network that finds skin, hair and the colour of the light, and write its weights to assets/models."""

import argparse
import os
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .examples import Examples
from .export import export
from .lighting import relit
from .network import Outputs, UNet
from .photos import HAIR, SKIN, UNSURE, everyday_photos, pictures_without_people, street_photos
from .teacher import with_teacher_labels
from .warm_start import start_from

_WEIGHT_DECAY = 0.05
# Making a batch takes longer than learning from it, so each is used again, mirrored and in new light.
_USES = 2
_WARM_UP, _REPORT_EVERY = 200, 500  # steps


def pixel_weights(pixels: Tensor, labels: Tensor) -> Tensor:
    """`(N, 2, H, W)`. Reddish pixels and small faces count most. Edges, which the labels miss a little, count less."""
    red, green, blue = pixels.split(1, dim=1)
    redness = ((red - green - 2 * (green - blue).clamp(0) / 3) / (red + 20)).clamp(0, 0.4)
    skin = (labels == SKIN).float()
    rarity = (skin.mean((2, 3), keepdim=True) + 0.01).rsqrt().div(3).clamp(1, 3)
    is_edge = (labels.roll((1, 1), (2, 3)) != labels.roll((-1, -1), (2, 3))) | (
        labels.roll((1, -1), (2, 3)) != labels.roll((-1, 1), (2, 3))
    )
    weight = (1 + 7 * redness) * (1 - is_edge / 2) * (labels != UNSURE)
    return torch.cat([weight * (1 + skin * (rarity - 1)), weight / 2], 1)


def losses(outputs: Outputs, pixels: Tensor, labels: Tensor, light: Tensor, features: Tensor) -> Tensor:
    """Cross-entropy and soft overlap for skin and hair, the error in the light, and that in the teacher's features."""
    logits, weight = outputs.logits.float(), pixel_weights(pixels, labels)
    right, found, axes = torch.cat([labels == SKIN, labels == HAIR], 1).float(), logits.sigmoid(), (0, 2, 3)
    both = (weight * found * right).sum(axes)
    either = (weight * (found + right)).sum(axes) - both
    is_taught = features.any(1, keepdim=True)
    return torch.stack(
        [
            2 * functional.binary_cross_entropy_with_logits(logits, right, weight),
            (1 - (both + 100) / (either + 100)).mean(),
            2 * functional.smooth_l1_loss(outputs.light.float(), light, beta=0.05),
            ((outputs.features - features).square() * is_taught).mean() / 2,
        ]
    )


def train(
    network: UNet, examples: Examples, features: Tensor, steps: int, batch_size: int, rate: float
) -> Iterator[str]:
    """Gives a line of progress now and then, and at the end."""
    device = features.device
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps)
    )
    numbers, workers = range(steps // _USES * batch_size), max(len(os.sched_getaffinity(0)) - 2, 1)
    batches = torch.utils.data.DataLoader(examples, batch_size, sampler=numbers, num_workers=workers)
    start, step, total = time.monotonic(), 0, 0
    for batch in batches:
        batch = [part.to(device) for part in batch]
        for _ in range(_USES):
            pixels, labels, tokens = batch = [part.flip(2) for part in batch]
            pixels, light = relit(pixels.permute(0, 3, 1, 2).float())
            with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
                outputs = network(pixels)
            parts = losses(outputs, pixels, labels[:, None], light, features[tokens].permute(0, 3, 1, 2))
            optimizer.zero_grad()
            parts.sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimizer.step()
            schedule.step()
            step, total = step + 1, 0.99 * total + 0.01 * parts.detach()
            if step % _REPORT_EVERY == 0 or step == steps // _USES * _USES:
                minutes = (time.monotonic() - start) / 60
                yield f"step {step} of {steps}: losses {total.cpu().numpy().round(3)}, {minutes:.1f} min"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    parser.add_argument("everyday", type=Path, help="the folder with photos/, labels/ and segments.tsv")
    parser.add_argument("others", type=Path, help="the folder that training.no_people wrote")
    parser.add_argument("--steps", type=int, default=11_000)
    parser.add_argument("--batch", type=int, default=16, help="examples a step")
    parser.add_argument("--side", type=int, default=160, help="of an example, in pixels: a multiple of 32")
    parser.add_argument("--rate", type=float, default=2e-3, help="the highest learning rate")
    parser.add_argument("--start", type=Path, help="exported weights to start from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "assets/models/skin.npz")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("build/teacher"),
        help="keeps the teacher's answers; delete it when the photos change",
    )
    given = parser.parse_args()

    torch.manual_seed(given.seed)
    street, everyday = street_photos(given.street), everyday_photos(given.everyday)
    photos, features = with_teacher_labels(street + everyday, given.cache, np.random.default_rng(given.seed))
    others = pictures_without_people(given.others)
    examples = Examples(photos[: len(street)], photos[len(street) :], others, given.side, given.seed)

    torch.manual_seed(given.seed)  # Again, so that it does not matter whether the teacher ran.
    torch.set_num_threads(1)  # Two threads crawl when anything else runs.
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = UNet().to(device, memory_format=torch.channels_last)
    if given.start:
        first = torch.from_numpy(np.stack([examples[number][0] for number in range(64)]))
        start_from(network, given.start, relit(first.to(device).permute(0, 3, 1, 2).float())[0])
    for progress in train(network, examples, features.to(device), given.steps, given.batch, given.rate):
        print(progress, flush=True)
        export(network, given.output)


if __name__ == "__main__":
    main()
