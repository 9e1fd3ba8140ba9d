"""An order for MakePlayingCards and the like, which fill a deck from uploaded files in their order."""

from concurrent.futures import Executor

from pixeltools.files import PathLike
from procedural.cards.deck import Deck
from procedural.cards.manifest import BACK, CardFiles
from procedural.cards.render_size import measure_card
from procedural.export.print_services import OrderFile, write_order
from procedural.export.rendering import Progress, check_one_kind


def export_mpc(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    bleed: str = "mpc",
    executor: Executor | None = None,
    progress: Progress | None = None,
    force: bool = True,
) -> None:
    """Write front_001_cat.png and so on, one for each copy. There is one back.png, or if backs differ, one for each.

    Args:
        deck: Any deck.
        folder: It is made if it is missing. The files of an earlier order in it are removed.
        width, dpi, bleed, executor, progress, force: As for `export_png`.

    Example:
        export_mpc(Deck.standard(), "order")
    """
    check_one_kind(deck, "an order")
    stems = (stem for stem, _ in CardFiles.of(deck.cards, deck.back).drawn)
    copies = [(stem, card) for stem, card in zip(stems, deck.cards, strict=False) for _ in range(card.count)]
    has_own_backs, digits = any(card.back for card in deck), max(len(str(len(copies))), 3)
    files = [] if has_own_backs else [OrderFile(f"{BACK}.png", deck.back)]
    for number, (stem, card) in enumerate(copies, 1):
        files.append(OrderFile(f"front_{number:0{digits}}_{stem}.png", card))
        if has_own_backs:
            files.append(OrderFile(f"back_{number:0{digits}}_{stem}.png", card.back or deck.back))
    write_order(
        deck, folder, "mpc", files, measure_card(deck.size, width, dpi, bleed), executor, progress, force
    )
