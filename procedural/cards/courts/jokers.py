"""The jokers: a laughing jester in red, and a masked one in black, each juggling the four suits."""

from pixeltools import circle, ellipse, path, rect

from ...art.ornaments import scalloped, symmetric
from ...typography.shaping import shape
from ..easel import Design, Easel
from ..indices import suit_color
from ..pips import pip
from ..playing_cards import SUITS, PlayingCard
from . import hair, robes
from .faces import Face, draw_face, draw_neck
from .figure import halo
from .frame import add_frame, inner_edges, panel
from .inks import Inks, inks_for

_FACES = {
    "red": Face("light", "heart", "open", "raised", "hooked", smile=8, turn=0),
    "black": Face("fair", "oval", "almond", "raised", "fine", smile=8, turn=0),
}
_JUGGLED = [-118 - 262j, -36 - 318j, 64 - 318j, 156 - 252j]


def draw_joker(easel: Easel, design: Design, card: PlayingCard) -> None:
    face, is_red = _FACES[card.suit], card.suit == "red"
    inks = inks_for(design, suit_color(design, card), is_red, face.skin, "auburn" if is_red else "black")
    motley = (inks.warm, inks.gold) if is_red else (inks.dark, inks.light)
    outline = panel(design, joker=True)
    easel.fill(outline, design.theme.panel)

    jester = easel.blank()
    halo(jester, design, card.name)
    draw_neck(jester, inks)
    jester.shape(
        symmetric("M 0 110 C 90 110 140 130 150 200 C 150 290 128 330 150 400 C 180 480 200 600 210 800 H 0"),
        robes.cloth(easel, "checks", 76, motley[1], motley[0]),
    )
    _raised_arms(jester, inks, motley)
    hair.ringlets(jester, jester, inks)
    _collar(jester, inks, motley)
    draw_face(jester, inks, face)
    (_grin if is_red else _mask)(jester, inks)
    _cap(jester, inks, motley)
    for suit, place in zip(SUITS, _JUGGLED, strict=True):
        jester.shape(circle(place.real, place.imag, 35), design.theme.paper, 0.8)
        jester.fill(pip(suit, 42).at([place]), getattr(design.theme, suit))
    _ribbon(jester, design, inks, suit_color(design, card))
    right, bottom = inner_edges(design)
    easel.add(
        jester.scaled(min(bottom / 392, right / (340 if design.is_jumbo else 290))).moved(
            0, 20 if design.is_jumbo else -12
        )
    )
    add_frame(easel, design, outline)


def _raised_arms(easel: Easel, inks: Inks, motley: tuple[str, str]) -> None:
    arm = easel.blank()
    inner, outer = (
        path("M 106 124 C 140 140 150 170 158 176 L 158 110"),
        path("M 120 226 C 170 290 224 250 210 200 L 198 104"),
    )
    arm.shape(inner.joined(outer), motley[0])
    arm.detail(inner.toward(outer, 2), inks.gold, 1.2)
    arm.shape(rect(-6, -74, 12, 44, 6).around(4, 42).rotated(16).moved(178, 98), inks.skin, 0.75)
    arm.shape(
        path("M 164 106 C 158 88 146 76 142 62 C 148 52 160 64 168 72 L 172 54 L 208 66 Q 206 88 194 104"),
        inks.skin,
        0.75,
    )
    arm.shape(scalloped(ellipse(178, 108, 26, 9), 10), inks.light, 0.8)
    easel.add(arm)
    easel.add(arm.mirrored())


def _bells(easel: Easel, inks: Inks, places: list[complex]) -> None:
    easel.shape(circle(0, 0, 15).at(places), inks.gold, 0.8)
    easel.line(path("M -14 -2 H 14 M 0 6 V 14").at(places), weight=0.6)


def _cap(easel: Easel, inks: Inks, motley: tuple[str, str]) -> None:
    peak = path("M -44 -70 C -56 -150 -20 -214 44 -226 C 20 -190 52 -140 44 -70 Z")
    horn = path("M 0 -70 C 14 -170 150 -196 172 -64 C 134 -116 86 -100 72 -48 Z")
    easel.shape(peak, robes.cloth(easel, "stripes", 36, motley[0], motley[1]))
    easel.shape(horn.paired(), motley[0])
    easel.fill(path("M 36 -96 C 66 -146 126 -146 150 -104").strung(circle(0, 0, 6), 6).paired(), motley[1])
    _bells(easel, inks, [173 - 50j, -173 - 50j, 54 - 230j])
    easel.shape(symmetric("M 0 -78 Q 44 -84 77 -66 L 72 -38 Q 40 -58 0 -50"), inks.gold)


def _collar(easel: Easel, inks: Inks, motley: tuple[str, str]) -> None:
    point = symmetric("M 0 134 Q 12 84 34 66 L 12 0 H 0")
    easel.shape(point.around(4, 132).moved(0, 76), motley[0])
    easel.shape(point.around(3, 88).moved(0, 76), inks.gold if motley[1] == inks.light else inks.light)
    _bells(easel, inks, [76j + 142j * (0.927 + 0.375j) ** step for step in range(-3, 4)])


def _grin(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 48 Q 20 48 33 38 C 28 64 14 73 0 73"), inks.lips, 0.75)
    easel.fill(symmetric("M 0 49.5 Q 18 49.5 29 43 Q 24 58 0 59"), inks.light)
    easel.detail(path("M 28 33 Q 36 34 39 42").paired())


def _mask(easel: Easel, inks: Inks) -> None:
    cloth = symmetric("M 0 -20 C 20 -36 50 -26 76 -36 C 72 4 52 22 30 18 C 16 16 10 6 0 6")
    holes = ellipse(29, -5, 17, 10.5).paired()
    easel.fill(cloth - holes, inks.dark)
    easel.line(cloth + holes, inks.gold, 0.6)


def _ribbon(easel: Easel, design: Design, inks: Inks, color: str) -> None:
    easel.shape(path("M 110 282 H 178 L 160 312 L 178 342 H 110 Z").paired(), inks.gold)
    easel.shape(path("M -140 262 H 140 V 328 H -140 Z"), design.theme.paper)
    word = shape(design.theme.joker_index, design.theme.title_font)
    size = min(62, 244 / word.width)
    easel.fill(word.region().scaled(size).moved(-word.width * size / 2, 295 + 0.356 * size), color)
