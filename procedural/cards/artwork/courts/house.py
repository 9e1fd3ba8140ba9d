"""The twelve people of seed 0."""

from . import backdrops, poses
from .body import beards, expressions, hair
from .body.faces import Features
from .body.heads import CourtHead
from .costume import cloth, crowns, hats, headdresses, robes
from .costume.sashes import Sash
from .people import Costume, Person
from .props import jacks, kings, queens, tokens

_SPADES, _HEARTS = Sash("tasselled", "leaves", "compass"), Sash("wave", "beads", "flower")
_DIAMONDS, _CLUBS = Sash("girdle", "stars", "sun"), Sash("streamer", "rope", "boss")

# fmt: off
HOUSE = {
    ("king", "spades"): Person(
        CourtHead(Features("light", "oval", "hooked", expressions.STERN, is_wrinkled=True),
             "white", hair.MANE, crowns.spiked, "three-quarter", beard=beards.LONG),
        Costume(robes.stole, ("lattice", "chevrons", "dots"), cloth.STATELY, "turned"),
        poses.ENTHRONED, kings.sword, tokens.globe, backdrops.halo, _SPADES,
    ),
    ("king", "hearts"): Person(
        CourtHead(Features("fair", "round", "broad", expressions.MERRY),
             "auburn", hair.RINGLETS, crowns.arched, beard=beards.FORKED),
        Costume(robes.tippet, ("dots", "checks", "lattice"), cloth.BRIGHT, "lace"),
        poses.OATH, kings.sceptre, tokens.goblet, backdrops.halo, _HEARTS,
    ),
    ("king", "diamonds"): Person(
        CourtHead(Features("brown", "heart", "straight", expressions.PROUD),
             "black", hair.CROPPED, crowns.turban, "profile", beard=beards.POINTED),
        Costume(robes.armour, ("scales", "stripes", "scales"), cloth.FESTIVE, "flared"),
        poses.SALUTE, kings.axe, tokens.pip, backdrops.halo, _DIAMONDS,
    ),
    ("king", "clubs"): Person(
        CourtHead(Features("dark", "square", "broad", expressions.KINDLY, is_wrinkled=True),
             "grey", hair.CROPPED, crowns.trefoil, "three-quarter", looks_left=True, beard=beards.ROUND),
        Costume(robes.tippet, ("chevrons", "dots", "stripes"), cloth.SOMBRE, "turned"),
        poses.GUARD, kings.orb, tokens.globe, backdrops.halo, _CLUBS,
    ),
    ("queen", "spades"): Person(
        CourtHead(Features("light", "heart", "fine", expressions.SLY, has_makeup=True),
             "black", hair.SLEEK, headdresses.peaked),
        Costume(robes.bodice, ("scales", "lattice", "dots"), cloth.SOMBRE,
                "flared", standing_collar=robes.veil),
        poses.OATH, queens.mirror, tokens.pip, backdrops.niche, _SPADES,
    ),
    ("queen", "hearts"): Person(
        CourtHead(Features("fair", "oval", "fine", expressions.COY, has_makeup=True),
             "golden", hair.WAVES, headdresses.tiara, "three-quarter", looks_left=True),
        Costume(robes.gown, ("lattice", "dots", "dots"), cloth.STATELY,
                "lace", puffed=True, standing_collar=robes.lace_fan),
        poses.ENTHRONED, queens.rose, tokens.dove, backdrops.niche, _HEARTS,
    ),
    ("queen", "diamonds"): Person(
        CourtHead(Features("dark", "oval", "broad", expressions.MERRY, has_makeup=True),
             "black", hair.CLOUD, headdresses.sun, "three-quarter"),
        Costume(robes.wrap, ("chevrons", "scales", "lattice"), cloth.BRIGHT,
                "turned", standing_collar=robes.lace_fan),
        poses.GREETING, queens.fan, tokens.pip, backdrops.niche, _DIAMONDS,
    ),
    ("queen", "clubs"): Person(
        CourtHead(Features("olive", "round", "fine", expressions.SERENE, has_makeup=True),
             "chestnut", hair.BRAIDS, headdresses.wreath, "profile", looks_left=True),
        Costume(robes.gown, ("dots", "stripes", "lattice"), cloth.GILDED,
                "lace", puffed=True, standing_collar=robes.wings),
        poses.OFFERING, queens.lily, tokens.fruit, backdrops.niche, _CLUBS,
    ),
    ("jack", "spades"): Person(
        CourtHead(Features("dark", "square", "broad", expressions.STERN), "black", hair.CROPPED,
                  hats.helmet, "profile", looks_left=True),
        Costume(robes.doublet, ("scales", "stripes", "chevrons"), cloth.BRIGHT,
                "flared", puffed=True, collar=robes.ruff),
        poses.OATH, jacks.halberd, tokens.pip, backdrops.quatrefoil, _SPADES,
    ),
    ("jack", "hearts"): Person(
        CourtHead(Features("olive", "heart", "straight", expressions.SINGING),
             "chestnut", hair.PAGEBOY, hats.beret, "three-quarter", looks_left=True),
        Costume(robes.doublet, ("stripes", "chevrons", "dots"), cloth.SOMBRE,
                "lace", puffed=True, collar=robes.ruff),
        poses.PLAYING, jacks.lute, tokens.pip, backdrops.quatrefoil, _HEARTS,
    ),
    ("jack", "diamonds"): Person(
        CourtHead(Features("light", "oval", "hooked", expressions.SLY),
             "black", hair.RINGLETS, hats.brimmed, "three-quarter", looks_left=True, beard=beards.MOUSTACHE),
        Costume(robes.tabard, ("checks", "dots", "stripes"), cloth.STATELY,
                "flared", puffed=True, collar=robes.falling_collar),
        poses.GREETING, jacks.banner, tokens.pip, backdrops.quatrefoil, _DIAMONDS,
    ),
    ("jack", "clubs"): Person(
        CourtHead(Features("fair", "round", "fine", expressions.WINKING, freckled=True),
             "ginger", hair.TOUSLED, hats.archers, looks_left=True),
        Costume(robes.baldric, ("lattice", "checks", "lattice"), cloth.FESTIVE,
                "turned", puffed=True, collar=robes.cravat),
        poses.ENTHRONED, jacks.bow, tokens.fruit, backdrops.quatrefoil, _CLUBS,
    ),
}
# fmt: on
