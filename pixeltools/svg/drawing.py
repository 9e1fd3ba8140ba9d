"""Every colour of an SVG: where it is written, and which shapes it paints."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pixeltools.arrays.pixels import Floats
from pixeltools.color.parsing import RGB, to_hex
from pixeltools.files.formats.svg.tree import MAX_DEPTH

from . import geometry, markup
from .css import COLOR_MATRIX, PAINTS, ColorToken, Declaration, flood_matrix
from .geometry import SHAPES, SvgBox
from .markup import Element, SourceSpan
from .styles import Styles, declarations_of, reference_in

BLACK: RGB = (0, 0, 0)

_NOT_DRAWN = ("defs", "symbol", "mask", "clipPath", "pattern", "marker", "metadata")
_INHERITED = (*PAINTS, "color", "stroke-width", "visibility")
_OWN_ENTITY = re.compile(r"&(?!#|quot;|apos;|amp;|[lg]t;)\w+;")  # Not one that XML itself defines.
_MAX_VISITS = 100_000  # References can multiply a few elements into billions.


class PaintedShape(NamedTuple):
    """One shape's fill or stroke."""

    colors: tuple[RGB, ...]
    """Several for a gradient."""
    box: SvgBox
    area: float


class SvgDrawing:
    def __init__(self, text: str) -> None:
        self._text = text
        self._root = markup.parse(text)
        elements = list(self._root.descendants())
        self._styles = Styles(self._root)
        self._variables = {
            rule.property: rule for rule in self._styles.rules if rule.property.startswith("--")
        }
        self._unpainted: set[tuple[Element, str]] = set()
        self._visits = 0

        self.patches = list(self._patches_of(self._root, {}, geometry.IDENTITY, 0))
        mask_parts = self._mask_parts(elements)
        written = [
            one for element in elements if element not in mask_parts for one in declarations_of(element)
        ]
        self._tokens = [
            token for one in (*self._styles.rules, *written) for token in one.color_tokens() if token.color[3]
        ]
        self._masks = [element for element in elements if element.name == "mask"]
        self.has_entities = any(
            _OWN_ENTITY.search(one.value.text)
            for one in written
            if one.property in ("style", "stop-color", *PAINTS)
        )
        unread = (one.unread_function() for one in (*self._styles.rules, *written))
        self.unread_functions = sorted(set(filter(None, unread)))
        self.has_pictures = any(element.name == "image" for element in elements)

    def areas(self) -> dict[RGB, float]:
        """Return each colour, with roughly how much it paints."""
        areas = {token.color[:3]: 0.0 for token in self._tokens}
        for patch in self.patches:
            for color in patch.colors:
                areas[color] = areas.get(color, 0) + patch.area / len(patch.colors)
        return areas

    def with_colors(self, color_map: Mapping[RGB, RGB | None]) -> str:
        """Return the text with these colours replaced. None makes one transparent."""
        edits = {
            token.span: _format_color(color_map[token.color[:3]], token)
            for token in self._tokens
            if token.color[:3] in color_map
        }
        if BLACK in color_map:
            self._replace_implied_black(edits, color_map[BLACK])
        for shape, name, token in self._mask_paints(self._root, {}, is_in_mask=False):
            if token.span in edits:
                _add_style(edits, shape, f"{name}:{token.span.text};")
        return _apply_edits(self._text, edits)

    def _replace_implied_black(self, edits: dict[SourceSpan, str], black_becomes: RGB | None) -> None:
        """Add attributes where black is only implied, and so has no text to replace."""
        # In a fixed order, since a set has none.
        for element, name in sorted(self._unpainted, key=lambda unpainted: unpainted[1]):
            value = _no_color(name) if black_becomes is None else to_hex(black_becomes)
            _set_attribute(edits, element, name, value)
        # A mask's black means "hide", and must not be inherited.
        if (self._root, "fill") in self._unpainted:
            for mask in self._masks:
                if "fill" not in mask.attributes:
                    _set_attribute(edits, mask, "fill", to_hex(BLACK))

    def _mask_paints(
        self, element: Element, inherited: dict[str, Declaration], *, is_in_mask: bool
    ) -> Iterator[tuple[Element, str, ColorToken]]:
        """Yield the paints of shapes in masks. One from a style sheet or a group is shared with what is drawn."""
        if not self._masks:
            return
        style = inherited | {name: one for name, one in self._styles.of(element).items() if name in PAINTS}
        if is_in_mask and element.name in SHAPES:
            yield from ((element, name, token) for name in style for token in style[name].color_tokens())
        for child in element.children:
            yield from self._mask_paints(child, style, is_in_mask=is_in_mask or child.name == "mask")

    def _patches_of(
        self, element: Element, inherited: dict[str, Declaration], matrix: Floats, depth: int
    ) -> Iterator[PaintedShape]:
        self._visits += 1
        if self._visits > _MAX_VISITS or depth > MAX_DEPTH:
            return
        own = self._styles.of(element)
        style = inherited | {
            name: own[name] for name in _INHERITED if name in own and own[name].bare_value() != "inherit"
        }
        matrix = geometry.transform_of(element, matrix)
        # Only `display: none` is passed down. A sheet of icons has that on its root, and is shown elsewhere.
        if element is not self._root and "display" in own and own["display"].bare_value() == "none":
            style["display"] = own["display"]
        if element.name in SHAPES:
            box = SvgBox(0, 0, 0, 0) if _is_hidden(style) else geometry.box_of(element, matrix)
            if element.name != "line" and (colors := self._colors_of("fill", style)):
                yield PaintedShape(colors, box, box.area)
            if "stroke" in style and (colors := self._colors_of("stroke", style)):
                yield PaintedShape(colors, box, _stroke_area(box, style))
        for child in self._drawn_by(element):
            yield from self._patches_of(child, style, matrix, depth + 1)

    def _drawn_by(self, element: Element) -> list[Element]:
        if element.name == "use" and element.link in self._styles.by_id:
            return [self._styles.by_id[element.link]]
        drawn = [child for child in element.children if child.name not in _NOT_DRAWN]
        if element is self._root:
            everything = list(element.descendants())
            if not any(one.name == "use" for one in everything):  # A sheet of icons.
                drawn += [one for one in everything if one.name == "symbol"]
            drawn += [one for one in everything if one.name in ("pattern", "marker")]
        return drawn

    def _stops_of(self, paint: Declaration) -> list[Element]:
        """Return the stops of the gradient that a paint refers to, if any."""
        return self._styles.stops_of(self._styles.by_id.get(reference_in(paint.value.text)))

    def _colors_of(
        self, name: str, style: dict[str, Declaration], owner: Element | None = None
    ) -> tuple[RGB, ...]:
        """Return a property's colours, black if it is never set. `owner` is where it would have to be added."""
        if name not in style:
            self._unpainted.add((owner or self._root, name))
            return (BLACK,)
        paint = style[name]
        if name in PAINTS and (stops := self._stops_of(paint)):
            return tuple(
                color
                for stop in stops
                for color in self._colors_of("stop-color", self._styles.of(stop), stop)
            )
        if name != "color" and "currentcolor" in paint.value.text.lower():
            return self._colors_of("color", style) if name in PAINTS else ()
        if variable := re.search(r"var\(\s*(--[\w-]+)", paint.value.text):
            paint = self._variables.get(variable[1].lower(), paint)
        return tuple(token.color[:3] for token in paint.color_tokens() if token.color[3])

    def _mask_parts(self, elements: list[Element]) -> set[Element]:
        """Find the elements of masks, and the stops that only they use. Their colours say how much shows."""
        in_masks = {part for element in elements if element.name == "mask" for part in element.descendants()}
        if not in_masks:
            return set()
        mask_stops: set[Element] = set()
        drawn_stops: set[Element] = set()
        for element in elements:
            stops = mask_stops if element in in_masks else drawn_stops
            for name in PAINTS:
                if paint := self._styles.of(element).get(name):
                    stops.update(self._stops_of(paint))
        return in_masks | (mask_stops - drawn_stops)


