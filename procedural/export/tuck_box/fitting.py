"""Where a box's pieces lie on paper. Lengths are mm."""

from bisect import bisect_left
from typing import NamedTuple

from pixeltools import PixeltoolsError
from procedural.boxes import Box
from procedural.cards.sizes import MM, Size
from procedural.export.imposition import PAPERS, check_paper

from .carton import Carton, room_for, so_many_cards
from .net import ONE_PIECE, TWO_PIECES, Piece, piece_of

BLEED = 3.0
PRINTER_MARGIN = 5.0
_LEAST_MARK = 3.0  # of a fold mark, between the bleed and the printer's margin
_MARGIN = BLEED + _LEAST_MARK + PRINTER_MARGIN


class Sheet(NamedTuple):
    piece: Piece
    page: Box
    """In the piece's own coordinates, with the piece in its middle."""


def sheets_for(card: Size, count: int, thickness: float, paper: str) -> list[Sheet]:
    """One piece if it fits, or else two."""
    paper = paper.lower()
    check_paper(paper)

    def attempt(cards: int, name: str) -> list[Sheet]:
        return _on_paper(Carton.around(room_for(card, cards, thickness)), PAPERS[name])

    if sheets := attempt(count, paper):
        return sheets
    by_area = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    # A3 before tabloid for those who have A4, and the other way round for those who have letter.
    by_kind = sorted(by_area, key=lambda name: name.startswith("a") != paper.startswith("a"))
    ways_out = [f"{name} paper" for name in by_kind if attempt(count, name)][:1]
    if most := bisect_left(range(1, count), True, key=lambda cards: not attempt(cards, paper)):
        ways_out.append(f"at most {so_many_cards(most)}")
    raise PixeltoolsError(
        f"a box for {so_many_cards(count)} of {card.width / MM:.0f}×{card.height / MM:.0f} mm does not fit on "
        f"{paper} paper, even in two pieces. Use {', or '.join(ways_out) or 'a smaller size'}."
    )


def _on_paper(carton: Carton, paper: Size) -> list[Sheet]:
    """Empty if it does not fit."""
    for split in (ONE_PIECE, TWO_PIECES):
        pieces = [piece_of(carton, walls) for walls in split]
        for width, height in (paper, paper[::-1]):
            sheets = [Sheet(piece, _around(piece.box, width / MM, height / MM)) for piece in pieces]
            if all(map(_fits, sheets)):
                return sheets
    return []


def _around(box: Box, width: float, height: float) -> Box:
    return box.inset((box.width - width) / 2, (box.height - height) / 2)


def _fits(sheet: Sheet) -> bool:
    room, needed = sheet.page.inset(_MARGIN), sheet.piece.box
    return needed.width <= room.width and needed.height <= room.height
