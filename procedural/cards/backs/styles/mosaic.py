"""Rings of small tiles, laid in petals around the medallion."""

import math

import numpy as np

from pixeltools import rect

from ...easel import Easel
from ...theme import mixed
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    pitch = 22 * field.zoom
    petals = 2 * int(field.random.integers(3, 7))
    rings = []
    for radius in np.arange(6 * 22, math.hypot(field.right, field.bottom) + pitch, pitch):
        count = 2 * petals * max(1, int(math.pi * radius / pitch / petals + 0.3))
        rings.append(-1j * radius * np.exp(2j * np.pi * np.arange(count // 2) / count))
    places = np.concatenate(rings)
    places = places[
        (np.abs(places.real) < field.right + pitch) & (np.abs(places.imag) < field.bottom + pitch)
    ]
    reach = np.abs(places) - 62 * np.abs(np.cos(petals * np.angle(places * 1j) / 2))
    glazes = [field.light, field.accent, field.soft, field.ground, field.ground, field.soft]
    glaze = (reach / 34).astype(int) % len(glazes)
    is_dull = field.random.random(len(places)) < 0.35
    tile = rect(-pitch * 0.42, -pitch * 0.4, pitch * 0.84, pitch * 0.8, 3)
    easel.fill(field.area, field.deep)
    for number, color in enumerate(glazes):
        for dull in (False, True):
            chosen = places[(glaze == number) & (is_dull == dull)]
            easel.fill(
                tile.at(chosen, chosen / np.abs(chosen)).around(2), mixed(color, field.deep, 0.22 * dull)
            )
