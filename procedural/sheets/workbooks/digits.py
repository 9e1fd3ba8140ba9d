"""Numbers in a format of `0`, `#` and `?`: plain, scientific or as a fraction."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .format_codes import FormatToken, Section, UnknownFormatError, literal

_PADDING = {"0": "0", "?": " ", "#": ""}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def format_number(value: float, section: Section) -> tuple[str, bool]:
    """Format a value that is not negative. Also say whether it shows no amount that a sign could belong to."""
    number = Decimal(f"{value:.15g}") * 100 ** section.codes.count("%")
    # One character for each token, so that the parts can be found by pattern.
    shape = "".join(token.text[0].lower() if token.is_code else '"' for token in section.tokens)
    if fraction := re.search(r"([0#?]+)/([0#?]+|[1-9]\d*)", shape):
        text = _format_fraction(number, section.tokens, shape, fraction)
        return text, not re.search("[1-9]", text.partition("/")[0])
    if scientific := re.search(r"e(?=[0#])", shape):
        return _format_scientific(number, section.tokens, shape, scientific.start()), not number
    text = _format_decimal(number, section.tokens, shape)
    return text, not re.search("[0#?]", shape) or not re.search("[1-9]", text)


def _format_decimal(number: Decimal, tokens: list[FormatToken], shape: str) -> str:
    point = shape.index(".") if "." in shape and re.search("[0#?]", shape) else len(shape)
    scaling = [at for found in re.finditer(r"(?<=[0#?]),++(?![0#?])", shape) for at in range(*found.span())]
    grouping = [found.start() for found in re.finditer(r"(?<=[0#?]),(?=[0#?])", shape)]
    tokens = [FormatToken("") if at in (*scaling, *grouping) else token for at, token in enumerate(tokens)]
    places = len(re.findall("[0#?]", shape[point:]))
    rounded = _EXACT.quantize(number.scaleb(-3 * len(scaling)), Decimal(1).scaleb(-places))
    whole, _, decimals = f"{rounded:f}".partition(".")

    text = _format_integer(whole.lstrip("0"), tokens[:point], bool(grouping), has_point=point < len(shape))
    digits = list(decimals.rstrip("0"))
    if point < len(shape) and not digits and "0" not in shape[point:]:
        tokens[point] = FormatToken("")
    for token in tokens[point:]:
        if _is_placeholder(token):
            text += digits.pop(0) if digits else _PADDING[token.text]
        else:
            text += literal(token)
    return text


def _format_integer(
    digits: str, tokens: list[FormatToken], is_grouped: bool = False, has_point: bool = False
) -> str:
    """Fill the placeholders from the right. The first takes all the digits that are left."""
    placeholders = [at for at, token in enumerate(tokens) if _is_placeholder(token)]
    parts = [_PADDING[token.text] if _is_placeholder(token) else literal(token) for token in tokens]
    if not placeholders:
        return "".join(parts) + (digits if has_point else "")
    for at, digit in zip(reversed(placeholders), reversed(digits), strict=False):
        parts[at] = digit
    parts[placeholders[0]] = digits[: -len(placeholders)] + parts[placeholders[0]]
    if is_grouped:
        number = "".join(parts[placeholders[0] : placeholders[-1] + 1])
        parts[placeholders[0] : placeholders[-1] + 1] = [re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", number)]
    return "".join(parts)


def _format_scientific(number: Decimal, tokens: list[FormatToken], shape: str, at: int) -> str:
    mantissa = shape[:at]
    whole_places, places = (len(re.findall("[0#?]", part)) for part in mantissa.partition(".")[::2])
    step = max(whole_places, 1)  # With three places, exponents are multiples of three.
    if whole_places != 1 and "#" not in mantissa:
        raise UnknownFormatError
    exponent = number.adjusted() // step * step if number else 0
    if _EXACT.quantize(number.scaleb(-exponent), Decimal(1).scaleb(-places)) >= 10**step:
        exponent += step
    letter, always = tokens[at].text[0], tokens[at].text[1:]
    sign = "-" if exponent < 0 else always.strip("-")
    text = _format_decimal(number.scaleb(-exponent), tokens[:at], mantissa)
    return f"{text}{letter}{sign}{_format_integer(str(abs(exponent)), tokens[at + 1 :])}"


def _format_fraction(number: Decimal, tokens: list[FormatToken], shape: str, found: re.Match[str]) -> str:
    before, after = tokens[: found.start()], "".join(map(literal, tokens[found.end() :]))
    if found[2][0] in _PADDING:
        nearest = Fraction(number).limit_denominator(10 ** len(found[2]) - 1)
        top, bottom = nearest.numerator, nearest.denominator
    else:
        bottom = int(found[2])
        top = int(_EXACT.to_integral_value(number * bottom))
    if not any(map(_is_placeholder, before)):
        return f"{''.join(map(literal, before))}{top}/{bottom}{after}"
    whole, top = divmod(top, bottom)
    if not top and not whole:
        return _format_integer("0", before) + after
    text = _format_decimal(Decimal(whole), before, shape[: found.start()])
    return text + (f"{top}/{bottom}" if top else "") + after


def _is_placeholder(token: FormatToken) -> bool:
    return token.is_code and token.text in _PADDING
