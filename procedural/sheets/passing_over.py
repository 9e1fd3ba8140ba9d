"""Rows that are no entries: titles, repeated headings and totals. Each that could be one gets a warning."""

import re
from itertools import pairwise

from .headings import Vocabulary, plain
from .sheet import Line, rows_named

_MOST_SILENT_TITLES = 3


def below_headings(
    lines: list[Line], headings: Line, vocabulary: Vocabulary, warnings: list[str]
) -> list[Line]:
    above = [line for line in lines if line.number < headings.number]
    are_titles = all(len(line.cells) == 1 and not vocabulary.score(line) for line in above)
    is_plain = are_titles and len(above) <= _MOST_SILENT_TITLES and vocabulary.score(headings) > 1
    if above and not is_plain:
        warnings.append(
            f"row {headings.number} was taken for the headings, which leaves out "
            f"{rows_named([line.number for line in above])} ({above[0].text}). If it has none, add --no-header."
        )
    body = [line for line in lines if line.number > headings.number]
    if repeats := [line.number for line in body if line.cells == headings.cells]:
        warnings.append(f"the headings come again in {rows_named(repeats)}, and were passed over there.")
    return _without_total([line for line in body if line.cells != headings.cells], warnings)


def below_title(lines: list[Line], warnings: list[str]) -> list[Line]:
    """Without headings, a title is a first line of several words that alone has a gap under it."""
    gaps = [after.number - before.number > 1 for before, after in pairwise(lines)]
    if len(gaps) > 1 and gaps[0] and not any(gaps[1:]) and len(lines[0].cells) == 1 and " " in lines[0].text:
        warnings.append(f"{lines[0].text} stands apart like a title, and was passed over.")
        return lines[1:]
    return lines


def _without_total(body: list[Line], warnings: list[str]) -> list[Line]:
    """A card may be called Sum. So the row must also add up."""
    if len(body) < 2 or len(body[-1].cells) < 2:
        return body
    *above, last = body
    (_, label), *others = last.cells.items()
    numbers = {place: _number(cell) for place, cell in others}
    if plain(label) not in ("total", "totals", "sum", "grandtotal") or None in numbers.values():
        return body
    for place, number in numbers.items():
        column_sum = sum(_number(line.cells.get(place, "")) or 0 for line in above)
        counts_rows = plain(label) != "sum" and number == len(above)
        if counts_rows or abs(column_sum - (number or 0)) < 0.01:
            warnings.append(f"row {last.number} ({last.text}) is a total, and was passed over.")
            return above
    warnings.append(f"row {last.number} ({last.text}) was kept, since it is not the total of those above.")
    return body


def _number(cell: str) -> float | None:
    found = re.fullmatch(r"\W?\s*(\d{1,12}(?:[.,]\d{1,2})?)\s*[x×]?", re.sub(r"[,. ](?=\d{3}\b)", "", cell))
    return float(found[1].replace(",", ".")) if found else None
