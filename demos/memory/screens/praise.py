"""The end of a game with a children's set: smiling stars, and the cards that were found."""

import math

from demos.memory.layout import columns_of_largest_cards, lay_out
from demos.memory.session import Session
from demos.ui.screen import Screen
from demos.ui.stage import Stage
from demos.ui.style import CREAM, GOLD, INK
from procedural.boxes import Box

from .badges import color_of
from .icons import paint_smiling_star

_HOP, _HOPS_SPREAD = 0.5, 1.5  # seconds


def paint_praise(screen: Screen, session: Session, box: Box) -> None:
    """Draw the praise, and each pair, which hops once while the confetti falls."""
    stage, unit = screen.stage, screen.stage.unit
    _, top, _, found = box.rows(4, 190, 20, 400)
    left, words, right = top.inset(max(top.width - 900 * unit, 0) / 2, 0).columns(22, 56, 22)
    for place in (left, right):
        paint_smiling_star(stage, place)
    praise, detail = session.praise()
    headline, under = words.inset(0, 8 * unit).rows(68, 32)
    stage.label(praise, headline, 88 * unit, GOLD, font="slab")
    stage.paragraph(detail, under, 32 * unit, CREAM, "sans-bold")

    game, deck = session.game, session.settings.deck
    pairs = sorted(session.won, key=lambda pair: game.owners[pair[0]] or 0)
    sources = [sorted({game.cards[place].source for place in pair}) for pair in pairs]
    across, aspect = max(map(len, sources)), session.settings.card_aspect
    grid = len(pairs), found, 1.08 * aspect / across
    cells = lay_out(*grid, columns_of_largest_cards(*grid)).places
    for number, (pair, shown, cell) in enumerate(zip(pairs, sources, cells, strict=True)):
        hop = math.sin(math.pi * screen.progress(_HOPS_SPREAD * number / len(pairs), _HOP))
        cell = cell._replace(top=cell.top - round(16 * unit * hop)).inset(cell.width / 30)
        width = cell.width / across
        for source, place in zip(shown, cell.columns(*[1] * across), strict=False):
            stage.card(deck[source], Box(0, 0, width, width * aspect), at=place.centre)
        _paint_badge(stage, session, game.owners[pair[0]] or 0, cell, width)


def _paint_badge(stage: Stage, session: Session, finder: int, cell: Box, card_width: float) -> None:
    """Draw on a pair the name of the player who found it, or for someone alone, a star."""
    if session.is_solo:
        side = 0.4 * card_width
        paint_smiling_star(stage, Box(cell.bounds[2] - 0.7 * side, cell.top - 0.3 * side, side, side))
    else:
        tag = Box(
            cell.centre[0] - 0.4 * card_width, cell.top - card_width / 9, 0.8 * card_width, card_width / 4.5
        )
        stage.panel(tag, color_of(finder), tag.height / 2)
        stage.label(session.seats[finder].name, tag.inset(tag.height / 4, 0), 0.7 * tag.height, INK)
