"""From a set's name to its cards."""

import os
from collections.abc import Callable, Mapping
from functools import partial

from pixeltools import Picture, PixeltoolsError
from pixeltools.errors import suggestion
from procedural.cards.artwork.easel import Design
from procedural.cards.card import Card, Drawing

from . import animals, counting, letters, shapes, sums
from .names import PREFIX, SETS, set_name
from .pairs import Pair, SetCard
from .panels import Illustration, named_pair

_NAMED_PICTURES: dict[str, Mapping[str, Illustration]] = {
    "animals": animals.PICTURES,
    "shapes": shapes.PICTURES,
}
_PAIRS: dict[str, Callable[[Design], list[Pair]]] = {
    "letters": letters.pairs,
    "counting": counting.pairs,
    "sums": sums.pairs,
}


def cards_of_set(
    source: str | os.PathLike[str], design: Design, two_sided: bool, languages: tuple[str, ...]
) -> list[Card]:
    """Make a set's cards, the easiest first, with partners side by side."""

    def card(face: SetCard, match: str, count: int = 1, back: Card | None = None) -> Card:
        return Card(face.name, Drawing(design.size, partial(_picture, design, face)), match, count, back)

    cards = []
    for match, first, second in _pairs(_known_name(source), design, two_sided, languages):
        if two_sided:
            cards.append(card(first, match, back=card(second, match)))
        elif first is second:
            cards.append(card(first, match, count=2))
        else:
            cards += [card(first, match), card(second, match)]
    return cards


def _pairs(name: str, design: Design, two_sided: bool, languages: tuple[str, ...]) -> list[Pair]:
    if name in _NAMED_PICTURES:
        return [named_pair(*named, languages, two_sided) for named in _NAMED_PICTURES[name].items()]
    return _PAIRS[name](design)


def _known_name(source: str | os.PathLike[str]) -> str:
    if (name := set_name(source)) in SETS:
        return name
    given = os.fspath(source).removeprefix(PREFIX)
    listed = [PREFIX + known for known in SETS]
    nearest = suggestion(name, SETS).replace(" '", f" '{PREFIX}")
    raise PixeltoolsError(f"there is no set {given!r}." + (nearest or f" Use one of {', '.join(listed)}."))


def _picture(design: Design, face: SetCard, width: float) -> Picture:
    design = design.at_width(width)
    easel = design.easel()
    face.draw(easel, design)
    return design.picture(easel)
