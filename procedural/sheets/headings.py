"""Which row holds the headings, if any does."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .sheet import SheetLine

SEARCH_ROWS = 30
_MAX_ROWS_OF_DETAILS = 3  # Such as "Teacher, Ms Example" above the headings.
_OPPOSITES = ({"front", "back"}, {"question", "answer"})
# Nobody's first flashcard is "English, German", so these head columns although they name no field.
_LANGUAGES = """
english german french spanish italian portuguese dutch swedish norwegian danish finnish polish czech hungarian
romanian greek turkish russian ukrainian arabic hebrew hindi thai chinese mandarin japanese korean vietnamese
latin welsh irish englisch deutsch französisch spanisch italienisch latein anglais français allemand espagnol
inglés español alemán francés inglese italiano inglês português engels nederlands angielski polski
en de fr es it pt nl
"""
# So do the words of any one of these languages. Those of two, as in "country, Land", are a flashcard.
_HEADING_WORDS = (
    """
    word words term terms name phrase sentence expression idiom vocabulary vocab concept keyword question questions
    prompt clue riddle problem front side a b 1 2 meaning meanings definition definitions translation explanation
    answer answers response solution result reverse back opposite antonym synonym rhyme example pronunciation reading
    country countries capital capitals state city province flag currency language continent river
    element symbol formula compound unit quantity abbreviation acronym animal sound baby habitat
    author book artist painting composer inventor invention person event date year quote
    verb noun adjective infinitive present past participle tense simple singular plural masculine feminine
    letter number numeral character kanji hanzi hiragana katakana romaji pinyin cause effect
    """,
    "wort begriff vokabel frage antwort übersetzung bedeutung erklärung lösung vorderseite rückseite land hauptstadt",
    "mot terme question réponse traduction définition sens signification recto verso pays capitale",
    "palabra término pregunta respuesta traducción definición significado anverso reverso país capital",
    "parola termine domanda risposta traduzione definizione significato paese capitale",
    "palavra termo pergunta resposta tradução definição significado frente verso país capital",
    "woord begrip vraag antwoord vertaling betekenis voorkant achterkant land hoofdstad",
)
_DETAIL = re.compile(
    r"(Teacher|Class|Course|School|Subject|Topic|Unit|Lesson|Week|Term|Year|Date|Room|Period|Level|Deck|Game|Author"
    r"|Version|Created|Generated|Exported|Updated)\b|.*:$"
)


@dataclass(frozen=True)
class Vocabulary:
    """The headings that are known, each as `normalize_heading` gives it."""

    fields: dict[str, str]
    """The field of each known heading."""
    essential: frozenset[str]
    """The headings of the fields that a sheet needs one of."""
    named: frozenset[str]
    """Those that the user gave."""
    has_pairs: bool
    """Whether two columns without headings mean something."""
    has_positions: bool

    def known_in(self, line: SheetLine) -> set[str]:
        return {normalize_heading(cell) for cell in line.cells.values()} & self.fields.keys()

    def score(self, line: SheetLine) -> int:
        return len(self.known_in(line))

    def for_lists(self) -> "Vocabulary":
        """Keep only the headings that are unlikely to be a list's first word."""
        kept = {next(iter(self.fields.values())), "words", *self.named}
        return replace(self, fields={name: field for name, field in self.fields.items() if name in kept})


def normalize_heading(heading: str) -> str:
    """Reduce a heading to its lower-case letters and digits, for comparing."""
    folded = unicodedata.normalize("NFKC", heading).casefold().replace("#", "no")
    return "".join(character for character in folded if character.isalnum())


def find_headings(lines: list[SheetLine], vocabulary: Vocabulary) -> SheetLine | None:
    """Find the row with the most known headings, among those that have no data above them."""
    best: SheetLine | None = None
    for index, line in enumerate(lines[:SEARCH_ROWS]):
        known, below = vocabulary.known_in(line), lines[index + 1 : SEARCH_ROWS]
        if best and _rank(line, vocabulary) <= _rank(best, vocabulary):
            continue
        is_settled = bool(best and vocabulary.known_in(best) & vocabulary.essential)
        if is_settled and not known & vocabulary.named and not _heads_wide_rows(below):
            continue  # One entry of a list has a comma in it.
        if known and _could_head(line, lines[:index], below, vocabulary, is_settled):
            best = line
    return None if best and _is_first_pair(best, vocabulary) else best


