"""From the rows of an export to questions and answers in plain text."""

import re
from collections.abc import Iterator

from pixeltools import PixeltoolsError
from procedural.sheets.sheet import Sheet, SheetLine, name_rows

from .answers import join_answers, read_card
from .clozes import CLOZE_START, parse_clozes
from .fields import SOUND, plain_text

Fields = dict[int, str]

# As a note, as a card with HTML and without, and from the add-on Image Occlusion Enhanced.
_OCCLUSION = re.compile(
    r"::image-occlusion:|id=.?image-occlusion-container|  Toggle Masks\b"
    r"|-(?:ao|oa)-\d+-Q\.svg|^[0-9a-f]{32}-(?:ao|oa)-\d"
)
_MEDIA = re.compile(r"<(?:img|audio|video|object|svg)\b", re.IGNORECASE)
_FORMULA_END = re.compile(r"\\[])]|\[/(?:latex|\$\$?)]")
_MAX_CLOZE_TEXT = 1_000_000  # characters, in all the cards of one note


def convert_notes(sheet: Sheet, most_rows: int, *, is_html: bool, may_be_cards: bool) -> Sheet:
    """Turn the sheet's rows into plain text in place, with a row for each cloze number."""
    notes = _without_occlusions(sheet)
    media = [note.number for note in notes if _has(note, SOUND) or (is_html and _has(note, _MEDIA))]
    if media:
        sheet.warnings.append(f"the pictures and sounds of {name_rows(media)} were left out.")
    if formulas := [note.number for note in notes if _has(note, _FORMULA_END)]:
        sheet.warnings.append(f"the MathJax or LaTeX in {name_rows(formulas)} is printed as it was typed.")

    headings = notes[0].cells if notes and sheet.has_headings else {}
    sheet.lines = []
    for note in notes:
        if len(sheet.lines) >= most_rows:
            break
        try:
            cards = list(_cards_of(note.cells, headings, is_html, may_be_cards))
        except PixeltoolsError as error:
            raise PixeltoolsError(f"row {note.number}: {error}") from None
        for card in cards:
            if cells := {column: cell for column, cell in sorted(card.items()) if cell}:
                sheet.lines.append(SheetLine(note.number, cells))
    if may_be_cards:
        _drop_repeated_questions(sheet)
    return sheet


def _has(note: SheetLine, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, note.cells.values()))


def _without_occlusions(sheet: Sheet) -> list[SheetLine]:
    occlusions = [note.number for note in sheet.lines if _has(note, _OCCLUSION)]
    if occlusions and len(occlusions) == len(sheet.lines):
        raise PixeltoolsError(
            "it has only image occlusions, whose pictures Anki leaves out. Export other notes."
        )
    if occlusions:
        sheet.warnings.append(
            f"left out the image occlusion in {name_rows(occlusions)}, since the export has no pictures."
        )
    return [note for note in sheet.lines if not _has(note, _OCCLUSION)]


def _cards_of(fields: Fields, headings: Fields, is_html: bool, may_be_cards: bool) -> Iterator[Fields]:
    # Clozes come before HTML, since people write `:<!-- -->:` to keep two colons from starting a hint.
    parsed = {column: parse_clozes(field) for column, field in fields.items()}
    plain = {column: plain_text(field.text(), is_html=is_html) for column, field in parsed.items()}
    column = next((column for column, field in parsed.items() if field.card_numbers()), None)
    if column is None:
        if may_be_cards and fields.keys() == {0, 1} and not CLOZE_START.search(fields[0] + fields[1]):
            plain = dict(enumerate(read_card(fields[0], fields[1], is_html=is_html)))
        yield plain
        return

    cloze, numbers = parsed[column], sorted(parsed[column].card_numbers())
    if len(numbers) * (len(fields[column]) + sum(map(len, plain.values()))) > _MAX_CLOZE_TEXT:
        raise PixeltoolsError(
            f"its clozes make over {_MAX_CLOZE_TEXT:,} characters of cards. Split the note."
        )
    above = []
    if not headings:
        # The first two columns are the card's sides, so fields such as a title join the question.
        above = [plain[at] for at in plain if at < column]
        plain, column = {at - column: text for at, text in plain.items() if at >= column}, 0
    back = column + 1 if column == 0 or column + 1 in headings else column - 1
    for number in numbers:
        question = "\n".join([*above, plain_text(cloze.text(hiding=number), is_html=is_html)]).strip()
        answers = [plain_text(answer, is_html=is_html) for answer in cloze.answers(number)]
        yield plain | {column: question, back: join_answers(answers, plain.get(back, ""))}


def _drop_repeated_questions(sheet: Sheet) -> None:
    """Drop the question that every answer starts with. Single words, as in "give" and "give up", stay."""
    cards = [line.cells for line in sheet.lines]
    all_repeat = all(
        card.keys() == {0, 1} and card[1].startswith((f"{card[0]} ", f"{card[0]}\n")) for card in cards
    )
    if len(cards) > 1 and all_repeat and any(" " in card[0] for card in cards):
        sheet.warnings.append("every answer starts with its question, which was left out there.")
        for card in cards:
            card[1] = card[1].removeprefix(card[0]).strip()
