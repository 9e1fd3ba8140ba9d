"""Small pictures of the card art, which test_references.py holds it to.

After a change to the art, remake them with `python -m tests.procedural.cards.reference_pictures`, and look at them.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from procedural import Deck
from procedural.cards.artwork.backs.styled import style_names
from procedural.cards.artwork.sets.names import SETS

FOLDER = Path(__file__).with_name("references")
COLUMNS = 7


def courts(theme, seed):
    ranks = ("Jack", "Queen", "King", "Joker")
    return [card for card in Deck.standard(theme, seed) if any(rank in card.name.title() for rank in ranks)]


def numbers():
    deck = Deck.standard()
    aces = [Deck.standard(seed=seed)[f"ace of {suit}"] for seed in (0, 3) for suit in ("spades", "hearts")]
    return [*deck.cards[1:10], *aces, Deck.standard("four-color", index="jumbo")["10 of diamonds"]]


def backs():
    plain = [Deck.standard(back=style).back for style in style_names()]
    return plain + [Deck.standard("garden", 5, back=style, back_text="Ab").back for style in style_names()]


def sets():
    return [
        *Deck.custom("set:animals"),
        *(card for name in SETS for card in Deck.custom(f"set:{name}").cards[8:12]),
        *Deck.custom("set:letters").cards[1::2],
        *Deck.custom("set:animals", language="pl,de").cards[40:42],
        Deck.custom("set:sums")[-2],
        Deck.custom("set:sums").back,
        Deck.custom("set:sums", "garden", back_text="Ada").back,
    ]


def layouts():
    decks = [Deck.from_layout(name) for name in ("creature", "party", "trivia")]
    return [card for deck in decks for card in (deck[0], deck[-1], deck[0].back or deck.back)]


# Each picture's cards, and their width in pixels. A court's eye must be a few pixels across.
PICTURES = {
    "courts": (lambda: courts("classic", 0), 170),
    "seeded-courts": (lambda: courts("midnight", 7)[::2], 170),
    "numbers": (numbers, 100),
    "backs": (backs, 90),
    "sets": (sets, 80),
    "layouts": (layouts, 130),
}


def drawn(name):
    """The picture's cards in rows, on grey, as RGB pixels."""
    cards, width = PICTURES[name]
    images = [Image.fromarray(card.render(width)) for card in cards()]
    height = max(image.height for image in images)
    sheet = Image.new("RGB", (COLUMNS * width, -(-len(images) // COLUMNS) * height), "gray")
    for number, image in enumerate(images):
        sheet.paste(image, (number % COLUMNS * width, number // COLUMNS * height), image)
    return np.asarray(sheet)


if __name__ == "__main__":
    for name in PICTURES:
        Image.fromarray(drawn(name)).save(FOLDER / f"{name}.png", optimize=True)
