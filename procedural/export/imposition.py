"""Where cards go on a printed page. Lengths are dots at 300 dpi, from the top left."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.messages import advise
from procedural.cards.sizes import DPI, MM, Size, parse_length, parse_measures

if TYPE_CHECKING:  # They need numpy, and --help needs this module.
    from pixeltools.drawing import Shape
    from procedural.cards.card import Card
    from procedural.cards.pieces import Piece

PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "a3": Size(297 * MM, 420 * MM),
    "letter": Size(8.5 * DPI, 11 * DPI),
    "legal": Size(8.5 * DPI, 14 * DPI),
    "tabloid": Size(11 * DPI, 17 * DPI),
}
DUPLEX_MODES = ("long", "short", "fold", "none")
_PRINTER_MARGIN = 5 * MM
_SMALLEST_PAPER, _LARGEST_PAPER, _WIDEST_GAP = 50, 2000, 50  # mm
_MARK_GAP, _MARK_LENGTH = 1 * MM, 5 * MM
_CROSS_ARM = 1.5 * MM  # Rounding the corners cuts it away.

LineSegment = tuple[float, float, float, float]


class CardPlacement(NamedTuple):
    x: float
    y: float
    upside_down: bool = False


class Imposition(NamedTuple):
    """A grid of cards, centred on a page."""

    page: Size
    cell: Size
    """The size of a card with its bleed."""
    columns: int
    rows: int
    duplex: str
    gap: float = 0
    """Between two cells."""

    @property
    def across(self) -> int:
        """The number of columns that hold fronts. A folded page gives the other half to their backs."""
        return self.columns // 2 if self.duplex == "fold" else self.columns

    @property
    def capacity(self) -> int:
        return self.across * self.rows

    def _at(self, column: int, row: int) -> CardPlacement:
        across, down = self.cell.width + self.gap, self.cell.height + self.gap
        x = (self.page.width + self.gap) / 2 + (column - self.columns / 2) * across
        return CardPlacement(x, (self.page.height + self.gap) / 2 + (row - self.rows / 2) * down)

    def front(self, slot: int) -> CardPlacement:
        return self._at(slot % self.across, slot // self.across)

    def back(self, slot: int) -> CardPlacement:
        """Place a slot's back: its front, mirrored in the line that the sheet turns about."""
        row, column = divmod(slot, self.across)
        is_portrait = self.page.height >= self.page.width
        if self.duplex == "fold" or (self.duplex == "long") == is_portrait:
            return self._at(self.columns - 1 - column, row)
        return self._at(column, self.rows - 1 - row)._replace(upside_down=True)

    def cut_marks(self, bleed: float) -> list[LineSegment]:
        """Return marks in the margins, in line with each cut."""
        left, top, _ = self._at(0, 0)
        right, bottom = self.page.width - left, self.page.height - top
        across, down = (bleed, self.cell.width - bleed), (bleed, self.cell.height - bleed)
        xs = {round(self._at(column, 0).x + edge, 2) for column in range(self.columns) for edge in across}
        ys = {round(self._at(0, row).y + edge, 2) for row in range(self.rows) for edge in down}
        near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
        marks = []
        for x in sorted(xs):
            marks += [(x, top - near, x, top - far), (x, bottom + near, x, bottom + far)]
        for y in sorted(ys):
            marks += [(left - near, y, left - far, y), (right + near, y, right + far, y)]
        return marks

    def corner_crosses(self, bleed: float, count: int) -> list[LineSegment]:
        """Return crosses at the corners of the first `count` fronts, since a narrow margin is not printed."""
        corners = {
            (round(self.front(slot).x + across, 2), round(self.front(slot).y + down, 2))
            for slot in range(count)
            for across in (bleed, self.cell.width - bleed)
            for down in (bleed, self.cell.height - bleed)
        }
        crosses = []
        for x, y in sorted(corners):
            crosses += [(x - _CROSS_ARM, y, x + _CROSS_ARM, y), (x, y - _CROSS_ARM, x, y + _CROSS_ARM)]
        return crosses

    def fold_marks(self) -> list[LineSegment]:
        middle, top = self.page.width / 2, self._at(0, 0).y
        return [
            (middle, 0, middle, top - _MARK_GAP),
            (middle, self.page.height - top + _MARK_GAP, middle, self.page.height),
        ]


