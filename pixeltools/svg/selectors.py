"""Which rules match an element, in time that grows with the file and not with rules times elements."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from cssselect2 import ElementWrapper, SelectorError, parser
from cssselect2.compiler import CompiledSelector

from pixeltools.errors import PixeltoolsError

from .css import StyleRule
from .values import make_plain

ROOT_MARK = ":root"
"""An attribute for the true root. To cssselect2, what a `use` shows would be a root too."""
_MAX_TESTS_AN_ELEMENT, _FREE_TESTS = 500, 2_000_000


class IndexedSelector(NamedTuple):
    rank: tuple[float, tuple[int, int, int], int]
    """Its layer, specificity and order."""
    names: list[str]
    """What it asks of an element or its ancestors."""
    matches: Any
    rule: StyleRule


class SelectorIndex:
    """Files each selector under the rarest name that it asks of an element or its ancestors.

    cssselect2's own matcher looks only at the element, so it tries every `#group rect` on every `rect`.
    """

    def __init__(self, rules: list[StyleRule]) -> None:
        found = [
            one for order, rule in enumerate(_without_overridden(rules)) for one in _compile_rule(rule, order)
        ]
        counts = Counter(name for selector in found for name in selector.names)
        self._by_name = defaultdict(list)
        for selector in found:
            self._by_name[min(selector.names, key=counts.__getitem__)].append(selector)
        self._tests_left = _FREE_TESTS

    def names_on_path(self, element: ElementWrapper, of_parent: frozenset[str]) -> frozenset[str]:
        """Return the indexed names that an element or its ancestors have."""
        own = ["*", element.local_name, *(f".{name}" for name in element.classes)]
        own += [f"{name}={value}" for name, value in element.etree_element.items()]
        return of_parent | {name for name in own if name in self._by_name}

    def matching_rules(self, element: ElementWrapper, names: frozenset[str]) -> list[StyleRule]:
        """Return the rules that match, the weakest first."""
        candidates = [selector for name in names for selector in self._by_name[name]]
        self._tests_left += _MAX_TESTS_AN_ELEMENT - len(candidates)
        if self._tests_left < 0:
            raise PixeltoolsError(
                "its style sheets are too slow to apply. Export it with attributes for styles."
            )
        matching = [selector for selector in candidates if selector.matches(element)]
        return [selector.rule for selector in sorted(matching, key=lambda selector: selector.rank)]


def _compile_rule(rule: StyleRule, order: int) -> list[IndexedSelector]:
    """Compile a rule's selectors. If one of them is invalid there are none, as in a browser."""
    try:
        return [
            IndexedSelector(
                (rule.layer, one.specificity, order),
                list(_required_names(one.parsed_tree)) or ["*"],
                CompiledSelector(one).test,
                rule,
            )
            for one in parser.parse(rule.selectors.replace(":root", f"[\\{ROOT_MARK}]"))
            if not one.pseudo_element
        ]
    except (SelectorError, NotImplementedError, SyntaxError, AttributeError):
        return []


def _without_overridden(rules: list[StyleRule]) -> list[StyleRule]:
    """Drop each rule that later ones with the same selectors override whole, as in a sheet of merged icons."""
    kept = []
    overridden: set[tuple[str, float, str, bool]] = set()
    for rule in reversed(rules):
        keys = {(rule.selectors, rule.layer, one.name, one.is_important): one for one in rule.declarations}
        if not keys.keys() <= overridden:
            kept.append(rule)
            overridden.update(key for key, one in keys.items() if make_plain(one.name, one.value) is not None)
    return kept[::-1]


def _required_names(node: Any, is_on_path: bool = True) -> Iterator[str]:
    """Yield the tags, classes and attributes that a selector asks of the element itself, and then of its ancestors."""
    if isinstance(node, parser.CombinedSelector):
        yield from _required_names(node.right, is_on_path)
        yield from _required_names(node.left, node.combinator in (" ", ">"))
        return
    for simple in node.simple_selectors if is_on_path else ():
        match simple:
            case parser.IDSelector():
                yield f"id={simple.ident}"
            case parser.ClassSelector():
                yield f".{simple.class_name}"
            case parser.LocalNameSelector():
                yield simple.local_name
            case parser.AttributeSelector(operator="=") if simple.case_sensitive is not False:
                yield f"{simple.name}={simple.value}"
