"""Which declarations apply to each of an SVG's elements."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .css import COLOR_MATRIX, Declaration, ancestors_in, declarations_in, names_of, subject_of
from .markup import Element

_ANIMATED_VALUES = ("from", "to", "values")


class _IndexedRule(NamedTuple):
    """A rule, for the elements that one of its selectors finds."""

    rank: tuple[int, int, int]
    """Its selector's ids and classes, and its place in the file. The highest wins."""
    subject: frozenset[str]
    ancestors: list[frozenset[str]]
    rule: Declaration


class Styles:
    def __init__(self, root: Element) -> None:
        elements = list(root.descendants())
        self.by_id = {element.get("id"): element for element in elements if element.get("id")}
        self.rules = [rule for one in elements for span in one.texts for rule in declarations_in(span)]
        self._parents = {child: element for element in elements for child in element.children}
        self._rules_by_name = _index_rules(self.rules)
        self._styles: dict[Element, dict[str, Declaration]] = {}

    def of(self, element: Element) -> dict[str, Declaration]:
        """Return what wins the cascade: attributes yield to style sheets, those to `style`, all to `!important`."""
        if element not in self._styles:
            names = names_of(element)
            entries = [entry for name in (*names, "") for entry in self._rules_by_name.get(name, ())]
            rules = [
                entry.rule
                for entry in sorted(entries, key=lambda entry: entry.rank)
                if entry.subject <= names and self._lies_within(element, entry.ancestors)
            ]
            own = list(declarations_of(element))
            attributes, inline = own[: len(element.attributes)], own[len(element.attributes) :]
            ranked = sorted([*attributes, *rules, *inline], key=Declaration.is_important)
            self._styles[element] = {one.property: one for one in ranked}
        return self._styles[element]

    def _lies_within(self, element: Element, ancestors: list[frozenset[str]]) -> bool:
        wanted = list(ancestors)
        while wanted and element in self._parents:
            element = self._parents[element]
            if wanted[-1] <= names_of(element):
                wanted.pop()
        return not wanted

    def href_chain(self, element: Element | None) -> list[Element]:
        """Return the element, the one that its `href` refers to, and so on."""
        chain: list[Element] = []
        while element and element not in chain:
            chain.append(element)
            element = self.by_id.get(element.link)
        return chain

    def stops_of(self, gradient: Element | None) -> list[Element]:
        for linked in self.href_chain(gradient):
            if stops := [child for child in linked.children if child.name == "stop"]:
                return stops
        return []


def declarations_of(element: Element) -> Iterator[Declaration]:
    """Yield a declaration for each attribute, and then those within `style`."""
    for name, value in element.attributes.items():
        yield Declaration(_property_set_by(element, name), value)
    if "style" in element.attributes:
        yield from declarations_in(element.attributes["style"])


def _property_set_by(element: Element, attribute: str) -> str:
    if element.name == COLOR_MATRIX and attribute == "values":
        return COLOR_MATRIX
    animated = element.get("attributeName")
    return animated if animated and attribute in _ANIMATED_VALUES else attribute


def _index_rules(rules: list[Declaration]) -> dict[str, list[_IndexedRule]]:
    """Index each rule under one name that its selector asks for."""
    index: dict[str, list[_IndexedRule]] = {}
    for order, rule in enumerate(rules):
        for selector in rule.selectors:
            if (subject := subject_of(selector)) is not None:
                rank = selector.count("#"), selector.count("."), order
                entry = _IndexedRule(rank, subject, ancestors_in(selector), rule)
                index.setdefault(min(subject, default=""), []).append(entry)
    return index


def reference_in(value: str) -> str:
    found = re.search(r"url\(\s*(?:[\"']|&quot;)?#([^\"')&\s]+)", value)
    return found[1] if found else ""
