"""An order for The Game Crafter's bulk upload, which reads sides and quantities from the files' names."""

from concurrent.futures import Executor

from pixeltools import PixeltoolsError
from pixeltools.files import PathLike
from pixeltools.messages import advise
from procedural.cards.deck import Deck
from procedural.cards.manifest import BACK, CardFiles
from procedural.cards.render_size import RenderSize, measure_card
from procedural.cards.sizes import DPI, Size
from procedural.export.print_services import OrderFile, write_order
from procedural.export.rendering import Progress, check_one_kind

# The service's decks whose image is the card and 1/8 inch around it. They are upright, and in inches.
_PRODUCTS = (
    *((2.5, 3.5), (2.25, 3.5), (2.75, 4.75), (3.5, 5.5), (1.75, 2.5), (1.25, 1.75)),
    *((2, 3.5), (1.75, 3.5), (2.5, 2.5), (2.75, 2.75), (3.5, 3.5)),
)


def export_tgc(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    bleed: str = "tgc",
    executor: Executor | None = None,
    progress: Progress | None = None,
    force: bool = True,
) -> None:
    """Write cat[face,3].png for three cats, cat[back].png for their own back, and the deck's as back[back].png.

    Args:
        deck: A deck in one of the service's sizes. Wide cards are turned upright.
        folder: It is made if it is missing. The files of an earlier order in it are removed.
        width, dpi, bleed: The service takes only 300 dpi and its own bleed, so any other is refused.
        executor, progress, force: As for `export_png`.

    Example:
        export_tgc(Deck.standard(), "order")
    """
    check_one_kind(deck, "an order")
    target = measure_card(deck.size, width, dpi, bleed)
    if not deck[0].piece.is_rectangular:
        raise PixeltoolsError(
            "an order for The Game Crafter holds only cards. Export PNG files with its bleed."
        )
    _check_product(deck.size, target)
    # Opposite turns, so that the back is upright when a wide card is turned over like a page.
    face_turn, back_turn = (-1, 1) if deck.size.width > deck.size.height else (0, 0)
    files = [OrderFile(f"{BACK}[back].png", deck.back, back_turn)]
    for (stem, _), card in zip(CardFiles.of(deck.cards, deck.back).drawn, deck.cards, strict=False):
        files.append(OrderFile(f"{stem}[face,{card.count}].png", card, face_turn))
        if card.back:
            files.append(OrderFile(f"{stem}[back].png", card.back, back_turn))
    write_order(deck, folder, "tgc", files, target, executor, progress, force)


def _check_product(size: Size, target: RenderSize) -> None:
    short, long = (side / DPI for side in sorted(size))
    nearest = min(_PRODUCTS, key=lambda product: abs(product[0] - short) + abs(product[1] - long))
    if sorted(round(side) for side in size) != [round(side * DPI) for side in nearest]:
        sides = nearest[::-1] if size.width > size.height else nearest
        raise PixeltoolsError(
            advise(
                f"The Game Crafter has no cards of {size.width / DPI:.3g}×{size.height / DPI:.3g} in.",
                "size",
                f"Its nearest is --size {sides[0]}x{sides[1]}in.",
            )
        )
    if target[:2] != measure_card(size, bleed="tgc")[:2]:
        raise PixeltoolsError(
            "The Game Crafter takes only 300 dpi with 1/8 inch of bleed. Leave out the width, dpi and bleed."
        )
