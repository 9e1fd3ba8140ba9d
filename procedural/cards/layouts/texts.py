"""A slot's text: the layout's own marks, with each cell set in by itself, so that no two marks pair across them."""

import re
from collections.abc import Container, Iterator

from procedural.typography.marks import Span, parse_marks

from .templates import CellLookup, fill_text, fold_name

_CELL = "\U000f0000"  # A private character, which stands for a cell while the layout's marks are read.
# An icon that a cell names, as in :{Element}:, a doubled brace, or a placeholder.
_FILLED_IN = re.compile(r"(?<!\}):(?:[\w-]*\{[^{}]+\})+[\w-]*:|\{\{|\}\}|\{[^{}]+\}")


class _CaselessNames:
    def __init__(self, names: Container[str]) -> None:
        self._names = names

    def __contains__(self, name: object) -> bool:
        return fold_name(str(name)) in self._names


def fill_spans(template: str, cells: CellLookup, icons: Container[str]) -> Iterator[Span]:
    """Fill in a template and parse its marks. Each cell's marks are parsed by themselves."""
    values: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        text = fill_text(found[0], cells)
        values.append("" if text == "::" and found[0][0] == ":" else text)
        return _CELL

    names = _CaselessNames(icons)
    skeleton = _FILLED_IN.sub(set_aside, template.replace(_CELL, ""))
    remaining = iter(values)
    for outer in parse_marks(skeleton, names):
        first, *rest = outer.text.split(_CELL)
        yield outer._replace(text=first)
        for literal in rest:
            for span in parse_marks(next(remaining), names):
                yield span._replace(bold=span.bold or outer.bold, italic=span.italic or outer.italic)
            yield outer._replace(text=literal)
