"""Where a box's pieces lie on paper. Lengths are mm."""

from bisect import bisect_left
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import counted
from procedural.boxes import Box
from procedural.cards.sizes import MM, Size
from procedural.export.imposition import PAPERS, parse_paper

from .carton import Carton, interior_for
from .net import ONE_PIECE, TWO_PIECES, CartonPiece, build_piece

BLEED = 3.0
PRINTER_MARGIN = 5.0
_MIN_MARK_LENGTH = 3.0  # of a fold mark, between the bleed and the printer's margin
_MARGIN = BLEED + _MIN_MARK_LENGTH + PRINTER_MARGIN


class CartonPage(NamedTuple):
    piece: CartonPiece
    page: Box
    """The paper, in the piece's own coordinates, with the piece in its middle."""


def fit_on_pages(card: Size, count: int, thickness: float, paper: str) -> list[CartonPage]:
    """Lay a box out on one page if it fits, or else in two pieces. Otherwise refuse, and say what would fit."""
    paper = paper.lower()

    def attempt(cards: int, name: str) -> list[CartonPage]:
        return _try_paper(Carton.around(interior_for(card, cards, thickness)), parse_paper(name))

    if sheets := attempt(count, paper):
        return sheets
    by_area = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    # A3 before tabloid for those who have A4, and the other way round for those who have letter.
    by_kind = sorted(by_area, key=lambda name: name.startswith("a") != paper.startswith("a"))
    remedies = [f"{name} paper" for name in by_kind if attempt(count, name)][:1]
    if most := bisect_left(range(1, count), True, key=lambda cards: not attempt(cards, paper)):
        remedies.append(f"at most {counted(most, 'card')}")
    raise PixeltoolsError(
        f"a box for {counted(count, 'card')} of {card.width / MM:.0f}×{card.height / MM:.0f} mm does not fit on "
        f"{paper} paper, even in two pieces. Use {', or '.join(remedies) or 'a smaller size'}."
    )


def _try_paper(carton: Carton, paper: Size) -> list[CartonPage]:
    """Return the box's pages, or none if it does not fit."""
    for split in (ONE_PIECE, TWO_PIECES):
        pieces = [build_piece(carton, walls) for walls in split]
        for width, height in (paper, paper[::-1]):
            sheets = [CartonPage(piece, _page_around(piece.box, width / MM, height / MM)) for piece in pieces]
            if all(map(_fits, sheets)):
                return sheets
    return []


def _page_around(box: Box, width: float, height: float) -> Box:
    return box.inset((box.width - width) / 2, (box.height - height) / 2)


def _fits(sheet: CartonPage) -> bool:
    room, needed = sheet.page.inset(_MARGIN), sheet.piece.box
    return needed.width <= room.width and needed.height <= room.height
