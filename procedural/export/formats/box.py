"""A tuck box to print, cut and fold, as a PDF of curves at true size."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor

from pixeltools import Picture, PixeltoolsError
from pixeltools.drawing import Layer, PdfFile, format_numbers, pdf_form, to_vector_page
from pixeltools.files import PathLike, check_not_inputs, check_writable, permissions_from, write_file
from pixeltools.geometry import Affine
from procedural.boxes import Box
from procedural.cards.deck import Deck
from procedural.cards.sizes import MM, is_card_size
from procedural.cards.themes.colors import contrast
from procedural.export.rendering import Progress, check_one_kind
from procedural.export.tuck_box import notes
from procedural.export.tuck_box.artwork import draw_artwork
from procedural.export.tuck_box.branding import branding_of
from procedural.export.tuck_box.carton import interior_for
from procedural.export.tuck_box.fitting import CartonPage, fit_on_pages
from procedural.export.tuck_box.marks import fold_marks

_POINTS = 72 / 25.4  # in a mm
_THINNEST, _THICKEST = 0.05, 5  # mm
_CUT_WIDTH, _MARK_WIDTH = 0.4, 0.6  # points


def export_box(
    deck: Deck,
    path: PathLike,
    *,
    paper: str = "a4",
    thickness: float = 0.32,
    title: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> None:
    """Write a tuck box for the deck, in its back's design. One that is too large for a page comes in two pieces.

    Args:
        deck: Any deck. The box holds each card as often as its count says.
        path: The PDF file.
        paper: As for `export_pdf`.
        thickness: The thickness of one card with any sleeve, from 0.05 to 5 mm.
        title: Up to 60 characters, or "" for none. By default the back's text, "Playing cards", or the count.
        executor: Taken as by every export, but a box is too little work to share out.
        progress: Called after each piece.

    Example:
        export_box(Deck.standard("midnight"), "box.pdf", paper="letter", title="Friday poker")
    """
    check_one_kind(deck, "a box")
    if isinstance(thickness, bool | str) or not _THINNEST <= thickness <= _THICKEST:
        raise PixeltoolsError(
            f"the thickness is that of one card, from {_THINNEST} to {_THICKEST} mm, not {thickness!r}. "
            "Measure the stack, and divide by its cards."
        )
    if not is_card_size(deck.size):
        raise PixeltoolsError(
            f"a tuck box is for cards, not for pieces of {deck[0].piece}. Use a bag or a tray."
        )
    count = sum(card.count for card in deck)
    sheets = fit_on_pages(deck.size, count, thickness, paper)
    interior = interior_for(deck.size, count, thickness)
    check_not_inputs([path], deck.sources)
    check_writable(path)
    branding = branding_of(deck, title)
    file = PdfFile("Tuck box", {"PrintScaling": "/None", "Duplex": "/Simplex"})
    has_notes = False
    for number, sheet in enumerate(sheets, 1):
        instructions = notes.notes_for(interior, branding.contents, thickness, number, len(sheets))
        beside = notes.place_beside(sheet, instructions)
        has_notes = has_notes or bool(beside)
        lines = _cuts_and_marks(sheet, branding.style.colors().ground)
        _add_page(file, sheet.page, [*draw_artwork(sheet.piece, branding), *beside], lines)
        if progress:
            progress()
    if not has_notes:
        _add_page(file, sheet.page, notes.place_alone(sheet.page, instructions))
    write_file(path, [file.finished()], permissions_from(deck.sources))


def _add_page(file: PdfFile, page: Box, layers: Iterable[Layer], operators: str = "") -> None:
    to_dots = Affine(MM, shift=-MM * complex(page.left, page.top))
    picture = Picture(page.width * MM, page.height * MM, "transparent")
    picture.extend(layer.transformed(to_dots) for layer in layers)
    art = file.add(pdf_form(to_vector_page(picture.snapshot(), 1, can_blur=False)))
    width, height = page.width * _POINTS, page.height * _POINTS
    file.add_page((width, height), [(art, (width, 0, 0, height, 0, 0))], operators)


def _cuts_and_marks(sheet: CartonPage, ground: str) -> str:
    """Return PDF operators for plain paths over the art, which a drawing program can hand to a cutting machine."""
    grey = 0 if contrast(ground, "black") >= 4 else 0.7  # It must show on the ground and on white.
    cuts = _path_operators(sheet.piece.cuts, sheet.page)
    marks = _path_operators(fold_marks(sheet), sheet.page)
    return f"1 j {grey} G {_CUT_WIDTH} w {cuts} S 0 G {_MARK_WIDTH} w [3 1.5] 0 d {marks} S"


def _path_operators(lines: Iterable[Sequence[complex]], page: Box) -> str:
    """Return PDF operators for lines, converted from mm with y down to points from the bottom left."""
    left, _, _, bottom = page.bounds
    return " ".join(
        f"{format_numbers([(point.real - left) * _POINTS, (bottom - point.imag) * _POINTS])} {'l' if place else 'm'}"
        for line in lines
        for place, point in enumerate(line)
    )