class PrintedSheet(NamedTuple):
    """One sheet of paper, which holds pieces of one kind."""

    imposition: Imposition
    bleed: float
    cards: "list[Card]"

    def outlines(self) -> "list[Shape]":
        """Return the lines that the fronts are cut along."""
        outline, places = self.cards[0].piece.outline(), map(self.imposition.front, range(len(self.cards)))
        return [outline.moved(x + self.bleed, y + self.bleed) for x, y, _ in places]


def parse_paper(written: str) -> Size:
    """Parse a paper's name, or its sides as in "12x18in". It is returned upright."""
    name = str(written).strip().lower()
    if not (size := PAPERS.get(name) or parse_measures(name)):
        raise PixeltoolsError(f"the paper is {', '.join(PAPERS)}, or sides such as 12x18in, not {written!r}.")
    if min(size) < _SMALLEST_PAPER * MM or max(size) > _LARGEST_PAPER * MM:
        raise PixeltoolsError(
            f"the paper cannot be {written}. Give it sides from {_SMALLEST_PAPER} to {_LARGEST_PAPER:,} mm."
        )
    return Size(*sorted(size))


def parse_gap(written: str | None) -> float:
    """Parse the distance between two pieces, such as "2mm", into dots."""
    gap = 0 if written in (None, "0") else parse_length(str(written))
    if gap is None or gap > _WIDEST_GAP * MM:
        raise PixeltoolsError(
            f"{written!r} is not a gap. Give up to {_WIDEST_GAP} mm with its unit, such as 2mm."
        )
    return gap


def check_cut_file(name: str) -> None:
    if not name.lower().endswith(".svg"):
        raise PixeltoolsError(f"the cut file is an SVG, and {name!r} is not. End its name in .svg.")


def fill_sheets(
    cards: "Iterable[Card]", paper: str, duplex: str, bleed: float, gap: float
) -> list[PrintedSheet]:
    """Share every copy of the cards among sheets. Each kind of piece has sheets of its own."""
    if duplex not in DUPLEX_MODES:
        raise PixeltoolsError(f"duplex is {', '.join(DUPLEX_MODES[:-1])} or none, not {duplex!r}.")
    kinds: dict[Piece, list[Card]] = {}
    for card in cards:
        kinds.setdefault(card.piece, []).extend([card] * card.count)
    sheets = []
    for piece, copies in kinds.items():
        cell = Size(piece.size.width + 2 * bleed, piece.size.height + 2 * bleed)
        imposition = _impose(cell, parse_paper(paper), duplex, gap)
        if not (capacity := imposition.capacity):
            needed = (2 * cell.width + gap if duplex == "fold" else cell.width), cell.height
            across, down = (math.ceil((side + 2 * _PRINTER_MARGIN) / MM) for side in needed)
            beside = " with its back beside it" if duplex == "fold" else ""
            cause = (
                f"{copies[0].name!r}, of {piece}, does not fit on {paper} paper{beside}. Use a smaller size."
            )
            raise PixeltoolsError(advise(cause, "paper", f"Or give --paper {across}x{down}mm."))
        starts = range(0, len(copies), capacity)
        sheets += [PrintedSheet(imposition, bleed, copies[start : start + capacity]) for start in starts]
    return sheets


def _impose(cell: Size, paper: Size, duplex: str, gap: float) -> Imposition:
    """Lay cells out on upright paper, turned the way that holds more, or upright if both hold the same."""
    choices = []
    for page in (paper, Size(paper.height, paper.width)):
        columns = int((page.width - 2 * _PRINTER_MARGIN + gap) // (cell.width + gap))
        rows = int((page.height - 2 * _PRINTER_MARGIN + gap) // (cell.height + gap))
        if duplex == "fold":  # Each front has its back beside it.
            columns -= columns % 2
        choices.append(Imposition(page, cell, columns, rows, duplex, gap))
    return max(choices, key=lambda choice: choice.capacity)
