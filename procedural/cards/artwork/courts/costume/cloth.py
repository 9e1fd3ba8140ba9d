"""Woven patterns, and the ways to colour a costume."""

from typing import Literal, NamedTuple

from procedural.art import patterns
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel, Fill

WEAVES = ("lattice", "dots", "scales", "chevrons", "checks", "stripes")
Dye = Literal["main", "deep", "gold", "light"]


class Dyes(NamedTuple):
    """The ground of each garment. Neighbours differ, and the suit's colour always has the most room."""

    robe: Dye
    under: Dye
    sleeves: Dye
    cloak: Dye
    edging: Dye


STATELY = Dyes("main", "light", "gold", "deep", "light")
BRIGHT = Dyes("main", "gold", "light", "deep", "gold")
SOMBRE = Dyes("deep", "gold", "light", "main", "gold")
GILDED = Dyes("gold", "main", "deep", "main", "light")
FESTIVE = Dyes("deep", "main", "gold", "main", "light")
DYES = (STATELY, BRIGHT, SOMBRE, GILDED, FESTIVE)


def woven(easel: Easel, inks: Inks, weave: str, size: float, dye: Dye) -> Fill:
    """Return a cloth of one of the figure's colours, with its pattern in another that suits it."""
    if easel.small:  # There the suit's colour matters more than the costume.
        return {"main": inks.main, "deep": inks.deep, "gold": inks.main, "light": inks.pale}[dye]
    thread = {"main": inks.gold, "deep": inks.gold, "gold": inks.deep, "light": inks.main}[dye]
    if weave == "checks" and dye in ("main", "deep"):  # Half would be gold, and drown the suit's colour.
        thread = inks.deep if dye == "main" else inks.main
    return cloth(easel, weave, size, thread, getattr(inks, dye))


def cloth(easel: Easel, weave: str, size: float, ink: str, ground: str) -> Fill:
    """Return a weave's pattern as a paint. A small card gets the plain ground."""
    if easel.small:
        return ground
    match weave:
        case "dots":
            return patterns.dots(size * 0.8, ink, ground, weight=0.32).rotated(45)
        case "scales":
            return patterns.scales(size * 1.2, ink, ground, weight=0.16)
        case "chevrons":
            return patterns.chevrons(size * 1.3, ink, ground, weight=0.18)
        case "checks":
            return patterns.checks(size, ink, ground).rotated(45).scaled(0.8, 1.25)
        case "stripes":
            return patterns.stripes(size * 0.7, ink, ground, weight=0.2)
    return patterns.lattice(size, ink, ground, weight=0.11)
