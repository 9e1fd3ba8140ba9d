"""Replacing an SVG's colours where they are written, and no other byte."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, cast

from pixeltools.color.parsing import RGB, RGBA, to_hex

from . import css, values
from .cascade import Cascade, reference_in
from .colors import find_color_tokens, format_css_color, is_relative, parse_css_color
from .css import PAINTS, Declaration
from .markup import Element, Markup, SourceSpan
from .shapes import BLACK, PaintedShapes

ColorMap = Mapping[RGB, RGB | None]
"""None makes a colour transparent."""

_COLOR_MATRIX = "feColorMatrix"  # Stands in for a property: the `values` of that element.
_FLOOD = re.compile(r"[\s,]*+" + r"[\s,]++".join([r"(?:0[\s,]++){4}(\d++\.?\d*+|\.\d++)"] * 3) + r"(?=[\s,])")


class WrittenColor(NamedTuple):
    color: RGBA
    text: str
    declaration: Declaration
    span: SourceSpan | None
    """None if it comes from an entity, or its variables give it several values."""


class EditableSvg:
    """A drawing's shapes, and every colour that is written in it, also for dark mode or an animation."""

    def __init__(self, data: bytes) -> None:
        self._markup = markup = Markup(data)
        self._cascade = Cascade(markup)
        self.shapes = PaintedShapes(self._cascade)
        self._shown = self.shapes.areas()
        self.has_pictures = markup.root.find(".//image") is not None
        self._masks = cast(list[Element], list(markup.root.iter("mask")))
        self._mask_parts = {part for mask in self._masks for part in mask.iter()}
        links = {
            reference_in(one.get(name, "")) for _, own in self.shapes.in_masks for name, one in own.items()
        }
        mask_stops = {stop.source for link in links for stop in self.shapes.stops_of(link)}
        kept = self._mask_parts | (mask_stops - self.shapes.drawn_stops)  # Their colours say how much shows.
        declarations = list(self._cascade.sheets.declarations)
        for element in cast(Iterator[Element], markup.root.iter()):
            declarations += _declarations_of(element) if element not in kept else []
        self._written = [color for one in declarations for color in self._colors_in(one) if color.color[3]]

    def areas(self) -> dict[RGB, float]:
        """Return each colour, with roughly how much it paints. One that is only written paints nothing."""
        return {one.color[:3]: 0.0 for one in self._written} | self._shown

    def replaceable_colors(self) -> set[RGB]:
        return {one.color[:3] for one in self._written if one.span} | (
            {BLACK} if self.shapes.unset else set()
        )

    def wide_gamut_fallbacks(self) -> dict[RGB, RGB]:
        """Pair each Display P3 colour with the hex before it. Figma writes each colour in both ways."""
        return {
            wide.color[:3]: plain.color[:3]
            for plain, wide in pairwise(self._written)
            if wide.text.startswith("color(display-p3")
            and (plain.declaration.element, plain.declaration.name)
            == (wide.declaration.element, wide.declaration.name)
        }

    def warnings(self, color_map: ColorMap) -> Iterator[str]:
        """Name what a change cannot reach."""
        if any(one.span is None and one.color[:3] in color_map for one in self._written):
            yield "colours from XML entities, or put together from variables, stay as they are. Write them as hex."
        if functions := {
            function
            for name, function in self._cascade.unsupported
            if name in (*PAINTS, "stop-color", "color")
        }:
            forms = ", ".join(sorted(functions))
            yield f"colours written with {forms} stay as they are. Write them as hex."
        if self.has_pictures:
            yield "the pictures inside the SVG stay as they are."

    def with_colors(self, color_map: ColorMap) -> bytes:
        """Return the file, unpacked, with these colours replaced."""
        edits = {
            one.span: _format_color(color_map[one.color[:3]], one)
            for one in self._written
            if one.span and one.color[:3] in color_map
        }
        if BLACK in color_map:
            self._replace_implied_black(edits, color_map[BLACK])
        self._keep_masks(edits, color_map)
        parts, at = [], 0
        for span, new in sorted(edits.items()):
            if span.start >= at:  # Else it lies within a function that was replaced whole.
                parts += [self._markup.text[at : span.start], new]
                at = span.end
        return "".join([*parts, self._markup.text[at:]]).encode(self._markup.encoding)

    def _colors_in(self, declaration: Declaration) -> Iterator[WrittenColor]:
        element, attribute = declaration.element, declaration.attribute
        if declaration.name == _COLOR_MATRIX and (flood := _FLOOD.match(declaration.value)):
            # A matrix of constants tints a shadow. A grey one is plain shade, or a mask.
            red, green, blue = (round(255 * min(float(number), 1)) for number in flood.groups())
            if not red == green == blue:
                span = self._markup.attribute_spans(element).get("values")
                yield WrittenColor((red, green, blue, 255), declaration.value, declaration, span)
        tokens = declaration.tokens if values.can_hold_colors(declaration.name) else []
        for token in find_color_tokens(tokens):
            text, offset = token.serialize(), token.source_column - 1
            computed = self._cascade.computed_colors.get((element, attribute, offset))
            colors = computed or {parse_css_color(text)}
            for color in filter(None, colors):
                if is_relative(token) and color[:3] not in self._shown:
                    continue  # It is only a step in a calculation.
                span = self._markup.locate(element, attribute, offset, text) if len(colors) == 1 else None
                yield WrittenColor(color, text, declaration, span)

    def _replace_implied_black(self, edits: dict[SourceSpan, str], black_becomes: RGB | None) -> None:
        for element, name in self.shapes.unset:
            value = _no_color(name) if black_becomes is None else to_hex(black_becomes)
            if name in element.declarations and element.declarations[name].attribute != name:
                self._add_style(edits, element.source, f"{name}:{value}!important;")  # A style has unset it.
            else:
                self._set(edits, element.source, name, value)
        # A mask's black means "hide", and must not be inherited.
        if (self._cascade.root, "fill") in self.shapes.unset:
            for mask in (mask for mask in self._masks if "fill" not in mask.attrib):
                self._set(edits, mask, "fill", to_hex(BLACK))

    def _keep_masks(self, edits: dict[SourceSpan, str], color_map: ColorMap) -> None:
        """Give a mask's shape a style of its own, if it shares a colour that changes with what is drawn."""
        styles: dict[Element, dict[str, str]] = {}
        for shape, setters in self.shapes.in_masks:
            for name in (name for name in (*PAINTS, "color") if name in setters):
                declaration, color = (
                    setters[name].declarations[name],
                    parse_css_color(setters[name].attrib[name]),
                )
                has_variables = values.needs_substitution(declaration.value)
                is_shared = has_variables or declaration.element not in self._mask_parts
                if color and color[:3] in color_map and is_shared and shape.source in self._mask_parts:
                    value = setters[name].attrib[name] if has_variables else declaration.value
                    styles.setdefault(shape.source, {})[name] = f"{name}:{value};"
        for element, style in styles.items():
            self._add_style(edits, element, "".join(style.values()))

    def _add_style(self, edits: dict[SourceSpan, str], element: Element, declarations: str) -> None:
        if old := self._markup.attribute_spans(element).get("style"):
            start = SourceSpan(old.start, old.start)
            edits[start] = edits.get(start, "") + declarations
        else:
            self._set(edits, element, "style", declarations)

    def _set(self, edits: dict[SourceSpan, str], element: Element, name: str, value: str) -> None:
        spans = self._markup.attribute_spans(element)
        if name in spans:
            edits[spans[name]] = value
        elif spans:
            added = edits.get(spans[""], "")
            if name != "style" and f' {name}="' in added:  # Two clones of one element.
                return
            start = f' {name}="'
            edits[spans[""]] = (
                added.replace(start, start + value) if start in added else f'{added}{start}{value}"'
            )


