"""A print-and-play PDF at true size."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial

from pixeltools import PixeltoolsError
from pixeltools.arrays import flatten_alpha, is_opaque
from pixeltools.drawing import PdfFile, PdfReference, PdfStream, format_numbers, pdf_image
from pixeltools.files import PathLike, check_not_inputs, check_writable, permissions_from, write_file
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.cards.sizes import DPI, MM, Size, parse_bleed
from procedural.export.imposition import CardPlacement, Imposition, LineSegment, impose
from procedural.export.rendering import Progress, map_cards

_POINTS = 72 / DPI
_MAX_OFFSET = 20  # mm
_MARK_WIDTH = 0.4  # points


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
) -> None:
    """Write pages to print and cut, at true size.

    Args:
        deck: Any deck.
        path: The PDF file.
        paper: a4, a3, letter, legal or tabloid.
        duplex: The edge that the printer turns the sheet on, long or short. Or fold, or none for fronts alone.
        back_offset: Moves the backs right and down, in mm, to make up for a printer's drift.
        width, dpi, bleed, executor, progress: As for `export_png`.
        vector: Writes curves in place of pixels. The resolution is then that of photos alone.

    Example:
        export_pdf(Deck.standard(), "cards.pdf", paper="letter", vector=True)
    """
    if len(back_offset) != 2 or not all(abs(value) <= _MAX_OFFSET for value in back_offset):
        raise PixeltoolsError(f"the back offset is X,Y in mm, each within ±{_MAX_OFFSET}, not {back_offset}.")
    target, margin = measure_card(deck.size, width, dpi, bleed), parse_bleed(bleed)
    imposition = impose(Size(deck.size.width + 2 * margin, deck.size.height + 2 * margin), paper, duplex)
    left, top, _ = imposition.front(0)
    if abs(back_offset[0]) * MM > left or abs(back_offset[1]) * MM > top:
        raise PixeltoolsError(
            f"that offset would push the backs off the page. Keep it within {left / MM:.1f},{top / MM:.1f} mm."
        )
    check_not_inputs([path], deck.sources)
    check_writable(path)
    sides = [[card, card.back or deck.back] if duplex != "none" else [card] for card in deck]
    drawn = list(dict.fromkeys(side for own in sides for side in own))
    render = _vector_stream if vector else _raster_stream
    streams = map_cards(partial(render, target), drawn, executor, progress)
    copies = [own for own in sides for _ in range(own[0].count)]
    parts = _CardPdfWriter(imposition, margin, back_offset).parts(zip(drawn, streams, strict=True), copies)
    write_file(path, parts, permissions_from(deck.sources))


def _raster_stream(target: RenderSize, card: Card) -> PdfStream:
    pixels = card.render_at(target, rounded=False)
    return pdf_image(pixels[..., :3] if is_opaque(pixels) else flatten_alpha(pixels, (255, 255, 255)))


def _vector_stream(target: RenderSize, card: Card) -> PdfStream:
    from pixeltools.drawing import pdf_form  # slow to import
    from procedural.export.vectors import vector_page

    return pdf_form(vector_page(card, target, for_pdf=True))


class _CardPdfWriter:
    def __init__(self, imposition: Imposition, bleed: float, back_offset: Sequence[float]) -> None:
        self._imposition, self._bleed, self._back_offset = imposition, bleed, back_offset
        preferences = {"PrintScaling": "/None"}
        if imposition.duplex in ("long", "short"):
            preferences["Duplex"] = f"/DuplexFlip{imposition.duplex.title()}Edge"
        self._file = PdfFile("Cards", preferences)

    def parts(self, streams: Iterable[tuple[Card, PdfStream]], copies: list[list[Card]]) -> Iterator[bytes]:
        """Yield the file, card by card. Each of the `copies` is a front, and its back if backs are printed."""
        stored = {}
        for card, stream in streams:
            stored[card] = self._file.add(stream)
            yield self._file.taken()
        capacity = self._imposition.capacity
        for start in range(0, len(copies), capacity):
            self._add_sheet([[stored[side] for side in sides] for sides in copies[start : start + capacity]])
        yield self._file.finished()

    def _add_sheet(self, cards: list[list[PdfReference]]) -> None:
        imposition, bleed = self._imposition, self._bleed
        size = imposition.page.width * _POINTS, imposition.page.height * _POINTS
        fronts = [(sides[0], self._matrix(imposition.front(slot))) for slot, sides in enumerate(cards)]
        backs = [(sides[-1], self._matrix(self._back_placement(slot))) for slot, sides in enumerate(cards)]
        marks = self._lines([*imposition.cut_marks(bleed), *imposition.corner_crosses(bleed, len(cards))])
        if imposition.duplex == "fold":
            dashed = f"[2 2] 0 d {self._lines(imposition.fold_marks())}"
            self._file.add_page(size, fronts + backs, f"{marks} {dashed}")
            return
        self._file.add_page(size, fronts, marks)
        if imposition.duplex != "none":
            self._file.add_page(size, backs)

    def _back_placement(self, slot: int) -> CardPlacement:
        x, y, upside_down = self._imposition.back(slot)
        return CardPlacement(x + self._back_offset[0] * MM, y + self._back_offset[1] * MM, upside_down)

    def _matrix(self, place: CardPlacement) -> tuple[float, ...]:
        width, height = (side * _POINTS for side in self._imposition.cell)
        x, y = self._point(place.x, place.y)
        if place.upside_down:
            return -width, 0, 0, -height, x + width, y
        return width, 0, 0, height, x, y - height

    def _lines(self, segments: Iterable[LineSegment]) -> str:
        lines = (
            f"{format_numbers(self._point(*one[:2]))} m {format_numbers(self._point(*one[2:]))} l"
            for one in segments
        )
        return f"{_MARK_WIDTH} w {' '.join(lines)} S"

    def _point(self, x: float, y: float) -> tuple[float, float]:
        """Convert dots from the top left to points from the bottom left."""
        return x * _POINTS, (self._imposition.page.height - y) * _POINTS
