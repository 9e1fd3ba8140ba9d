"""A print-and-play PDF at true size."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial

from pixeltools import PixeltoolsError
from pixeltools.arrays import flatten, is_opaque
from pixeltools.files.atomic import PathLike, check_writable, write_file
from pixeltools.files.guard import spare_inputs
from pixeltools.vector.pdf_objects import PdfFile, Stream, image_stream

from ...cards.card import Card
from ...cards.deck import Deck
from ...cards.measures import Measures, measures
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
    vector: bool = False,
) -> None:
    """Write pages to print and cut, at true size.

    Args:
        deck: Any deck.
        path: The PDF file.
        paper: a4 or letter.
        duplex: The edge that the printer turns the sheet on, long or short. Or fold, or none for fronts alone.
        back_offset: Moves the backs right and down, in mm, to make up for a printer's drift.
        width, dpi, bleed, executor, progress: As for `export_png`.
        vector: Writes curves in place of pixels. The resolution is then that of photos alone.

    Example:
        export_pdf(Deck.standard(), "cards.pdf", paper="letter", vector=True)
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
    document = _Document(layout)
    for number, stream in enumerate(
        each_card(partial(_curves if vector else _pixels, to), [*deck.cards, deck.back], executor, progress)
    ):
        document.add(f"card{number}", stream)

    order = [number for number, card in enumerate(deck.cards) for _ in range(card.count)]
    for start in range(0, len(order), layout.room):
        numbers = order[start : start + layout.room]
        for slot, number in enumerate(numbers):
            document.place(number, layout.front(slot))
        document.mark(layout.cut_marks(margin))
        document.mark(layout.corner_crosses(margin, len(numbers)))
        if duplex == "fold":
            document.mark(layout.fold_marks(), dashed=True)
        elif duplex != "none":
            document.end_page()
        for x, y, upside_down in map(layout.back, range(len(numbers) * (duplex != "none"))):
            document.place(len(deck), Place(x + back_offset[0] * MM, y + back_offset[1] * MM, upside_down))
        document.end_page()
    write_file(path, [document.finished()])


def _pixels(to: Measures, card: Card) -> Stream:
    pixels = card.render_at(to, rounded=False)
    return image_stream(pixels[..., :3] if is_opaque(pixels) else flatten(pixels, (255, 255, 255)))


def _curves(to: Measures, card: Card) -> Stream:
    from pixeltools.vector.pdf_writer import unit_form

    from ..vectors import page_of

    return unit_form(page_of(card, to, for_pdf=True))


class _Document(PdfFile):
    """Takes places in dots from the top left."""

    def __init__(self, layout: Imposition) -> None:
        super().__init__(layout.page.width * _POINTS, layout.page.height * _POINTS, "Cards")
        self._layout = layout
        self.prefer("PrintScaling", "None")
        if layout.duplex in ("long", "short"):
            self.prefer("Duplex", f"DuplexFlip{layout.duplex.title()}Edge")

    def place(self, number: int, place: Place) -> None:
        width, height = (side * _POINTS for side in self._layout.cell)
        x, y = self._point(place.x, place.y)
        upright, turned = (width, 0, 0, height, x, y - height), (-width, 0, 0, -height, x + width, y)
        self.draw(f"card{number}", turned if place.upside_down else upright)

    def mark(self, segments: Iterable[Segment], *, dashed: bool = False) -> None:
        lines = ((*self._point(*segment[:2]), *self._point(*segment[2:])) for segment in segments)
        self.draw_lines(lines, 0.4, (2, 2) if dashed else ())

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return x * _POINTS, (self._layout.page.height - y) * _POINTS
