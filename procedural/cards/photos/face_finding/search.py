"""Searching with the cascade: thinly over a whole picture, then closely around one place."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools.arrays import Array, Floats
from procedural.boxes import Box

from .cascade import STAGES, WINDOW, count_stages_passed
from .heads import Head, resize_to_area

_WINDOW_BOX = Box(-71, -52, 142, 142)  # What the cascade sees of a face, in head coordinates.
_DENSITY = WINDOW / _WINDOW_BOX.width
_NOSE = 30j
_LEAST_STAGES = 12
_VOTE_DECAY = 0.55  # of a window that passes one more

_MARGIN = 0.15  # of the shorter side. A close-up's window reaches past the picture.
_SCALE_STEP = 1.16
_MOST_HITS, _MOST_PROPOSALS = 1000, 16

_POSES = list(product((0.82, 0.91, 1, 1.1, 1.21), (-18, -9, 0, 9, 18)))  # zoom and degrees
_REACH = 4  # pixels of a window, each way
_SURROUNDINGS = Box(-160, -140, 320, 320)


class SearchEffort(NamedTuple):
    """How hard to search a picture."""

    view_pixels: int
    tilts: dict[int, float]
    """Each in degrees, and up to what shrinking only skin is searched. Small windows are the most numerous."""
    least_strength: float
    """Of a place's windows together, for it to be proposed."""


THOROUGH = SearchEffort(340_000, {0: 1.1, -24: 2.2, 24: 2.2}, least_strength=0)
QUICK = SearchEffort(220_000, {0: 1.1}, least_strength=2)


class _Hits(NamedTuple):
    """Windows that are like a face, as the fields of their Heads."""

    eyes: Array
    units: Array
    strengths: Array


def propose_heads(grey: Image.Image, skin: Floats, effort: SearchEffort) -> list[Head]:
    """Find the places worth a closer look. `skin` is its likelihood over the picture, at any resolution."""
    view = resize_to_area(grey, effort.view_pixels)
    found = [hits for tilt, skin_only in effort.tilts.items() for hits in _scan(view, tilt, skin, skin_only)]
    if not found:
        return []
    every = _Hits(*map(np.concatenate, zip(*found, strict=True)))
    strongest = np.argsort(-every.strengths, kind="stable")[:_MOST_HITS]
    heads = _cluster_hits(_Hits(*(field[strongest] for field in every)), effort.least_strength)
    return [head.scaled(grey.width / view.width) for head in heads]


def refine_head(grey: Image.Image, head: Head) -> tuple[Head, float]:
    """Try nearby places, sizes and tilts. Return the mean of the windows that see a face, and their votes."""
    density = 1.5 * _DENSITY
    near = head.cut_from(grey, _SURROUNDINGS, density)
    within = Head(-complex(_SURROUNDINGS.left, _SURROUNDINGS.top), 1).scaled(density)
    part = _WINDOW_BOX.inset(-_REACH / _DENSITY)
    patches = [np.asarray(within.adjusted(*pose).cut_from(near, part, _DENSITY)) for pose in _POSES]
    poses, rows, columns = np.mgrid[: len(_POSES), : 2 * _REACH + 1, : 2 * _REACH + 1].reshape(3, -1)
    votes = _votes(count_stages_passed(np.concatenate(patches), rows + poses * len(patches[0]), columns))
    if not votes.any():
        return head, 0
    units = np.array([head.adjusted(*pose).unit for pose in _POSES])[poses]
    eyes = head.eyes + units * (columns - _REACH + 1j * (rows - _REACH)) / _DENSITY
    return _mean_head(_Hits(eyes, units, votes)), float(votes.sum())


def _votes(passed: Array) -> Array:
    """Turn stages passed into votes. A near miss counts for something, since the cascade knows only frontal faces."""
    return np.where(passed < _LEAST_STAGES, 0, _VOTE_DECAY ** (STAGES - passed.astype(float)))


def _mean_head(hits: _Hits) -> Head:
    unit = np.exp(np.average(np.log(hits.units), weights=hits.strengths))
    return Head(complex(np.average(hits.eyes, weights=hits.strengths)), complex(unit))


def _scan(view: Image.Image, tilt: int, skin: Floats, skin_only_below: float) -> Iterator[_Hits]:
    """Slide the cascade over the picture at one tilt, and yield the hits for each size of face."""
    frame = Head(complex(*view.size) / 2, 1).adjusted(1, tilt)
    cos, sin, margins = frame.unit.real, abs(frame.unit.imag), 2 * _MARGIN * min(view.size)
    width, height = view.width * cos + view.height * sin, view.height * cos + view.width * sin
    whole = Box(-width / 2, -height / 2, width, height).inset(-margins / 2)
    turned, reduction = frame.cut_from(view, whole, 1), 1
    for level in range(math.ceil(math.log(1.2 * min(view.size) / WINDOW, _SCALE_STEP))):
        shrink = _SCALE_STEP**level
        if shrink > 3 * reduction:
            turned, reduction = turned.reduce(2), 2 * reduction
        small = _shrink(turned, shrink / reduction)
        step = 2 if shrink < 4 else 1
        places = [max((side - WINDOW) // step + 1, 0) for side in (small.height, small.width)]
        rows, columns = step * np.indices(places).reshape(2, -1)
        unit = frame.unit * shrink * _DENSITY
        first = Head(frame.at(complex(whole.left, whole.top)), unit).at(-complex(*_WINDOW_BOX[:2]))
        eyes = first + frame.unit * shrink * (columns + 1j * rows)
        on_skin = _sample(skin, (eyes + unit * _NOSE) * skin.shape[1] / view.width)
        is_tried = on_skin >= (0.1 if shrink < skin_only_below else 0)
        votes = _votes(count_stages_passed(np.asarray(small), rows[is_tried], columns[is_tried]))
        strengths = votes * (0.4 + on_skin[is_tried]) * step**2 * shrink
        yield _Hits(eyes[is_tried][votes > 0], np.full(np.count_nonzero(votes), unit), strengths[votes > 0])


def _shrink(image: Image.Image, factor: float) -> Image.Image:
    """Shrink by exactly that factor, so a part of a pixel is lost at the far edges."""
    width, height = (max(1, int(side / factor - 1e-3)) for side in image.size)
    return image.resize((width, height), Image.Resampling.BILINEAR, (0, 0, width * factor, height * factor))


def _sample(plane: Floats, points: Array) -> Array:
    """Return a plane's values at complex points, and -1 outside it."""
    rows, columns = (
        (along + 1).astype(np.intp).clip(0, length + 1)
        for along, length in zip((points.imag, points.real), plane.shape, strict=True)
    )
    values: Array = np.pad(plane, 1, constant_values=-1)[rows, columns]
    return values


def _cluster_hits(hits: _Hits, least_strength: float) -> Iterator[Head]:
    """Group hits of about one place and size, and yield each group's mean, the best supported first."""
    sizes, strengths = np.abs(hits.units), hits.strengths
    is_close = np.abs(hits.eyes[:, None] - hits.eyes) < 30 * sizes
    neighbours = (is_close & (np.abs(np.log(sizes)[:, None] - np.log(sizes)) < 0.35)).astype(float)
    for _ in range(_MOST_PROPOSALS):
        if not strengths.any():
            return
        own = strengths * neighbours[(neighbours @ strengths * (strengths > 0)).argmax()]
        if own.sum() < least_strength:
            return
        yield _mean_head(hits._replace(strengths=own))
        strengths = strengths - own