def _is_first_pair(line: SheetLine, vocabulary: Vocabulary) -> bool:
    """Tell whether a line is an entry such as `back,espalda`, which as headings would give no usable sheet."""
    known = vocabulary.known_in(line)
    is_usable = known & vocabulary.essential or vocabulary.has_positions or vocabulary.named
    return vocabulary.has_pairs and len(line.cells) == 2 and len(known) == 1 and not is_usable


def are_usual_headings(cells: Iterable[str]) -> bool:
    """Tell whether the cells say what kind of thing a column holds, as "Country" and "Capital city" do."""
    words = [re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", cell).casefold()) for cell in cells]
    if not words or not all(any(len(word) > 1 for word in own) for own in words):
        return False
    used = {word for own in words for word in own} - set(_LANGUAGES.split())
    return any(used <= set(language.split()) for language in _HEADING_WORDS)


def is_entry(line: SheetLine, below: list[SheetLine], vocabulary: Vocabulary) -> bool:
    """Tell whether a line above the headings is like those below them, and so no title or detail of the sheet."""
    first = next(iter(line.cells.values()), "")
    if not first or _DETAIL.match(first) or vocabulary.score(line) > 1:
        return False
    if len(line.cells) == 1:
        return vocabulary.has_pairs and first.isalpha() and first.islower() and not vocabulary.score(line)
    if _has_only_phrases(line) and not any(map(_has_only_phrases, below)):
        return False
    forms = _number_forms(line)
    return (vocabulary.has_pairs or any(forms.values())) and forms in map(_number_forms, below)


def _has_only_phrases(line: SheetLine) -> bool:
    return all(" " in cell and cell[0].isupper() for cell in line.cells.values())


def _number_forms(line: SheetLine) -> dict[int, str]:
    """Return each cell's pattern of letters and digits, such as "a 0" for "Room 12", or "" if it has no digit."""
    return {
        column: re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", cell)) if re.search(r"\d", cell) else ""
        for column, cell in line.cells.items()
    }


def _rank(line: SheetLine, vocabulary: Vocabulary) -> tuple[int, int]:
    known = vocabulary.known_in(line)
    return len(known & vocabulary.named), len(known)


def _heads_wide_rows(below: list[SheetLine]) -> bool:
    return 2 * sum(len(line.cells) > 1 for line in below) > len(below)


def _could_head(
    line: SheetLine, above: list[SheetLine], below: list[SheetLine], vocabulary: Vocabulary, is_settled: bool
) -> bool:
    """Tell whether a line can be the headings. `is_settled` says that a usable heading is among the rows above.

    Known words can be chance, as `front,back` is in a list of opposites. So what lies above must be no data.
    """
    known = vocabulary.known_in(line)
    if known & vocabulary.named:
        return True
    if above and len(line.cells) > 1 and 2 * sum(one.length == 1 for one in below) >= len(below):
        return False  # It is an entry of a list, with a comma in it.
    like_data = [one for one in above if len(one.cells) >= len(line.cells) and not _is_labelled(one)]
    if not like_data:
        return True
    if is_settled:
        return False
    stands_apart = above[-1].number < line.number - 1
    if len(known) == 1:
        return stands_apart and len(above) == 1
    could_be_a_pair = vocabulary.has_pairs and len(line.cells) == 2
    heads_numbers = bool(below) and all(any(_number_forms(one).values()) for one in below)
    if not could_be_a_pair or stands_apart or heads_numbers:
        return True
    if any(is_entry(one, below, vocabulary) for one in like_data):
        return False
    return len(like_data) <= _MAX_ROWS_OF_DETAILS and known not in _OPPOSITES


def _is_labelled(line: SheetLine) -> bool:
    return len(line.cells) > 1 and next(iter(line.cells.values())).endswith(":")
