"""OpenCV's frontal-face cascade, which scikit-image ships, run on arrays of windows.

It boosts multi-block local binary patterns (Liao et al., 2007). scikit-image's own `Cascade` tries every
window of a picture and gives no scores; this tries only those asked for, and says how far each one got.
"""

from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import skimage.data

from pixeltools.arrays import Array, Bytes, Floats

WINDOW = 24  # pixels a side
STAGES = 20
# The eight blocks around the middle one as (row, column), from a pattern's highest bit to its lowest.
_RING = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))
_BATCH = 4096  # windows, whose corners stay in the processor's cache


class _CascadeStage(NamedTuple):
    rows: Array
    """`(features, 4)`: the lines between a feature's 3×3 blocks, within the window."""
    columns: Array
    votes: Floats
    """`(features, 256)`: for each pattern."""
    threshold: float


def count_stages_passed(grey: Bytes, rows: Array, columns: Array) -> Array:
    """Count the stages that each window passes, given its top left corner. A face passes all `STAGES`."""
    sums = np.zeros((grey.shape[0] + 1, grey.shape[1] + 1), np.int32)
    np.cumsum(grey.cumsum(axis=1, dtype=np.int32), axis=0, out=sums[1:, 1:])
    corners = rows * sums.shape[1] + columns
    passed, remaining = np.zeros(len(corners), np.uint8), np.arange(len(corners))
    for stage in _load_stages():
        if not len(remaining):
            break
        batches = (corners[remaining[start : start + _BATCH]] for start in range(0, len(remaining), _BATCH))
        remaining = remaining[np.concatenate([_passes(stage, sums, batch) for batch in batches])]
        passed[remaining] += 1
    return passed


def _passes(stage: _CascadeStage, sums: Array, corners: Array) -> Array:
    """Run one stage on windows, given as flat indices into the summed-area table."""
    offsets = stage.rows.T[:, None] * sums.shape[1] + stage.columns.T
    lattice = sums.take(offsets[..., None] + corners)  # (4, 4, features, windows)
    strips = lattice[1:] - lattice[:-1]
    blocks = strips[:, 1:] - strips[:, :-1]
    is_brighter = (blocks >= blocks[1, 1]).view(np.uint8)
    patterns = np.zeros(is_brighter.shape[2:], np.uint8)
    for place in _RING:
        patterns += patterns + is_brighter[place]
    votes = stage.votes.take(patterns + 256 * np.arange(len(patterns))[:, None])
    result: Array = votes.sum(axis=0) >= stage.threshold
    return result


@cache
def _load_stages() -> list[_CascadeStage]:
    root = ElementTree.parse(skimage.data.lbp_frontal_face_cascade_filename()).getroot()
    features = _read_numbers(root, "rect").astype(np.intp)
    return [_parse_stage(element, features) for element in root.findall("cascade/stages/_")]


def _parse_stage(element: ElementTree.Element, features: Array) -> _CascadeStage:
    nodes, leaves = (
        _read_numbers(element, "internalNodes").astype(np.int64),
        _read_numbers(element, "leafValues"),
    )
    left, top, width, height = features[nodes[:, 2]].T[..., None]
    patterns = np.arange(256)
    goes_left = (nodes[:, 3 + patterns // 32] >> patterns % 32) & 1
    return _CascadeStage(
        top + height * np.arange(4),
        left + width * np.arange(4),
        np.where(goes_left, leaves[:, :1], leaves[:, 1:]).astype(np.float32),
        _read_numbers(element, "stageThreshold").item() - 1e-5,
    )


def _read_numbers(element: ElementTree.Element, tag: str) -> Array:
    """Return a row of numbers for each such tag within the element."""
    return np.array([(one.text or "").split() for one in element.iter(tag)], float)
