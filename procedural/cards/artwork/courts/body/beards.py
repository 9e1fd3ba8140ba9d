"""Beards and moustaches."""

from typing import NamedTuple

from pixeltools import path, stroke
from pixeltools.drawing import Shape
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

# From under the lip to the ear.
_CHEEK = "M 0 69 C 30 69 22 44 38 42 C 52 38 56 20 64 0"
_CHEEK_IN_PROFILE = "M 61 66 C 44 70 34 60 38 44 C 22 40 12 24 8 -6 L -4 6"
_MOUSTACHES = {
    "drooping": "M 0 38 C 18 30 42 44 46 88 C 34 62 16 54 0 49",
    "curled": "M 0 38 C 16 30 28 50 44 42 C 52 38 54 32 52 26 C 68 44 46 72 0 49",
    "full": "M 0 39 C 18 34 34 42 36 62 C 24 54 12 51 0 49",
    "pointed": "M 0 39 C 14 32 28 50 58 30 C 48 58 20 56 0 48",
    "thin": "M 0 42 C 12 37 22 48 36 39 C 30 51 12 49 0 46",
}


class Beard(NamedTuple):
    moustache: str
    edge: str = ""
    """Two curves from the right ear down. Without them, the chin is bare."""
    length: float = 0
    """Where it ends in the middle."""


LONG = Beard("drooping", "C 74 40 60 64 64 96 C 66 140 22 156 0 200", 200)
FORKED = Beard("curled", "C 72 40 68 66 58 94 C 50 120 60 146 36 166", 128)
ROUND = Beard("full", "C 72 30 74 56 64 84 C 54 114 28 130 0 130", 130)
POINTED = Beard("pointed", "C 66 30 64 52 50 78 C 36 104 12 116 0 152", 152)
SPADE = Beard("curled", "C 70 30 66 60 60 86 C 56 110 60 130 52 150", 158)
TRIMMED = Beard("full", "C 68 24 66 50 54 72 C 42 94 22 104 0 104", 104)
MOUSTACHE = Beard("thin")


def draw_beard(easel: Easel, inks: Inks, beard: Beard) -> None:
    if beard.edge:
        middle = path(f"M 0 69 C 0 80 0 90 0 96 C 0 100 0 {beard.length - 4} 0 {beard.length}")
        strands = middle + middle.toward(path(f"M 64 0 {beard.edge}"), 5)
        _draw_with_strands(
            easel, inks, symmetric(f"{_CHEEK} {beard.edge} L 0 {beard.length}"), strands.paired()
        )
    easel.shape(symmetric(_MOUSTACHES[beard.moustache]), inks.hair, 0.8 if beard.edge else 0.5)


def draw_beard_in_profile(easel: Easel, inks: Inks, beard: Beard) -> None:
    if beard.edge:
        end = beard.length
        behind = f"C -16 50 -8 {end * 0.84} 50 {end}"
        before = f"C 80 {end * 0.84} 72 80 61 66"
        strands = path(f"M -4 6 {behind}").toward(path(f"M 61 50 C 72 80 80 {end * 0.84} 56 {end}"), 6)
        _draw_with_strands(easel, inks, path(f"{_CHEEK_IN_PROFILE} {behind} {before} Z"), strands)
    half = path(f"{_MOUSTACHES[beard.moustache]} Q -6 44 0 39 Z")
    easel.shape(half.scaled(-0.8, 1).moved(67, 1), inks.hair, 0.8 if beard.edge else 0.5)


def _draw_with_strands(easel: Easel, inks: Inks, outline: Shape, strands: Shape) -> None:
    easel.fill(outline, inks.hair)
    if not easel.small:
        easel.fill(stroke(strands, 2.2) & outline, inks.strand)
    easel.line(outline)
