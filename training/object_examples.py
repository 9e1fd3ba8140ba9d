"""Examples for the object network: a view, a point in it, and the thing under that point."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from pixeltools.grids import label, shrunk, spread
from pixeltools.recoloring.models.inputs import object_input

from . import assorted, drawn, street, teacher, views
from .street import BACKGROUND, HAIR, KINDS, SKIN, Photo

_DRAWN_SHARE = 0.17
_SMALLEST_AREA = 900  # pixels


def _kind_of_each_label() -> np.ndarray:
    kinds = np.full(256, list(KINDS).index("other"))
    for kind, labels in enumerate(KINDS.values()):
        kinds[list(labels)] = kind
    return kinds


_KIND_OF = _kind_of_each_label()
UNKNOWN_KIND = -1


class ObjectExamples:
    sizes = ((128, 224), (128, 256), (160, 224), (160, 192))
    large_sizes = ((192, 288), (160, 256), (192, 256))

    def __init__(self, rng: Generator, street_folder: Path, assorted_folder: Path) -> None:
        self._rng = rng
        self._street = street.training_photos(street_folder)
        self._taught = teacher.features_of(self._street)
        scenery = assorted.scenery(assorted_folder)
        self._drawn = [drawn.scene(rng, scenery, warm=False) for _ in range(1200)]

    def example(self, size: views.Size) -> tuple[np.ndarray, ...]:
        """The network's input, the thing and the person, their weights, each place's kind and its features."""
        rng = self._rng
        is_drawn = rng.random() < _DRAWN_SHARE
        photos = self._drawn if is_drawn else self._street
        number = rng.integers(len(photos))
        photo = photos[number]
        wanted = self._any_label(photo)
        centre = photo.points[wanted][rng.integers(len(photo.points[wanted]))]
        scale = views.log_uniform(rng, 0.45, 1.2) if is_drawn else views.log_uniform(rng, 0.27, 0.55)
        if photo.areas[wanted] < 8000:
            scale *= rng.uniform(1, 2)
        box = views.crop_box(photo.image, centre + rng.normal(0, 25, 2), scale, size)
        view, labels = views.cropped(photo.image, box, size), views.cropped(photo.labels, box, size)
        eighth = (size[0] // 8, size[1] // 8)
        if is_drawn:
            taught = np.zeros((eighth[1], eighth[0], teacher.FEATURES), np.float32)
        else:
            taught = teacher.cropped(self._taught[number], photo, box, eighth)
        if rng.random() < 0.5:
            view, labels, taught = view[:, ::-1].copy(), labels[:, ::-1], taught[:, ::-1]
        thing = labels == wanted
        if np.count_nonzero(thing) < 30:
            return self.example(size)

        if not is_drawn and rng.random() < 0.3:
            for garment in set(photo.areas) - {BACKGROUND, HAIR, SKIN}:
                if rng.random() < 0.6 and (mask := labels == garment).any():
                    views.dye(rng, view, mask, views.cloth_color(rng))
        elif rng.random() < (0.35 if is_drawn else 0.15):
            view = views.turn_hues(view, rng.uniform(0, 360))
        x, y = self._point_in(thing)
        if wanted == SKIN:
            parts = label(thing)
            thing = parts == parts[y, x]
        # The labels are a few pixels off, so their edges count for little.
        right = np.dstack([thing, (labels == SKIN) | (labels == HAIR)])
        on_edge = np.dstack([spread(mask) & spread(~mask) for mask in right.transpose(2, 0, 1)])
        weight = np.where(on_edge, np.float32(0.4), np.float32(1))
        kinds = _KIND_OF[labels[4::8, 4::8, None]]
        if is_drawn:
            kinds[:] = UNKNOWN_KIND
        return object_input(views.relit(rng, view), x, y), right, weight, kinds, taught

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
