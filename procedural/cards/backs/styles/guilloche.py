"""Interlaced waves, as engraved on a banknote."""

import numpy as np

from pixeltools import circle

from ....art.ornaments import through
from ...aces import rosette
from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    pitch = field.random.uniform(34, 44) * field.zoom**2
    y = np.linspace(-1, 1, 161) * (field.bottom + 10)
    wave = through(pitch * np.sin(y * 1.3 / pitch) + 1j * y, closed=False).paired()
    columns = np.unique(field.grid(pitch).real)
    easel.line(wave.at(columns), field.soft, 0.7)

    lobes, strands = 2 * int(field.random.integers(6, 11)), 2 if easel.small else 5
    satellite = min(field.bottom - 108, 400)
    for places, radius, depth, count in (
        ([-1j * satellite, 1j * satellite], 62, 28, 8),
        ([0j], 208, 52, lobes),
    ):
        easel.fill(circle(0, 0, radius + depth + 9).at(places), field.deep)
        easel.line(rosette(radius, depth, count, strands - (radius < 100)).at(places), field.light, 0.62)
        easel.line(
            (circle(0, 0, radius + depth + 9) + circle(0, 0, radius - depth - 7)).at(places),
            field.accent,
            1.2,
        )
