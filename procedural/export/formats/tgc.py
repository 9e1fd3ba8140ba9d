"""For The Game Crafter's bulk upload, which reads sides and quantities from the files' names."""

from concurrent.futures import Executor

from pixeltools.files.atomic import PathLike

from ...cards.deck import Deck
from ...cards.manifest import BACK, Files
from ...cards.measures import measures
from ..print_services import files_matching, write_order
from ..rendering import Progress


def export_tgc(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    bleed: str = "tgc",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> None:
    """Write cat[face,3].png for three cats, cat[back].png for their own back, and the deck's as back[back].png.

    Args:
        deck: Any deck.
        folder: It is made if it is missing. The files of an earlier order in it are removed.
        width, dpi, bleed, executor, progress: As for `export_png`.

    Example:
        export_tgc(Deck.standard(), "order")
    """
    files = [(f"{BACK}[back].png", deck.back)]
    for (stem, _), card in zip(Files.of(deck.cards, deck.back).drawn, deck.cards, strict=False):
        files.append((f"{stem}[face,{card.count}].png", card))
        if card.back:
            files.append((f"{stem}[back].png", card.back))
    to = measures(deck.size, width, dpi, bleed)
    earlier = files_matching(folder, r".+\[(face,\d+|back)]\.png")
    write_order(deck, folder, files, earlier, to, executor, progress)
