"""From a set's name to its cards."""

import os
from collections.abc import Callable
from functools import partial

from pixeltools import Picture, PixeltoolsError
from pixeltools.errors import suggestion
from procedural.cards.artwork.easel import Design
from procedural.cards.card import SMALL_WIDTH, Card, Drawing

from . import animals, counting, letters, shapes, sums
from .names import PREFIX, SETS
from .pairs import Pair, SetCard

_PAIRS: dict[str, Callable[[Design], list[Pair]]] = {
    "animals": animals.pairs,
    "shapes": shapes.pairs,
    "letters": letters.pairs,
    "counting": counting.pairs,
    "sums": sums.pairs,
}


def cards_of_set(source: str | os.PathLike[str], design: Design, two_sided: bool) -> list[Card]:
    """The easiest first, with partners side by side."""

    def card(face: SetCard, match: str, count: int = 1, back: Card | None = None) -> Card:
        return Card(face.name, Drawing(design.size, partial(_picture, design, face)), match, count, back)

    cards = []
    for front, partner, twin in _PAIRS[_known_name(source)](design):
        if two_sided:
            cards.append(card(front, front.name, back=card(partner, front.name)))
        elif twin:
            cards.append(card(twin, twin.name, count=2))
        else:
            cards += [card(front, front.name), card(partner, front.name)]
    return cards


def _known_name(source: str | os.PathLike[str]) -> str:
    given = os.fspath(source).removeprefix(PREFIX)
    if (name := given.strip().lower()) in SETS:
        return name
    listed = [PREFIX + known for known in SETS]
    nearest = suggestion(name, SETS).replace(" '", f" '{PREFIX}")
    raise PixeltoolsError(f"there is no set {given!r}." + (nearest or f" Use one of {', '.join(listed)}."))


def _picture(design: Design, face: SetCard, width: float) -> Picture:
    design = design._replace(small=width < SMALL_WIDTH)
    easel = design.easel()
    face.draw(easel, design)
    return design.picture(easel)
