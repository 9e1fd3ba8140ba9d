"""The twelve people."""

from collections.abc import Callable
from typing import NamedTuple

from ..easel import Easel
from . import hair, headgear, props, robes
from .faces import Face
from .inks import Inks

Part = Callable[[Easel, Inks], None]


class Person(NamedTuple):
    face: Face
    hair_color: str
    hair: Callable[[Easel, Easel, Inks], None]
    headgear: Part
    prop: Part
    cloths: tuple[str, str]
    beard: Part | None = None
    collar: Part | None = None


# fmt: off
CAST = {
    ("king", "spades"): Person(
        Face("light", "oval", "hooded", "stern", "hooked", smile=0, turn=0.6),
        "white", hair.mane, headgear.spiked_crown, props.sword, ("lattice", "chevrons"), hair.long_beard,
    ),
    ("king", "hearts"): Person(
        Face("fair", "round", "open", "raised", "broad", smile=4, turn=-0.4),
        "auburn", hair.ringlets, headgear.arched_crown, props.sceptre, ("dots", "checks"), hair.forked_beard,
    ),
    ("king", "diamonds"): Person(
        Face("brown", "heart", "almond", "stern", "straight", smile=2, turn=0.8),
        "black", hair.cropped, headgear.turban, props.axe, ("scales", "stripes"), hair.pointed_beard,
    ),
    ("king", "clubs"): Person(
        Face("dark", "square", "hooded", "level", "broad", smile=3, turn=-0.6),
        "grey", hair.cropped, headgear.trefoil_crown, props.orb, ("chevrons", "dots"), hair.round_beard,
    ),
    ("queen", "spades"): Person(
        Face("light", "heart", "almond", "level", "fine", smile=1, turn=-0.8, painted=True),
        "black", hair.sleek, headgear.peaked_headdress, props.mirror, ("scales", "lattice"),
    ),
    ("queen", "hearts"): Person(
        Face("fair", "oval", "open", "arched", "fine", smile=4, turn=0.8, painted=True),
        "golden", hair.waves, headgear.pearl_tiara, props.rose, ("lattice", "dots"),
    ),
    ("queen", "diamonds"): Person(
        Face("dark", "oval", "almond", "arched", "broad", smile=3, turn=0.4, painted=True),
        "black", hair.cloud, headgear.sun_diadem, props.fan, ("chevrons", "scales"),
    ),
    ("queen", "clubs"): Person(
        Face("olive", "round", "open", "raised", "fine", smile=5, turn=-0.5, painted=True),
        "chestnut", hair.braids, headgear.flower_wreath, props.lily, ("dots", "stripes"),
    ),
    ("jack", "spades"): Person(
        Face("dark", "square", "open", "stern", "broad", smile=1, turn=1),
        "black", hair.cropped, headgear.helmet, props.halberd, ("scales", "stripes"), collar=robes.ruff,
    ),
    ("jack", "hearts"): Person(
        Face("olive", "heart", "open", "arched", "straight", smile=5, turn=1),
        "chestnut", hair.pageboy, headgear.beret, props.lute, ("stripes", "chevrons"), collar=robes.ruff,
    ),
    ("jack", "diamonds"): Person(
        Face("light", "oval", "hooded", "raised", "hooked", smile=3, turn=-1),
        "black", hair.ringlets, headgear.brimmed_hat, props.banner, ("checks", "dots"), hair.thin_moustache,
        robes.falling_collar,
    ),
    ("jack", "clubs"): Person(
        Face("fair", "round", "open", "level", "fine", smile=5, turn=0.7),
        "auburn", hair.tousled, headgear.archers_cap, props.bow, ("lattice", "checks"), collar=robes.falling_collar,
    ),
}
# fmt: on
