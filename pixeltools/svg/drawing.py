"""Every colour of an SVG: where it is written, and which shapes it paints."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..arrays import Floats
from ..color import to_hex
from . import geometry, markup
from .css import PAINTS, Declaration, Mention, ancestors_in, declarations_in, names_of, subject_of
from .geometry import SHAPES, Box
from .markup import Element, Span

RGB = tuple[int, int, int]
BLACK: RGB = (0, 0, 0)

_NOT_DRAWN = ("defs", "symbol", "mask", "clipPath", "pattern", "marker", "metadata")
_ANIMATED_VALUES = ("from", "to", "values")
_INHERITED = (*PAINTS, "color", "stroke-width")
_MOST_VISITS = 100_000  # References can multiply a few elements into billions.


class Patch(NamedTuple):
    """One shape's fill or stroke."""

    colors: tuple[RGB, ...]
    """Several for a gradient."""
    box: Box
    area: float


class _Offer(NamedTuple):
    """A rule, for the elements that one of its selectors finds."""

    rank: tuple[int, int, int]
    subject: frozenset[str]
    ancestors: list[frozenset[str]]
    rule: Declaration


class Drawing:
    def __init__(self, text: str) -> None:
        self._text = text
        self._root = markup.parse(text)
        elements = list(self._root.descendants())
        self._by_id = {element.get("id"): element for element in elements if element.get("id")}
        self._parents = {child: element for element in elements for child in element.children}
        self._rules = [rule for one in elements for span in one.texts for rule in declarations_in(span)]
        self._rules_by_name = _by_name(self._rules)
        self._variables = {rule.property: rule for rule in self._rules if rule.property.startswith("--")}
        self._styles: dict[Element, dict[str, Declaration]] = {}
        self._unpainted: set[tuple[Element, str]] = set()
        self._visits = 0

        self.patches = list(self._patches_of(self._root, {}, geometry.IDENTITY, 0))
        stencils = self._stencils(elements)
        written = [
            one for element in elements if element not in stencils for one in _declarations_of(element)
        ]
        self._mentions = [
            mention for one in (*self._rules, *written) for mention in one.mentions() if mention.color[3]
        ]
        self._masks = [element for element in elements if element.name == "mask"]
        self.has_entities = any(
            re.search(r"&(?!#|quot;|apos;|amp;|[lg]t;)\w+;", one.value.text)
            for one in written
            if one.property in ("style", "stop-color", *PAINTS)
        )
        self.has_pictures = any(element.name == "image" for element in elements)

    def areas(self) -> dict[RGB, float]:
        """Each colour, with roughly how much it paints."""
        areas = {mention.color[:3]: 0.0 for mention in self._mentions}
        for patch in self.patches:
            for color in patch.colors:
                areas[color] = areas.get(color, 0) + patch.area / len(patch.colors)
        return areas

    def with_colors(self, fates: Mapping[RGB, RGB | None]) -> str:
        """The text with these colours replaced. None makes one transparent."""
        edits = {
            mention.span: _spelt(fates[mention.color[:3]], mention)
            for mention in self._mentions
            if mention.color[:3] in fates
        }
        if BLACK in fates:
            additions = [(element, name, fates[BLACK]) for element, name in self._unpainted]
            # A mask's black means "hide", and must not be inherited.
            if (self._root, "fill") in self._unpainted:
                additions += [(mask, "fill", BLACK) for mask in self._masks if "fill" not in mask.attributes]
            for element, name, color in sorted(additions, key=lambda addition: addition[1]):
                _set_attribute(edits, element, name, _nothing(name) if color is None else to_hex(color))
        for shape, name, mention in self._borrowed_by_masks(self._root, {}, is_in_mask=False):
            if mention.span in edits:
                _add_style(edits, shape, f"{name}:{mention.span.text};")
        parts, at = [], 0
        for span, new in sorted(edits.items()):
            parts += [self._text[at : span.start], new]
            at = span.end
        return "".join(parts) + self._text[at:]

    def _borrowed_by_masks(
        self, element: Element, inherited: dict[str, Declaration], *, is_in_mask: bool
    ) -> Iterator[tuple[Element, str, Mention]]:
        """The paints of shapes in masks. One that comes from a style sheet or a group is shared with what is drawn."""
        if not self._masks:
            return
        style = inherited | {name: one for name, one in self._style_of(element).items() if name in PAINTS}
        if is_in_mask and element.name in SHAPES:
            yield from ((element, name, mention) for name in style for mention in style[name].mentions())
        for child in element.children:
            yield from self._borrowed_by_masks(child, style, is_in_mask=is_in_mask or child.name == "mask")

    def _lies_within(self, element: Element, ancestors: list[frozenset[str]]) -> bool:
        wanted = list(ancestors)
        while wanted and element in self._parents:
            element = self._parents[element]
            if wanted[-1] <= names_of(element):
                wanted.pop()
        return not wanted

    def _style_of(self, element: Element) -> dict[str, Declaration]:
        """Attributes yield to style sheets, and those to the `style` attribute."""
        if element not in self._styles:
            names = names_of(element)
            offers = [offer for name in (*names, "") for offer in self._rules_by_name.get(name, ())]
            rules = [
                offer.rule
                for offer in sorted(offers, key=lambda offer: offer.rank)
                if offer.subject <= names and self._lies_within(element, offer.ancestors)
            ]
            own = list(_declarations_of(element))
            attributes = len(element.attributes)
            self._styles[element] = {
                one.property: one for one in (*own[:attributes], *rules, *own[attributes:])
            }
        return self._styles[element]

    def _patches_of(
        self, element: Element, inherited: dict[str, Declaration], matrix: Floats, depth: int
    ) -> Iterator[Patch]:
        self._visits += 1
        if self._visits > _MOST_VISITS or depth > markup.MOST_DEPTH:
            return
        own = self._style_of(element)
        style = inherited | {
            name: own[name]
            for name in _INHERITED
            if name in own and own[name].value.text.strip() != "inherit"
        }
        matrix = matrix @ geometry.transform_of(element)
        if element.name in SHAPES:
            box = geometry.box_of(element, matrix)
            if element.name != "line" and (colors := self._colors_of("fill", style)):
                yield Patch(colors, box, box.area)
            if "stroke" in style and (colors := self._colors_of("stroke", style)):
                widths = (
                    geometry.numbers_in(style["stroke-width"].value.text) if "stroke-width" in style else []
                )
                yield Patch(
                    colors, box, min(box.outline * abs(next(iter(widths), 1)), box.area or box.outline)
                )
        drawn = [child for child in element.children if child.name not in _NOT_DRAWN]
        if element.name == "use" and element.link in self._by_id:
            drawn = [self._by_id[element.link]]
        elif element is self._root and not any(one.name == "use" for one in element.descendants()):
            drawn += [one for one in element.descendants() if one.name == "symbol"]  # A sheet of icons.
        if element is self._root:
            drawn += [one for one in element.descendants() if one.name in ("pattern", "marker")]
        for child in drawn:
            yield from self._patches_of(child, style, matrix, depth + 1)

    def _colors_of(
        self, name: str, style: dict[str, Declaration], owner: Element | None = None
    ) -> tuple[RGB, ...]:
        """What is never given a colour is black. `owner` is where one would have to be added."""
        if name not in style:
            self._unpainted.add((owner or self._root, name))
            return (BLACK,)
        paint = style[name]
        if name in PAINTS and (stops := self._stops_of(self._by_id.get(_reference_in(paint.value.text)))):
            return tuple(
                color for stop in stops for color in self._colors_of("stop-color", self._style_of(stop), stop)
            )
        if name != "color" and "currentcolor" in paint.value.text.lower():
            return self._colors_of("color", style) if name in PAINTS else ()
        if variable := re.search(r"var\(\s*(--[\w-]+)", paint.value.text):
            paint = self._variables.get(variable[1].lower(), paint)
        return tuple(mention.color[:3] for mention in paint.mentions() if mention.color[3])

    def _stops_of(self, gradient: Element | None) -> list[Element]:
        """A gradient may borrow them from another."""
        seen = set()
        while gradient and gradient not in seen:
            if stops := [child for child in gradient.children if child.name == "stop"]:
                return stops
            seen.add(gradient)
            gradient = self._by_id.get(gradient.link)
        return []

    def _stencils(self, elements: list[Element]) -> set[Element]:
        """Masks, and the gradients that only they use. Their colours say how much shows."""
        in_masks = {part for element in elements if element.name == "mask" for part in element.descendants()}
        stops: dict[bool, set[Element]] = {True: set(), False: set()}
        for element in elements if in_masks else ():
            for name in PAINTS:
                if paint := self._style_of(element).get(name):
                    stops[element in in_masks].update(
                        self._stops_of(self._by_id.get(_reference_in(paint.value.text)))
                    )
        return in_masks | (stops[True] - stops[False])


