"""An animal or a thing before a plain sky and some ground, which are quiet enough not to be looked at."""

from collections.abc import Callable
from dataclasses import dataclass

from pixeltools import circle, ellipse, path, rect, star, stroke
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors

from .crayon import INK, WHITE, Crayon
from .panels import SetPanel

_IN_VIEW = (-104, -122, 104, 122)  # the bounds that show on a panel of any shape
_FAR = 720  # beyond the edge of the widest card

Habitat = Callable[[Easel, Design], None]


@dataclass(frozen=True)
class Scene:
    figure: Callable[[Crayon], None]
    """It is drawn from -100 to 100 across, and stands on y = 100."""
    sky: str
    habitat: Habitat

    def __call__(self, easel: Easel, design: Design, panel: SetPanel) -> None:
        """Fill the panel with the scene."""
        behind, pen = easel.blank(), Crayon(design.small)
        behind.fill(circle(0, -8, 94), design.washed(mix_colors(self.sky, WHITE, 0.4)))
        self.habitat(behind, design)
        self.figure(pen)
        easel.fill(panel.shape, design.washed(self.sky))
        easel.add(panel.fit(behind, _IN_VIEW).clipped(panel.shape))
        easel.add(panel.fit(pen, _IN_VIEW))


def grass(scene: Easel, design: Design) -> None:
    _ground(scene, design, "#a9d97f")
    if not design.small:
        tuft = path("M -3 0 L -6 -6 M 0 0 V -8 M 3 0 L 6 -6")
        tufts = tuft.at([-86 + 112j, 84 + 115j, -150 + 100j, 160 + 106j])
        scene.fill(stroke(tufts, 1.8), design.washed("#74b35f"))


def sand(scene: Easel, design: Design) -> None:
    _ground(scene, design, "#f2d08a")
    pebbles = ellipse(0, 0, 4, 2.2).at([-86 + 108j, -76 + 113j, 84 + 112j, -150 + 100j, 160 + 106j])
    scene.fill(pebbles, design.washed("#d9ad62"))


def ice(scene: Easel, design: Design) -> None:
    _ground(scene, design, "#e3f0fb")
    flakes = [-84 - 60j, -66 - 100j, 74 - 92j, 90 - 64j, 30 - 110j, 150 - 20j, -155 - 30j]
    scene.fill(circle(0, 0, 3.5).at(flakes), WHITE)


def night(scene: Easel, design: Design) -> None:
    scene.fill(circle(0, -8, 94), design.washed("#fdf0b8"))
    places = [-84 - 92j, 84 - 100j, 4 - 111j, -92 + 72j, 150 - 30j, -155 - 10j]
    scene.fill(star(0, 0, 7, 3.2).at(places), design.washed("#ffe58a"))


def waves(scene: Easel, design: Design) -> None:
    for y, shift, color in ((48, 0, "#a3dcf2"), (92, 20, "#7cc6ea")):
        crests = " q 20 16 40 0" * (_FAR // 20)
        scene.fill(path(f"M {shift - _FAR} {y}{crests} V {_FAR} H {-_FAR} Z"), design.washed(color))


def sea_bed(scene: Easel, design: Design) -> None:
    weed = path("M 0 0 q -8 -10 0 -20 t 0 -20 M 9 0 q 7 -7 2 -14 t 2 -12")
    weeds = weed.at([-94 + 116j, 86 + 120j, -165 + 112j, 160 + 110j])
    scene.fill(stroke(weeds, 5), design.washed("#7fcfb0"))
    _land(scene, 98, design.washed("#f5dfa6"))
    bubbles = circle(0, 0, 1).at([-84 - 84j, -72 - 102j, 86 - 98j, 150 - 20j, -155 - 30j], [4, 6, 5, 6, 5])
    scene.fill(stroke(bubbles, 1.8), WHITE)


def _ground(scene: Easel, design: Design, color: str) -> None:
    _land(scene, 74, design.washed(color))
    scene.fill(ellipse(0, 100, 70, 8), design.washed(mix_colors(color, INK, 0.14)))


def _land(scene: Easel, horizon: float, color: str) -> None:
    scene.fill(ellipse(0, horizon + 60, 440, 60) | rect(-_FAR, horizon + 10, 2 * _FAR, _FAR), color)
