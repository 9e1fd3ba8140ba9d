"""The animals, the best known first."""

from procedural.cards.artwork.sets.scenes import Scene, grass, ice, night, sand, sea_bed, waves

from . import birds, farm, pets, safari, water, woodland

PICTURES = {
    "Cat": Scene(pets.cat, "#cfeaf7", grass),
    "Dog": Scene(pets.dog, "#fff0b3", grass),
    "Pig": Scene(farm.pig, "#d5f1e4", grass),
    "Fish": Scene(water.fish, "#a9e0f2", sea_bed),
    "Lion": Scene(safari.lion, "#c8ecec", sand),
    "Elephant": Scene(safari.elephant, "#ffe0c2", sand),
    "Duck": Scene(birds.duck, "#e4dcf7", grass),
    "Frog": Scene(water.frog, "#ffe1e4", waves),
    "Cow": Scene(farm.cow, "#bfe3fa", grass),
    "Rabbit": Scene(pets.rabbit, "#ddd2f5", grass),
    "Monkey": Scene(safari.monkey, "#dff2c4", grass),
    "Owl": Scene(birds.owl, "#5661a8", night),
    "Sheep": Scene(farm.sheep, "#ffd6df", grass),
    "Giraffe": Scene(safari.giraffe, "#cfe6fb", sand),
    "Mouse": Scene(pets.mouse, "#ffe9a8", grass),
    "Penguin": Scene(birds.penguin, "#b5dcf5", ice),
    "Bear": Scene(woodland.bear, "#d3eedb", grass),
    "Butterfly": Scene(woodland.butterfly, "#fff3c4", grass),
    "Whale": Scene(water.whale, "#ffedd0", waves),
    "Fox": Scene(woodland.fox, "#d9e4fa", grass),
    "Turtle": Scene(water.turtle, "#ffe3c7", sand),
    "Snail": Scene(woodland.snail, "#d6f0fa", grass),
    "Crab": Scene(water.crab, "#b9ebe3", sea_bed),
    "Octopus": Scene(water.octopus, "#b3dcf7", sea_bed),
}