def _declarations_of(element: Element) -> Iterator[Declaration]:
    """One for each attribute, and then those within `style`."""
    animated = element.get("attributeName")
    for name, value in element.attributes.items():
        yield Declaration(animated if animated and name in _ANIMATED_VALUES else name, value)
    if "style" in element.attributes:
        yield from declarations_in(element.attributes["style"])


def _by_name(rules: list[Declaration]) -> dict[str, list[_Offer]]:
    """Each rule under one name that it asks for."""
    index: dict[str, list[_Offer]] = {}
    for order, rule in enumerate(rules):
        for selector in rule.selectors:
            if (subject := subject_of(selector)) is not None:
                rank = selector.count("#"), selector.count("."), order
                offer = _Offer(rank, subject, ancestors_in(selector), rule)
                index.setdefault(min(subject, default=""), []).append(offer)
    return index


def _set_attribute(edits: dict[Span, str], element: Element, name: str, value: str) -> None:
    if name in element.attributes:
        edits[element.attributes[name]] = value
    else:
        place = Span(element.name_end, "")
        edits[place] = f'{edits.get(place, "")} {name}="{value}"'


def _add_style(edits: dict[Span, str], element: Element, declaration: str) -> None:
    if "style" in element.attributes:
        place = Span(element.attributes["style"].start, "")
        edits[place] = edits.get(place, "") + declaration
    else:
        place = Span(element.name_end, "")
        edits[place] = edits.get(place, ' style=""').removesuffix('"') + f'{declaration}"'


def _reference_in(value: str) -> str:
    found = re.search(r"url\(\s*(?:[\"']|&quot;)?#([^\"')&\s]+)", value)
    return found[1] if found else ""


def _nothing(name: str) -> str:
    return "none" if name in PAINTS else "transparent"


def _spelt(color: RGB | None, old: Mention) -> str:
    """With the old one's alpha, and in capitals if that was."""
    if color is None:
        return _nothing(old.property)
    text = old.span.text
    if old.color[3] < 255 and text.endswith(")"):
        alpha = re.split(r"[\s,/]+", text[:-1].strip())[-1]
        return f"rgba({color[0]},{color[1]},{color[2]},{alpha})"
    digits = to_hex(color) + (f"{old.color[3]:02x}" if old.color[3] < 255 else "")
    return digits.upper() if text.startswith("#") and text.isupper() else digits
