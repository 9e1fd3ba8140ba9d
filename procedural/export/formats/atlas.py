"""A texture atlas with TexturePacker's JSON hash, as Phaser and PixiJS read it."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import Any

from pixeltools.files import PathLike, encode_png
from procedural.cards import manifest
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize, measure_card
from procedural.export.rendering import Progress, map_cards
from procedural.export.staging import staged
from procedural.export.textures import TextureGrid, largest_grid

_PADDING = 2
_Frames = list[tuple[str, Card]]


def export_atlas(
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
    """Write atlas.png and atlas.json, and atlas-1 and so on if one sheet is not enough or sizes differ.

    Args:
        deck: Any deck.
        folder: It is made if it is missing.
        width, dpi: The resolution, as for `export_png`.
        bleed, executor, progress, force: As for `export_png`.

    Example:
        export_atlas(Deck.standard(), "sprites", width=200)
    """
    target = measure_card(deck.size, width, dpi, bleed)
    listed = manifest.CardFiles.of(deck.cards, deck.back)
    sheets = {
        f"atlas-{number}" if number else "atlas": sheet
        for number, sheet in enumerate(_fill_sheets(listed.drawn, target))
    }
    files = [f"{stem}{suffix}" for stem in sheets for suffix in (".png", ".json")]
    documents: dict[str, dict[str, Any]] = {}
    with staged(folder, files, deck.sources, "atlas", force=force) as scratch:
        cards = [card for _, frames in sheets.values() for _, card in frames]
        cells = map_cards(partial(Card.render_like, first=target), cards, executor, progress)
        for stem, (grid, frames) in sheets.items():
            sheet = grid.compose(enumerate(islice(cells, len(frames))))
            (scratch / f"{stem}.png").write_bytes(encode_png(sheet, target.dpi))
            meta = {"image": f"{stem}.png", "size": {"w": sheet.shape[1], "h": sheet.shape[0]}}
            documents[stem] = {
                "frames": {name: _frame_entry(grid, slot) for slot, (name, _) in enumerate(frames)},
                "meta": meta | {"format": "RGBA8888", "scale": "1", "related_multi_packs": []},
            }

        # PixiJS follows the first sheet to the others. Phaser's `multiatlas` wants them all in one list.
        first = documents["atlas"]
        first["textures"] = [_texture_entry(document) for document in documents.values()]
        first["meta"]["related_multi_packs"] = [f"{stem}.json" for stem in list(sheets)[1:]]
        first["meta"]["deck"] = listed.described("", target.bleed)
        for stem, document in documents.items():
            (scratch / f"{stem}.json").write_bytes(manifest.to_json(document))


def _fill_sheets(frames: _Frames, target: RenderSize) -> Iterator[tuple[TextureGrid, _Frames]]:
    """Share named cards among sheets, each of which holds one size."""
    for size in dict.fromkeys(card.size for _, card in frames):
        own = [(name, card) for name, card in frames if card.size == size]
        largest = largest_grid(target.for_size(size), _PADDING)
        capacity = largest.columns * largest.rows
        for start in range(0, len(own), capacity):
            on_sheet = own[start : start + capacity]
            yield _squarest_grid(largest, len(on_sheet)), on_sheet


def _squarest_grid(largest: TextureGrid, count: int) -> TextureGrid:
    """Return the grid nearest to a square that holds `count` cards, within the largest."""
    for_a_square = math.ceil(math.sqrt(count * largest.cell.height / largest.cell.width))
    fewest = math.ceil(count / largest.rows)
    columns = min(count, largest.columns, max(for_a_square, fewest))
    return largest._replace(columns=columns, rows=math.ceil(count / columns))


def _texture_entry(document: dict[str, Any]) -> dict[str, Any]:
    meta = document["meta"]
    frames = [{"filename": name, **frame} for name, frame in document["frames"].items()]
    return {
        "image": meta["image"],
        "format": meta["format"],
        "size": meta["size"],
        "scale": 1,
        "frames": frames,
    }


def _frame_entry(grid: TextureGrid, slot: int) -> dict[str, Any]:
    x, y = grid.corner(slot)
    size = {"w": grid.cell.width, "h": grid.cell.height}
    return {
        "frame": {"x": x, "y": y, **size},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, **size},
        "sourceSize": size,
    }
