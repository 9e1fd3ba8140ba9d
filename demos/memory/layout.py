"""Where the cards lie."""

import math
from functools import partial
from typing import NamedTuple

from procedural.boxes import Box

_GAP = 0.09  # of a card's shorter side
_MAX_EVEN_GRID_RATIO = 2.5  # its longer side over its shorter, in cards
_MIN_EVEN_CARD_SCALE = 0.7  # of the largest that a ragged grid allows
_READING_SHARE = 0.3  # of the table's height


class CardGrid(NamedTuple):
    places: list[Box]
    columns: int

    def describe_place(self, index: int) -> str:
        row, column = divmod(index, self.columns)
        return f"row {row + 1}, column {column + 1}"


def screen_areas(width: float, height: float, unit: float) -> tuple[Box, Box, Box]:
    """Divide the window into the cards, the message line under them, and the sidebar."""
    side, line = round(264 * unit), 40 * unit
    cards = Box(0, 0, width - side, height - line).inset(12 * unit, 10 * unit)
    message = Box(cards.left, height - line - 6 * unit, cards.width, line)
    return cards, message, Box(width - side, 0, side, height)


def split_reading_area(area: Box, aspect: float) -> tuple[list[Box], Box]:
    """Return two large places above the table, where turned cards can be read from afar, and the area left."""
    strip, _, rest = area.rows(_READING_SHARE, 0.03, 0.97 - _READING_SHARE)
    return lay_out(2, strip, aspect, columns=2).places, rest


def _gap(aspect: float) -> float:
    return _GAP * min(aspect, 1)


def _card_width(count: int, area: Box, aspect: float, columns: int) -> float:
    rows, gap = math.ceil(count / columns), _gap(aspect)
    return min(area.width / (columns + (columns - 1) * gap), area.height / (rows * aspect + (rows - 1) * gap))


def columns_of_largest_cards(count: int, area: Box, aspect: float) -> int:
    """Return the number of columns that gives the largest cards, with a small preference for full rows."""

    def merit(columns: int) -> tuple[int, int]:
        return round(_card_width(count, area, aspect, columns) * (1 if count % columns else 1.08)), -columns

    return max(range(1, count + 1), key=merit)


def _best_columns(count: int, area: Box, aspect: float) -> int:
    """Choose the number of columns. Full rows are easier to remember, and are worth somewhat smaller cards."""
    width_with = partial(_card_width, count, area, aspect)
    even = [
        columns
        for columns in range(1, count + 1)
        if count % columns == 0 and 1 / _MAX_EVEN_GRID_RATIO <= columns**2 / count <= _MAX_EVEN_GRID_RATIO
    ]
    largest = columns_of_largest_cards(count, area, aspect)
    best_even = max(even, key=width_with, default=largest)
    return best_even if width_with(best_even) >= _MIN_EVEN_CARD_SCALE * width_with(largest) else largest


def lay_out(count: int, area: Box, aspect: float, columns: int | None = None) -> CardGrid:
    """Place cards as large as fit, in the best grid unless `columns` are given. `aspect` is height over width."""
    gap = _gap(aspect)
    columns = columns or _best_columns(count, area, aspect)
    width, rows = max(math.floor(_card_width(count, area, aspect, columns)), 1), math.ceil(count / columns)
    height = max(math.floor(width * aspect), 1)
    # Spare room widens the gaps a little.
    across = min((area.width - width) / max(columns - 1, 1), width * (1 + 2.2 * gap))
    down = min((area.height - height) / max(rows - 1, 1), height + width * 2.2 * gap)
    left = area.centre[0] - (across * (columns - 1) + width) / 2
    top = area.centre[1] - (down * (rows - 1) + height) / 2
    places = [
        Box(round(left + n % columns * across), round(top + n // columns * down), width, height)
        for n in range(count)
    ]
    return CardGrid(places, columns)
