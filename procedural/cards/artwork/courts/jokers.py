"""The jokers: two jesters who juggle the four suits, each with a toy."""

from collections.abc import Sequence
from typing import NamedTuple

from pixeltools import circle, path
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import suit_color
from procedural.cards.photos.sitters import Sitter
from procedural.cards.playing_cards import SUITS, PlayingCard
from procedural.seeds import random_source

from . import backdrops, jesters, poses
from .backdrops import BACKDROPS, Backdrop, tints_for
from .body import hair
from .body.arms import CUFFS, Sleeve, draw_upper_arms
from .body.faces import EYES, JAWS, NOSES, Features
from .body.heads import CourtHead, head_layers, portrait_layers
from .brush import Part, adorned
from .casting import HAIR_COLORS, Thing, one_of, sample
from .costume.cloth import cloth
from .costume.ribbons import draw_ribbon
from .frame import add_frame, inner_edges, notch, panel
from .inks import SKINS, Inks, inks_for

# From between the eyes to the highest ball, the fingertips and the elbow.
_TOP, _WIDTH, _ELBOW = 366, 322, 232
_RIBBON, _FOOT = 432, 492  # and down to the ribbon's middle, and to where the picture ends
_HALF_HEIGHT = 444  # from the top to the foot, with some air
_JUGGLED = [-160 - 244j, -74 - 314j, 40 - 326j, 146 - 280j]
_HAIR = (hair.RINGLETS, hair.TOUSLED, hair.PAGEBOY, hair.LOCS)


class Jester(NamedTuple):
    head: CourtHead
    trick: Part
    """Drawn over the face."""
    collar: Part
    toy: Part
    weave: str
    cuff: str
    backdrop: Backdrop
    pose: poses.Pose


# fmt: off
_HOUSE = {
    "red": Jester(
        CourtHead(Features("light", "heart", "open", "raised", "hooked", 8), "auburn", hair.RINGLETS,
                  jesters.three_horns),
        jesters.grin, jesters.dagged_collar, jesters.bauble, "checks", "lace", backdrops.starburst,
        poses.BRANDISHING,
    ),
    "black": Jester(
        CourtHead(Features("fair", "oval", "almond", "raised", "fine", 8), "black", hair.RINGLETS, jesters.two_horns),
        jesters.mask, jesters.frilled_collar, jesters.jingles, "checks", "flared", backdrops.starburst,
        poses.JUGGLING,
    ),
}
# fmt: on


def jesters_of(seed: int) -> dict[str, Jester]:
    """By colour."""
    if seed == 0:
        return _HOUSE
    random = random_source(seed, "jesters")

    def two_of(things: Sequence[Thing]) -> list[Thing]:
        return sample(random, things, 2)

    features = zip(*(two_of(list(kinds)) for kinds in (SKINS, JAWS, EYES, NOSES)), strict=True)
    faces = [Features(skin, jaw, eyes, "raised", nose, smile=8) for skin, jaw, eyes, nose in features]
    heads = [
        CourtHead(face, one_of(random, HAIR_COLORS[face.skin]), style, cap)
        for face, style, cap in zip(faces, two_of(_HAIR), two_of(jesters.CAPS), strict=True)
    ]
    backdrop = one_of(random, [one for one in BACKDROPS if one not in backdrops.TALL])
    parts = zip(
        heads,
        two_of(jesters.TRICKS),
        two_of(jesters.COLLARS),
        two_of(jesters.TOYS),
        two_of(("checks", "checks", "stripes", "dots", "chevrons")),
        two_of(CUFFS),
        (backdrop, backdrop),
        two_of((poses.JUGGLING, poses.BRANDISHING)),
        strict=True,
    )
    return {color: Jester(*choice) for color, choice in zip(_HOUSE, parts, strict=True)}


def draw_joker(easel: Easel, design: Design, card: PlayingCard, sitter: Sitter | None = None) -> None:
    jester, sitter = jesters_of(design.seed)[card.suit], sitter or Sitter()
    if design.is_jumbo:  # Its index leaves no room for a raised elbow.
        jester = jester._replace(pose=poses.JUGGLING)
    inks = inks_for(design, card, sitter.skin or jester.head.face.skin, jester.head.hair_color)
    outline = panel(design, joker=True)
    easel.fill(outline, design.theme.panel)

    figure = easel.blank()
    jester.backdrop(figure, tints_for(design, inks))
    _figure(figure, inks, jester, sitter)
    figure.shape(circle(0, 0, 37).at(_JUGGLED), design.theme.paper, 0.8)
    for suit, place in zip(SUITS, _JUGGLED, strict=True):
        figure.fill(design.pip(suit, 44).at([place]), getattr(design.theme, suit))
    ribbon = easel.blank()
    draw_ribbon(ribbon, design, inks, sitter.name or design.theme.joker_index, suit_color(design, card))
    figure.add(ribbon.moved(0, _RIBBON))

    right, bottom = inner_edges(design)
    beside_index, _ = notch(design, joker=True)
    scale = min(bottom / _HALF_HEIGHT, right / _WIDTH, beside_index / _ELBOW)
    easel.add(figure.scaled(scale).moved(0, (_TOP - _FOOT) * scale / 2))
    add_frame(easel, design, outline)


def _figure(easel: Easel, inks: Inks, jester: Jester, sitter: Sitter) -> None:
    sleeve = Sleeve(inks.main, jester.cuff, puffed=False)
    if sitter.paint:
        head = portrait_layers(easel, inks, jester.head.headgear, sitter.paint)
    else:
        head = head_layers(easel, inks, jester.head)
        jester.trick(head.face, inks)

    easel.add(head.nape)
    draw_upper_arms(easel, inks, jester.pose.arms, sleeve)
    easel.add(head.neck)
    _motley(easel, inks, jester.weave)
    jester.collar(easel, inks)
    easel.add(head.falling)
    easel.add(head.face)
    poses.draw_hands(easel, inks, jester.pose, sleeve, jester.toy)


def _motley(easel: Easel, inks: Inks, weave: str) -> None:
    """Each half in a cloth of its own."""
    body = symmetric(
        "M 0 110 C 70 110 110 118 138 136 C 140 220 122 330 122 400 C 150 480 180 600 190 900 H 0"
    )
    other_half = easel.blank()
    other_half.shape(path("M 0 0 H 300 V 1000 H 0 Z"), cloth(easel, weave, 62, inks.light, inks.deep))
    adorned(easel, body, cloth(easel, weave, 62, inks.gold, inks.main), other_half)
