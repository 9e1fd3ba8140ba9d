"""One picture of the decks that several seeds make, to choose from."""

import math
from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import permutations

import numpy as np
from PIL import Image

from pixeltools import Picture, PixeltoolsError
from pixeltools.arrays import Bytes
from procedural.cards.card import SMALL_WIDTH, Card
from procedural.cards.deck import Deck
from procedural.cards.playing_cards import JOKER, SUITS, PlayingCard
from procedural.cards.render_size import measure_card
from procedural.typography.lines import text

from .rendering import Progress, map_cards

CARDS_PER_SEED = 6
_CARD_WIDTH = SMALL_WIDTH + 10  # Any less, and it would not be the art that is printed.
_MAX_PIXELS = 100_000_000
_BACKGROUND, _LABEL_COLOR = "#26523e", "#ffffff"
_RANKS = ("king", "queen", "jack")


def shown_cards(own: Collection[PlayingCard]) -> list[PlayingCard]:
    """Choose three courts of differing suits, an ace and a joker, with as many of the user's `own` as can be."""
    trios = ([*map(PlayingCard, _RANKS, suits)] for suits in permutations(SUITS, len(_RANKS)))
    courts = max(trios, key=lambda trio: sum(card in own for card in trio))
    joker = max((PlayingCard(JOKER, "red"), PlayingCard(JOKER, "black")), key=lambda card: card in own)
    return [*courts, PlayingCard("ace", "spades"), joker]


def seed_sheet(
    decks: Mapping[int, Deck],
    shown: list[PlayingCard],
    width: int | None,
    executor: Executor,
    progress: Progress,
) -> Bytes:
    """Draw a labelled row of the `shown` cards and the back for each seed, as RGB pixels."""
    target = measure_card(next(iter(decks.values())).size, width or _CARD_WIDTH)
    cards = [card for deck in decks.values() for card in (*(deck[one.name] for one in shown), deck.back)]
    if len(cards) * target.width * target.height > _MAX_PIXELS:
        raise PixeltoolsError("the sheet would be too large. Use fewer seeds, or a smaller width.")
    gap, label_height = max(2, target.width // 22), max(20, target.width // 4)
    across, down = CARDS_PER_SEED * (target.width + gap) + 4 * gap, label_height + target.height + gap
    columns = _column_count(len(decks), across / down)
    rows = math.ceil(len(decks) / columns)
    sheet = Image.new("RGB", (columns * across + 3 * gap, rows * down + 3 * gap), _BACKGROUND)
    drawn = map_cards(partial(Card.render_at, to=target), cards, executor, progress)
    for number, seed in enumerate(decks):
        row, column = divmod(number, columns)
        left, top = 4 * gap + column * across, row * down
        sheet.paste(_draw_label(f"--seed {seed}", across - 4 * gap, label_height), (left, top))
        for place in range(CARDS_PER_SEED):
            card = Image.fromarray(next(drawn))
            sheet.paste(card, (left + place * (target.width + gap), top + label_height), card)
    return np.asarray(sheet)


def _column_count(count: int, aspect: float) -> int:
    """Choose the columns that give the sheet about a screen's shape. `aspect` is a group's width over its height."""
    return min(count, max(1, round(math.sqrt(1.8 * count / aspect))))


def _draw_label(words: str, width: int, height: int) -> Image.Image:
    letters = text(words, 0, 0.8 * height, 0.55 * height)
    return Image.fromarray(Picture(width, height, _BACKGROUND).fill(letters, _LABEL_COLOR).render())
