"""One PNG a card, a contact sheet, and deck.json."""

import math
from concurrent.futures import Executor
from functools import partial

from pixeltools.arrays import Bytes
from pixeltools.files import PathLike, encode_png
from procedural.cards import manifest
from procedural.cards.card import Card
from procedural.cards.contact_sheets import contact_sheet, thumbnail_of
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.export.rendering import Progress, map_cards
from procedural.export.staging import staged

_PREVIEW_WIDTH, _PREVIEW_PIXELS = 150, 1_800_000  # of a card, and of all cards together


def export_png(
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
    """Write each card and the back as a PNG, with preview.png and deck.json.

    Args:
        deck: Any deck.
        folder: It is made if it is missing. An earlier export's cards that have left the deck are removed.
        width, dpi: The resolution, as a card's width in pixels or as pixels an inch. It is 300 dpi by default.
        bleed: Extra art around each card: mpc, tgc, or up to 13 mm, such as "3mm".
        executor: Draws the cards, such as a `ProcessPoolExecutor`. By default they are drawn on threads.
        progress: Is called after each card.
        force: With False, it refuses to replace a file that no export wrote or that has changed, as the command does.

    Example:
        export_png(Deck.standard(), "cards", width=300)
    """
    target = measure_card(deck.size, width, dpi, bleed)
    listed = manifest.CardFiles.of(deck.cards, deck.back)
    cards = listed.faces
    area = sum(math.prod(target.for_size(card.size)[:2]) for card in cards)
    shrink = max(round(target.width / _PREVIEW_WIDTH), math.ceil(math.sqrt(area / _PREVIEW_PIXELS)))
    files = listed.names(".png")
    names = [*files, "preview.png", manifest.FILE_NAME]
    with staged(folder, names, deck.sources, "png", force=force) as scratch:
        thumbnails = []
        # From the end, because the back takes longest, and would keep one core busy after all the others.
        results = map_cards(partial(_render_with_thumbnail, target, shrink), cards[::-1], executor, progress)
        for name, (file, thumbnail) in zip(files[::-1], results, strict=True):
            (scratch / name).write_bytes(file)
            thumbnails.append(thumbnail)
        (scratch / "preview.png").write_bytes(encode_png(contact_sheet(thumbnails[::-1])))
        (scratch / manifest.FILE_NAME).write_bytes(manifest.to_json(listed.described(".png", target.bleed)))


def _render_with_thumbnail(target: RenderSize, shrink: int, card: Card) -> tuple[bytes, Bytes]:
    pixels = card.render_like(target)
    return encode_png(pixels, target.dpi), thumbnail_of(pixels, shrink)
