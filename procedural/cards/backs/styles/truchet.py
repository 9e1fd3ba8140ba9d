"""Ribbons that wander through randomly turned tiles."""

import numpy as np

from pixeltools import circle, path, stroke

from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    pitch = 66 * field.zoom
    places = field.grid(pitch, between=True)
    turns = field.random.choice(np.array([1, 1j]), len(places) // 2)
    tile = path("M -.5 0 A .5 .5 0 0 0 0 -.5 M .5 0 A .5 .5 0 0 0 0 .5").scaled(pitch)
    ribbons = tile.at(places, np.concatenate([turns, turns[::-1]]))
    easel.fill(stroke(ribbons, pitch * 0.38), field.accent)
    easel.fill(stroke(ribbons, pitch * 0.38 - 2 * easel.weight), field.deep)
    easel.detail(ribbons, field.light, 0.7)
    easel.fill(circle(0, 0, pitch * 0.09).at(field.grid(pitch)), field.soft)
