"""What a photo's file name says: a card, a person, both or neither."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError

from ..card_sheets import words_of
from ..playing_cards import JOKER, PlayingCard
from .card_names import SEATS, card_named

_JOINERS = " -–—.,=:+"
_BY_A_DEVICE = re.compile(
    r"(img|image|dsc[fn]?|pxl|photo|foto|pic|picture|scan|screen ?shot|whatsapp|untitled|unnamed|download"
    r"|fullsizerender)(?![^\W\d])|.*\d",
    re.IGNORECASE,
)
_COUNTER = re.compile(r"^\d+[ .)-]+|[ -]*\(?\d+\)?$")
_TITLES = {
    "king": ("king", "dad", "daddy", "father", "papa", "grandpa", "grandad", "granddad", "uncle", "mr"),
    "queen": (
        *("queen", "mum", "mummy", "mom", "mommy", "mother", "mama"),
        *("grandma", "granny", "gran", "nan", "nana", "aunt", "auntie", "mrs"),
    ),
    "jack": ("jack",),
    JOKER: (JOKER,),
}


class Label(NamedTuple):
    card: PlayingCard | None
    person: str
    rank: str = ""
    """What would suit them, if there is no card."""


def label_of(path: Path) -> Label:
    words = words_of(path)
    for card_part, rest in _divisions(words):
        card = card_named(card_part)
        if card in SEATS:
            return Label(card, _person(rest))
        if card and (len(card_part) > 3 or not card_part.isascii()):  # AS and 2D may be initials or a class.
            raise PixeltoolsError(
                f"{path.name} is named for the {card.name.lower()}, which shows no person. "
                "Name it for a king, a queen, a jack or a joker."
            )
    _refuse_misspelling(path, words)
    person = _person(words)
    title = re.split(r"\W", person.casefold())[0]
    rank = next((rank for rank, titles in _TITLES.items() if title in titles), "")
    return Label(None, "" if person.casefold() in ("king", "queen", JOKER) else person, rank)


def _divisions(words: str) -> list[tuple[str, str]]:
    """Each start and each end, longest first, with what is left."""
    cuts = [gap.span() for gap in re.finditer(f"[{re.escape(_JOINERS)}]+|(?=[(\\[])", words)]
    starts = [(words[:before], words[after:]) for before, after in cuts]
    ends = [(words[after:], words[:before]) for before, after in cuts]
    return sorted([(words, ""), *starts, *ends], key=lambda division: -len(division[0]))


def _refuse_misspelling(path: Path, words: str) -> None:
    names = [card.name.lower() for card in SEATS]
    for part, _ in _divisions(words.lower()):
        near = get_close_matches(part, names, n=1, cutoff=0.86)
        if near and abs(len(near[0]) - len(part)) < 3:
            raise PixeltoolsError(f"{path.name} names no card. Did you mean '{near[0]}'? Rename the file.")


def _person(words: str) -> str:
    """Without a number such as the 2 of "Mum 2", and empty if a camera chose the words."""
    bare = re.sub(r"^[(\[](.*)[)\]]$", r"\1", words.strip())
    name = _COUNTER.sub("", bare).strip()
    is_code = len(name) < 2 and name.isascii() and name != bare  # as in P1010042
    return "" if is_code or _BY_A_DEVICE.match(name) else name
