"""What a photo's file name says: a card, a person, both or neither."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from pixeltools import PixeltoolsError
from procedural.cards.card_sheets import title_of
from procedural.cards.playing_cards import JOKER, PlayingCard

from .card_names import SEATS, card_named

_JOINERS = " -–—.,=:+"
_CAMERA_NAME = re.compile(
    r"(\w{0,2}img|fb img|images?|dsc[fn]?|pxl|photo|foto|pic|picture|scan|screen ?shot|bildschirmfoto|capture"
    r"|whatsapp|signal|snapchat|selfie|untitled|unnamed|download|fullsizerender)(?![^\W\d])|.*\d",
    re.IGNORECASE,
)
# Capitals and four digits that are no year, as in GOPR0012, or any longer number.
_SERIAL = re.compile(r"[A-Z]{2}[ -]?(?!19|20)\d{4}|\d{5}")
_DATE = re.compile(r"(?<!\d)((19|20)\d\d[-. ]?\d\d[-. ]?\d\d|\d\d?[-.]\d\d?[-.](19|20)?\d\d)(?!\d)")
# What copying, editing and saving add to a name.
_COPY_MARKS = re.compile(
    r"^copy of |([ -]+(copy|edited|cropped|resized|scaled)( ?\(?\d+\)?)?|@\dx|\.(jpe?g|png|heic|webp))+$",
    re.IGNORECASE,
)
_LEADING_NUMBER = re.compile(r"^\d+[ .)-]+")
_COUNTER = re.compile(_LEADING_NUMBER.pattern + r"|[ -]*\(?\d+\)?$")
_LINK = re.compile(r"( (as|is))?( the)?$")  # as in "Dad is the king of clubs"
_INITIALS = re.compile(r"[A-Za-z][ .-]*[A-Za-z]\.?")
_TITLES = {
    "king": (
        *("king", "dad", "daddy", "father", "papa"),
        *("grandpa", "grandad", "granddad", "grandfather", "uncle", "mr"),
    ),
    "queen": (
        *("queen", "mum", "mummy", "mom", "mommy", "mother", "mama"),
        *("grandma", "grandmother", "granny", "gran", "nan", "nana", "nanny"),
        *("aunt", "auntie", "aunty", "mrs", "ms", "miss"),
    ),
    "jack": ("jack",),
    JOKER: (JOKER,),
}


class PhotoName(NamedTuple):
    card: PlayingCard | None
    person: str
    rank: str = ""
    """What would suit them, if there is no card."""


def parse_photo_name(path: Path) -> PhotoName:
    """Read the card and the person from a file's name, as in "Queen of hearts - Mum.jpg"."""
    words = _COPY_MARKS.sub("", unquote(title_of(path)))
    for card_part, rest in [*_splits(words), *_splits(_LEADING_NUMBER.sub("", words))]:
        card, person = card_named(card_part), _person_name(_LINK.sub("", rest))
        if person and _INITIALS.fullmatch(card_part) and not _is_set_apart(card_part, words):
            continue
        if card in SEATS:
            return PhotoName(card, person)
        if card and (len(card_part) > 3 or not card_part.isascii()):  # AS and 2D may be initials or a class.
            raise PixeltoolsError(
                f"{path.name} is named for the {card.name.lower()}, which shows no person. "
                "Name it for a king, a queen, a jack or a joker."
            )
    _refuse_misspelling(path, words)
    return _guess_rank(_person_name(words))


def _is_set_apart(code: str, words: str) -> bool:
    """Say whether a dash or = sets a card's code apart. JC is a card in "JC - Smith", and initials in "JC Smith"."""
    code = re.escape(code)
    return bool(re.search(rf"{code}( [-–—] |=)|( [-–—] |=){code}$", words))


def _guess_rank(words: str) -> PhotoName:
    """Read a name with no card: a rank alone, a rank and a person ("King - Tom"), or a title that suits a rank."""
    if words.casefold() in ("king", "queen", JOKER):
        return PhotoName(None, "", words.casefold())
    first, *others = re.split(" [-–—] ", words, maxsplit=1)
    if others and first.casefold() in _TITLES:
        return PhotoName(None, _person_name(others[0]), first.casefold())
    own_words = re.findall(r"\w+\b(?!['’]s)", words.casefold())  # Mum's dad is no queen.
    ranks = (rank for word in own_words for rank, titles in _TITLES.items() if word in titles)
    return PhotoName(None, words, next(ranks, ""))


def _splits(words: str) -> list[tuple[str, str]]:
    """List each start and each end of the words, longest first, with what is left."""
    cuts = [gap.span() for gap in re.finditer(f"[{re.escape(_JOINERS)}]+|(?=[(\\[])", words)]
    starts = [(words[:before], words[after:]) for before, after in cuts]
    ends = [(words[after:], words[:before]) for before, after in cuts]
    return sorted([(words, ""), *starts, *ends], key=lambda division: -len(division[0]))


def _refuse_misspelling(path: Path, words: str) -> None:
    names = [card.name.lower() for card in SEATS]
    for part, _ in _splits(words.lower()):
        near = get_close_matches(part, names, n=1, cutoff=0.86)
        if near and abs(len(near[0]) - len(part)) < 3:
            raise PixeltoolsError(f"{path.name} names no card. Did you mean '{near[0]}'? Rename the file.")


def _person_name(words: str) -> str:
    """Strip a name of dates and counters, such as the 2 of "Mum 2". It is empty if a camera chose the words."""
    bare = re.sub(r"^[(\[](.*)[)\]]$", r"\1", words.strip())
    undated = _DATE.sub("", bare).strip(" -")
    name = _COUNTER.sub("", undated).strip()
    is_code = len(name) < 2 and name.isascii() and name != bare  # as in P1010042
    return "" if is_code or _SERIAL.search(undated) or _CAMERA_NAME.match(name) else name
