"""Where cards go on a printed page. Lengths are dots at 300 dpi, from the top left."""

from typing import NamedTuple

from pixeltools import PixeltoolsError
from procedural.cards.sizes import DPI, MM, Size

PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "a3": Size(297 * MM, 420 * MM),
    "letter": Size(8.5 * DPI, 11 * DPI),
    "legal": Size(8.5 * DPI, 14 * DPI),
    "tabloid": Size(11 * DPI, 17 * DPI),
}
DUPLEX_MODES = ("long", "short", "fold", "none")
_PRINTER_MARGIN = 5 * MM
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

    @property
    def across(self) -> int:
        """The number of columns that hold fronts. A folded page gives the other half to their backs."""
        return self.columns // 2 if self.duplex == "fold" else self.columns

    @property
    def capacity(self) -> int:
        return self.across * self.rows

    def _at(self, column: float, row: float) -> CardPlacement:
        x = self.page.width / 2 + (column - self.columns / 2) * self.cell.width
        return CardPlacement(x, self.page.height / 2 + (row - self.rows / 2) * self.cell.height)

    def front(self, slot: int) -> CardPlacement:
        return self._at(slot % self.across, slot // self.across)

    def back(self, slot: int) -> CardPlacement:
        """Place a slot's back: its front, mirrored in the line that the sheet turns about."""
        row, column = divmod(slot, self.across)
        is_portrait = self.page.height > self.page.width
        if self.duplex == "fold" or (self.duplex == "long") == is_portrait:
            return self._at(self.columns - 1 - column, row)
        return self._at(column, self.rows - 1 - row)._replace(upside_down=True)

    def cut_marks(self, bleed: float) -> list[LineSegment]:
        """Return marks in the margins, in line with each cut."""
        left, top, _ = self._at(0, 0)
        right, bottom, _ = self._at(self.columns, self.rows)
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
        middle, top, _ = self._at(self.columns / 2, 0)
        return [
            (middle, 0, middle, top - _MARK_GAP),
            (middle, self.page.height - top + _MARK_GAP, middle, self.page.height),
        ]


def check_paper(paper: str) -> None:
    if paper.lower() not in PAPERS:
        raise PixeltoolsError(f"the paper is a4, a3, letter, legal or tabloid, not {paper!r}.")


def impose(cell: Size, paper: str, duplex: str) -> Imposition:
    """Lay cards out on the paper, turned the way that holds more, or portrait if both hold the same."""
    check_paper(paper)
    if duplex not in DUPLEX_MODES:
        raise PixeltoolsError(f"duplex is {', '.join(DUPLEX_MODES[:-1])} or none, not {duplex!r}.")
    choices = []
    portrait = PAPERS[paper.lower()]
    for page in (portrait, Size(portrait.height, portrait.width)):
        columns = int((page.width - 2 * _PRINTER_MARGIN) // cell.width)
        rows = int((page.height - 2 * _PRINTER_MARGIN) // cell.height)
        if duplex == "fold":  # Each front has its back beside it.
            columns -= columns % 2
        choices.append(Imposition(page, cell, columns, rows, duplex))
    best = max(choices, key=lambda choice: choice.capacity)
    if not best.capacity:
        raise PixeltoolsError(
            f"a {cell.width / MM:.0f}×{cell.height / MM:.0f} mm card does not fit on {paper} paper. Use a smaller size."
        )
    return best
