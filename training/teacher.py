"""What a large pretrained model sees in each photo. The object network learns to imitate it, and ships none of it."""

import numpy as np
import torch
from PIL import Image

from .street import Photo
from .views import Size

MODEL = "facebook/dinov2-small"
FEATURES = 48
_PATCH = 14  # pixels
_SCALE = 0.58
_MEAN, _SPREAD = np.float32([124, 116, 104]), np.float32([58.4, 57.1, 57.4])


def features_of(photos: list[Photo]) -> list[np.ndarray]:
    """`(rows, columns, FEATURES)` for each photo: the main components of what the model sees on people."""
    from transformers import AutoModel

    model = AutoModel.from_pretrained(MODEL).eval()
    seen = [_patch_features(model, photo.image) for photo in photos]
    on_people = []
    for photo, grid in zip(photos, seen, strict=True):
        labels = photo.labels.resize(grid.shape[1::-1], Image.Resampling.NEAREST)
        on_people.append(grid[np.asarray(labels) > 0])
    samples = np.concatenate(on_people)
    variances, axes = np.linalg.eigh(np.cov(samples.T))
    projection = axes[:, -FEATURES:] / np.sqrt(variances[-FEATURES:].mean())
    mean = samples.mean(axis=0)
    return [((grid - mean) @ projection).astype(np.float32) for grid in seen]


def cropped(grid: np.ndarray, photo: Photo, box: tuple[float, ...], size: Size) -> np.ndarray:
    """A photo's features within a box of its pixels."""
    for axis, count, extent in ((1, size[0], photo.image.width), (0, size[1], photo.image.height)):
        start, end = box[1 - axis], box[3 - axis]
        places = start + (np.arange(count) + 0.5) * (end - start) / count
        places = (places * grid.shape[axis] / extent - 0.5).clip(0, grid.shape[axis] - 1.001)
        before = places.astype(int)
        share = np.expand_dims(places - before, (1 - axis, 2)).astype(np.float32)
        grid = grid.take(before, axis) * (1 - share) + grid.take(before + 1, axis) * share
    return grid


def _patch_features(model: torch.nn.Module, image: Image.Image) -> np.ndarray:
    columns, rows = (round(length * _SCALE / _PATCH) for length in image.size)
    view = np.asarray(image.resize((columns * _PATCH, rows * _PATCH), Image.Resampling.LANCZOS), np.float32)
    with torch.no_grad():
        tokens = model(torch.from_numpy((view - _MEAN) / _SPREAD).permute(2, 0, 1)[None]).last_hidden_state
    return tokens[0, 1:].reshape(rows, columns, -1).numpy()
