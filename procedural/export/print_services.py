"""Files for a print service, which learns from their names how many of each card to print."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np

from pixeltools.files import PathLike, encode_png
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.render_size import RenderSize

from .rendering import Progress, map_cards
from .staging import staged


class OrderFile(NamedTuple):
    name: str
    card: Card
    quarter_turns: int = 0
    """How far the picture is turned anticlockwise."""


def write_order(
    deck: Deck,
    folder: PathLike,
    format: str,
    files: Sequence[OrderFile],
    target: RenderSize,
    executor: Executor | None,
    progress: Progress | None,
    force: bool,
) -> None:
    """Write an order's PNG files. A card that is in several of them is drawn once."""
    names: dict[int, dict[Card, list[str]]] = {}
    for name, card, turns in files:
        names.setdefault(turns, {}).setdefault(card, []).append(name)
    with staged(folder, [file.name for file in files], deck.sources, format, force=force) as scratch:
        for turns, cards in names.items():
            results = map_cards(partial(_render_png, target, turns), list(cards), executor, progress)
            for own_names, data in zip(cards.values(), results, strict=True):
                for name in own_names:
                    (scratch / name).write_bytes(data)


def _render_png(target: RenderSize, quarter_turns: int, card: Card) -> bytes:
    return encode_png(np.rot90(card.render_at(target, rounded=False), quarter_turns), target.dpi)
