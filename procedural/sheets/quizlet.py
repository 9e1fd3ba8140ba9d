"""Quizlet's export: a tab after each term and no quotes, so a line without a tab goes on with a card."""

import re

from .sheet import Sheet, SheetLine, name_rows

_LIST_ITEM = re.compile(r"[-–*•]|\(?(?:\d{1,2}|[a-zA-Z])[.)]\s")
_CHOICE = re.compile(r"\(?([a-hA-H])[.)]\s")
_SPARE_WORDS = 2  # how much longer than the others a term may be
_MAX_ENTRIES_TO_A_PAIR = 10


def starts_with_further_lines(sheet: Sheet) -> bool:
    """Tell whether the second line may go on with a definition in the first, which is then no heading."""
    return sheet.delimiter == "\t" and [line.length for line in sheet.lines[:2]] == [2, 1]


def join_further_lines(lines: list[SheetLine], is_likely: bool, warnings: list[str]) -> list[SheetLine]:
    """Join each line without a tab to its card, unless such lines are rather terms with no definition.

    `is_likely` says that the kind of file speaks for Quizlet, which settles a doubt.
    """
    if not _has_further_lines(lines, is_likely):
        return lines
    cards: list[SheetLine] = []
    joined: list[int] = []
    further: list[SheetLine] = []
    for line in [*lines, SheetLine(0, {})]:
        if line.length == 1:
            further.append(line)
            continue
        texts = [one.cells[0] for one in further]
        if further and _is_next_choice(further[-1], line):
            line = SheetLine(further[0].number, line.cells | {0: "\n".join([*texts, line.cells[0]])})
        elif further and cards:
            above = cards[-1]
            definition = "\n".join([above.cells.get(1, ""), *texts]).strip()
            cards[-1] = above._replace(cells=above.cells | {1: definition})
            joined += [one.number for one in further]
        else:
            cards += further
        cards.append(line)
        further = []
    if joined:
        warnings.append(
            f"there is only one cell in {name_rows(joined)}, which was taken to continue the definition above. "
            "If it is a term, put a tab after it."
        )
    return cards[:-1]


def _has_further_lines(lines: list[SheetLine], is_likely: bool) -> bool:
    terms = [line.cells[0] for line in lines if line.cells.keys() == {0, 1}]
    if not terms or any(max(line.cells, default=0) > 1 for line in lines):
        return False
    longest = max(len(term.split()) for term in terms) + _SPARE_WORDS
    are_listed = all(map(_LIST_ITEM.match, terms))
    lone = [line.cells[0] for line in lines if line.length == 1]
    like_terms = sum(
        len(text.split()) <= longest and (are_listed or not _LIST_ITEM.match(text)) for text in lone
    )
    # A plain list may have a stray tab or two.
    is_list = like_terms > max(2, _MAX_ENTRIES_TO_A_PAIR * (len(terms) - 1))
    return bool(lone) and not is_list and (is_likely or like_terms < len(lone))


def _is_next_choice(before: SheetLine, line: SheetLine) -> bool:
    """Tell whether the lines are choices such as "c)" and "d)", so that it is the term that has several lines."""
    first, second = (_CHOICE.match(one.cells.get(0, "")) for one in (before, line))
    return bool(first and second and ord(second[1]) == ord(first[1]) + 1)
