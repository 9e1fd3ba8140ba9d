"""A trellis of curved lines with a flower in each opening."""

from pixeltools import circle, path

from ....art.ornaments import leaf
from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    across = field.random.uniform(104, 136) * field.zoom
    down = 1.45 * across
    ogee = path("M 0 -.5 C 0 -.22 .5 -.28 .5 0 C .5 .28 0 .22 0 .5").scaled(across, down).paired()
    openings, others = field.grid(across, down), field.grid(across, down, between=True)
    easel.fill(ogee.at(openings), field.deep)
    easel.line(ogee.at(openings), field.accent)
    flower = leaf(across * 0.3, across * 0.13).around(2) + leaf(across * 0.22, across * 0.12).rotated(
        90
    ).around(2)
    easel.fill(flower.at(openings), field.accent)
    easel.fill(circle(0, -across * 0.13, across * 0.04).around(6).at(others), field.soft)
