"""`{Column}` in a layout's strings, and the conditions of `if` and `when`. Nothing is evaluated."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import ge, gt, le, lt
from typing import NamedTuple

from pixeltools import PixeltoolsError

from .slugs import slug

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_FORMATTED = re.compile(r"(.+):(0[1-9]d?|slug)\s*", re.IGNORECASE | re.DOTALL)
_LEADING_INTEGER = re.compile(r"^([-+]?[0-9]+)(?:\.0$|(?![0-9]|[.,][0-9]))")  # pandas writes 7 as 7.0.
_COMPARISON = re.compile(r"(.+?)\s*(!=|==|=|>=|<=|>|<|\slonger than\s|\scontains\s)\s*(.*)", re.DOTALL)
_ORDERS: dict[str, Callable[[float, float], bool]] = {"<": lt, "<=": le, ">": gt, ">=": ge}
_THEME = "theme."
SMALL = "card is small"

CellLookup = Callable[[str], str]
"""A row's cell under a heading."""


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """Normalise a name's case and spaces. Headings, layouts, icons and colours are matched in this form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def theme_key(name: str) -> str | None:
    """Return the KEY of a placeholder `theme.KEY`, or None for a column."""
    return name.strip()[len(_THEME) :] if name.strip().lower().startswith(_THEME) else None


@lru_cache(maxsize=4096)
def split_format(placeholder: str) -> tuple[str, str]:
    """Split `Number:03` or `Name:slug` into a column and a format. Any other colon is part of the column's name."""
    found = _FORMATTED.fullmatch(placeholder)
    return (found[1], found[2].lower()) if found else (placeholder, "")


def apply_format(cell: str, format: str) -> str:
    """Make a cell a slug, or pad the whole number that it starts with. Without one, it stays as it is."""
    if format == "slug":
        return slug(cell)
    return _LEADING_INTEGER.sub(lambda number: number[1].zfill(int(format[1])), cell)


def has_slug(value: object) -> bool:
    return any(split_format(written)[1] == "slug" for written in written_placeholders(value))


def placeholders_in(value: object) -> Iterator[str]:
    """Yield the column of every placeholder in a value, without its format."""
    return (split_format(written)[0] for written in written_placeholders(value))


def written_placeholders(value: object) -> Iterator[str]:
    """Yield what is between the braces of every placeholder in a value, also within lists and tables."""
    if isinstance(value, str):
        yield from filter(None, _PLACEHOLDER.findall(value))
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from written_placeholders(part)


def sole_placeholder(value: object) -> str | None:
    """Return the placeholder's name, if the value is one placeholder and nothing else."""
    found = _PLACEHOLDER.fullmatch(value.strip()) if isinstance(value, str) else None
    return found[1] if found else None


def fill_text(template: str, cells: CellLookup) -> str:
    """Replace each placeholder by its cell. It takes one pass, so a cell's own braces stay text."""
    return _PLACEHOLDER.sub(lambda found: cells(found[1]) if found[1] else found[0][0], template)


def fill_value(value: object, cells: CellLookup) -> object:
    """Replace the placeholders in a value, also within lists and tables."""
    if isinstance(value, str):
        return fill_text(value, cells)
    if isinstance(value, list):
        return [fill_value(part, cells) for part in value]
    if isinstance(value, dict):
        return {key: fill_value(part, cells) for key, part in value.items()}
    return value


def as_number(text: str) -> float | None:
    """Parse a number with a decimal point or comma, or return None. Before three digits, a comma marks thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}){1,2}", text.strip(), re.ASCII):
        text = text.replace(",", "")
    is_number = re.fullmatch(r"[-+−]?(\d{1,9}([.,]\d*)?|[.,]\d+)", text.strip(), re.ASCII)
    return float(text.replace(",", ".").replace("−", "-")) if is_number else None


def _are_equal(first: str, second: str) -> bool:
    number = as_number(first)
    return fold_name(first) == fold_name(second) or (number is not None and number == as_number(second))


class Condition(NamedTuple):
    """A test of one column, as in "Cost >= 2" or "not Image"."""

    column: str
    """Or `SMALL`."""
    test: str = ""
    value: str = ""
    negated: bool = False

    @staticmethod
    def of(written: object) -> "Condition":
        if not isinstance(written, str) or not written.strip():
            raise PixeltoolsError(
                f'{written!r} is not a condition. Write "Column", "not Column" or "Column = value".'
            )
        negation = re.match(r"\s*not\s+", written, re.IGNORECASE)
        text = written[negation.end() if negation else 0 :].strip()
        column, test, value = found.groups() if (found := _COMPARISON.fullmatch(text)) else (text, "", "")
        test, value = test.strip().replace("==", "="), re.sub(r"""^(["'])(.*)\1$""", r"\2", value)
        if re.search("[=<>]", value):
            raise PixeltoolsError(
                f'{written!r} has two comparisons. Write a list, as in ["A = 1", "B >= 2"], or "A = 1 or 2".'
            )
        if (
            test not in ("", "=", "!=", "contains")
            and as_number(value) is None
            and not sole_placeholder(value)
        ):
            raise PixeltoolsError(f"{written!r} compares with {value!r}, which is not a number.")
        return Condition(sole_placeholder(column) or column, test, value, bool(negation))

    @property
    def columns(self) -> list[str]:
        return [split_format(self.column)[0], *placeholders_in(self.value)]

    @property
    def compares_numbers(self) -> bool:
        return self.test in _ORDERS

    def holds(self, cells: CellLookup, is_small: bool) -> bool:
        if self.column == SMALL:
            return is_small != self.negated
        return self._test(cells(self.column), fill_text(self.value, cells)) != self.negated

    def _test(self, cell: str, value: str) -> bool:
        if not self.test:
            return bool(cell)
        if self.test == "contains":
            return any(fold_name(one) in fold_name(cell) for one in value.split(" or ") if one.strip())
        if self.test in ("=", "!="):
            is_equal = any(_are_equal(cell, one) for one in (value, *re.split(r" or |, ", value)))
            return is_equal == (self.test == "=")
        own, other = as_number(cell), as_number(value)
        if self.test == "longer than":
            return other is not None and len(cell) > other
        return own is not None and other is not None and _ORDERS[self.test](own, other)
