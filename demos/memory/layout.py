"""Where the cards lie."""

import math
from typing import NamedTuple

from procedural.boxes import Box

_GAP = 0.09  # of a card's shorter side


class Table(NamedTuple):
    places: list[Box]
    columns: int

    def where(self, index: int) -> str:
        row, column = divmod(index, self.columns)
        return f"row {row + 1}, column {column + 1}"


def areas(width: float, height: float, unit: float) -> tuple[Box, Box, Box]:
    """For the cards, the message line under them, and the sidebar."""
    side, line = round(264 * unit), 40 * unit
    cards = Box(0, 0, width - side, height - line).inset(12 * unit, 10 * unit)
    return (
        cards,
        Box(cards.left, height - line - 6 * unit, cards.width, line),
        Box(width - side, 0, side, height),
    )


def lay_out(count: int, area: Box, aspect: float, familiar: int | None = None) -> Table:
    """The grid that makes the cards largest, preferring full rows. `aspect` is height over width.

    Players remember places, so a `familiar` number of columns stays unless it would cost a quarter of the size.
    """
    gap = _GAP * min(aspect, 1)

    def width_with(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(
            area.width / (columns + (columns - 1) * gap), area.height / (rows * aspect + (rows - 1) * gap)
        )

    columns = max(range(1, count + 1), key=lambda n: (round(width_with(n) * (1 if count % n else 1.08)), -n))
    if familiar and width_with(familiar) > 0.75 * width_with(columns):
        columns = familiar
    width, rows = max(math.floor(width_with(columns)), 1), math.ceil(count / columns)
    height = max(math.floor(width * aspect), 1)
    # Spare room widens the gaps a little.
    across = min((area.width - width) / max(columns - 1, 1), width * (1 + 2.2 * gap))
    down = min((area.height - height) / max(rows - 1, 1), height + width * 2.2 * gap)
    left, top = (
        area.centre[0] - (across * (columns - 1) + width) / 2,
        area.centre[1] - (down * (rows - 1) + height) / 2,
    )
    return Table(
        [
            Box(round(left + n % columns * across), round(top + n // columns * down), width, height)
            for n in range(count)
        ],
        columns,
    )
