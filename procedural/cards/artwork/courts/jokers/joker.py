"""Putting a joker together: a backdrop, the act's scenery, the jester, and a ribbon."""

from pixeltools.geometry import Affine
from procedural.cards.artwork.courts.backdrops import tints_for
from procedural.cards.artwork.courts.body.heads import head_layers, portrait_layers
from procedural.cards.artwork.courts.costume.cloth import cloth
from procedural.cards.artwork.courts.costume.ribbons import draw_ribbon
from procedural.cards.artwork.courts.frame import add_frame, inner_edges, notch, panel
from procedural.cards.artwork.courts.inks import Inks, inks_for
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import suit_color
from procedural.cards.photos.sitters import Sitter
from procedural.cards.playing_cards import SUITS, PlayingCard

from . import motley
from .casting import Jester, jesters_of

_RIGHT, _BOTTOM, _BESIDE_INDEX = 452, 664, 320  # of an act, with a margin
_RIBBON, _RIBBON_SIZE = 598, 1.3
_BACKDROP_SIZE, _PROP_SIZE = 1.8, 0.9


def draw_joker(easel: Easel, design: Design, card: PlayingCard, sitter: Sitter) -> None:
    """Draw a joker, all but the indices. `sitter` may give it a photo and a name."""
    jester = jesters_of(design.seed)[card.suit]
    inks = inks_for(design, card, sitter.skin or jester.head.face.skin, jester.head.hair_color)
    outline = panel(design, joker=True)
    easel.fill(outline, design.theme.panel)

    stage, backdrop, ribbon = easel.blank(), easel.blank(), easel.blank()
    stage.weight *= 1.14  # It is about to shrink.
    backdrop.weight /= _BACKDROP_SIZE
    jester.backdrop(backdrop, tints_for(design, inks))
    stage.add(backdrop.scaled(_BACKDROP_SIZE).moved(0, -20))
    jester.act.scenery(stage, inks, jester.act.stance)
    if jester.act.flight:
        for suit, place, heading in zip(SUITS, *jester.act.flight.along(len(SUITS)), strict=True):
            thing = stage.blank()
            jester.juggled(thing, design, inks, suit)
            stage.add(thing.transformed(Affine(heading**0.35, 0, place)))
    draw_jester(stage, inks, jester, sitter)
    draw_ribbon(ribbon, design, inks, sitter.name or design.theme.joker_index, suit_color(design, card))
    stage.add(ribbon.scaled(_RIBBON_SIZE).moved(0, _RIBBON))

    right, bottom = inner_edges(design)
    easel.add(
        stage.scaled(min(right / _RIGHT, bottom / _BOTTOM, notch(design, joker=True)[0] / _BESIDE_INDEX))
    )
    add_frame(easel, design, outline)


def draw_jester(easel: Easel, inks: Inks, jester: Jester, sitter: Sitter) -> None:
    stance = jester.act.stance
    if sitter.paint:
        head = portrait_layers(easel, inks, jester.head, sitter.paint)
    else:
        head = head_layers(easel, inks, jester.head, jester.makeup)
    woven = (
        cloth(easel, jester.weave, 44, inks.gold, inks.main),
        cloth(easel, jester.weave, 44, inks.light, inks.deep),
    )

    if stance.legs:
        motley.draw_legs(easel, inks, stance.legs, woven[0])
    trunk, top = easel.blank(), easel.blank()
    trunk.add(head.nape)
    trunk.add(head.neck)
    motley.draw_tunic(trunk, inks, woven)
    easel.add(trunk.transformed(stance.trunk))
    motley.draw_sleeves(easel, inks, stance.arms)
    jester.collar(top, inks)
    top.add(head.falling)
    top.add(head.face)
    easel.add(top.transformed(stance.trunk))
    if jester.prop:
        held = easel.blank()
        jester.prop(held, inks)
        easel.add(held.scaled(_PROP_SIZE).transformed(stance.arms[1].grip))
    for arm in stance.arms:
        motley.draw_hand(easel, inks, arm, jester.cuff)
