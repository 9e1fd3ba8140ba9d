"""Rows that are no entries: titles, repeated headings, totals, and hidden or struck-out rows.

Each that could be an entry gets a warning.
"""

import re
from itertools import pairwise

from pixeltools import PixeltoolsError
from pixeltools.messages import advise

from .headings import SEARCH_ROWS, Vocabulary, is_entry, normalize_heading
from .sheet import SheetLine, name_rows

_MAX_SILENT_TITLES = 3
_TOTAL = re.compile(r"\W*(?:(?:grand|sub)\W?)?totals?\b|sum\W*$", re.IGNORECASE)


def drop_headings(
    lines: list[SheetLine], headings: SheetLine, vocabulary: Vocabulary, warnings: list[str]
) -> list[SheetLine]:
    """Return the entries, without the headings, their repeats, the titles above them, and totals."""
    above = [line for line in lines if line.number < headings.number]
    body = [line for line in lines if line.number > headings.number]
    if entries := [line for line in above if is_entry(line, body[:SEARCH_ROWS], vocabulary)]:
        warnings.append(
            f"row {headings.number} was taken for the headings, and "
            f"{name_rows([line.number for line in entries])} above it ({entries[0].text}) for entries."
        )
        above = [line for line in above if line not in entries]
    are_titles = all(
        len(line.cells) == 1 and " " in line.text and not vocabulary.score(line) for line in above
    )
    is_plain = are_titles and len(above) <= _MAX_SILENT_TITLES and vocabulary.score(headings) > 1
    if above and not is_plain:
        warnings.append(
            advise(
                f"row {headings.number} was taken for the headings, which leaves out "
                f"{name_rows([line.number for line in above])} ({above[0].text}).",
                "headings",
                "If it has none, add --no-header.",
            )
        )
    body = [*entries, *body]
    if repeats := [line.number for line in body if line.cells == headings.cells]:
        warnings.append(f"the headings come again in {name_rows(repeats)}, and were passed over there.")
    body = [line for line in body if line.cells != headings.cells]
    for line in body:
        # Two cells may be a pair, as back and front are.
        if len(line.cells) > 2 and set(line.cells.values()) == set(headings.cells.values()):
            raise PixeltoolsError(
                f"row {line.number} starts a table with its columns in another order. Give both one order."
            )
    return _drop_totals(body, warnings)


def drop_title(lines: list[SheetLine], warnings: list[str]) -> list[SheetLine]:
    """Drop a first line of several words, with a capital, that alone has a gap under it."""
    gaps = [after.number - before.number > 1 for before, after in pairwise(lines)]
    stands_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:]) and len(lines[0].cells) == 1
    if stands_apart and " " in lines[0].text and not lines[0].text.islower():
        warnings.append(f"{lines[0].text} stands apart like a title, and was passed over.")
        return lines[1:]
    return lines


def drop_left_out(body: list[SheetLine], warnings: list[str]) -> list[SheetLine]:
    """Drop a workbook's banners, and its hidden and struck-out rows."""
    for reason in dict.fromkeys(line.left_out_as for line in body if line.left_out_as):
        numbers = [line.number for line in body if line.left_out_as == reason]
        warnings.append(
            f"left out {name_rows(numbers)}, which {'is' if len(numbers) == 1 else 'are'} {reason}."
        )
    return [line for line in body if not line.left_out_as]


def _drop_totals(body: list[SheetLine], warnings: list[str]) -> list[SheetLine]:
    """Drop the totals. A card may be called Sum, so the row must also add up, from the top or the last total."""
    kept: list[SheetLine] = []
    since = 0
    for line in body:
        label, *others = line.cells.items() or [(0, "")]
        numbers = {column: _parse_number(cell) for column, cell in others}
        if not (kept and numbers and _TOTAL.match(label[1])) or None in numbers.values():
            kept.append(line)
        elif any(
            _adds_up(rows, numbers, normalize_heading(label[1]) != "sum") for rows in (kept, kept[since:])
        ):
            warnings.append(f"row {line.number} ({line.text}) is a total, and was passed over.")
            since = len(kept)
        else:
            warnings.append(
                f"row {line.number} ({line.text}) was kept, since it is not the total of those above."
            )
            kept.append(line)
    return kept


def _adds_up(rows: list[SheetLine], numbers: dict[int, float | None], may_count_rows: bool) -> bool:
    for column, number in numbers.items():
        column_sum = sum(_parse_number(line.cells.get(column, "")) or 0 for line in rows)
        is_sum = column_sum and abs(column_sum - (number or 0)) < 0.01
        if is_sum or (may_count_rows and number == len(rows)):
            return True
    return False


def _parse_number(cell: str) -> float | None:
    found = re.fullmatch(r"\W?\s*(\d{1,12}(?:[.,]\d{1,2})?)\s*[x×]?", re.sub(r"[,. ](?=\d{3}\b)", "", cell))
    return float(found[1].replace(",", ".")) if found else None
