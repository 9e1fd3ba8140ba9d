"""A class's standings, as a table."""

from collections.abc import Sequence

from demos.roster.results import Standing
from demos.ui.stage import Stage
from demos.ui.style import CREAM, MUTED, RAISED
from demos.ui.widgets import grid
from procedural.boxes import Box

from .badges import paint_star

_ROWS = 15
STANDINGS_PER_PAGE = 2 * _ROWS
_HEADINGS = ("", "", "Games", "Wins", "Cards", "Matched")
_WIDTHS = (7, 37, 14, 12, 13, 17)


def paint_standings(stage: Stage, shown: Sequence[Standing], everyone: Sequence[Standing], box: Box) -> None:
    """Draw the `shown` page of the standings, ranked among `everyone`."""
    columns = 1 if len(everyone) <= _ROWS else 2
    box = box.inset(max(box.width - 760 * stage.unit * columns, 0) / 2, 0)
    headings, body = box.rows(1, _ROWS)
    for heading in headings.columns(*[1] * columns):
        for words, cell in zip(_HEADINGS, heading.inset(6 * stage.unit, 0).columns(*_WIDTHS), strict=True):
            stage.label(words, cell, 15 * stage.unit, MUTED, font="sans")
    for row, cell in zip(shown, grid(body, columns, _ROWS), strict=False):
        rank = 1 + sum((other.wins, other.cards) > (row.wins, row.cards) for other in everyone)
        _paint_row(stage, row, rank, cell.inset(6 * stage.unit, stage.unit))


def _paint_row(stage: Stage, row: Standing, rank: int, box: Box) -> None:
    size = min(box.height * 0.62, 19 * stage.unit)
    stage.panel(box, RAISED, box.height / 5, 0.5)
    place, name, *cells = box.columns(*_WIDTHS)
    if row.games and rank == 1:
        paint_star(stage, place.inset(2, box.height / 6))
    elif row.games:
        stage.label(str(rank), place, size * 0.85, MUTED, font="sans")
    stage.label(row.name, name, size, CREAM if row.games else MUTED, align="left", keeps_end=True)
    matched = "–" if row.match_rate is None else f"{row.match_rate:.0%}"
    for words, cell in zip((row.games, row.wins, row.cards, matched), cells, strict=True):
        stage.label(str(words), cell, size, CREAM if row.games else MUTED, font="sans")
