"""Putting a court card together: half a figure, the same again upside down, and a sash across the join."""

import math

from pixeltools import circle, path, rect, star

from ...art.ornaments import scalloped
from ..easel import Design, Easel
from ..indices import suit_color
from ..pips import pip
from ..playing_cards import PlayingCard
from ..theme import contrast, mixed
from . import props, robes
from .cast import CAST, Person
from .faces import draw_face, draw_neck
from .frame import add_frame, inner_edges, panel
from .inks import Inks, inks_for

_SASH_TILT = 12  # degrees; it is lowest on the side of the hand
_HEADROOM, _WAIST = 228, 290
_GRIP = (236, 196)
_ROBES = {"king": robes.mantle, "queen": robes.gown, "jack": robes.doublet}


def draw_court(easel: Easel, design: Design, card: PlayingCard) -> None:
    person = CAST[card.rank, card.suit]
    inks = inks_for(
        design, suit_color(design, card), card.color == "red", person.face.skin, person.hair_color
    )
    right, bottom = inner_edges(design)
    scale = min(bottom / (_HEADROOM + _WAIST), right / 345)
    eye_level = -min(bottom - _HEADROOM * scale, (_WAIST + 110) * scale)
    outline = panel(design)
    easel.fill(outline, design.theme.panel)

    half = easel.blank()
    halo(half, design, card.name)
    _figure(half, design, inks, person, card)
    half = half.scaled(scale).moved(0, eye_level)
    easel.add(half.two_way(math.tan(math.radians(_SASH_TILT)), design.right))
    easel.add(_sash(easel.blank(), design, inks, card).rotated(_SASH_TILT))
    _clasp(easel, design, inks, card)
    add_frame(easel, design, outline)


def halo(easel: Easel, design: Design, purpose: str) -> None:
    """Sunbeams behind the head."""
    theme, count = design.theme, 2 * int(design.random(purpose).integers(14, 26))
    is_dark = contrast(theme.panel, "black") < 5
    beams = mixed(theme.panel, theme.gold, 0.85 if is_dark else 0.42)
    easel.fill(circle(0, -16, 186), mixed(theme.panel, theme.gold if is_dark else theme.light, 0.45))
    if not design.small:
        easel.fill(path("M 0 -70 L 4.5 -176 H -4.5 Z").around(count).moved(0, -16), beams)
        easel.fill(circle(0, -197, 3.2).around(2 * count).moved(0, -16), theme.gold)
    easel.line(circle(0, -16, 186), theme.gold)


def _figure(easel: Easel, design: Design, inks: Inks, person: Person, card: PlayingCard) -> None:
    size = float(design.random(f"cloth of {card.name}").uniform(24, 32))
    outer = robes.cloth(easel, person.cloths[0], size, inks.gold, inks.main)
    inner = robes.cloth(
        easel, person.cloths[1], size * 0.8, inks.light, inks.dark if card.rank == "queen" else inks.second
    )
    behind, in_front = easel.blank(), easel.blank()
    person.hair(behind, in_front, inks)

    if card.rank == "queen":
        robes.standing_collar(easel, inks)
    draw_neck(easel, inks)
    _ROBES[card.rank](easel, inks, card.suit, outer, inner)
    easel.add(behind)
    if person.collar:
        person.collar(easel, inks)
    draw_face(easel, inks, person.face)
    easel.add(in_front)
    if person.beard:
        beard = easel.blank()
        person.beard(beard, inks)
        easel.add(beard.moved(person.face.shift / 2, 0))
    person.headgear(easel, inks)

    held = easel.blank()
    props.forearm(held, inks)
    person.prop(held, inks)
    props.hand(held, inks)
    easel.add(held.moved(*_GRIP))


def _sash(easel: Easel, design: Design, inks: Inks, card: PlayingCard) -> Easel:
    reach = design.right + 20
    easel.fill(rect(-reach, -29, 2 * reach, 58), inks.line)
    easel.fill(rect(-reach, easel.weight - 29, 2 * reach, 58 - 2 * easel.weight), inks.gold)
    easel.fill(rect(-reach, -18, 2 * reach, 36), inks.dark if card.color == "red" else inks.second)
    places = [complex(x) for x in range(84, int(reach), 46)]
    signs = pip(card.suit, 25).at(places) + circle(23, 0, 3).at(places)
    easel.fill(signs.around(2), inks.line if design.theme.wash else inks.light)
    return easel


def _clasp(easel: Easel, design: Design, inks: Inks, card: PlayingCard) -> None:
    points = 2 * int(design.random(f"clasp of {card.name}").integers(3, 7))
    easel.shape(scalloped(circle(0, 0, 47), 16), inks.gold)
    easel.shape(circle(0, 0, 36), inks.main, 0.8)
    easel.fill(star(0, 0, 30, 13, points), inks.light)
    easel.shape(circle(0, 0, 8), inks.gold, 0.6)
