"""Casting twelve people from a seed.

Parts are dealt like cards, so none repeats within a rank until all have been used. Each rank has a wardrobe of its
own, which is what tells them apart: kings have beards and crowns, queens lace and jewels, and jacks a feathered hat.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from procedural.art.choices import Option, one_of, sample
from procedural.cards.playing_cards import SUITS
from procedural.seeds import random_source

from . import poses
from .backdrops import BACKDROPS, Backdrop
from .body import beards, expressions, hair
from .body.arms import CUFFS
from .body.beards import Beard
from .body.expressions import Expression
from .body.faces import JAWS, NOSES, Features, View
from .body.hair import Hair
from .body.heads import CourtHead
from .contours import Part
from .costume import crowns, hats, headdresses, robes
from .costume.cloth import DYES, WEAVES
from .costume.robes import Robe
from .costume.sashes import CLASPS, CUTS, ORNAMENTS, Sash
from .house import HOUSE
from .inks import SKINS
from .people import Costume, Person
from .props import jacks, kings, queens, tokens


class Wardrobe(NamedTuple):
    headgear: tuple[Part, ...]
    hair: tuple[Hair, ...]
    beards: tuple[Beard | None, ...]
    robes: tuple[Robe, ...]
    props: tuple[Part, ...]
    tokens: tuple[Part, ...]
    expressions: tuple[Expression, ...]
    collars: tuple[Part | None, ...] = (None,)
    standing_collars: tuple[Part | None, ...] = (None,)


# fmt: off
_WARDROBES = {
    "king": Wardrobe(
        (crowns.spiked, crowns.arched, crowns.turban, crowns.trefoil, crowns.mural, crowns.lilied, crowns.domed),
        (hair.MANE, hair.RINGLETS, hair.CROPPED, hair.PAGEBOY, hair.LOCS),
        (beards.LONG, beards.FORKED, beards.ROUND, beards.POINTED, beards.SPADE, beards.TRIMMED),
        (robes.tippet, robes.stole, robes.armour),
        (kings.sword, kings.sceptre, kings.axe, kings.orb, kings.mace, kings.key, kings.trident),
        (tokens.globe, tokens.goblet, tokens.hourglass, tokens.pip),
        (expressions.STERN, expressions.PROUD, expressions.MERRY, expressions.KINDLY, expressions.SLY,
         expressions.LAUGHING),
    ),
    "queen": Wardrobe(
        (headdresses.tiara, headdresses.peaked, headdresses.sun, headdresses.crescent, headdresses.wreath,
         headdresses.coronet, headdresses.wrapped),
        (hair.WAVES, hair.SLEEK, hair.CLOUD, hair.BRAIDS, hair.COILS, hair.LOCS),
        (None,),
        (robes.gown, robes.bodice, robes.wrap),
        (queens.rose, queens.lily, queens.tulip, queens.sunflower, queens.mirror, queens.fan, queens.wand),
        (tokens.dove, tokens.fruit, tokens.goblet, tokens.pip),
        (expressions.SERENE, expressions.PROUD, expressions.MERRY, expressions.COY, expressions.SLY,
         expressions.WISTFUL, expressions.DEMURE),
        standing_collars=(robes.lace_fan, robes.wings, robes.veil),
    ),
    "jack": Wardrobe(
        (hats.beret, hats.helmet, hats.brimmed, hats.archers, hats.tricorne, hats.slashed, hats.stocking),
        (hair.PAGEBOY, hair.CROPPED, hair.RINGLETS, hair.TOUSLED, hair.LOCS),
        (None, None, None, None, beards.MOUSTACHE),
        (robes.doublet, robes.tabard, robes.baldric),
        (jacks.halberd, jacks.lute, jacks.banner, jacks.bow, jacks.arrow, jacks.torch, jacks.trumpet, jacks.lantern),
        (tokens.fruit, tokens.dove, tokens.hourglass, tokens.pip),
        (expressions.BOLD, expressions.SLY, expressions.MERRY, expressions.WINKING, expressions.WISTFUL,
         expressions.STERN),
        collars=(robes.ruff, robes.falling_collar, robes.cravat),
    ),
}
# fmt: on
HAIR_COLORS = {
    "fair": ("golden", "ginger", "auburn", "chestnut", "black"),
    "light": ("golden", "auburn", "chestnut", "black"),
    "olive": ("chestnut", "black", "auburn"),
    "brown": ("black", "black", "chestnut"),
    "dark": ("black",),
}
_VIEWS: tuple[View, ...] = ("front", "three-quarter", "three-quarter", "profile")
_FRONTAL_ONLY = (headdresses.peaked, headdresses.sun, headdresses.crescent)  # They are flat, not round.
# Their feathers must trail away from the large pip.
_PLUMED = (hats.beret, hats.helmet, hats.brimmed, hats.tricorne, hats.archers, hats.slashed)
_UPRIGHT_ONLY = (jacks.bow, jacks.banner, jacks.lantern)  # A bow needs room below, and the others hang.
_POSES = (poses.OATH, poses.GUARD, poses.GREETING, poses.SALUTE, poses.OFFERING, poses.ENTHRONED)


def _per_suit(random: np.random.Generator, options: Sequence[Option]) -> list[Option]:
    return sample(random, options, len(SUITS))


@lru_cache(maxsize=8)
def cast_of(seed: int) -> dict[tuple[str, str], Person]:
    """Return the twelve people of a seed, by rank and suit."""
    if seed == 0:
        return HOUSE
    random = random_source(seed, "cast")
    parts = [_per_suit(random, list(options)) for options in (CUTS, ORNAMENTS, CLASPS)]
    sashes = [Sash(*choice) for choice in zip(*parts, strict=True)]
    backdrops = sample(random, BACKDROPS, len(_WARDROBES))
    return {
        (rank, suit): person
        for rank, backdrop in zip(_WARDROBES, backdrops, strict=True)
        for suit, person in zip(SUITS, _four_of(random, rank, backdrop, sashes), strict=True)
    }


def _four_of(random: np.random.Generator, rank: str, backdrop: Backdrop, sashes: list[Sash]) -> list[Person]:
    wardrobe = _WARDROBES[rank]
    parts = zip(
        _heads(random, rank),
        _costumes(random, rank),
        _per_suit(random, _POSES),
        _per_suit(random, wardrobe.props),
        _per_suit(random, wardrobe.tokens),
        sashes,
        strict=True,
    )
    return [
        Person(head, costume, _pose_for(prop, pose), prop, _token_for(prop, token), backdrop, sash)
        for head, costume, pose, prop, token, sash in parts
    ]


def _pose_for(prop: Part, pose: poses.Pose) -> poses.Pose:
    if prop is jacks.lute:
        return poses.PLAYING
    return poses.upright(pose) if prop in _UPRIGHT_ONLY else pose


def _token_for(prop: Part, token: Part) -> Part:
    return tokens.dove if prop is kings.orb and token is tokens.globe else token


def _heads(random: np.random.Generator, rank: str) -> list[CourtHead]:
    wardrobe = _WARDROBES[rank]
    headgear, views = _per_suit(random, wardrobe.headgear), _per_suit(random, _VIEWS)
    in_profile = views.index("profile")
    if headgear[in_profile] in _FRONTAL_ONLY:
        suited = next(place for place, worn in enumerate(headgear) if worn not in _FRONTAL_ONLY)
        views[in_profile], views[suited] = views[suited], views[in_profile]
    parts = zip(
        _faces(random, rank),
        _per_suit(random, wardrobe.hair),
        headgear,
        views,
        _per_suit(random, (False, True)),
        _per_suit(random, wardrobe.beards),
        strict=True,
    )
    return [
        CourtHead(face, _hair_color(random, face), style, worn, view, looks_left or worn in _PLUMED, beard)
        for face, style, worn, view, looks_left, beard in parts
    ]


def _hair_color(random: np.random.Generator, face: Features) -> str:
    return one_of(random, ("white", "grey") if face.is_wrinkled else HAIR_COLORS[face.skin])


def _faces(random: np.random.Generator, rank: str) -> list[Features]:
    is_queen = rank == "queen"
    features = zip(
        _per_suit(random, list(SKINS)),
        _per_suit(random, ("oval", "heart", "round") if is_queen else list(JAWS)),
        _per_suit(random, ("fine", "fine", "straight", "broad") if is_queen else list(NOSES)),
        _per_suit(random, _WARDROBES[rank].expressions),
        strict=True,
    )
    faces = [Features(*choice)._replace(has_makeup=is_queen) for choice in features]
    if rank == "king":
        ages = _per_suit(random, (True, True, False, False, False))
        return [face._replace(is_wrinkled=is_old) for face, is_old in zip(faces, ages, strict=True)]
    return [face._replace(freckled=face.skin == "fair" and random.random() < 0.5) for face in faces]


def _costumes(random: np.random.Generator, rank: str) -> list[Costume]:
    wardrobe = _WARDROBES[rank]
    puffs = {"king": (False,), "queen": (True, False), "jack": (True,)}[rank]
    weaves = zip(*(_per_suit(random, WEAVES) for _ in range(3)), strict=True)
    parts = zip(
        _per_suit(random, wardrobe.robes),
        weaves,
        _per_suit(random, DYES),
        _per_suit(random, CUFFS),
        _per_suit(random, puffs),
        _per_suit(random, wardrobe.collars),
        _per_suit(random, wardrobe.standing_collars),
        strict=True,
    )
    return [Costume(*choice) for choice in parts]
