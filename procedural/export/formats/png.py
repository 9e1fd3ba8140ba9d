"""One PNG a card, a contact sheet, and deck.json."""

import math
from concurrent.futures import Executor
from functools import partial

import numpy as np
from PIL import Image

from pixeltools.arrays import Bytes
from pixeltools.files import PathLike, encode_png
from procedural.cards import manifest
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.export.rendering import Progress, map_cards
from procedural.export.staging import staged

_PREVIEW_WIDTH, _PREVIEW_PIXELS = 150, 1_800_000  # of a card, and of all cards together
_PREVIEW_BACKGROUND = (38, 82, 62)
_SUIT_LENGTH = 13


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
        width, dpi: The resolution, by a card's pixels across or by the inch.
        bleed: mpc, tgc, or as "3mm".
        executor: Draws the cards, such as a `ProcessPoolExecutor`. By default they are drawn on threads.
        progress: Is called after each card.
        force: With False, it refuses to replace a file that no export wrote or that has changed, as the command does.

    Example:
        export_png(Deck.standard(), "cards", width=300)
    """
    target = measure_card(deck.size, width, dpi, bleed)
    listed = manifest.CardFiles.of(deck.cards, deck.back)
    cards = listed.faces
    shrink = max(
        round(target.width / _PREVIEW_WIDTH),
        math.ceil(math.sqrt(len(cards) * target.width * target.height / _PREVIEW_PIXELS)),
    )
    files = listed.names(".png")
    names = [*files, "preview.png", manifest.FILE_NAME]
    with staged(folder, names, deck.sources, "png", force=force) as scratch:
        thumbnails = []
        # From the end, because the back takes longest, and would keep one core busy after all the others.
        results = map_cards(partial(_render_with_thumbnail, target, shrink), cards[::-1], executor, progress)
        for name, (file, thumbnail) in zip(files[::-1], results, strict=True):
            (scratch / name).write_bytes(file)
            thumbnails.append(thumbnail)
        (scratch / "preview.png").write_bytes(encode_png(_contact_sheet(thumbnails[::-1])))
        (scratch / manifest.FILE_NAME).write_bytes(manifest.to_json(listed.described(".png", target.bleed)))


def _render_with_thumbnail(target: RenderSize, shrink: int, card: Card) -> tuple[bytes, Bytes]:
    pixels = card.render_at(target)
    # As CMYK, Pillow averages the four channels as they are, without a slow premultiplied copy.
    small = Image.frombuffer("CMYK", target[:2], pixels, "raw", "CMYK", 0, 1).reduce(shrink)
    rgba = Image.frombytes("RGBA", small.size, small.tobytes())
    thumbnail = Image.new("RGB", small.size, _PREVIEW_BACKGROUND)
    thumbnail.paste(rgba, mask=rgba)
    return encode_png(pixels, target.dpi), np.asarray(thumbnail)


def _contact_sheet(thumbnails: list[Bytes]) -> Bytes:
    height, width = thumbnails[0].shape[:2]
    count, gap = len(thumbnails), max(1, width // 14)
    if 4 * _SUIT_LENGTH <= count <= 5 * _SUIT_LENGTH:  # A row for each suit, and one for the jokers and back.
        columns = _SUIT_LENGTH
    else:
        columns = min(count, math.ceil(math.sqrt(2 * count)))
    bare_row = np.full((1, columns * (width + gap) + gap, 3), _PREVIEW_BACKGROUND, np.uint8)
    sheet = bare_row.repeat(math.ceil(count / columns) * (height + gap) + gap, axis=0)
    for number, thumbnail in enumerate(thumbnails):
        row, column = divmod(number, columns)
        top, left = gap + row * (height + gap), gap + column * (width + gap)
        sheet[top : top + height, left : left + width] = thumbnail
    return sheet
