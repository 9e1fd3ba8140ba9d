"""A print-and-play PDF at true size."""

import io
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from pixeltools import PixeltoolsError
from pixeltools.arrays import flatten, is_opaque
from pixeltools.files import png_encoding
from pixeltools.files.atomic import PathLike, check_writable, write_file
from pixeltools.files.document import SaveOptions
from pixeltools.files.guard import spare_inputs
from pixeltools.files.png_chunks import RGB, Header

from ...cards.card import Card, Measures, measures
from ...cards.deck import Deck
from ...cards.sizes import DPI, MM, Size, parse_bleed
from ..imposition import Imposition, Place, Segment, impose
from ..rendering import Progress, each_card

_POINTS = 72 / DPI
_LARGEST_OFFSET = 20  # mm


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
) -> None:
    """`duplex` is the edge that the printer turns the sheet on, or fold, or none for fronts alone.

    `back_offset` moves the backs right and down, in mm, to make up for a printer's drift.
    """
    if len(back_offset) != 2 or not all(abs(value) <= _LARGEST_OFFSET for value in back_offset):
        raise PixeltoolsError(
            f"the back offset is X,Y in mm, each within ±{_LARGEST_OFFSET}, not {back_offset}."
        )
    to, margin = measures(deck.size, width, dpi, bleed), parse_bleed(bleed)
    layout = impose(Size(deck.size.width + 2 * margin, deck.size.height + 2 * margin), paper, duplex)
    if any(abs(shift) * MM > room for shift, room in zip(back_offset, layout.front(0), strict=False)):
        across, down = (room / MM for room in layout.front(0)[:2])
        raise PixeltoolsError(
            f"that offset would push the backs off the page. Keep it within {across:.1f},{down:.1f} mm."
        )
    spare_inputs([path], deck.sources)
    check_writable(path)
    document = _Document(layout, to)
    for number, stream in enumerate(
        each_card(partial(_stream, to), [*deck.cards, deck.back], executor, progress)
    ):
        document.add_image(number, stream)

    order = [number for number, card in enumerate(deck.cards) for _ in range(card.count)]
    for start in range(0, len(order), layout.room):
        numbers = order[start : start + layout.room]
        for slot, number in enumerate(numbers):
            document.draw(number, layout.front(slot))
        document.mark(layout.cut_marks(margin))
        document.mark(layout.corner_crosses(margin, len(numbers)))
        if duplex == "fold":
            document.mark(layout.fold_marks(), dashed=True)
        elif duplex != "none":
            document.end_page()
        for x, y, upside_down in map(layout.back, range(len(numbers) * (duplex != "none"))):
            document.draw(len(deck), Place(x + back_offset[0] * MM, y + back_offset[1] * MM, upside_down))
        document.end_page()
    write_file(path, [document.finished()])


def _stream(to: Measures, card: Card) -> bytes:
    """Lossless. A PDF image can be a PNG's pixel stream as it is."""
    pixels = card.render_at(to, rounded=False)
    rgb = pixels[..., :3] if is_opaque(pixels) else flatten(pixels, (255, 255, 255))
    return b"".join(
        png_encoding.encode(Header(to.width, to.height, 8, RGB), rgb, SaveOptions(repeatable=True))
    )


class _Document:
    def __init__(self, layout: Imposition, to: Measures) -> None:
        from reportlab.pdfgen.canvas import Canvas

        self._layout, self._to, self._file = layout, to, io.BytesIO()
        self._canvas: Any = Canvas(
            self._file, (layout.page.width * _POINTS, layout.page.height * _POINTS), invariant=True
        )
        self._canvas.setTitle("Cards")
        self._canvas.setViewerPreference("PrintScaling", "None")
        if layout.duplex in ("long", "short"):
            self._canvas.setViewerPreference("Duplex", f"DuplexFlip{layout.duplex.title()}Edge")

    def add_image(self, number: int, stream: bytes) -> None:
        # reportlab's own drawImage would compress each card again, slowly and on one core.
        from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream

        width, height = self._to[:2]
        names = {"Type": "XObject", "Subtype": "Image", "ColorSpace": "DeviceRGB", "Filter": "FlateDecode"}
        entries: dict[str, Any] = {key: PDFName(value) for key, value in names.items()}
        entries |= {"Width": width, "Height": height, "BitsPerComponent": 8}
        entries["DecodeParms"] = PDFDictionary({"Predictor": 15, "Colors": 3, "Columns": width})
        self._canvas._doc.addForm(f"card{number}", PDFStream(PDFDictionary(entries), stream, filters=[]))

    def draw(self, number: int, place: Place) -> None:
        width, height = (side * _POINTS for side in self._layout.cell)
        x, y = self._point(place.x, place.y)
        self._canvas.saveState()
        self._canvas.transform(
            *(
                (-width, 0, 0, -height, x + width, y)
                if place.upside_down
                else (width, 0, 0, height, x, y - height)
            )
        )
        self._canvas.doForm(f"card{number}")
        self._canvas.restoreState()

    def mark(self, segments: Iterable[Segment], *, dashed: bool = False) -> None:
        self._canvas.setLineWidth(0.4)
        self._canvas.setDash([2, 2] if dashed else [])
        self._canvas.lines([(*self._point(*segment[:2]), *self._point(*segment[2:])) for segment in segments])

    def end_page(self) -> None:
        self._canvas.showPage()

    def finished(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return x * _POINTS, (self._layout.page.height - y) * _POINTS
