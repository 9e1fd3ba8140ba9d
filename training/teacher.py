"""DINOv2 as a teacher. It labels the skin and hair that nobody labelled, and gives features to imitate."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image, ImageFilter
from torch import Tensor, nn
from torch.nn import functional

from .photos import BACKGROUND, EYEWEAR, FIRST_PERSON, FIRST_THING, HAIR, SKIN, UNSURE, Photo

MODEL = "facebook/dinov2-small"
FEATURES = 24  # principal components
_PATCH, _PATCHES = 14, 1000  # pixels, and how many of them a picture is seen as
_MEAN, _DEVIATION = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
_CLOSE_UPS, _PROBE_STEPS, _PROBE_DECAY = 60, 2000, 0.01
_SURE, _POSSIBLE, _POSSIBLE_PASSER_BY = 0.5, 0.2, 0.2  # likelihood
_SCENERY_SHARE = 0.06  # With more, the probe learns that everyday photos have no skin.
_MIN_PERSON = 250  # pixels
_FEATURE_SCALE = 32  # Features are stored in 8 bits, with this for one deviation.


def with_teacher_labels(photos: list[Photo], cache: Path, rng: Generator) -> tuple[list[Photo], Tensor]:
    """The photos with the teacher's labels and tokens, and the `(tokens, FEATURES)` table that those index."""
    if not (cache / "features.npz").exists():
        _teach(photos, cache, rng)
    with np.load(cache / "features.npz") as stored:
        grids = [stored[photo.name] for photo in photos]
    result, first = [], 1  # Row 0 stands for no features.
    for photo, grid in zip(photos, grids, strict=True):
        tokens = first + np.arange(grid[..., 0].size, dtype=np.int32).reshape(grid.shape[:2])
        labels = Image.open(cache / f"{photo.name}.png").copy()
        result.append(replace(photo, labels=labels, tokens=Image.fromarray(tokens)))
        first += tokens.size
    rows = np.concatenate([np.zeros((1, FEATURES)), *(grid.reshape(-1, FEATURES) for grid in grids)])
    return result, torch.from_numpy(rows / _FEATURE_SCALE).float()


def _teach(photos: list[Photo], cache: Path, rng: Generator) -> None:
    from transformers import AutoModel

    model = AutoModel.from_pretrained(MODEL).eval()
    grids = [_features(model, photo.image) for photo in photos]
    street = [photo for photo in photos if SKIN in photo.points]
    close_ups = [_close_up(photo, rng) for photo in street[:_CLOSE_UPS]]
    probe = _fitted_probe(photos + close_ups, grids + [_features(model, one.image) for one in close_ups])
    cache.mkdir(parents=True, exist_ok=True)
    for photo, grid in zip(photos, grids, strict=True):
        Image.fromarray(_labels(model, probe, photo, grid)).save(cache / f"{photo.name}.png")
    samples = torch.cat([grid.flatten(1).T[::7] for grid in grids])
    mean, (_, _, axes) = samples.mean(0), torch.pca_lowrank(samples, FEATURES, niter=6)
    axes *= _FEATURE_SCALE / ((samples - mean) @ axes).std()
    reduced = [((grid.permute(1, 2, 0) - mean) @ axes).round().clamp(-127, 127).char() for grid in grids]
    np.savez_compressed(
        cache / "features.npz", **{photo.name: one for photo, one in zip(photos, reduced, strict=True)}
    )


@torch.no_grad()
def _features(model: nn.Module, image: Image.Image) -> Tensor:
    """`(384, rows, columns)`."""
    columns, rows = (round(side * (_PATCHES / image.width / image.height) ** 0.5) for side in image.size)
    pixels = np.asarray(image.resize((columns * _PATCH, rows * _PATCH), Image.Resampling.BICUBIC), np.float32)
    batch = torch.from_numpy((pixels / 255 - _MEAN) / _DEVIATION).permute(2, 0, 1)[None]
    return model(batch).last_hidden_state[0, 1:].T.reshape(-1, rows, columns)


def _close_up(photo: Photo, rng: Generator) -> Photo:
    """A part of a street photo around some of its skin."""
    centre, half = rng.choice(photo.points[SKIN]), rng.uniform(50, 130)
    box = (*(centre - half).clip(0), *np.minimum(centre + half, photo.image.size))
    return Photo(photo.name, photo.image.crop(box), photo.labels.crop(box))


