"""Examples for the object network: a view, a point in it, and the thing under that point."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from pixeltools.grids import label, shrunk, spread
from pixeltools.recoloring.models.inputs import object_input

from . import assorted, drawn, street, views
from .street import BACKGROUND, HAIR, SKIN, Photo

_DRAWN_SHARE = 0.22
_SMALLEST_AREA = 900  # pixels


class ObjectExamples:
    inputs, outputs = 8, 1
    overlap_axes = (1, 2, 3)  # for each example
    sizes = ((128, 192), (128, 192), (160, 224), (192, 160))
    large_sizes = ((192, 288), (160, 256), (192, 256))

    def __init__(self, rng: Generator, street_folder: Path, assorted_folder: Path) -> None:
        self._rng = rng
        self._street = street.training_photos(street_folder)
        scenery = assorted.scenery(assorted_folder)
        self._drawn = [drawn.scene(rng, scenery, warm=False) for _ in range(1200)]

    def example(self, size: views.Size) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The network's input, the right answer, and each pixel's weight in the loss."""
        rng = self._rng
        is_drawn = rng.random() < _DRAWN_SHARE
        photos = self._drawn if is_drawn else self._street
        photo = photos[rng.integers(len(photos))]
        wanted = self._any_label(photo)
        centre = photo.points[wanted][rng.integers(len(photo.points[wanted]))]
        scale = views.log_uniform(rng, 0.45, 1.2) if is_drawn else views.log_uniform(rng, 0.27, 0.55)
        if photo.areas[wanted] < 8000:
            scale *= rng.uniform(1, 2)
        box = views.crop_box(photo.image, centre + rng.normal(0, 25, 2), scale, size)
        view, labels = views.cropped(photo.image, box, size), views.cropped(photo.labels, box, size)
        if rng.random() < 0.5:
            view, labels = view[:, ::-1].copy(), labels[:, ::-1]
        thing = labels == wanted
        if np.count_nonzero(thing) < 30:
            return self.example(size)

        if not is_drawn and rng.random() < 0.2:
            for garment in set(photo.areas) - {BACKGROUND, HAIR, SKIN}:
                if rng.random() < 0.6 and (mask := labels == garment).any():
                    views.dye(rng, view, mask, views.any_color(rng))
        elif rng.random() < 0.35:
            view = views.turn_hues(view, rng.uniform(0, 360))
        x, y = self._point_in(thing)
        if wanted == SKIN:
            parts = label(thing)
            thing = parts == parts[y, x]
        # The labels are a few pixels off, so their edges count for little.
        weight = np.where(spread(thing) & spread(~thing), np.float32(0.4), np.float32(1))
        return object_input(views.relit(rng, view), x, y), thing[..., None], weight[..., None]

    def _any_label(self, photo: Photo) -> int:
        labels = [one for one, area in photo.areas.items() if one != BACKGROUND and area >= _SMALLEST_AREA]
        odds = np.array([photo.areas[one] ** 0.7 * (0.3 if one in (SKIN, HAIR) else 1) for one in labels])
        return int(self._rng.choice(labels, p=odds / odds.sum()))

    def _point_in(self, thing: np.ndarray) -> tuple[int, int]:
        """People click well inside a thing."""
        for _ in range(self._rng.integers(2, 7)):
            inner = shrunk(thing)
            thing = inner if inner.any() else thing
        y, x = divmod(int(self._rng.choice(np.flatnonzero(thing))), thing.shape[1])
        return x, y
