"""Dates, times and durations, which a workbook stores as a number of days."""

import re
from datetime import datetime, timedelta

from .format_codes import Section, UnknownFormatError, literal

_PART = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)]")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_SECONDS_A_DAY = 86_400
_LEAP_DAY_1900 = 60  # as Excel numbers its days


def is_date(section: Section) -> bool:
    return any(map(_PART.fullmatch, section.codes))


def format_date(days: float, section: Section, from_1904: bool) -> str:
    codes = [token.text.lower() if token.is_code else "" for token in section.tokens]
    is_long_locale = len(section.locale.lstrip("0")) > 4 and section.locale.isalnum()
    if days < 0 or (is_long_locale and section.locale != "REGIONAL"):
        raise UnknownFormatError  # A long locale number asks for another calendar or other digits.
    decimals = [at for at, code in enumerate(codes) if code == "0"]
    ticks_a_second = 10 ** len(decimals)
    total_ticks = int(days * _SECONDS_A_DAY * ticks_a_second + 0.5)
    if not any(code.startswith("[") for code in codes):  # A time is not rounded up into the next day.
        total_ticks = min(total_ticks, int(days + 1e-9 + 1) * _SECONDS_A_DAY * ticks_a_second - 1)
    seconds, ticks = divmod(total_ticks, ticks_a_second)
    moment = _epoch(days, from_1904) + timedelta(seconds=seconds)

    parts = [at for at, code in enumerate(codes) if _PART.fullmatch(code)]
    units = [codes[at].strip("[")[0] for at in parts]
    is_twelve_hour = "am/pm" in codes or "a/p" in codes
    texts = dict(zip(decimals, str(ticks).zfill(len(decimals)), strict=False))
    for order, at in enumerate(parts):
        code = codes[at]
        is_minute = "h" in units[max(order - 1, 0) : order] or "s" in units[order + 1 : order + 2]
        if code.startswith("["):
            texts[at] = str(seconds // _SECONDS[units[order]]).zfill(len(code) - 2)
        elif code in ("m", "mm") and is_minute:
            texts[at] = str(moment.minute).zfill(len(code))
        else:
            texts[at] = _format_part(code, moment, is_twelve_hour)
    for at, code in enumerate(codes):
        if code in ("am/pm", "a/p"):
            halves = "AM/PM" if code == "am/pm" else section.tokens[at].text
            texts[at] = halves.split("/")[moment.hour >= 12]
    return "".join(texts[at] if at in texts else literal(token) for at, token in enumerate(section.tokens))


def _epoch(days: float, from_1904: bool) -> datetime:
    if from_1904:
        return datetime(1904, 1, 1)
    # Excel counts a 29 February 1900, which there was not.
    return datetime(1899, 12, 31 if days < _LEAP_DAY_1900 else 30)


def _format_part(code: str, moment: datetime, is_twelve_hour: bool) -> str:
    unit, length = code[0], len(code)
    if unit == "y":
        return str(moment.year) if length > 2 else f"{moment.year % 100:02}"
    if unit == "m" and length > 2:
        month = _MONTHS.split()[moment.month - 1]
        return {3: month[:3], 5: month[0]}.get(length, month)
    if unit == "d" and length > 2:
        day = _DAYS.split()[moment.weekday()]
        return day[:3] if length == 3 else day
    hour = (moment.hour - 1) % 12 + 1 if is_twelve_hour else moment.hour
    number = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[unit]
    return str(number).zfill(min(length, 2))