def _fitted_probe(photos: list[Photo], grids: list[Tensor]) -> nn.Module:
    """A logistic regression from features to other, skin or hair. Anything stronger knows street photos alone."""
    inputs, answers = [], []
    for photo, grid in zip(photos, grids, strict=True):
        labels = np.asarray(photo.labels)
        is_other = ~np.isin(labels, (SKIN, HAIR, *EYEWEAR)) & (labels < FIRST_PERSON)
        kinds = torch.from_numpy(np.float32([is_other, labels == SKIN, labels == HAIR]))
        shares = functional.adaptive_avg_pool2d(kinds, grid.shape[1:]).flatten(1).T
        is_beside = torch.from_numpy(_dilated((labels != BACKGROUND) & (labels < FIRST_THING), 16))
        is_near = functional.adaptive_max_pool2d(is_beside[None].float(), grid.shape[1:]).flatten() > 0
        is_known = (shares.sum(1) > 0.95) & (is_near | (torch.rand(len(shares)) < _SCENERY_SHARE))
        inputs.append(grid.flatten(1).T[is_known])
        answers.append(shares[is_known])
    inputs, answers = torch.cat(inputs), torch.cat(answers)
    probe = nn.Linear(inputs.shape[1], 3)
    optimizer = torch.optim.Adam(probe.parameters(), weight_decay=_PROBE_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=_PROBE_STEPS)
    for batch in torch.randint(len(inputs), (_PROBE_STEPS, 1024)):
        optimizer.zero_grad()
        functional.cross_entropy(probe(inputs[batch]), answers[batch]).backward()
        optimizer.step()
        schedule.step()
    return probe


@torch.no_grad()
def _likelihoods(probe: nn.Module, image: Image.Image, grid: Tensor) -> Tensor:
    """`(2, H, W)`: of skin and of hair."""
    coarse = probe(grid.permute(1, 2, 0)).softmax(2).permute(2, 0, 1)[1:]
    return functional.interpolate(coarse[None], image.size[::-1], mode="bilinear")[0]


def _along_edges(likelihoods: Tensor, image: Image.Image) -> Tensor:
    """Each pixel takes the likelihoods of the like colours around it (a joint bilateral filter)."""
    red, green, blue = torch.from_numpy(np.log(np.float32(image) + 24)).unbind(2)
    colors = torch.stack([red + green + blue, 12 * (red - green), 12 * (green - blue)])
    stride = max(1, round((image.width * image.height / _PATCHES) ** 0.5 / 3))
    sums, weights = torch.zeros_like(likelihoods), torch.zeros_like(red)
    for shift in product(range(-4 * stride, 4 * stride + 1, stride), repeat=2):
        weight = (-(colors - colors.roll(shift, (1, 2))).square().sum(0)).exp()
        sums += weight * likelihoods.roll(shift, (1, 2))
        weights += weight
    return sums / weights


def _labels(model: nn.Module, probe: nn.Module, photo: Photo, grid: Tensor) -> np.ndarray:
    """The photo's labels, with the skin and hair of outlined people. That of passers-by is only marked unsure."""
    given = np.asarray(photo.labels)
    labels = np.where(np.isin(given, EYEWEAR), np.uint8(UNSURE), given)
    if SKIN in photo.points:
        is_someone = _likelihoods(probe, photo.image, grid).sum(0).numpy() > _POSSIBLE_PASSER_BY
        labels[is_someone & ~_dilated(given != BACKGROUND, 16)] = UNSURE
    for person in np.unique(given[given >= FIRST_PERSON]):
        mask = _dilated(given == person, 2) & ((given == person) | (given < FIRST_PERSON))
        if np.count_nonzero(given == person) < _MIN_PERSON:
            labels[mask] = UNSURE
            continue
        corners = np.argwhere(mask)
        margin = np.ptp(corners, axis=0).max() // 6
        (top, left), (bottom, right) = (corners.min(0) - margin).clip(0), corners.max(0) + margin + 1
        crop = Image.fromarray(np.asarray(photo.image)[top:bottom, left:right])
        found = _along_edges(_likelihoods(probe, crop, _features(model, crop)), crop).numpy()
        skin, hair = found[:, mask[top:bottom, left:right]]
        red, _, blue = np.asarray(photo.image)[mask].T
        kinds = [np.select([red < blue, skin > hair], [UNSURE, SKIN], HAIR), UNSURE]
        labels[mask] = np.select([skin + hair > _SURE, skin + hair > _POSSIBLE], kinds, given[mask])
    return labels


def _dilated(mask: np.ndarray, radius: int) -> np.ndarray:
    blurred = Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(radius))
    return np.asarray(blurred) > 0
