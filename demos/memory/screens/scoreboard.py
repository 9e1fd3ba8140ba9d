"""The players' scores and piles, beside the table."""

import math

from demos.memory import solo
from demos.memory.layout import lay_out
from demos.memory.session import Session
from demos.ui.stage import Stage
from demos.ui.style import CREAM, INK, MUTED, RAISED
from demos.ui.widgets import grid
from procedural.boxes import Box

from .badges import color_of, paint_star, paint_stars, paint_token, paint_unearned_star

_MAX_PER_COLUMN = 14
_MAX_ROW_HEIGHT, _MIN_HEIGHT_FOR_PILE = 76, 44
_MAX_LAYERS = 5


def paint_scores(stage: Stage, session: Session, box: Box, in_flight: int) -> list[Box]:
    """Draw the scores, and return where each player's pile is. The last `in_flight` pairs have not landed yet."""
    unit, count = stage.unit, len(session.seats)
    columns = math.ceil(count / _MAX_PER_COLUMN)
    rows = math.ceil(count / columns)
    pitch = min(box.height / rows, _MAX_ROW_HEIGHT * unit)
    cells = grid(box._replace(height=pitch * rows), columns, rows)
    landed = session.won[: len(session.won) - in_flight]
    piles = []
    for player, cell in enumerate(cells[:count]):
        row = cell.inset(unit, min(3 * unit, pitch / 20))
        if pitch >= _MIN_HEIGHT_FOR_PILE * unit:
            pile = _paint_row(stage, session, player, row)
            own = [pair for pair in landed if session.game.owners[pair[0]] == player]
            _paint_pile(stage, session, own, pile)
        else:
            pile = _paint_small_row(stage, session, player, row)
        piles.append(pile)
    if session.is_solo:
        below = Box(box.left, box.top + pitch + 14 * unit, box.width, 170 * unit)
        if session.settings.set_name:
            _paint_found(stage, len(landed), len(session.game.cards) // 2, below)
        else:
            _paint_moves(stage, session, below)
    return piles


def _paint_plate(stage: Stage, session: Session, player: int, row: Box) -> bool:
    """Draw a row's background, in the player's colour if it is their turn. Return whether it is."""
    is_up = player == session.game.turn and not session.game.over
    radius = min(row.height / 4, 9 * stage.unit)
    stage.panel(row, color_of(player) if is_up else RAISED, radius, 1 if is_up else 0.45)
    return is_up


def _paint_row(stage: Stage, session: Session, player: int, row: Box) -> Box:
    unit, game = stage.unit, session.game
    is_up = _paint_plate(stage, session, player, row)
    token, words, pile = row.inset(4 * unit).columns(17, 55, 28)
    name, cards = words.inset(4 * unit, max(words.height - 48 * unit, 0) / 2).rows(55, 45)
    paint_token(stage, player, token, 32 * unit, inverted=is_up)
    stage.label(session.seats[player].name, name, 20 * unit, INK if is_up else CREAM, align="left")
    score = f"{game.scores[player]} cards"
    stage.label(score, cards, 16 * unit, INK if is_up else MUTED, align="left", font="sans")
    return pile


def _paint_small_row(stage: Stage, session: Session, player: int, row: Box) -> Box:
    is_up = _paint_plate(stage, session, player, row)
    size, color = min(row.height * 0.62, 18 * stage.unit), INK if is_up else CREAM
    token, name, cards = row.columns(1.5 * size, row.width - 3.1 * size, 1.6 * size)
    paint_token(stage, player, token.inset(1), 1.3 * size, inverted=is_up)
    stage.label(session.seats[player].name, name.inset(1, 0), size, color, align="left", font="sans")
    stage.label(str(session.game.scores[player]), cards, size, color)
    return cards


def _paint_pile(stage: Stage, session: Session, pairs: list[tuple[int, int]], box: Box) -> None:
    """Draw a player's pile, with a layer a pair and the latest card on top."""
    deck = session.settings.deck
    aspect, step = session.settings.card_aspect, 4 * stage.unit
    width = min(box.height * 0.9 / aspect, box.width - _MAX_LAYERS * step)
    for layer, (_, place) in enumerate(pairs[-_MAX_LAYERS:]):
        at = box.left + width / 2 + (layer + 0.5) * step, box.centre[1]
        stage.card(deck[session.game.cards[place].source], Box(0, 0, width, width * aspect), at=at)


def _paint_found(stage: Stage, found: int, pairs: int, box: Box) -> None:
    """Draw a star for each pair, and light those that are found. A child only ever gains them."""
    for number, place in enumerate(lay_out(pairs, box.inset(8 * stage.unit), 1).places):
        if number < found:
            paint_star(stage, place)
        else:
            paint_unearned_star(stage, place)


def _paint_moves(stage: Stage, session: Session, box: Box) -> None:
    unit, pairs, moves = stage.unit, len(session.game.cards) // 2, session.game.moves[0]
    number, word, _, stars, goal = box.rows(62, 24, 14, 36, 34)
    stage.label(str(moves), number, 58 * unit, font="slab")
    stage.label("move" if moves == 1 else "moves", word, 18 * unit, MUTED, font="sans")
    earned = solo.stars(pairs, moves)
    paint_stars(stage, earned, stars)
    if limits := [limit for limit in solo.star_limits(pairs) if moves <= limit]:
        stage.label(f"{earned} stars for up to {limits[0]} moves", goal, 16 * unit, MUTED, font="sans")
