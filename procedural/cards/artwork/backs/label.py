"""The text of a picture back: on a ribbon, where it hides least."""

from typing import NamedTuple

import numpy as np

from pixeltools import Picture, path, rect, stroke
from pixeltools.arrays import Floats
from pixeltools.drawing import Layer
from procedural.art.flourishes import sparkle
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.photos.face_finding.finding import find_faces
from procedural.cards.photos.placing import saliency_map
from procedural.typography.paragraphs import Paragraph

from .field import Field, field_of
from .lettering import set_text

_SALIENCY_SIDE = 480  # pixels, of the card's shorter side
_CELL = 10  # in the design's units
_PADDING = 40  # on either side of the text
_TAIL, _DROP = 44, 14  # how far a tail reaches past the ribbon's front, and below it
_CLEARANCE, _INSET = 3, 6  # around the ribbon, and inside the safe margin
_TEXT_BOX = Box(-245, -38, 490, 76)
_TEXT_SIZE, _LEGIBLE_SIZE = 62, 26
_SMALLER_SCALES = (0.8, 0.64)
# Costs, in units of the picture's average interest.
_FACE_COST, _HEAD_COST, _SHRINKING_COST = 412, 12, 1.6
_OFF_CENTRE_COST, _TOP_COST, _INWARD_COST = 0.22, 0.1, 3.0


class _RibbonPlacement(NamedTuple):
    cost: float
    x: float
    y: float
    scale: float


def label_for(picture: Picture, design: Design) -> list[Layer]:
    """Return a ribbon with the back's text, placed on the picture. That has an up side, so there is only one."""
    words, font = design.theme.back_text.strip(), design.theme.title_font
    text = set_text(words, font, _TEXT_BOX, _TEXT_SIZE, _LEGIBLE_SIZE)
    ribbon = _ribbon(design.easel(), field_of(design), text)
    importance = _importance(picture, design)
    places = _placements(design, importance, text, 1)
    for scale in _SMALLER_SCALES:
        if text.size * scale >= _LEGIBLE_SIZE:
            places += _placements(design, importance, text, scale)
    place = min(places)
    placed = ribbon.scaled(place.scale).moved(place.x + design.right, place.y + design.bottom)
    return placed.scaled(design.unit).layers


def _half_size(text: Paragraph) -> tuple[float, float]:
    """Return half the width and half the height of the ribbon's front."""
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


def _importance(picture: Picture, design: Design) -> Floats:
    """Return how much would be lost by hiding each cell of the card, as (rows, columns). The mean is about 1."""
    pixels = picture.render(_SALIENCY_SIDE / min(design.size))
    interest = np.sqrt(saliency_map(pixels))
    x, y = _cell_middles(2 * design.right), _cell_middles(2 * design.bottom)
    side = len(interest)
    rows, columns = (np.minimum(shares * side, side - 1).astype(int) for shares in (y, x))
    importance: Floats = (interest / interest.mean())[np.ix_(rows, columns)]
    for face in find_faces(pixels):
        across = np.abs(x * pixels.shape[1] - face.centre[0]) / face.width
        down = np.abs(y * pixels.shape[0] - face.centre[1]) / face.height
        on_face, on_head = np.outer(down < 0.6, across < 0.6), np.outer(down < 1, across < 0.85)
        importance += np.select([on_face, on_head], [_FACE_COST, _HEAD_COST])
    return importance


def _cell_middles(length: float) -> Floats:
    """Return the middles of the cells along a side of the card, as shares of its length."""
    return np.arange(0.5, length / _CELL) * _CELL / length


def _cells_under(middle: float, half_length: float) -> slice:
    return slice(int((middle - half_length) / _CELL), int((middle + half_length) / _CELL) + 1)


def _placements(design: Design, importance: Floats, text: Paragraph, scale: float) -> list[_RibbonPlacement]:
    """List places inside the safe margin, each with its cost. The middle of the foot is preferred."""
    front_x, front_y = _half_size(text)
    half_width, half_height = (front_x + _TAIL + _CLEARANCE) * scale, (front_y + _DROP + _CLEARANCE) * scale
    right = max(design.right - design.margin - half_width - _INSET, 0)
    bottom = design.bottom - design.margin - half_height - _INSET
    places = []
    for side in (0, -1, 1):
        for level in np.linspace(-1, 1, 21).tolist():
            x, y = side * right, level * bottom
            rows = _cells_under(y + design.bottom, half_height)
            columns = _cells_under(x + design.right, half_width)
            cost = (
                float(importance[rows, columns].mean()) * scale
                + _SHRINKING_COST * (1 - scale)
                + _OFF_CENTRE_COST * abs(side)
                + (_TOP_COST if level < 0 else 0)
                + _INWARD_COST * (1 - abs(level))
            )
            places.append(_RibbonPlacement(cost, x, y, scale))
    return places
