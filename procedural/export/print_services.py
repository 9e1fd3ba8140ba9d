"""Files for a print service, which learns from their names how many of each card to print."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from pixeltools.files.atomic import PathLike

from ..cards.card import Card
from ..cards.deck import Deck
from ..cards.measures import Measures
from .rendering import Progress, each_card, png_bytes
from .staging import staged


def files_matching(folder: PathLike, pattern: str) -> list[str]:
    return [path.name for path in Path(folder).glob("*.png") if re.fullmatch(pattern, path.name)]


def write_order(
    deck: Deck,
    folder: PathLike,
    files: Sequence[tuple[str, Card]],
    earlier: Sequence[str],
    to: Measures,
    executor: Executor | None,
    progress: Progress | None,
) -> None:
    """The files of the `earlier` order go: one that was left would be printed too."""
    names: dict[Card, list[str]] = {}
    for name, card in files:
        names.setdefault(card, []).append(name)
    with staged(folder, [name for name, _ in files], deck.sources, outdated=earlier) as scratch:
        results = each_card(partial(_file, to), list(names), executor, progress)
        for card, data in zip(names, results, strict=True):
            for name in names[card]:
                (scratch / name).write_bytes(data)


def _file(to: Measures, card: Card) -> bytes:
    return png_bytes(card.render_at(to, rounded=False), to.dpi)
