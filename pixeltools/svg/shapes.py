"""The colours that an SVG shows: which shapes they paint, and roughly how much."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

from pixeltools.arrays.pixels import Floats
from pixeltools.color.parsing import RGB

from . import geometry
from .cascade import Cascade, StyledElement, link_of, reference_in, stops_of
from .colors import parse_css_color
from .css import PAINTS
from .geometry import SHAPES, SvgBox
from .markup import MAX_DEPTH, Element

BLACK: RGB = (0, 0, 0)
_NOT_DRAWN = ("defs", "symbol", "clipPath", "pattern", "marker", "filter", "title", "desc", "flowRoot")
_INHERITED = (*PAINTS, "color", "stroke-width", "visibility")
_SPARE_VISITS = 100_000  # References can multiply a few elements into billions.
_NOWHERE = SvgBox(0, 0, 0, 0)

Setters = dict[str, StyledElement]
"""For each property that is set, the element itself or the ancestor that sets it."""


class PaintedShape(NamedTuple):
    """One shape's fill or stroke."""

    colors: tuple[RGB, ...]
    """Several for a gradient."""
    box: SvgBox
    area: float


class PaintedShapes:
    """A drawing's shapes, each with the paint that it has or inherits."""

    def __init__(self, cascade: Cascade) -> None:
        self._by_id, self._root = cascade.by_id, cascade.root
        self._page = _user_size(cascade.root)
        elements = cascade.elements()
        self._visits_left = 2 * len(elements) + _SPARE_VISITS
        self._used = {
            reference_in(value) for one in elements for value in one.attrib.values() if "url(" in value
        }
        self._is_icon_sheet = not any(one.tag == "use" for one in elements)
        self._stop_colors = cache(self._read_stops)
        self.unset: dict[tuple[StyledElement, str], None] = {}
        """Where a property would have to be added, to replace a black that is only implied."""
        self.in_masks: list[tuple[StyledElement, Setters]] = []
        self.drawn_stops: set[Element] = set()
        self.drawn = list(self._visit(cascade.root, {}, geometry.IDENTITY, 0, "drawn"))
        self.drawn += self._paint(
            "background-color", {"background-color": self._root}, SvgBox(0, 0, *self._page)
        )

    def areas(self) -> dict[RGB, float]:
        """Return each colour, with roughly how much it paints."""
        areas: dict[RGB, float] = defaultdict(float)
        for shape in self.drawn:
            for color in shape.colors:
                areas[color] += shape.area / len(shape.colors)
        return dict(areas)

    def _visit(
        self, element: StyledElement, inherited: Setters, matrix: Floats, depth: int, role: str
    ) -> Iterator[PaintedShape]:
        """Yield an element's shapes. Its role is drawn, hidden, mask or unused, and passes to its children."""
        self._visits_left -= 1
        if self._visits_left < 0 or depth > MAX_DEPTH:
            return
        setters = inherited | {name: element for name in _INHERITED if name in element.attrib}
        matrix = geometry.transform_of(element, matrix)
        # A sheet of icons is hidden as a whole, and shown elsewhere.
        if role == "drawn" and element.get("display") == "none" and element is not self._root:
            role = "hidden"
        is_label = "html" in setters and any((text or "").strip() for text in _own_texts(element))
        if role == "mask" and element.tag in SHAPES:
            self.in_masks.append((element, setters))
        elif role != "unused" and (element.tag in SHAPES or is_label):
            is_shown = role == "drawn" and _value(setters, "visibility") not in ("hidden", "collapse")
            box = geometry.box_of(element, matrix, self._page) if is_shown else _NOWHERE
            for name in ("color",) if is_label else ("stroke",) if element.tag == "line" else PAINTS:
                yield from self._paint(name, setters, box)
        if element.tag == "foreignObject":
            setters["html"] = element
        if element.tag == "use" and role != "unused" and link_of(element) in self._by_id:
            yield from self._visit(self._by_id[link_of(element)], setters, matrix, depth + 1, role)
        for child in element.children:
            yield from self._visit(child, setters, matrix, depth + 1, self._role_of(child, role))

    def _role_of(self, element: StyledElement, of_parent: str) -> str:
        if element.tag == "mask":
            return "mask"
        is_used = element.tag in ("pattern", "marker") and element.get("id") in self._used
        if is_used or (element.tag == "symbol" and self._is_icon_sheet):
            return "drawn"
        return "unused" if element.tag in _NOT_DRAWN else of_parent

    def _paint(self, name: str, setters: Setters, box: SvgBox) -> Iterator[PaintedShape]:
        if colors := self._colors_of(name, setters, self._root):
            yield PaintedShape(colors, box, _stroke_area(box, setters) if name == "stroke" else box.area)

    def _colors_of(self, name: str, setters: Setters, owner: StyledElement) -> tuple[RGB, ...]:
        value = _value(setters, name)
        if not value and name in ("fill", "color", "stop-color"):
            self.unset[owner, name] = None
            return (BLACK,)
        if value == "#000000" and setters[name].declarations[name].value == "initial":
            self.unset[setters[name], name] = None
        if (link := reference_in(value)) in self._by_id:
            return self._stop_colors(link)
        value = value.rpartition(")")[2].strip()
        if value == "currentColor":
            return self._colors_of("color", setters, self._root)
        color = parse_css_color(value or "none")
        return (color[:3],) if color and color[3] else ()

    def _read_stops(self, name: str) -> tuple[RGB, ...]:
        stops = self.stops_of(name)
        self.drawn_stops.update(stop.source for stop in stops)
        colors: list[RGB] = []
        for stop in stops:
            setters = {"stop-color": stop, "color": _color_setter(stop)}
            colors += self._colors_of("stop-color", setters, stop)
        return tuple(colors)

    def stops_of(self, name: str) -> list[StyledElement]:
        return (
            cast(list[StyledElement], stops_of(self._by_id[name], self._by_id)) if name in self._by_id else []
        )


def _color_setter(element: StyledElement) -> StyledElement:
    while "color" not in element.attrib and element.parent is not None:
        element = element.parent
    return element


def _value(setters: Setters, name: str) -> str:
    return setters[name].get(name, "") if name in setters else ""


def _own_texts(element: StyledElement) -> list[str | None]:
    return [element.text, *(child.tail for child in element)]


def _user_size(root: StyledElement) -> tuple[float, float]:
    frame = geometry.numbers_in(root.get("viewBox", ""))
    return (frame[2], frame[3]) if len(frame) == 4 else geometry.page_size(root) or (100, 100)


def _stroke_area(box: SvgBox, setters: Setters) -> float:
    """Estimate a stroke's area, at most its box's. A level or upright line counts as 1 wide at most."""
    width, *_ = geometry.numbers_in(_value(setters, "stroke-width")) or [1]
    return min(box.outline * abs(width), box.area or box.outline)
