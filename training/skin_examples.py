"""Examples for the skin network: a view, and where its skin and its hair are."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from pixeltools.grids import shrunk, spread
from pixeltools.recoloring.models.inputs import skin_input

from . import assorted, drawn, street, views
from .assorted import LIPS, UNSURE
from .street import BACKGROUND, EYEWEAR, HAIR, SKIN, Photo

_SHARES = {"street": 0.63, "close-up": 0.1, "scenery": 0.22, "drawn": 0.05}


class SkinExamples:
    sizes = ((128, 128), (128, 128), (128, 160), (128, 128), (192, 192))
    large_sizes = ((224, 256), (192, 192), (256, 192))

    def __init__(self, rng: Generator, street_folder: Path, assorted_folder: Path) -> None:
        self._rng = rng
        self._street = street.training_photos(street_folder)
        self._close_ups = assorted.close_ups(assorted_folder)
        self._scenery = assorted.scenery(assorted_folder)
        self._drawn = [drawn.scene(rng, self._scenery).image for _ in range(500)]

    def example(self, size: views.Size) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The network's input, the right answer, and each pixel's weight in the loss."""
        rng = self._rng
        kind = rng.choice(list(_SHARES), p=list(_SHARES.values()))
        if kind == "street":
            scale = views.log_uniform(rng, 0.33, 1.3) if rng.random() < 0.88 else rng.uniform(1.3, 2.4)
            view, labels = self._person(self._any(self._street), scale, size)
        elif kind == "close-up":
            view, labels = self._person(self._any(self._close_ups), views.log_uniform(rng, 0.27, 0.75), size)
        else:
            view = views.any_crop(rng, self._any(self._drawn if kind == "drawn" else self._scenery), size)
            labels = np.zeros(view.shape[:2], np.uint8)
            if rng.random() < 0.5:
                view = _turned_red(rng, view)
        if rng.random() < 0.5:
            view, labels = view[:, ::-1], labels[:, ::-1]
        view = views.relit(rng, view)
        return skin_input(view), np.dstack([labels == SKIN, labels == HAIR]), _weights(view, labels)

    def _any(self, items: list):
        return items[self._rng.integers(len(items))]

    def _person(self, photo: Photo, scale: float, size: views.Size) -> tuple[np.ndarray, np.ndarray]:
        rng = self._rng
        aim = SKIN if SKIN in photo.points and rng.random() < 0.7 else self._any(list(photo.points))
        centre = self._any(photo.points[aim]) + rng.normal(0, 25 / scale, 2)
        box = views.crop_box(photo.image, centre, scale, size)
        view, labels = views.cropped(photo.image, box, size), views.cropped(photo.labels, box, size)
        if (lips := labels == LIPS).any():
            labels[lips] = SKIN
            if rng.random() < 0.6:
                lipstick = views.from_hsv(rng.normal(-4, 7), rng.uniform(0.55, 0.97), rng.uniform(0.27, 0.75))
                views.dye(rng, view, lips, lipstick)
        skin = labels == SKIN
        if skin.any():
            _vary_skin(rng, view, skin, scale)
        if rng.random() < 0.15 and (hair := labels == HAIR).any():
            auburn = views.from_hsv(rng.uniform(0, 22), rng.uniform(0.5, 0.85), rng.uniform(0.2, 0.6))
            views.dye(rng, view, hair, auburn)
        if rng.random() < 0.65:
            for garment in set(photo.areas) - {BACKGROUND, HAIR, SKIN, UNSURE, *EYEWEAR}:
                if rng.random() < 0.7 and (mask := labels == garment).any():
                    color = views.warm_color(rng)
                    views.dye(rng, view, mask, color)
                    if rng.random() < 0.4:  # Cloth throws its colour on the skin beside it.
                        glow = views.softened(mask, 7 * scale + 1) * skin[..., None]
                        view *= 1 - glow * rng.uniform(0.3, 1.2) * (1 - color / color.max())
        if rng.random() < 0.25:
            view += views.softened(labels == BACKGROUND, 0.6) * (self._backdrop(size) - view)
        return view, labels

    def _backdrop(self, size: views.Size) -> np.ndarray:
        rng = self._rng
        if rng.random() < 0.45:
            return np.full(3, rng.uniform(235, 290), np.float32).clip(0, 255)
        if rng.random() < 0.4:
            return views.warm_color(rng)
        return _turned_red(rng, views.any_crop(rng, self._any(self._scenery), size))


def _vary_skin(rng: Generator, view: np.ndarray, skin: np.ndarray, scale: float) -> None:
    """Darker and ruddier skin, and lipstick, all of which the data has little of."""
    coverage = views.softened(skin, 0.5 + scale)
    if rng.random() < 0.4:
        redness = np.log((view[..., 0] + 20) / (view[..., 1] + 20)) - 0.6 * np.log(
            (view[..., 1] + 20) / (view[..., 2] + 20)
        )
        flush = (redness - np.percentile(redness[skin], 88)).clip(0, 0.25)[..., None] * rng.uniform(2, 10)
        view *= np.exp(-coverage * flush * np.float32([rng.uniform(0, 0.5), 1, rng.uniform(0.6, 0.95)]))
    if rng.random() < 0.4:
        depth = rng.uniform(0.1, 1)
        darker = 255 * (view.clip(1, 255) / 255) ** (1 + depth * rng.uniform(0.1, 0.7)) * (1 - 0.5 * depth)
        view += coverage * (
            darker * np.float32([1, 1 - depth * rng.uniform(0, 0.14), 1 - depth * 0.1]) - view
        )


def _turned_red(rng: Generator, view: np.ndarray) -> np.ndarray:
    """The view with its main hue moved to about red."""
    sparse = view[::8, ::8].reshape(-1, 3)
    red, green, blue = np.ptp(sparse, axis=1) @ sparse
    hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
    return views.turn_hues(view, hue - rng.normal(3, 12))


def _weights(view: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Reddish pixels count most. Edges, which the labels miss by a few pixels, count little."""
    red, green, blue = view.transpose(2, 0, 1)
    redness = ((red - green - 2 * np.maximum(green - blue, 0) / 3) / (red + 20)).clip(0, 0.4)
    weight = (1 + 7 * redness) * np.where(labels == SKIN, np.float32(1.5), np.float32(1))
    weight[spread(labels) != shrunk(labels)] *= 0.5
    weight[(labels == UNSURE) | (labels == EYEWEAR[0]) | (labels == EYEWEAR[1])] = 0
    return np.dstack([weight, weight / 2])
