"""The animals, the best known first. Each is drawn from -100 to 100 across, and stands on y = 100."""

from functools import partial

from ...easel import Design, Easel
from ..crayon import Crayon
from ..pairs import Pair
from ..panels import Panel, named_pair
from . import birds, farm, pets, safari, water, woodland
from .habitats import GRASS, ICE, SAND, SEA, STAGE, draw_habitat

_ANIMALS = {
    "Cat": (pets.cat, "#cfeaf7", GRASS),
    "Dog": (pets.dog, "#fff0b3", GRASS),
    "Pig": (farm.pig, "#d5f1e4", GRASS),
    "Fish": (water.fish, "#a9e0f2", SEA),
    "Lion": (safari.lion, "#c8ecec", SAND),
    "Elephant": (safari.elephant, "#ffe0c2", SAND),
    "Duck": (birds.duck, "#e4dcf7", GRASS),
    "Frog": (water.frog, "#ffe1e4", GRASS),
    "Cow": (farm.cow, "#bfe3fa", GRASS),
    "Rabbit": (pets.rabbit, "#ddd2f5", GRASS),
    "Monkey": (safari.monkey, "#dff2c4", GRASS),
    "Owl": (birds.owl, "#6470b3", GRASS),
    "Sheep": (farm.sheep, "#ffd6df", GRASS),
    "Giraffe": (safari.giraffe, "#cfe6fb", SAND),
    "Mouse": (pets.mouse, "#ffe9a8", GRASS),
    "Penguin": (birds.penguin, "#b5dcf5", ICE),
    "Bear": (woodland.bear, "#d3eedb", GRASS),
    "Butterfly": (woodland.butterfly, "#fff3c4", GRASS),
    "Whale": (water.whale, "#c9f0f0", SEA),
    "Fox": (woodland.fox, "#d9e4fa", GRASS),
    "Turtle": (water.turtle, "#ffe3c7", SAND),
    "Snail": (woodland.snail, "#d6f0fa", GRASS),
    "Crab": (water.crab, "#b9ebe3", SEA),
    "Octopus": (water.octopus, "#b3dcf7", SEA),
}


def pairs(design: Design) -> list[Pair]:
    return [named_pair(name, partial(_draw, name)) for name in _ANIMALS]


def _draw(name: str, easel: Easel, design: Design, panel: Panel) -> None:
    draw_animal, sky, ground = _ANIMALS[name]
    draw_habitat(easel, design, panel, sky, ground)
    pen = Crayon(design.small)
    draw_animal(pen)
    easel.add(panel.holding(pen, STAGE))
