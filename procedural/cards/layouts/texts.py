"""A slot's text: the layout's own marks, with each cell set in by itself, so that no two marks pair across them."""

import re
from collections.abc import Container, Iterator

from pixeltools import PixeltoolsError
from pixeltools.color import RGBA
from procedural.typography.marks import ColorReader, Span, parse_marks

from .templates import CellLookup, fill_text, fold_name

# While the layout's marks are read, a cell stands there as its number between two private characters.
_CELL_START, _CELL_END = "\U000f0000", "\U000f0001"
_CELL = re.compile(f"{_CELL_START}([0-9]+){_CELL_END}")
# An icon that a cell names, as in :{Element}:, a doubled brace, or a placeholder.
_FILLED_IN = re.compile(r"(?<!\}):(?:[\w-]*\{[^{}]+\})+[\w-]*:|\{\{|\}\}|\{[^{}]+\}")


class _CaselessNames:
    def __init__(self, names: Container[str]) -> None:
        self._names = names

    def __contains__(self, name: object) -> bool:
        return fold_name(str(name)) in self._names


def fill_spans(
    template: str, cells: CellLookup, icons: Container[str], read_color: ColorReader
) -> Iterator[Span]:
    """Fill in a template and parse its marks. Each cell's marks are parsed by themselves."""
    values: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        text = fill_text(found[0], cells)
        values.append("" if text == "::" and found[0][0] == ":" else text)
        return f"{_CELL_START}{len(values) - 1}{_CELL_END}"

    def put_back(text: str) -> str:
        return _CELL.sub(lambda found: values[int(found[1])], text)

    def read_filled_color(written: str) -> RGBA | None:
        needs_an_empty_cell = not all(values[int(number)] for number in _CELL.findall(written))
        return None if needs_an_empty_cell else read_color(put_back(written))

    names = _CaselessNames(icons)
    skeleton = _FILLED_IN.sub(set_aside, template.replace(_CELL_START, ""))
    try:
        outer_spans = parse_marks(skeleton, names, read_filled_color)
    except PixeltoolsError as error:
        raise PixeltoolsError(put_back(str(error))) from None
    for outer in outer_spans:
        first, *rest = _CELL.split(outer.text)
        yield outer._replace(text=first)
        for number, literal in zip(rest[::2], rest[1::2], strict=True):
            for span in parse_marks(values[int(number)], names, read_color):
                yield span._replace(
                    bold=span.bold or outer.bold,
                    italic=span.italic or outer.italic,
                    color=span.color or outer.color,
                )
            yield outer._replace(text=literal)
