"""What is behind an animal: a plain sky and some ground, quiet enough not to be looked at."""

from pixeltools import Region, circle, ellipse, path, rect, stroke

from ...easel import Design, Easel
from ...theme import mixed
from ..crayon import INK, WHITE
from ..panels import Panel

STAGE = (-104, -122, 104, 122)
GRASS, SAND, ICE, SEA = "#a9d97f", "#f2d08a", "#f1f8fe", "#f5e3b3"
"""The ground's colours. `SEA` is that of the sea bed."""
_FAR = 400  # beyond the edge of the widest card


def draw_habitat(easel: Easel, design: Design, panel: Panel, sky: str, ground: str) -> None:
    scene = easel.blank()
    light, dark = design.washed(mixed(sky, WHITE, 0.4)), design.washed(mixed(ground, "#2c7a4b", 0.4))
    scene.fill(circle(0, -8, 94), light)
    if ground == SEA:
        _sea_bed(scene, design)
    else:
        scene.fill(_land(74), design.washed(ground))
        scene.fill(ellipse(0, 100, 70, 8), design.washed(mixed(ground, INK, 0.14)))
    if ground == GRASS and not design.small:
        tuft = path("M -3 0 L -6 -6 M 0 0 V -8 M 3 0 L 6 -6")
        scene.fill(stroke(tuft.at([-86 + 110j, 84 + 114j, -150 + 100j, 160 + 106j]), 1.8), dark)
    easel.fill(panel.shape, design.washed(sky))
    placed = panel.holding(scene, STAGE)
    easel.layers += [layer._replace(region=layer.region & panel.shape) for layer in placed.layers]


def _land(horizon: float) -> Region:
    return ellipse(0, horizon + 60, _FAR, 60) | rect(-_FAR, horizon + 30, 2 * _FAR, _FAR)


def _sea_bed(scene: Easel, design: Design) -> None:
    weed = path("M 0 0 q -8 -10 0 -20 t 0 -20 M 9 0 q 7 -7 2 -14 t 2 -12")
    scene.fill(stroke(weed.at([-90 + 108j, 82 + 112j, -165 + 112j, 160 + 110j]), 5), design.washed("#6cc5a0"))
    scene.fill(_land(100), design.washed(SEA))
    bubbles = circle(0, 0, 1).at([-84 - 84j, -72 - 102j, 86 - 98j, 150 - 20j, -155 - 30j], [4, 6, 5, 6, 5])
    scene.fill(stroke(bubbles, 1.8), WHITE)
