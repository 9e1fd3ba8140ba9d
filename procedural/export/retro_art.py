"""The pixel art of the retro sheet. Sprites stand side by side; a letter is a colour and a dot is clear."""

import numpy as np

from pixeltools.arrays import Array


def _parse_sprites(names: str, art: str) -> dict[str, Array]:
    columns = zip(*(line.split() for line in art.strip().splitlines()), strict=True)
    return {
        name: np.array([list(row) for row in rows]) for name, rows in zip(names.split(), columns, strict=True)
    }


RANKS = _parse_sprites(
    "ace 1 2 3 4 5 6 7 8 9 10 jack queen king",
    """
    .##. .#.. ###. ###. #..# #### .##. #### .##. .##. #..##. ..## .##.. #..#
    #..# ##.. ...# ...# #..# #... #... ...# #..# #..# #.#..# ...# #..#. #.#.
    #..# .#.. ...# .##. #..# ###. ###. ..#. .##. #..# #.#..# ...# #..#. ##..
    #### .#.. .##. ...# #### ...# #..# ..#. #..# .### #.#..# ...# #..#. ##..
    #..# .#.. #... ...# ...# ...# #..# .#.. #..# ...# #.#..# #..# #.##. #.#.
    #..# ###. #### ###. ...# ###. .##. .#.. .##. .##. #..##. .##. .#### #..#
    """,
)
SUITS = _parse_sprites(
    "hearts diamonds clubs spades",
    """
    .##.##. ...#... ..###.. ...#...
    ####### ..###.. ..###.. ..###..
    ####### .#####. ##.#.## .#####.
    .#####. .#####. ####### #######
    ..###.. ..###.. ##.#.## ##.#.##
    ...#... ...#... ..###.. ..###..
    """,
)
JESTER = _parse_sprites(
    "jester",
    """
    ....gg....
    ....##....
    .##.##.##.
    ##########
    g.######.g
    ..gggggg..
    ..ssssss..
    ..s#ss#s..
    ..ssssss..
    ..s#ss#s..
    ...s##s...
    .##.##.##.
    """,
)["jester"]