def _declarations_of(element: Element) -> list[Declaration]:
    """Return an element's attributes and style, with an animation's values as the property that it sets."""
    animated = _COLOR_MATRIX if element.tag == _COLOR_MATRIX else element.get("attributeName")
    steps = [name for name in ("from", "to", "values") if name in element.attrib]
    return [
        *css.presentation_attributes(element),
        *css.inline_style(element),
        *(css.attribute_declaration(element, name, animated) for name in steps if animated),
    ]


def _no_color(name: str) -> str:
    return "none" if name in PAINTS else "transparent"


def _format_color(color: RGB | None, old: WrittenColor) -> str:
    """Write a colour with the old one's alpha, and in capitals if that was."""
    if old.declaration.name == _COLOR_MATRIX:
        if color is None:
            return " ".join("0" * 20)
        return _FLOOD.sub(" ".join(f"0 0 0 0 {channel / 255:.4g}" for channel in color), old.text, count=1)
    if color is None:
        return _no_color(old.declaration.name) if old.text == old.declaration.value else "transparent"
    if old.color[3] < 255 and (alpha := re.search(r"[,/]\s*([\d.]+%?)\s*\)$", old.text)):
        return f"rgba({color[0]},{color[1]},{color[2]},{alpha[1]})"
    digits = format_css_color((*color, old.color[3]))
    return digits.upper() if old.text.startswith("#") and old.text.isupper() else digits
