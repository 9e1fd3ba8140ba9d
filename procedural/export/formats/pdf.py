"""A print-and-play PDF at true size."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial

from pixeltools import PixeltoolsError
from pixeltools.arrays import flatten_alpha, is_opaque
from pixeltools.drawing import PdfFile, PdfReference, PdfStream, Shape, format_numbers, pdf_image
from pixeltools.files import PathLike, check_not_inputs, check_writable, permissions_from, write_file
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.cards.sizes import DPI, MM, parse_bleed
from procedural.cards.trimming import keep_only
from procedural.export.cut_files import cut_file_bytes
from procedural.export.imposition import (
    CardPlacement,
    Imposition,
    LineSegment,
    PrintedSheet,
    check_cut_file,
    fill_sheets,
    parse_gap,
)
from procedural.export.rendering import Progress, map_cards

_POINTS = 72 / DPI
_MAX_OFFSET = 20  # mm
_MARK_WIDTH = 0.4  # points
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


def export_pdf(
    deck: Deck,
    path: PathLike,
    *,
    paper: str = "a4",
    duplex: str = "long",
    back_offset: Sequence[float] = (0, 0),
    width: int | None = None,
    dpi: float | None = None,
    bleed: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    vector: bool = False,
    gap: str | None = None,
    cut_file: PathLike | None = None,
) -> None:
    """Write pages to print and cut, at true size. Each kind of piece has pages of its own.

    Args:
        deck: Any deck.
        path: The PDF file.
        paper: a4, a3, letter, legal, tabloid, or as "12x18in".
        duplex: The edge that the printer turns the sheet on, long or short. Or fold, or none for fronts alone.
        back_offset: Moves the backs right and down, in mm, to make up for a printer's drift.
        width, dpi, bleed, executor, progress: As for `export_png`.
        vector: Writes curves in place of pixels. The resolution is then that of photos alone.
        gap: The space between two pieces, outside their bleed: up to 50 mm, such as "2mm".
        cut_file: An SVG file to write as well, with the outlines for a cutting machine.

    Example:
        export_pdf(Deck.standard(), "cards.pdf", paper="letter", vector=True)
    """
    if len(back_offset) != 2 or not all(abs(value) <= _MAX_OFFSET for value in back_offset):
        raise PixeltoolsError(f"the back offset is X,Y in mm, each within ±{_MAX_OFFSET}, not {back_offset}.")
    target = measure_card(deck.size, width, dpi, bleed)
    sheets = fill_sheets(deck, paper, duplex, parse_bleed(bleed), parse_gap(gap))
    corners = [sheet.imposition.front(0) for sheet in sheets]
    left, top = min(corner.x for corner in corners), min(corner.y for corner in corners)
    if abs(back_offset[0]) * MM > left or abs(back_offset[1]) * MM > top:
        raise PixeltoolsError(
            f"that offset would push the backs off the page. Keep it within {left / MM:.1f},{top / MM:.1f} mm."
        )
    if cut_file is not None:
        check_cut_file(os.fspath(cut_file))
    outputs = [path] if cut_file is None else [path, cut_file]
    check_not_inputs(outputs, deck.sources)
    for output in outputs:
        check_writable(output)
    sides = ([card] if duplex == "none" else [card, card.back or deck.back] for card in deck)
    drawn = list(dict.fromkeys(side for own in sides for side in own))
    streams = map_cards(
        partial(_vector_stream if vector else _raster_stream, target), drawn, executor, progress
    )
    writer = _CardPdfWriter(duplex, deck.back, back_offset, is_cut_by_hand=cut_file is None)
    permissions = permissions_from(deck.sources)
    write_file(path, writer.parts(zip(drawn, streams, strict=True), sheets), permissions)
    if cut_file is not None:
        write_file(cut_file, [cut_file_bytes(sheets)], permissions)


def _raster_stream(target: RenderSize, card: Card) -> PdfStream:
    pixels = card.render_like(target, rounded=False)
    if not card.piece.is_rectangular:
        bleed = target.bleed / target.scale
        across, down = (
            count / (side + 2 * bleed) for count, side in zip(pixels.shape[1::-1], card.size, strict=True)
        )
        keep_only(pixels, card.piece.grown(bleed).moved(bleed, bleed).scaled(across, down))
    return pdf_image(pixels[..., :3] if is_opaque(pixels) else flatten_alpha(pixels, (255, 255, 255)))


def _vector_stream(target: RenderSize, card: Card) -> PdfStream:
    from pixeltools.drawing import pdf_form  # slow to import
    from procedural.export.vectors import vector_page

    return pdf_form(vector_page(card, target, for_pdf=True))


class _CardPdfWriter:
    def __init__(
        self, duplex: str, back: Card, back_offset: Sequence[float], *, is_cut_by_hand: bool
    ) -> None:
        self._duplex, self._back, self._back_offset = duplex, back, back_offset
        self._is_cut_by_hand = is_cut_by_hand
        self._stored: dict[Card, PdfReference] = {}
        preferences = {"PrintScaling": "/None"}
        if duplex in ("long", "short"):
            preferences["Duplex"] = f"/DuplexFlip{duplex.title()}Edge"
        self._file = PdfFile("Cards", preferences)

    def parts(self, streams: Iterable[tuple[Card, PdfStream]], sheets: list[PrintedSheet]) -> Iterator[bytes]:
        """Yield the file, card by card."""
        for card, stream in streams:
            self._stored[card] = self._file.add(stream)
            yield self._file.taken()
        for sheet in sheets:
            self._add_sheet(sheet)
        yield self._file.finished()

    def _add_sheet(self, sheet: PrintedSheet) -> None:
        imposition, cards = sheet.imposition, list(enumerate(sheet.cards))
        size = imposition.page.width * _POINTS, imposition.page.height * _POINTS
        fronts = [(self._stored[card], _matrix(imposition, imposition.front(slot))) for slot, card in cards]
        backs = [
            (
                self._stored[card.back or self._back],
                _matrix(imposition, self._back_placement(imposition, slot)),
            )
            for slot, card in cards
            if self._duplex != "none"
        ]
        if self._duplex == "fold":
            dashed = f"[2 2] 0 d {_lines(imposition, imposition.fold_marks())}"
            self._file.add_page(size, fronts + backs, f"{self._marks(sheet)} {dashed}")
            return
        self._file.add_page(size, fronts, self._marks(sheet))
        if backs:
            self._file.add_page(size, backs)

    def _marks(self, sheet: PrintedSheet) -> str:
        """Return the operators that show where to cut: marks for straight cuts, or else each outline.

        A machine needs none on the pieces, and would leave some of it there.
        """
        imposition, bleed = sheet.imposition, sheet.bleed
        if not sheet.cards[0].piece.is_rectangular:
            return _outlines(imposition, sheet.outlines()) if self._is_cut_by_hand else ""
        crosses = imposition.corner_crosses(bleed, len(sheet.cards)) if self._is_cut_by_hand else []
        return _lines(imposition, [*imposition.cut_marks(bleed), *crosses])

    def _back_placement(self, imposition: Imposition, slot: int) -> CardPlacement:
        x, y, upside_down = imposition.back(slot)
        return CardPlacement(x + self._back_offset[0] * MM, y + self._back_offset[1] * MM, upside_down)


def _matrix(imposition: Imposition, place: CardPlacement) -> tuple[float, ...]:
    width, height = (side * _POINTS for side in imposition.cell)
    x, y = _point(imposition, place.x, place.y)
    if place.upside_down:
        return -width, 0, 0, -height, x + width, y
    return width, 0, 0, height, x, y - height


def _lines(imposition: Imposition, segments: Iterable[LineSegment]) -> str:
    lines = (
        f"{format_numbers(_point(imposition, *one[:2]))} m {format_numbers(_point(imposition, *one[2:]))} l"
        for one in segments
    )
    return f"{_MARK_WIDTH} w {' '.join(lines)} S"


def _outlines(imposition: Imposition, shapes: Iterable[Shape]) -> str:
    words = []
    for command, points in (step for shape in shapes for step in shape.curves.commands()):
        words += [format_numbers(_point(imposition, point.real, point.imag)) for point in points]
        words.append(_OPERATORS[command])
    path = " ".join(words)
    return f"q {_MARK_WIDTH} w 1 G {path} s 0 G [2 2] 0 d {path} s Q"  # Black on white shows on any colour.


def _point(imposition: Imposition, x: float, y: float) -> tuple[float, float]:
    """Convert dots from the top left to points from the bottom left."""
    return x * _POINTS, (imposition.page.height - y) * _POINTS