def _is_hidden(style: dict[str, Declaration]) -> bool:
    return "display" in style or ("visibility" in style and style["visibility"].bare_value() == "hidden")


def _stroke_area(box: SvgBox, style: dict[str, Declaration]) -> float:
    """Estimate a stroke's area, at most its box's. A level or upright line counts as 1 wide at most."""
    widths = geometry.numbers_in(style["stroke-width"].value.text) if "stroke-width" in style else []
    width = abs(widths[0]) if widths else 1
    return min(box.outline * width, box.area or box.outline)


def _apply_edits(text: str, edits: dict[SourceSpan, str]) -> str:
    parts, at = [], 0
    for span, new in sorted(edits.items()):
        parts += [text[at : span.start], new]
        at = span.end
    return "".join(parts) + text[at:]


def _set_attribute(edits: dict[SourceSpan, str], element: Element, name: str, value: str) -> None:
    if name in element.attributes:
        edits[element.attributes[name]] = value
    else:
        place = SourceSpan(element.name_end, "")
        edits[place] = f'{edits.get(place, "")} {name}="{value}"'


def _add_style(edits: dict[SourceSpan, str], element: Element, declaration: str) -> None:
    if "style" in element.attributes:
        place = SourceSpan(element.attributes["style"].start, "")
        edits[place] = edits.get(place, "") + declaration
    else:
        place = SourceSpan(element.name_end, "")
        edits[place] = edits.get(place, ' style=""').removesuffix('"') + f'{declaration}"'


def _no_color(name: str) -> str:
    return "none" if name in PAINTS else "transparent"


def _format_color(color: RGB | None, old: ColorToken) -> str:
    """Write a colour with the old one's alpha, and in capitals if that was."""
    text = old.span.text
    if old.property == COLOR_MATRIX:
        return flood_matrix(text, color)
    if color is None:
        return _no_color(old.property)
    if text.endswith(")") and (
        "/" in text or (old.color[3] < 255 and text.lower().startswith(("rgb", "hsl")))
    ):
        alpha = re.split(r"[\s,/]+", text[:-1].strip())[-1]
        return f"rgba({color[0]},{color[1]},{color[2]},{alpha})"
    digits = to_hex(color) + (f"{old.color[3]:02x}" if old.color[3] < 255 else "")
    return digits.upper() if text.startswith("#") and text.isupper() else digits
