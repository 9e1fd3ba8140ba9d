"""Ribbons with a word on them, centred on the origin."""

from pixeltools import circle, path, rect
from procedural.boxes import Box
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Design, Easel

_MARGIN = 18


def draw_ribbon(easel: Easel, design: Design, inks: Inks, words: str, color: str) -> None:
    easel.shape(path("M 130 -20 H 194 l -18 25 l 18 25 H 130 Z").paired(), inks.gold)
    easel.shape(rect(-150, -32, 300, 64, 4), design.theme.paper)
    _write(easel, design, words, Box(-150 + _MARGIN, -30, 300 - 2 * _MARGIN, 60), color)


def draw_two_way_ribbon(easel: Easel, design: Design, inks: Inks, words: str, color: str) -> None:
    """Draw a ribbon with the words above its middle line, and again upside down below it."""
    half = min(76 + 10 * len(words), 240)
    easel.shape(path(f"M {half - 30} -34 H {half + 50} l -22 34 l 22 34 H {half - 30} Z").paired(), inks.gold)
    easel.shape(rect(-half, -54, 2 * half, 108, 26), design.theme.paper)
    easel.line(path(f"M {_MARGIN - half} 0 H {half - _MARGIN}"), design.theme.gold, 0.7)
    easel.fill(circle(half - _MARGIN, 0, 4).paired(), design.theme.gold)
    upright = easel.blank()
    _write(upright, design, words, Box(_MARGIN - half, -53, 2 * (half - _MARGIN), 52), color)
    easel.add_two_way(upright)


def _write(easel: Easel, design: Design, words: str, room: Box, color: str) -> None:
    from procedural.typography.paragraphs import fit_text

    easel.write(fit_text(words, room, 52, design.theme.title_font), color)
