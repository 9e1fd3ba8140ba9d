"""Which kind of text a file holds: a plain list, an Anki export, or a table with some delimiter."""

import re
from collections import Counter
from itertools import islice

from .anki import exports as anki
from .delimited import DELIMITERS, NO_DELIMITER, read_delimited, sample_lines
from .headings import SEARCH_ROWS, Vocabulary, find_headings
from .sheet import Sheet, SheetLine, clean_cell
from .text_encodings import Decoded


def read_text_sheet(decoded: Decoded, suffix: str, vocabulary: Vocabulary, most_rows: int) -> Sheet:
    text = re.sub(r"(?m)^```\w*$", "", decoded.text)
    if anki.has_directives(text):
        return anki.read_export(text, most_rows)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        return read_delimited(text[declared.end() :], declared[1], most_rows, quotes_commas=True)

    delimiter = _choose_delimiter(text, suffix, vocabulary)
    if delimiter is None:
        sheet = _read_list(text, vocabulary, most_rows)
    else:
        sheet = read_delimited(text, delimiter, most_rows, quotes_commas=decoded.from_windows)
    return (
        sheet if find_headings(sheet.lines, vocabulary) else anki.convert_bare_export(sheet, text, most_rows)
    )


def _choose_delimiter(text: str, suffix: str, vocabulary: Vocabulary) -> str | None:
    """Choose the one that shows the most known headings, or else the most even rows. None means a plain list."""
    trials = {one: sample_lines(text, one, SEARCH_ROWS) for one in DELIMITERS}
    headings = {one: find_headings(lines, vocabulary) for one, lines in trials.items()}
    scores = {one: vocabulary.score(line) if line else 0 for one, line in headings.items()}
    best = max(DELIMITERS, key=lambda one: (scores[one], *_evenness(trials[one], one)))
    starts_with_a_tab_pair = bool(re.match(r"[^\t\n,;|]+\t[^\t\n,;|]", text))
    if (suffix in (".txt", ".tsv") or starts_with_a_tab_pair) and scores[best] < 2:
        if any("\t" in line.strip() for line in text.split("\n")):
            return "\t"
        if suffix == ".txt" and not vocabulary.has_positions:
            return None
    if line := headings[best]:
        return NO_DELIMITER if line.length == 1 else best  # With one column, a comma divides nothing.
    return NO_DELIMITER if best == "," and _commas_are_text(text, trials[","]) else best


def _evenness(lines: list[SheetLine], delimiter: str) -> tuple[float, bool, int]:
    """Score by the share of rows with the commonest length above one. Text is full of commas, so they lose a tie."""
    lengths = Counter(line.length or 0 for line in lines if line.length != 1)
    length, count = lengths.most_common(1)[0] if lengths else (0, 0)
    return count / max(len(lines), 1), count > 0 and delimiter != ",", length


def _commas_are_text(text: str, lines: list[SheetLine]) -> bool:
    """Tell whether the file is a list of one column: few rows have a comma, or all are those of 1,000."""
    divided = sum(line.length != 1 for line in lines)
    in_numbers = not re.search(r"(?<!\d),|,(?!\d{3}\b)", text)
    return divided < len(lines) / 2 or (in_numbers and (divided < len(lines) or ",0" in text))


def _read_list(text: str, vocabulary: Vocabulary, most_rows: int) -> Sheet:
    """Read each line as one entry. A comma is text in it, and "picture" a word like any other."""
    entries = ((number, clean_cell(line)) for number, line in enumerate(text.split("\n"), 1))
    lines = list(islice((SheetLine(number, {0: entry}) for number, entry in entries if entry), most_rows))
    heading = find_headings(lines, vocabulary.for_lists())
    sheet = Sheet(lines, has_headings=None if heading else False)
    if vocabulary.has_pairs and lines and all(re.search(r"[^\W\d],\S", line.cells[0]) for line in lines):
        sheet.warnings.append(
            "each line is one entry, commas and all. For pairs, write one on each line, with a tab between."
        )
    return sheet
