"""What a cell shows, given its value and its format code. The tests hold a table checked against LibreOffice."""

import math
import operator
import re
from decimal import Decimal

from .dates import format_date, is_date
from .digits import format_number
from .format_codes import Section, UnknownFormatError, literal, parse_format

REGIONAL_MARK = "[$-regional]"
"""Starts the code of a date that Excel shows in the order of the computer's region."""
_REGIONAL = "a date whose order depends on the computer's region is given month first"
_UNKNOWN = "a number format is not applied"
_FOREIGN = "the names of months and days are given in English"
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def format_general(value: float) -> str:
    """Write a number as Excel's General format does."""
    if value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    text = f"{value:.10G}"
    return f"{Decimal(text):f}" if 1e-9 <= abs(value) < 1 else text


def format_value(value: float, code: str, from_1904: bool = False) -> tuple[str, str | None]:
    """Return the text that a cell shows, and a warning if it may be wrong."""
    sections = [section for section in parse_format(code) if "@" not in section.codes]
    if not code or not sections or not math.isfinite(value):
        return format_general(value), None
    try:
        section, sign = _section_for(value, sections)
        if is_date(section):
            return format_date(value, section, from_1904), _date_warning(section)
        if "general" in section.codes:
            parts = (
                format_general(abs(value)) if one.text.lower() == "general" else literal(one)
                for one in section.tokens
            )
            return sign + "".join(parts), None
        text, is_zero = format_number(abs(value), section)
    except (UnknownFormatError, ArithmeticError):
        return format_general(value), _UNKNOWN
    return ("" if is_zero else sign) + re.sub(" +", " ", text).strip(), None


def format_text(text: str, code: str) -> str:
    for section in parse_format(code) if "@" in code else ():
        if "@" in section.codes:
            return "".join(
                text if token.is_code and token.text == "@" else token.text for token in section.tokens
            )
    return text


def _section_for(value: float, sections: list[Section]) -> tuple[Section, str]:
    """Choose the section for a value, and the sign to put before it. A section for negative numbers has its own."""
    sign = "-" if value < 0 else ""
    if any(section.condition for section in sections):
        if sign:
            raise UnknownFormatError  # Programs disagree on where its sign goes.
        for section in sections:
            if not section.condition or _COMPARISONS[section.condition[0]](value, section.condition[1]):
                return section, sign
        raise UnknownFormatError
    if value < 0 and len(sections) > 1:
        return sections[1], ""
    return sections[2 if value == 0 and len(sections) > 2 else 0], sign


def _date_warning(section: Section) -> str | None:
    if section.locale in ("REGIONAL", "F800", "X-SYSDATE"):
        return _REGIONAL
    is_english = section.locale.endswith("09") or section.locale.startswith("EN") or not section.locale
    has_names = any(code.startswith(("mmm", "ddd")) for code in section.codes)
    return _FOREIGN if has_names and not is_english else None
