"""The text of a picture back: on a ribbon, where it hides least."""

from typing import NamedTuple

import numpy as np

from pixeltools import Picture, path, rect, stroke
from pixeltools.arrays import Floats
from pixeltools.regions.layers import Layer

from ...art.flourishes import sparkle
from ...boxes import Box
from ...typography.paragraphs import Paragraph
from ..easel import Design, Easel
from ..face_finding import find_faces
from ..placing import interest_of
from .field import Field, field_of
from .lettering import set_text

_JUDGED_SIDE = 480  # pixels, of the card's shorter side
_CELL = 10  # in the design's units
_PADDING, _TAIL, _DROP = 40, 44, 14
_WIDEST_TEXT = 490
_SCALES = (1, 0.8, 0.64)
# Costs, in units of the picture's average interest.
_FACE_COST, _HEAD_COST, _SHRINKING_COST = 400, 12, 1.6
_OFF_CENTRE_COST, _TOP_COST, _INWARD_COST = 0.22, 0.1, 3.0


class _Place(NamedTuple):
    cost: float
    x: float
    y: float
    scale: float


def label_for(picture: Picture, design: Design) -> list[Layer]:
    """A picture has an up side, so its text is written once."""
    words, font = design.theme.back_text.strip(), design.theme.title_font
    text = set_text(words, font, Box(-_WIDEST_TEXT / 2, -38, _WIDEST_TEXT, 76), 62, 26)
    ribbon = _ribbon(design.easel(), field_of(design), text)
    half_width, half_height = _half_size(text)
    worth = _worth(picture, design)
    place = min(
        place
        for scale in _SCALES
        if scale == 1 or text.size * scale >= 26
        for place in _places(design, worth, half_width + _TAIL + 3, half_height + _DROP + 3, scale)
    )
    placed = ribbon.scaled(place.scale).moved(place.x + design.right, place.y + design.bottom)
    return placed.scaled(design.unit).layers


def _half_size(text: Paragraph) -> tuple[float, float]:
    """Of the ribbon's front."""
    return text.width / 2 + _PADDING, text.height / 2 + 17


def _ribbon(easel: Easel, field: Field, text: Paragraph) -> Easel:
    x, y = _half_size(text)
    top, bottom = _DROP - y, _DROP + y
    tail = path(
        f"M {x - 22} {top} H {x + _TAIL} L {x + _TAIL - 20} {_DROP} L {x + _TAIL} {bottom} H {x - 22} Z"
    )
    fold = path(f"M {x - 22} {y} H {x} L {x - 22} {bottom} Z")
    front = rect(-x, -y, 2 * x, 2 * y)
    field.inlay(easel, tail.paired(), field.ground, 0.7)
    field.inlay(easel, fold.paired(), field.soft, 0.7)
    field.inlay(easel, front, weight=0.7)
    easel.fill(stroke(path(f"M {10 - x} {8 - y} H {x - 10}").around(2), 1.6), field.accent)
    easel.fill(sparkle(9).moved(x - 19, 0).paired(), field.accent)
    easel.write(text, field.lettering)
    return easel


def _worth(picture: Picture, design: Design) -> Floats:
    """For each cell of the card as it is seen, how much would be lost by hiding it. The average is about 1."""
    pixels = picture.render(_JUDGED_SIDE / min(design.size))
    interest = np.sqrt(interest_of(pixels))
    y, x = (
        np.arange(0.5, 2 * reach / _CELL) * _CELL / (2 * reach) for reach in (design.bottom, design.right)
    )
    cells = (np.minimum(shares * len(interest), len(interest) - 1).astype(int) for shares in (y, x))
    worth: Floats = (interest / interest.mean())[np.ix_(*cells)]
    for face in find_faces(pixels):
        across = np.abs(x * pixels.shape[1] - face.centre[0]) / face.width
        down = np.abs(y * pixels.shape[0] - face.centre[1]) / face.height
        worth += _FACE_COST * np.outer(down < 0.6, across < 0.6) + _HEAD_COST * np.outer(
            down < 1, across < 0.85
        )
    return worth


def _places(
    design: Design, worth: Floats, half_width: float, half_height: float, scale: float
) -> list[_Place]:
    """Inside the safe margin. A ribbon looks best in the middle of the foot, and worst far from an edge."""
    half_width, half_height = half_width * scale, half_height * scale
    right = max(design.right - design.margin - half_width - 6, 0)
    bottom = design.bottom - design.margin - half_height - 6
    places = []
    for side in (0, -1, 1):
        for level in np.linspace(-1, 1, 21).tolist():
            x, y = side * right, level * bottom
            rows, columns = (
                slice(int((middle - half) / _CELL), int((middle + half) / _CELL) + 1)
                for middle, half in ((y + design.bottom, half_height), (x + design.right, half_width))
            )
            cost = (
                float(worth[rows, columns].mean()) * scale
                + _SHRINKING_COST * (1 - scale)
                + _OFF_CENTRE_COST * abs(side)
                + _TOP_COST * (level < 0)
                + _INWARD_COST * (1 - abs(level))
            )
            places.append(_Place(cost, x, y, scale))
    return places
