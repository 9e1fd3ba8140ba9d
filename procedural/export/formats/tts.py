"""Tabletop Simulator: sheets of faces, a back, and a saved object that refers to them."""

import math
import re
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files import PathLike, encode_png
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.manifest import to_json
from procedural.cards.render_size import RenderSize, measure_card
from procedural.export.rendering import Progress, check_one_kind, map_cards
from procedural.export.staging import staged
from procedural.export.textures import MAX_TEXTURE_SIDE, TextureGrid, largest_grid

_COLUMNS, _ROWS = 10, 7  # at most, on a sheet
_MIN_CELLS = 2  # across and down
_IDS_PER_SHEET = 100
_BACK_FILE, _SAVED_OBJECT = "tts_back.png", "tts_deck.json"
_FACE_DOWN = {
    "posX": 0,
    "posY": 1,
    "posZ": 0,
    "rotX": 0,
    "rotY": 180,
    "rotZ": 180,
    "scaleX": 1,
    "scaleY": 1,
    "scaleZ": 1,
}


class _TtsPile(NamedTuple):
    """The cards that share a sheet."""

    number: int
    """Counted from 1."""
    cards: Sequence[Card]
    grid: TextureGrid

    @property
    def has_own_backs(self) -> bool:
        return any(card.back for card in self.cards)

    @property
    def faces_file(self) -> str:
        return f"tts_sheet_{self.number}.png"

    @property
    def backs_file(self) -> str:
        return f"tts_backs_{self.number}.png" if self.has_own_backs else _BACK_FILE


class _TtsTexture(NamedTuple):
    file: str
    sides: Sequence[Card]
    grid: TextureGrid


def export_tts(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    force: bool = True,
    base_url: str | None = None,
) -> None:
    """Write tts_sheet_1.png and so on, tts_back.png and tts_deck.json, for Tabletop Simulator.

    Args:
        deck: Any deck.
        folder: It is made if it is missing.
        width, dpi: The resolution. By default, 10×7 cards fit a sheet.
        executor, progress, force: As for `export_png`.
        base_url: Where the pictures will be uploaded. Without it, the saved object holds the folder's whole path.

    Example:
        export_tts(Deck.standard(), "table")
    """
    check_one_kind(deck, "Tabletop Simulator's deck")
    if base_url is not None and not re.match(r"(https?|file)://\S", base_url, re.IGNORECASE):
        raise PixeltoolsError(
            f"{base_url!r} is not a web address. Write one such as https://example.org/cards."
        )
    base = base_url or folder_url(Path(folder).resolve())
    if width is None and dpi is None:
        aspect_limit = MAX_TEXTURE_SIDE // _ROWS * deck.size.width / deck.size.height
        width = int(min(MAX_TEXTURE_SIDE / _COLUMNS, aspect_limit))
    target = measure_card(deck.size, width, dpi)
    piles = _split_into_piles(deck, target)
    sheets = [sheet for pile in piles for sheet in _textures_of(pile, deck.back)]
    names = [_BACK_FILE, _SAVED_OBJECT, *(sheet.file for sheet in sheets)]
    sides = [deck.back, *(side for sheet in sheets for side in sheet.sides)]
    with staged(folder, names, deck.sources, "tts", force=force) as scratch:
        cells = map_cards(partial(Card.render_at, to=target), sides, executor, progress)
        back = next(cells)
        (scratch / _BACK_FILE).write_bytes(encode_png(back))
        for file, own, grid in sheets:
            last_slot = grid.columns * grid.rows - 1
            slots = chain(enumerate(islice(cells, len(own))), [(last_slot, back)])
            (scratch / file).write_bytes(encode_png(grid.compose(slots)))
        (scratch / _SAVED_OBJECT).write_bytes(to_json(_saved_object(piles, base.removesuffix("/"))))


def _split_into_piles(deck: Deck, target: RenderSize) -> list[_TtsPile]:
    """Share the cards among sheets. Each sheet's last slot stays free, for what the game shows of a hidden card."""
    largest = largest_grid(target, 0, min_cells=_MIN_CELLS)
    most_columns = min(largest.columns, _COLUMNS)
    capacity = most_columns * min(largest.rows, _ROWS) - 1
    piles = []
    for number, start in enumerate(range(0, len(deck), capacity), 1):
        cards = deck.cards[start : start + capacity]
        slots = len(cards) + 1
        columns = min(most_columns, max(_MIN_CELLS, math.ceil(slots / _MIN_CELLS)))
        rows = max(_MIN_CELLS, math.ceil(slots / columns))
        piles.append(_TtsPile(number, cards, largest._replace(columns=columns, rows=rows)))
    return piles


def _textures_of(pile: _TtsPile, usual_back: Card) -> list[_TtsTexture]:
    """Return a sheet of the faces, and if any has a back of its own, one of the backs in the same places."""
    sheets = [_TtsTexture(pile.faces_file, pile.cards, pile.grid)]
    if pile.has_own_backs:
        backs = [card.back or usual_back for card in pile.cards]
        sheets.append(_TtsTexture(pile.backs_file, backs, pile.grid))
    return sheets


def _saved_object(piles: Sequence[_TtsPile], base: str) -> dict[str, Any]:
    cards: list[dict[str, Any]] = []
    for pile in piles:
        for slot, card in enumerate(pile.cards):
            card_id = _IDS_PER_SHEET * pile.number + slot
            entry = {"Name": "Card", "CardID": card_id, "Nickname": card.name, "Transform": _FACE_DOWN}
            cards += [entry] * card.count
    if len(cards) == 1:  # The game has no deck of one card.
        state = cards[0]
    else:
        state = {
            "Name": "DeckCustom",
            "Transform": _FACE_DOWN,
            "DeckIDs": [entry["CardID"] for entry in cards],
            "ContainedObjects": cards,
        }
    sheets = {str(pile.number): _custom_deck_entry(pile, base) for pile in piles}
    return {"ObjectStates": [{**state, "CustomDeck": sheets}]}


def _custom_deck_entry(pile: _TtsPile, base: str) -> dict[str, Any]:
    return {
        "FaceURL": f"{base}/{pile.faces_file}",
        "BackURL": f"{base}/{pile.backs_file}",
        "NumWidth": pile.grid.columns,
        "NumHeight": pile.grid.rows,
        "BackIsHidden": not pile.has_own_backs,  # A flashcard's back would give it away in a hand.
        "UniqueBack": pile.has_own_backs,
    }


def folder_url(path: Path) -> str:
    """Return a file URL as the game's own saves have it: the bare path, with no percent signs for its spaces."""
    return f"file:///{str(path).removeprefix('/')}"
