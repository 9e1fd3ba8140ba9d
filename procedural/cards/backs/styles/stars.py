"""Eight-pointed stars and crosses, as in tilework."""

from pixeltools import circle, star

from ....art.ornaments import leaf
from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    pitch = field.span / field.random.uniform(4.0, 5.4) * field.zoom
    stars, crosses = field.grid(pitch), field.grid(pitch, between=True)
    tile = star(0, 0, pitch / 2, pitch * 0.383, 8)
    easel.fill(tile.at(stars), field.deep)
    easel.line(tile.at(stars), field.accent, 1.1)
    easel.detail(tile.scaled(0.8).at(stars), field.soft)
    easel.fill(leaf(pitch * 0.24, pitch * 0.1).moved(0, -pitch * 0.06).around(8).at(stars), field.accent)
    easel.fill(
        leaf(pitch * 0.19, pitch * 0.09).rotated(45).around(4).at(crosses)
        + circle(0, 0, pitch * 0.035).at(stars),
        field.light,
    )
