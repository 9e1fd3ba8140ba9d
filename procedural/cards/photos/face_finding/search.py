"""Searching with scikit-image's frontal-face cascade: over a whole picture, then closely around one place."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
import skimage.data
from PIL import Image
from skimage.feature import Cascade

from procedural.boxes import Box

from .heads import Head

WINDOW = 24  # pixels a side, of the smallest face that the cascade sees
_WINDOW_BOX = Box(-71, -52, 142, 142)  # What it sees of a face, in head coordinates.

_VIEW_PIXELS, _SCALE_STEP = 90_000, 1.16
_MARGIN = 0.1  # of the shorter side. A close-up's window reaches past the picture.
_MIN_HITS, _MAX_HITS, _MAX_PROPOSALS = 2, 1000, 16

_DENSITY = WINDOW / _WINDOW_BOX.width
_POSES = list(product((0.82, 0.91, 1, 1.1, 1.21), (-18, -9, 0, 9, 18)))  # zoom and degrees
_NEARBY = _WINDOW_BOX.inset(-5 / _DENSITY)
_SURROUNDINGS = Box(-160, -140, 320, 320)


def propose_heads(grey: Image.Image, tilts: Sequence[float]) -> list[Head]:
    """Find the places worth a closer look, with the picture turned by each of these degrees."""
    width, height = grey.size
    density = min((_VIEW_PIXELS / (width * height)) ** 0.5, 2)
    whole = Box(-width / 2, -height / 2, width, height).inset(-_MARGIN * min(grey.size))
    frames = [Head(complex(width, height) / 2, 1).adjusted(1, tilt) for tilt in tilts]
    hits = [hit for frame in frames for hit in _scan(grey, frame, whole, density)]
    # Clustering compares every pair, so a crowd's hits are thinned.
    return list(_cluster(hits[:: len(hits) // _MAX_HITS + 1])) if hits else []


def refine_head(grey: Image.Image, head: Head) -> tuple[Head, int]:
    """Try nearby places, sizes and tilts. Return the mean of the windows that see a face, and how many do."""
    density = 1.5 * _DENSITY
    near = head.cut_from(grey, _SURROUNDINGS, density)
    within = Head(-complex(*_SURROUNDINGS[:2]), 1).scaled(density)
    # The picture is zoomed and not the window, since a larger window's features are rounded to whole pixels.
    frames = [within.adjusted(*pose) for pose in _POSES]
    hits = [hit for frame in frames for hit in _scan(near, frame, _NEARBY, _DENSITY, WINDOW + 1)]
    if not hits:
        return head, 0
    mean = _mean(hits)  # in `near`
    return Head(head.at((mean.eyes - within.eyes) / density), head.unit * mean.unit / density), len(hits)


@cache
def _cascade() -> Cascade:
    return Cascade(skimage.data.lbp_frontal_face_cascade_filename())


def _scan(grey: Image.Image, frame: Head, part: Box, density: float, largest: int = 0) -> Iterator[Head]:
    """Cut out a part, and yield a head for each window that sees a face. `largest` limits the windows' side."""
    view = np.asarray(frame.cut_from(grey, part, density))
    sizes = (WINDOW, WINDOW), (largest or min(view.shape),) * 2
    # No overlap reaches 2, so the windows are not merged, and can be counted as votes.
    for window in _cascade().detect_multi_scale(
        view, _SCALE_STEP, 1, *sizes, min_neighbor_number=1, intersection_score_threshold=2
    ):
        corner = complex(*part[:2]) + complex(window["c"], window["r"]) / density
        scale = window["width"] / density / _WINDOW_BOX.width
        yield Head(frame.at(corner - scale * complex(*_WINDOW_BOX[:2])), frame.unit * scale)


def _mean(hits: Sequence[Head]) -> Head:
    eyes, units = np.array(hits).T
    return Head(complex(eyes.mean()), complex(np.exp(np.log(units).mean())))


def _cluster(hits: Sequence[Head]) -> Iterator[Head]:
    """Group hits of about one place and size, and yield each group's mean, the largest group first."""
    eyes, units = np.array(hits).T
    sizes = np.abs(units)
    neighbours = (np.abs(eyes[:, None] - eyes) < 30 * sizes) & (np.abs(np.log(sizes[:, None] / sizes)) < 0.35)
    for _ in range(_MAX_PROPOSALS):
        group = np.flatnonzero(neighbours[neighbours.sum(axis=1).argmax()])
        if len(group) < _MIN_HITS:
            return
        yield _mean([hits[index] for index in group.tolist()])
        neighbours[group] = neighbours[:, group] = False
