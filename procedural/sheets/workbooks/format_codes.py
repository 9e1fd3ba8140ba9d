"""The parts of one of Excel's format codes, such as `#,##0.00" kg"`."""

import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|_(?P<space>.)|\*(?P<fill>.)|\[\$(?P<currency>[^]-]*)(?P<locale>[^]]*)]'
    r"|(?P<code>\[[^]]*]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.)",
    re.IGNORECASE | re.DOTALL,
)
_COLOR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)]", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+)]")


class UnknownFormatError(Exception):
    """The code has a part that is outside the tested ones."""


class FormatToken(NamedTuple):
    text: str
    is_code: bool = False


class Section(NamedTuple):
    """What stands between semicolons."""

    tokens: list[FormatToken]
    condition: tuple[str, float] | None
    locale: str
    """In hex, or empty."""

    @property
    def codes(self) -> list[str]:
        return [token.text.lower() for token in self.tokens if token.is_code]


@lru_cache(maxsize=256)
def parse_format(code: str) -> list[Section]:
    sections = [Section([], None, "")]
    for found in _TOKEN.finditer(code):
        part, section = found["code"], sections[-1]
        if part == ";":
            sections.append(Section([], None, ""))
        elif part is None:
            text = found["quoted"] or found["escaped"] or found["currency"] or (" " if found["space"] else "")
            section.tokens.append(FormatToken(text))
            if found["locale"]:
                sections[-1] = section._replace(locale=found["locale"][1:].upper())
        elif condition := _CONDITION.fullmatch(part):
            sections[-1] = section._replace(condition=(condition[1], float(condition[2])))
        elif not _COLOR.fullmatch(part):
            section.tokens.append(FormatToken(part, is_code=True))
    return sections


def literal(token: FormatToken) -> str:
    """Return a sign that stands for itself. A letter or a bracket that got here is an unknown code."""
    if token.is_code and re.match(r"[A-Za-z\[]", token.text):
        raise UnknownFormatError
    return token.text
