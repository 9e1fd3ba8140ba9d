"""Which row holds the headings, if any does."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .sheet import Line

SEARCH = 30  # rows
_MOST_ROWS_OF_DETAILS = 3  # Such as "Teacher, Ms Example" above the headings.
_OPPOSITES = ({"front", "back"}, {"question", "answer"})
# Nobody's first flashcard is "English, German", so these head columns although they name no field.
_LANGUAGES = """
english german french spanish italian portuguese dutch swedish norwegian danish finnish polish czech hungarian
romanian greek turkish russian ukrainian arabic hebrew hindi thai chinese mandarin japanese korean vietnamese
latin welsh irish englisch deutsch französisch spanisch italienisch latein anglais français allemand espagnol
inglés español alemán francés inglese italiano inglês português engels nederlands angielski polski
en de fr es it pt nl
"""


@dataclass(frozen=True)
class Vocabulary:
    """Headings as `plain` gives them."""

    fields: dict[str, str]
    """The field of each known heading."""
    essential: frozenset[str]
    """The headings of the fields that a sheet needs one of."""
    named: frozenset[str]
    """Those that the user gave."""
    has_pairs: bool
    """Whether two columns without headings mean something."""
    has_positions: bool

    def known_in(self, line: Line) -> set[str]:
        return {plain(cell) for cell in line.cells.values()} & self.fields.keys()

    def score(self, line: Line) -> int:
        return len(self.known_in(line))

    def for_lists(self) -> "Vocabulary":
        """Only the headings that are unlikely to be a list's first word."""
        kept = {next(iter(self.fields.values())), "words", *self.named}
        return replace(self, fields={name: field for name, field in self.fields.items() if name in kept})


def plain(heading: str) -> str:
    folded = unicodedata.normalize("NFKC", heading).casefold().replace("#", "no")
    return "".join(character for character in folded if character.isalnum())


def find_headings(lines: list[Line], vocabulary: Vocabulary) -> Line | None:
    """The row with the most known headings, among those that have no data above them."""
    best: Line | None = None
    for place, line in enumerate(lines[:SEARCH]):
        known = vocabulary.known_in(line)
        if best and _rank(line, vocabulary) <= _rank(best, vocabulary):
            continue
        is_settled = bool(best and vocabulary.known_in(best) & vocabulary.essential)
        if is_settled and not known & vocabulary.named and not _heads_wide_rows(lines[place + 1 : SEARCH]):
            continue  # One entry of a list has a comma in it.
        if known and _could_head(line, lines[:place], vocabulary, is_settled):
            best = line
    return None if best and _is_first_pair(best, vocabulary) else best


def _is_first_pair(line: Line, vocabulary: Vocabulary) -> bool:
    """Such as `back,espalda`, which as headings would give no usable sheet."""
    known = vocabulary.known_in(line)
    is_usable = known & vocabulary.essential or vocabulary.has_positions or vocabulary.named
    return vocabulary.has_pairs and len(line.cells) == 2 and len(known) == 1 and not is_usable


def names_languages(cells: Iterable[str]) -> bool:
    names = [plain(cell) for cell in cells]
    return len(names) > 1 and set(names) <= set(_LANGUAGES.split())


def _rank(line: Line, vocabulary: Vocabulary) -> tuple[int, int]:
    known = vocabulary.known_in(line)
    return len(known & vocabulary.named), len(known)


def _heads_wide_rows(below: list[Line]) -> bool:
    return 2 * sum(len(line.cells) > 1 for line in below) > len(below)


def _could_head(line: Line, above: list[Line], vocabulary: Vocabulary, is_settled: bool) -> bool:
    """Known words can be chance, as `front,back` is in a list of opposites. So what lies above must be no data.

    `is_settled` says that a usable heading is among those rows.
    """
    known = vocabulary.known_in(line)
    like_data = [one for one in above if len(one.cells) >= len(line.cells) and not _is_labelled(one)]
    if not like_data or known & vocabulary.named:
        return True
    if is_settled:
        return False
    stands_apart = above[-1].number < line.number - 1
    if len(known) == 1:
        return stands_apart and len(above) == 1
    could_be_a_pair = vocabulary.has_pairs and len(line.cells) == 2
    if not could_be_a_pair or stands_apart:
        return True
    return len(like_data) <= _MOST_ROWS_OF_DETAILS and known not in _OPPOSITES


def _is_labelled(line: Line) -> bool:
    return len(line.cells) > 1 and next(iter(line.cells.values())).endswith(":")
