"""Casting the two jesters from a seed. They share nothing but their backdrop."""

from collections.abc import Sequence
from typing import NamedTuple

from procedural.art.choices import Option, one_of, pick_by_seed, sample
from procedural.cards.artwork.courts import backdrops
from procedural.cards.artwork.courts.backdrops import Backdrop
from procedural.cards.artwork.courts.body import expressions, hair
from procedural.cards.artwork.courts.body.arms import CUFFS
from procedural.cards.artwork.courts.body.faces import JAWS, NOSES, Features
from procedural.cards.artwork.courts.body.heads import CourtHead
from procedural.cards.artwork.courts.casting import HAIR_COLORS
from procedural.cards.artwork.courts.contours import Part
from procedural.cards.artwork.courts.inks import SKINS
from procedural.seeds import random_source

from . import acts, outfits, toys

_HAIR = (hair.RINGLETS, hair.TOUSLED, hair.PAGEBOY, hair.CROPPED)
_BACKDROPS = (backdrops.halo, backdrops.rosette, backdrops.starburst)


class Jester(NamedTuple):
    act: acts.Act
    head: CourtHead
    prop: Part | None
    juggled: toys.Juggled
    makeup: Part
    collar: Part
    weave: str
    cuff: str
    backdrop: Backdrop


# fmt: off
_HOUSE = {
    "red": Jester(
        acts.DANCING,
        CourtHead(Features("light", "heart", "hooked", expressions.WINKING), "auburn", hair.RINGLETS,
                  outfits.three_horns),
        toys.bauble, toys.pips, outfits.rouge, outfits.dagged_collar, "checks", "lace", backdrops.starburst,
    ),
    "black": Jester(
        acts.JUGGLING,
        CourtHead(Features("fair", "oval", "fine", expressions.GLEEFUL), "black", hair.TOUSLED, outfits.two_horns),
        None, toys.cards, outfits.spangles, outfits.frilled_collar, "checks", "flared", backdrops.starburst,
    ),
}
# fmt: on


def jesters_of(seed: int) -> dict[str, Jester]:
    """Return the two jesters of a seed, under "red" and "black"."""
    if seed == 0:
        return _HOUSE
    random = random_source(seed, "jesters")

    def two_of(options: Sequence[Option]) -> list[Option]:
        return sample(random, options, 2)

    # Consecutive picks differ, so the two jokers do.
    pair = [pick_by_seed(2 * seed + place, "jesters' acts", acts.ACTS) for place in range(2)]
    features = zip(pair, *(two_of(list(kinds)) for kinds in (SKINS, JAWS, NOSES)), strict=True)
    faces = [Features(skin, jaw, nose, one_of(random, act.expressions)) for act, skin, jaw, nose in features]
    heads = [
        CourtHead(face, one_of(random, HAIR_COLORS[face.skin]), style, cap)
        for face, style, cap in zip(faces, two_of(_HAIR), two_of(outfits.CAPS), strict=True)
    ]
    parts = zip(
        pair,
        heads,
        [act.props[(seed + place) % len(act.props)] if act.props else None for place, act in enumerate(pair)],
        two_of(toys.JUGGLED),
        two_of(outfits.MAKEUP),
        two_of(outfits.COLLARS),
        two_of(("checks", "checks", "stripes", "dots", "chevrons")),
        two_of(CUFFS),
        [one_of(random, _BACKDROPS)] * 2,
        strict=True,
    )
    return {color: Jester(*choice) for color, choice in zip(_HOUSE, parts, strict=True)}
