"""CSS's arithmetic, for numbers, pixels and degrees."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Token: TypeAlias = Any  # of tinycss2, which has no types
FUNCTIONS = ("calc", "min", "max", "clamp")


def split_at_commas(tokens: Iterable[Token]) -> list[list[Token]]:
    """Split tokens into a list's items, without spaces and comments."""
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token == ",":
            items.append([])
        elif token.type not in ("whitespace", "comment"):
            items[-1].append(token)
    return items


def calculate(token: Token, names: Mapping[str, float]) -> float:
    """Return the value of a number, a name or a function such as `calc`. Raise ValueError for anything else."""
    if token.type == "number" or (token.type == "dimension" and token.lower_unit in ("px", "deg")):
        return float(token.value)
    if token.type == "ident" and token.lower_value in names:
        return names[token.lower_value]
    if token.type == "() block":
        return _sum(split_at_commas(token.content)[0], names)
    if token.type != "function" or token.lower_name not in FUNCTIONS:
        raise ValueError(token.serialize())
    values = [_sum(item, names) for item in split_at_commas(token.arguments)]
    if token.lower_name == "clamp":
        least, wanted, most = values
        return max(least, min(wanted, most))
    return max(values) if token.lower_name == "max" else min(values)


def _sum(tokens: list[Token], names: Mapping[str, float]) -> float:
    terms: list[float] = []
    for operator, operand in zip(["+", *tokens[1::2]], tokens[::2], strict=True):
        value = calculate(operand, names)
        if operator in ("+", "-"):
            terms.append(value if operator == "+" else -value)
        elif operator == "*" or (operator == "/" and value):
            terms[-1] *= value if operator == "*" else 1 / value
        else:
            raise ValueError(operator)
    return sum(terms)
