"""The word's letters, and the keys on the screen."""

import math
from collections.abc import Callable
from functools import partial
from itertools import groupby

from demos.ui.screen import Screen
from demos.ui.stage import Stage
from demos.ui.style import ALERT, CREAM, GOLD, INK, MUTED
from pixeltools import Region, stroke
from procedural.boxes import Box
from procedural.typography.directions import is_right_to_left

from .rules import HangmanGame, key_for

_MAX_ROW_LENGTH = 24
_RIGHT, _WRONG = "#a5e8bd", "#5c2622"


def paint_word(stage: Stage, game: HangmanGame, box: Box) -> None:
    """Draw the word, as far as it is known. After a loss, each missed letter stands in a box."""

    def pitch_for(rows: list[list[str]]) -> float:
        return min(box.width / max(map(len, rows)), box.height / len(rows) / 1.45, 84 * stage.unit)

    rows = max((_wrap(game.shown, length) for length in range(_MAX_ROW_LENGTH, 9, -1)), key=pitch_for)
    pitch = pitch_for(rows)
    letter_color = GOLD if game.won else CREAM
    for number, row in enumerate(rows):
        top = box.centre[1] + (number - len(rows) / 2) * pitch * 1.45
        for place, character in enumerate(row[::-1] if is_right_to_left(game.word) else row):
            left = box.centre[0] + (place - len(row) / 2) * pitch
            tile = Box(left, top, pitch, pitch * 1.3).inset(pitch * 0.06, 0)
            color = MUTED if character == "*" else letter_color
            if key_for(character) in game.missed:
                stage.panel(tile, ALERT, pitch / 8)
                color = INK
            elif character == "*" or key_for(character):
                stage.panel(Box(tile.left, top + pitch * 1.24, tile.width, max(2, pitch / 18)), GOLD)
            stage.label(character, tile, pitch * 0.8, color, font="slab")


def _wrap(characters: list[str], length: int) -> list[list[str]]:
    """Break the characters into rows of about this length. Only a word longer than any row is cut."""
    rows: list[list[str]] = []
    for word in (list(group) for is_gap, group in groupby(characters, str.isspace) if not is_gap):
        if rows and len(rows[-1]) + 1 + len(word) <= length:
            rows[-1] += [" ", *word]
        else:
            rows += [word[start : start + _MAX_ROW_LENGTH] for start in range(0, len(word), _MAX_ROW_LENGTH)]
    return rows


def key_boxes(stage: Stage, box: Box, count: int) -> list[Box]:
    """Divide the box into `count` keys, row by row."""
    rows = max(3, math.ceil(math.sqrt(count / 3)))
    cells = [cell for row in box.rows(*[1] * rows) for cell in row.columns(*[1] * math.ceil(count / rows))]
    return [cell.inset(3 * stage.unit) for cell in cells[:count]]


def paint_key(screen: Screen, letter: str, box: Box, press: Callable[[str], object]) -> None:
    """Draw a key, with a letter large enough for the back of a room."""
    screen.button("", box, partial(press, letter), name=letter.upper())
    _paint_letter(screen.stage, letter, box, CREAM)


def paint_guess_keys(screen: Screen, game: HangmanGame, box: Box, guess: Callable[[str], object]) -> None:
    """Draw the keyboard for guessing. A used key keeps its letter, and gains a tick or a cross."""
    stage, letters = screen.stage, game.keyboard
    for letter, cell in zip(letters, key_boxes(stage, box, len(letters)), strict=True):
        radius = min(9 * stage.unit, cell.height / 3)
        if letter in game.guesses:
            if not game.over:  # It stays a button, so that the keyboard's focus keeps its place.
                screen.control(letter.upper(), cell, partial(guess, letter))
            paper, ink, mark = (_WRONG, CREAM, _cross) if letter in game.wrong else (_RIGHT, INK, _tick)
            side = min(cell[2:]) * 0.3
            stage.panel(cell, paper, radius)
            _paint_letter(stage, letter, cell, ink)
            corner = Box(cell.left + cell.width - 1.1 * side, cell.top + side / 8, side, side)
            stage.mark(mark, corner, mark, ink)
        elif game.over:
            stage.ring(cell, MUTED, radius, max(1, stage.unit), opacity=0.3)
            _paint_letter(stage, letter, cell, MUTED)
        else:
            paint_key(screen, letter, cell, guess)


def _paint_letter(stage: Stage, letter: str, box: Box, color: str) -> None:
    stage.label(letter.upper(), box, min(box[2:]) * 0.52, color)


def _tick(side: int, _: int) -> Region:
    return stroke("M 2 5.5 L 4.2 7.8 L 8.2 2.4", 1.6).scaled(side / 10)


def _cross(side: int, _: int) -> Region:
    return stroke("M 2.4 2.4 L 7.6 7.6 M 7.6 2.4 L 2.4 7.6", 1.6).scaled(side / 10)
