"""The animals, the best known first. Each is drawn from -100 to 100 across, and stands on y = 100."""

from functools import partial

from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.sets.crayon import Crayon
from procedural.cards.artwork.sets.panels import Illustration, SetPanel

from . import birds, farm, pets, safari, water, woodland
from .habitats import STAGE, draw_habitat, grass, ice, night, sand, sea_bed, waves

_ANIMALS = {
    "Cat": (pets.cat, "#cfeaf7", grass),
    "Dog": (pets.dog, "#fff0b3", grass),
    "Pig": (farm.pig, "#d5f1e4", grass),
    "Fish": (water.fish, "#a9e0f2", sea_bed),
    "Lion": (safari.lion, "#c8ecec", sand),
    "Elephant": (safari.elephant, "#ffe0c2", sand),
    "Duck": (birds.duck, "#e4dcf7", grass),
    "Frog": (water.frog, "#ffe1e4", waves),
    "Cow": (farm.cow, "#bfe3fa", grass),
    "Rabbit": (pets.rabbit, "#ddd2f5", grass),
    "Monkey": (safari.monkey, "#dff2c4", grass),
    "Owl": (birds.owl, "#5661a8", night),
    "Sheep": (farm.sheep, "#ffd6df", grass),
    "Giraffe": (safari.giraffe, "#cfe6fb", sand),
    "Mouse": (pets.mouse, "#ffe9a8", grass),
    "Penguin": (birds.penguin, "#b5dcf5", ice),
    "Bear": (woodland.bear, "#d3eedb", grass),
    "Butterfly": (woodland.butterfly, "#fff3c4", grass),
    "Whale": (water.whale, "#ffedd0", waves),
    "Fox": (woodland.fox, "#d9e4fa", grass),
    "Turtle": (water.turtle, "#ffe3c7", sand),
    "Snail": (woodland.snail, "#d6f0fa", grass),
    "Crab": (water.crab, "#b9ebe3", sea_bed),
    "Octopus": (water.octopus, "#b3dcf7", sea_bed),
}


def _draw(name: str, easel: Easel, design: Design, panel: SetPanel) -> None:
    draw_animal, sky, habitat = _ANIMALS[name]
    draw_habitat(easel, design, panel, sky, habitat)
    pen = Crayon(design.small)
    draw_animal(pen)
    easel.add(panel.holding(pen, STAGE))


PICTURES: dict[str, Illustration] = {name: partial(_draw, name) for name in _ANIMALS}
