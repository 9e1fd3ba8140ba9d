"""Putting a court card together: half a figure, the same again upside down, a sash across the join, and large pips."""

from typing import NamedTuple

from pixeltools.drawing import Shape
from pixeltools.geometry import Affine
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import suit_color
from procedural.cards.artwork.numbers import paint_pip
from procedural.cards.photos.sitters import Sitter
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.colors import contrast

from . import poses
from .backdrops import tints_for
from .body.arms import Sleeve, draw_upper_arms
from .body.heads import head_layers, portrait_layers
from .casting import cast_of
from .costume import ribbons
from .costume.cloaks import draw_cloak
from .costume.cloth import woven
from .costume.robes import Cloths
from .costume.sashes import area_above, draw_clasp, draw_sash
from .frame import add_frame, inner_edges, notch, panel
from .inks import Inks, inks_for
from .people import Person

_HEADROOM, _WAIST, _LONGEST_WAIST = 226, 364, 420  # from the eyes to the frame above, and to the sash
_REACH = 386  # from the middle to the far side of a prop
_CLOSE_REACH, _CLOSE_ELBOW = 300, 276  # the same for a pose that is kept close, and to its free elbow
_NECK, _CHEST = 150j, 290  # where a cloak hangs from, and the level that no sash rises above
_WEIGHT = 1.08  # of its lines, as a figure is about to shrink
_BACKDROP_SIZE, _BACKDROP_DROP = 0.92, 14j
_HEADGEAR = 148  # how far it reaches toward the large pip
_PIP_MARGIN, _LARGEST_PIP = 14, 140


class _HeadPlacement(NamedTuple):
    """Where the point between the eyes goes."""

    scale: float
    x: float
    y: float


def draw_court(easel: Easel, design: Design, card: PlayingCard, sitter: Sitter) -> None:
    """Draw a king, queen or jack, all but the indices. `sitter` may give it a photo and a name."""
    person = cast_of(design.seed)[card.rank, card.suit]
    if design.is_jumbo:
        person = person._replace(pose=poses.kept_close(person.pose, person.prop))
    inks = inks_for(design, card, sitter.skin or person.head.face.skin, person.head.hair_color)
    outline, place = panel(design), _place_head(design)
    eyes, dyes = complex(place.x, place.y) / place.scale, person.costume.dyes
    easel.fill(outline, design.theme.panel)

    backdrop, middle, figure, clasp = (
        Easel(easel.ink, _WEIGHT * easel.weight, easel.small) for _ in range(4)
    )
    person.backdrop(backdrop, tints_for(design, inks))
    draw_cloak(middle, inks, card.rank, getattr(inks, dyes.cloak), getattr(inks, dyes.edging), eyes + _NECK)
    draw_sash(middle, inks, person.sash)
    _draw_figure(
        figure, inks, person, sitter, area_above(person.sash, middle.weight).moved(-eyes.real, -eyes.imag)
    )
    draw_clasp(clasp, inks, person.sash)

    behind_head = Affine(_BACKDROP_SIZE * place.scale, 0, (eyes + _BACKDROP_DROP) * place.scale)
    easel.add_two_way(backdrop.transformed(behind_head))
    easel.add(middle.scaled(place.scale))
    easel.add_two_way(figure.scaled(place.scale).moved(place.x, place.y))
    if sitter.name:
        ribbons.draw_two_way_ribbon(easel, design, inks, sitter.name, suit_color(design, card))
    else:
        easel.add(clasp.scaled(place.scale))
    if not design.is_jumbo:  # A jumbo index has a pip as large, in the same place.
        _add_large_pips(easel, design, card, place)
    add_frame(easel, design, outline)


def _add_large_pips(easel: Easel, design: Design, card: PlayingCard, place: _HeadPlacement) -> None:
    """Add a large pip between each index and the head. A rim of paper sets it off from a dark panel."""
    left, top = _PIP_MARGIN - notch(design)[0], _PIP_MARGIN - inner_edges(design)[1]
    width = min(-left - _HEADGEAR * place.scale, _LARGEST_PIP)
    shape = design.pip(card.suit, 100)
    shape = shape.scaled(width / max(shape.bounds[2] - shape.bounds[0], 94))
    pip, color = easel.blank(), suit_color(design, card)
    if contrast(color, design.theme.panel) < 3:
        pip.line(shape, design.theme.paper, 2.6)
    paint_pip(pip, design, shape, color)
    easel.add_two_way(pip.moved(left + width / 2, top + 0.56 * width))


def _place_head(design: Design) -> _HeadPlacement:
    """Place the figure, as large as fits. Beside a jumbo index, it stands to the right."""
    right, bottom = inner_edges(design)
    tallest = bottom / (_HEADROOM + _WAIST)
    if design.is_jumbo:
        left = -notch(design)[0]
        scale = min(tallest, (right - left) / (_CLOSE_REACH + _CLOSE_ELBOW))
        x = max(left + _CLOSE_ELBOW * scale, 0)
    else:
        scale, x = min(tallest, right / _REACH), 0
    return _HeadPlacement(scale, x, -min(bottom - _HEADROOM * scale, _LONGEST_WAIST * scale))


def _draw_figure(easel: Easel, inks: Inks, person: Person, sitter: Sitter, trunk_room: Shape) -> None:
    """Draw the upper half of a court from back to front, with the origin between its eyes."""
    costume, dyes = person.costume, person.costume.dyes
    outer_weave, under_weave, sleeve_weave = costume.weaves
    outer = woven(easel, inks, outer_weave, 30, dyes.robe)
    under = woven(easel, inks, under_weave, 23, dyes.under)
    sleeve = Sleeve(woven(easel, inks, sleeve_weave, 24, dyes.sleeves), costume.cuff, costume.puffed)
    if sitter.paint:
        head = portrait_layers(easel, inks, person.head, sitter.paint)
    else:
        head = head_layers(easel, inks, person.head)

    if costume.standing_collar:
        costume.standing_collar(easel, inks)
    easel.add(head.nape)
    draw_upper_arms(easel, inks, person.pose.arms, sleeve)
    easel.add(head.neck)
    robe = easel.blank()
    costume.robe(robe, inks, Cloths(outer, under))
    easel.layers += [
        layer._replace(region=layer.region & trunk_room) if layer.region.bounds[3] > _CHEST else layer
        for layer in robe.layers
    ]
    if costume.collar:
        costume.collar(easel, inks)
    easel.add(head.falling)
    easel.add(head.face)
    poses.draw_hands(easel, inks, person.pose, sleeve, person.prop, person.token)
