"""One SVG a card, and deck.json."""

from concurrent.futures import Executor
from functools import partial

from pixeltools.drawing import format_number, svg_bytes
from pixeltools.files import PathLike
from procedural.cards import manifest
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.cards.sizes import MM
from procedural.export.rendering import Progress, map_cards
from procedural.export.staging import staged
from procedural.export.vectors import vector_page


def export_svg(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    bleed: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    force: bool = True,
) -> None:
    """Write each card and the back as an SVG of the card's true size, with deck.json.

    Args:
        deck: Any deck.
        folder: It is made if it is missing.
        width: States each card's width in pixels instead. Small cards get simpler art, as PNGs do.
        dpi: The resolution of photos, 300 by default.
        bleed: Extra art around each card: mpc, tgc, or up to 13 mm, such as "3mm". Without one, corners are round.
        executor: Draws the cards, such as a `ProcessPoolExecutor`. By default they are drawn on threads.
        progress: Is called after each card.
        force: As for `export_png`.

    Example:
        export_svg(Deck.standard(), "cards", bleed="3mm")
    """
    target = measure_card(deck.size, width, dpi, bleed)
    listed = manifest.CardFiles.of(deck.cards, deck.back)
    files = listed.names(".svg")
    with staged(folder, [*files, manifest.FILE_NAME], deck.sources, "svg", force=force) as scratch:
        results = map_cards(partial(_render_svg, target, width is not None), listed.faces, executor, progress)
        for name, file in zip(files, results, strict=True):
            (scratch / name).write_bytes(file)
        description = listed.described(".svg", target.bleed / target.scale)
        (scratch / manifest.FILE_NAME).write_bytes(manifest.to_json(description))


def _render_svg(target: RenderSize, in_pixels: bool, card: Card) -> bytes:
    page = vector_page(card, target, for_pdf=False)
    scale, unit = (target.scale, "") if in_pixels else (1 / MM, "mm")
    size = format_number(page.width * scale, 4) + unit, format_number(page.height * scale, 4) + unit
    return svg_bytes(page, size, card.name)
