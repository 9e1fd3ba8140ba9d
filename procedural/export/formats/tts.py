"""Tabletop Simulator: sheets of faces, a back, and a saved object that refers to them."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from pathlib import Path

from pixeltools.files.atomic import PathLike

from ...cards.card import Card
from ...cards.deck import Deck
from ...cards.manifest import to_json
from ...cards.measures import measures
from ..rendering import Progress, each_card, png_bytes
from ..sheets import LARGEST_SHEET, largest_grid
from ..staging import staged

_COLUMNS, _ROWS = 10, 7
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


def export_tts(
    deck: Deck,
    folder: PathLike,
    *,
    width: int | None = None,
    dpi: float | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> None:
    """Write tts_sheet_1.png and so on, tts_back.png and tts_deck.json, for Tabletop Simulator.

    Args:
        deck: Any deck.
        folder: It is made if it is missing.
        width, dpi: The resolution. By default, 10×7 cards fit a sheet.
        executor, progress: As for `export_png`.

    Example:
        export_tts(Deck.standard(), "table")
    """
    if width is None and dpi is None:
        width = int(
            min(LARGEST_SHEET / _COLUMNS, LARGEST_SHEET // _ROWS * deck.size.width / deck.size.height)
        )
    to = measures(deck.size, width, dpi)
    largest = largest_grid(to, 0, least=2)
    most_columns = min(largest.columns, _COLUMNS)
    room = most_columns * min(largest.rows, _ROWS) - 1  # The last slot shows in place of a hidden card.
    home = Path(folder).resolve()
    sheets, objects = {}, []
    piles = [deck.cards[start : start + room] for start in range(0, len(deck), room)]
    names = ["tts_back.png", "tts_deck.json"]
    sides = [deck.back]
    for number, own in enumerate(piles, 1):
        for name, cards in _sheets_of(number, own, deck.back).items():
            names.append(name)
            sides += cards
    with staged(folder, names, deck.sources) as scratch:
        cells = each_card(partial(Card.render_at, to=to), sides, executor, progress)
        back = next(cells)
        (scratch / "tts_back.png").write_bytes(png_bytes(back))
        for number, own in enumerate(piles, 1):
            columns = min(most_columns, max(2, math.ceil((len(own) + 1) / 2)))
            grid = largest._replace(columns=columns, rows=max(2, math.ceil((len(own) + 1) / columns)))
            files = list(_sheets_of(number, own, deck.back))
            for name in files:
                slots = chain(enumerate(islice(cells, len(own))), [(grid.columns * grid.rows - 1, back)])
                (scratch / name).write_bytes(png_bytes(grid.filled(slots)))
            has_own_backs = len(files) > 1
            sheets[str(number)] = {
                "FaceURL": _address(home / files[0]),
                "BackURL": _address(home / (files[1] if has_own_backs else "tts_back.png")),
                "NumWidth": grid.columns,
                "NumHeight": grid.rows,
                "BackIsHidden": not has_own_backs,  # A flashcard's back would give it away in a hand.
                "UniqueBack": has_own_backs,
            }
            for slot, card in enumerate(own):
                entry = {
                    "Name": "Card",
                    "CardID": 100 * number + slot,
                    "Nickname": card.name,
                    "Transform": _FACE_DOWN,
                }
                objects += [entry] * card.count
        pile = {
            "Name": "DeckCustom",
            "Transform": _FACE_DOWN,
            "DeckIDs": [entry["CardID"] for entry in objects],
        }
        # The game has no deck of one card.
        state = {**pile, "ContainedObjects": objects} if len(objects) > 1 else objects[0]
        (scratch / "tts_deck.json").write_bytes(to_json({"ObjectStates": [{**state, "CustomDeck": sheets}]}))


def _sheets_of(number: int, cards: Sequence[Card], usual_back: Card) -> dict[str, Sequence[Card]]:
    """By file name: the faces, and if any has a back of its own, the backs in the same places."""
    sheets = {f"tts_sheet_{number}.png": cards}
    if any(card.back for card in cards):
        sheets[f"tts_backs_{number}.png"] = [card.back or usual_back for card in cards]
    return sheets


def _address(path: Path) -> str:
    """As the game's own saves have it: the path as it is, with no percent signs for its spaces."""
    return f"file:///{str(path).removeprefix('/')}"
