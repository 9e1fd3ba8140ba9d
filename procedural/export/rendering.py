"""Rendering a deck's cards on several cores, a few at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import TypeVar

from pixeltools.errors import PixeltoolsError, series
from pixeltools.messages import advise
from pixeltools.runtime import cores, in_threads
from procedural.cards.card import Card
from procedural.cards.deck import Deck

Result = TypeVar("Result")
Progress = Callable[[], object]

_CARDS_AHEAD = 8  # for each core. While one draws a court, another gets through some ten number cards.


def count_sides(deck: Deck) -> int:
    """Count a deck's faces and distinct backs, for a progress bar."""
    return len(deck) + len({deck.back, *(card.back for card in deck if card.back)})


def map_cards(
    work: Callable[[Card], Result],
    cards: Sequence[Card],
    executor: Executor | None,
    progress: Progress | None,
) -> Iterator[Result]:
    """Run `work` on each card, and yield the results in order. Without an executor it runs on threads."""
    for result in in_threads(work, cards) if executor is None else _map_on_executor(work, cards, executor):
        if progress:
            progress()
        yield result


def _map_on_executor(
    work: Callable[[Card], Result], cards: Sequence[Card], executor: Executor
) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    for card in cards:
        pending.append(executor.submit(work, replace(card, back=None) if card.back else card))
        if len(pending) > _CARDS_AHEAD * cores():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def check_one_kind(deck: Deck, what: str) -> None:
    """Refuse a deck of several sizes or cuts, for an export that holds one."""
    if len(pieces := dict.fromkeys(card.piece for card in deck)) > 1:
        cause = f"{what} takes pieces of one kind, and this deck has {series(map(str, pieces), 'and')}."
        raise PixeltoolsError(advise(cause, "one_kind", "Choose one sheet of the layout with --cards FILE."))
