"""The players' scores, in the sidebar and at the end."""

import math

from pixeltools import polygon, star
from procedural.boxes import Box

from ..ui.look import CREAM, GOLD, INK, MUTED
from ..ui.stage import Stage
from .session import Session


def paint_scores(stage: Stage, session: Session, box: Box) -> dict[int, Box]:
    """Returns each player's row."""
    game, unit, count = session.game, stage.unit, len(session.seats)
    pitch = min((box.height - 22 * unit) / count, 42 * unit)
    size = min(pitch * 0.74, 19 * unit)
    weights = (8, 55, 19, 18)
    for words, cell in zip(
        ("Cards", "Hints"), box._replace(height=20 * unit).columns(*weights)[2:], strict=True
    ):
        stage.label(words, cell, 13 * unit, MUTED, font="sans")
    rows = {}
    for number, (seat, score) in enumerate(zip(session.seats, game.scores, strict=True)):
        row = rows[number] = Box(box.left, box.top + 22 * unit + number * pitch, box.width, pitch)
        pointer, name, cards, hints = row.columns(*weights)
        is_up = number == game.turn and not game.over
        color = INK if is_up else CREAM
        if is_up:
            stage.panel(row, GOLD, min(pitch / 4, 7 * unit))
            arrow = Box(pointer.centre[0] - size / 4, pointer.centre[1] - size / 3, size / 2, size / 1.5)
            stage.mark("pointer", arrow, lambda w, h: polygon([(0, 0), (w, h / 2), (0, h)]), INK)
        stage.label(seat.name, name, size, color, align="left", font="sans-bold" if is_up else "sans")
        stage.label(str(score), cards, size, color)
        stage.label(str(game.hints_left[number]), hints, size, color if is_up else MUTED, font="sans")
    return rows


def ranking_shape(players: int) -> tuple[int, int]:
    """Columns and rows."""
    columns = math.ceil(players / 9)
    return columns, math.ceil(players / columns)


def paint_ranking(stage: Stage, session: Session, box: Box) -> None:
    scores = session.game.scores
    columns, rows = ranking_shape(len(scores))
    box = box.inset(box.width / 5, 0) if columns == 1 else box
    cells = [cell for column in box.columns(*[1] * columns) for cell in column.rows(*[1] * rows)]
    for number, cell in zip(sorted(range(len(scores)), key=lambda n: -scores[n]), cells, strict=False):
        place, name, cards = cell.inset(10 * stage.unit, 0).columns(14, 66, 20)
        size, has_won = min(cell.height * 0.66, 20 * stage.unit), number in session.game.winners
        if has_won:
            badge = Box(place.left, place.centre[1] - size * 0.6, size * 1.2, size * 1.2)
            stage.mark("star", badge, lambda w, h: star(w / 2, h * 0.54, w / 2), GOLD)
        else:
            stage.label(
                f"{1 + sum(other > scores[number] for other in scores)}",
                place,
                size,
                MUTED,
                align="left",
                font="sans",
            )
        stage.label(session.seats[number].name, name, size, GOLD if has_won else CREAM, align="left")
        stage.label(str(scores[number]), cards, size, GOLD if has_won else CREAM, align="right")
