"""Putting a court card together: half a figure, the same again upside down, and a sash across the join."""

import math
from typing import NamedTuple

from pixeltools.geometry import Affine
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import suit_color
from procedural.cards.photos.sitters import Sitter
from procedural.cards.playing_cards import PlayingCard

from . import poses
from .backdrops import tints_for
from .body.arms import Sleeve, draw_upper_arms
from .body.heads import head_layers, portrait_layers
from .casting import cast_of
from .costume import ribbons
from .costume.cloaks import draw_cloak
from .costume.cloth import woven
from .costume.robes import Cloths
from .costume.sashes import draw_clasp, draw_sash
from .frame import add_frame, inner_edges, notch, panel
from .inks import Inks, inks_for
from .people import Person

_HEADROOM, _WAIST, _LONGEST_WAIST = 226, 350, 440  # from the eyes to the frame above, and to the sash
_REACH = 386  # from the middle to the far side of a prop
_CLOSE_REACH, _CLOSE_ELBOW = 300, 276  # the same for a pose that is kept close, and to its free elbow


class _HeadPlacement(NamedTuple):
    """Where the point between the eyes goes."""

    scale: float
    x: float
    y: float


def draw_court(easel: Easel, design: Design, card: PlayingCard, sitter: Sitter | None = None) -> None:
    person, sitter = cast_of(design.seed)[card.rank, card.suit], sitter or Sitter()
    if design.is_jumbo:
        person = person._replace(pose=poses.kept_close(person.pose))
    sash = person.sash._replace(tilt=0) if sitter.name or design.is_jumbo else person.sash
    inks = inks_for(design, card, sitter.skin or person.head.face.skin, person.head.hair_color)
    outline, place = panel(design), _place(design)
    easel.fill(outline, design.theme.panel)

    half = easel.blank()
    half.weight *= 1.08  # It is about to shrink.
    person.backdrop(half, tints_for(design, inks))
    _figure(half, inks, card.rank, person, sitter, is_narrow=design.is_jumbo)
    half = half.transformed(Affine(place.scale, shift=complex(place.x, place.y)))
    easel.add(half.two_way(math.tan(math.radians(sash.tilt)), design.right))
    draw_sash(easel, inks, sash, design.right + 20)
    if sitter.name:
        ribbons.draw_two_way_ribbon(easel, design, inks, sitter.name, suit_color(design, card))
    else:
        draw_clasp(easel, inks, sash)
    add_frame(easel, design, outline)


def _place(design: Design) -> _HeadPlacement:
    """As large as fits. Beside a jumbo index, the figure stands to the right."""
    right, bottom = inner_edges(design)
    tallest = bottom / (_HEADROOM + _WAIST)
    if design.is_jumbo:
        left = -notch(design)[0]
        scale = min(tallest, (right - left) / (_CLOSE_REACH + _CLOSE_ELBOW))
        x = max(left + _CLOSE_ELBOW * scale, 0)
    else:
        scale, x = min(tallest, right / _REACH), 0
    return _HeadPlacement(scale, x, -min(bottom - _HEADROOM * scale, _LONGEST_WAIST * scale))


def _figure(easel: Easel, inks: Inks, rank: str, person: Person, sitter: Sitter, *, is_narrow: bool) -> None:
    costume, dyes = person.costume, person.costume.dyes
    outer_weave, under_weave, sleeve_weave = costume.weaves
    outer = woven(easel, inks, outer_weave, 30, dyes.robe)
    under = woven(easel, inks, under_weave, 23, dyes.under)
    sleeve = Sleeve(woven(easel, inks, sleeve_weave, 24, dyes.sleeves), costume.cuff, costume.puffed)
    if sitter.paint:
        head = portrait_layers(easel, inks, person.head.headgear, sitter.paint)
    else:
        head = head_layers(easel, inks, person.head)

    if costume.standing_collar:
        costume.standing_collar(easel, inks)
    behind = easel.blank()
    draw_cloak(behind, inks, rank, getattr(inks, dyes.cloak), getattr(inks, dyes.edging))
    easel.add(behind.scaled(0.9, 1) if is_narrow else behind)
    easel.add(head.nape)
    draw_upper_arms(easel, inks, person.pose.arms, sleeve)
    easel.add(head.neck)
    costume.robe(easel, inks, Cloths(outer, under))
    if costume.collar:
        costume.collar(easel, inks)
    easel.add(head.falling)
    easel.add(head.face)
    poses.draw_hands(easel, inks, person.pose, sleeve, person.prop, person.token)
