"""The cascade: from a file's style sheets, variables and references to a tree with only plain attributes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import cast
from xml.etree import ElementTree

from cssselect2 import ElementWrapper

from pixeltools.color.parsing import RGBA
from pixeltools.errors import PixeltoolsError

from . import css, values
from .colors import find_color_tokens, is_color_function, parse_css_color
from .css import Declaration
from .geometry import SHAPES, page_size
from .markup import HTML_NAMESPACE, Element, Markup
from .selectors import ROOT_MARK, SelectorIndex

Variables = Mapping[str, str | None]

# What style sheets can set beyond the presentation attributes.
_STYLE_ONLY = ("transform", "mix-blend-mode", "isolation", "background-color", "line-height")
_LABEL_LAYOUT = re.compile(
    r"(margin|padding)-(left|top)|width|height|align-items|justify-content|white-space"
)
_NOT_DRAWN = ("rotate", "scale", "translate")  # resvg knows these only within `transform`.
_GEOMETRY = ("x", "y", "cx", "cy", "r", "rx", "ry", "width", "height", "d")
# resvg knows neither, so they are passed down as variables are.
_INHERITED_HERE = ("color-scheme", "text-transform")
_INITIAL = {"fill": "black", "stroke": "none", "color": "black", "visibility": "visible", "stroke-width": "1"}
_INITIAL |= {"fill-opacity": "1", "stroke-opacity": "1"}
_UNSET = ("inherit", "unset", "revert", "revert-layer")
_GRADIENTS = ("linearGradient", "radialGradient")
_SPARE_COPIES = 200_000  # elements, which `use` may add beyond the file's own number


class StyledElement(ElementTree.Element):
    """An element whose attributes hold what won the cascade. It inherits the rest from its parent, as in SVG."""

    source: Element
    parent: "StyledElement | None" = None
    declarations: dict[str, Declaration]
    """Where each property was written."""

    @property
    def children(self) -> list["StyledElement"]:
        return cast(list[StyledElement], list(self))


class Cascade:
    """A file with its styles resolved as a browser resolves them, in the light scheme."""

    def __init__(self, markup: Markup) -> None:
        self.markup = markup
        elements = cast(list[Element], list(markup.root.iter()))
        page = page_size(markup.root) or (300, 150)
        self.unsupported: set[tuple[str, str]] = set()
        """Each property whose value is not computed here, with the part of it that is not."""
        self.computed_colors: dict[tuple[Element, str | None, int], set[RGBA | None]] = defaultdict(set)
        """What each colour function that holds a variable came to, by its element, attribute and offset."""
        self.by_id: dict[str, StyledElement] = {}
        self._sources = {element.get("id"): element for element in reversed(elements)}
        self._copies: dict[tuple[Element, frozenset[tuple[str, str | None]]], str] = {}
        self._waiting: list[tuple[str, Element, Variables]] = []
        self._elements_left = 2 * len(elements) + _SPARE_COPIES
        markup.root.set(ROOT_MARK, "")
        try:
            self.sheets = css.StyleSheets([element for element in elements if element.tag == "style"], page)
            self._index = SelectorIndex(self.sheets.rules)
            self.root = self._resolve(ElementWrapper.from_xml_root(markup.root), {}, frozenset())
            self.by_id = {one.attrib["id"]: one for one in reversed(self.elements()) if "id" in one.attrib}
            self._resolve_copies()
        except RecursionError:
            raise PixeltoolsError(
                "its styles are nested too deep. Export it with attributes for styles."
            ) from None
        self._link_gradients()

    def elements(self) -> list[StyledElement]:
        return cast(list[StyledElement], list(self.root.iter()))

    def _resolve(
        self, wrapper: ElementWrapper, variables: Variables, names: frozenset[str], is_html: bool = False
    ) -> StyledElement:
        if (left := self._elements_left - 1) < 0:
            raise PixeltoolsError("its <use> elements multiply without end. Unlink some of the clones.")
        source, self._elements_left = wrapper.etree_element, left
        names = self._index.names_on_path(wrapper, names)
        ranked = css.presentation_attributes(source)
        ranked += [one for rule in self._index.matching_rules(wrapper, names) for one in rule.declarations]
        ranked = sorted(ranked + css.inline_style(source), key=lambda one: one.is_important)
        variables = self._compute_variables(ranked, variables)

        element = StyledElement(source.tag, _other_attributes(source))
        element.source, element.declarations = source, {}
        element.text, element.tail = source.text, source.tail
        for declaration in ranked:
            self._apply(declaration, element, variables, is_html)
        is_html = is_html or source.tag == "foreignObject"
        for child in wrapper.iter_children():
            if _is_kept(child.etree_element):
                element.append(resolved := self._resolve(child, variables, names, is_html))
                resolved.parent = element
            elif len(element):  # The text after it stays.
                element[-1].tail = (element[-1].tail or "") + (child.etree_element.tail or "")
            else:
                element.text = (element.text or "") + (child.etree_element.tail or "")
        _transform_text(element, variables.get("text-transform"))
        if source.tag == "switch":
            _choose_child(element)
        elif source.tag == "use" and (target := self._sources.get(link_of(element))) is not None:
            element.set("href", f"#{self._request_copy(target, variables)}")
        return element

    def _compute_variables(self, ranked: list[Declaration], inherited: Variables) -> Variables:
        waiting = {
            one.name: one
            for one in ranked
            if one.name.startswith("--") or one.name in (*_INHERITED_HERE, "color")
        }
        if not waiting:
            return inherited
        variables = dict(inherited)
        started: list[str] = []
        cyclic: set[str] = set()

        def lookup(name: str) -> str | None:
            if name in started:  # No variable in a circle has a value, whatever its fallback.
                cyclic.update(started[started.index(name) :])
                return None
            declaration = waiting.pop(name, None)
            if declaration and declaration.value.lower() not in _UNSET:
                started.append(name)
                value = self._substitute(declaration, lookup)
                variables[started.pop()] = None if name in cyclic or value == "initial" else value
            return variables.get(name)

        for name in list(waiting):
            lookup(name)
        return variables

    def _substitute(self, declaration: Declaration, lookup: values.Lookup) -> str | None:
        if not values.needs_substitution(declaration.value):
            return declaration.value
        for token in filter(is_color_function, find_color_tokens(declaration.tokens)):
            place = declaration.element, declaration.attribute, token.source_column - 1
            self.computed_colors[place].add(parse_css_color(values.substitute([token], lookup) or ""))
        return values.substitute(declaration.tokens, lookup)

    def _apply(
        self, declaration: Declaration, element: StyledElement, variables: Variables, is_html: bool
    ) -> None:
        """Set an element's attributes from a declaration, over those of any weaker one."""
        substituted = self._substitute(declaration, variables.get) or ""
        for name, value in css.expand_shorthand(declaration.name, substituted):
            is_geometry = name in _GEOMETRY and element.tag in SHAPES
            is_known = css.PRESENTATION.fullmatch(name) or name in _STYLE_ONLY or is_geometry
            if name in _NOT_DRAWN and value not in ("none", ""):
                self.unsupported.add((name, "CSS"))
            if not (is_known or (is_html and _LABEL_LAYOUT.fullmatch(name))) or name in _INHERITED_HERE:
                continue
            word = value.lower()
            if word in _UNSET or (name, word) == ("color", "currentcolor") or word == "initial":
                value = _INITIAL.get(name, "") if word == "initial" else ""
            elif name == "d":
                value = "".join(re.findall(r"""path\(\s*"([^"]*)""", value))
            plain = values.make_plain(name, value) if value else None
            has_effect = is_known and (name != "background-color" or is_html or element.tag == "svg")
            if has_effect and (function := values.find_unsupported(name, plain or value)):
                self.unsupported.add((name, function))
            if plain is not None:
                element.attrib[name], element.declarations[name] = plain, declaration
            elif not value or values.needs_substitution(declaration.value):
                element.attrib.pop(name, None)  # Any other invalid value leaves the weaker one in force.
                element.declarations[name] = declaration

    def _request_copy(self, target: Element, variables: Variables) -> str:
        """Return the id of a copy of what a `use` shows. It has that one's variables, and no ancestors to match."""
        key = target, frozenset(variables.items())
        if key not in self._copies:
            name = f"copy-{len(self._copies)}"
            while name in self._sources:
                name += "_"
            self._copies[key] = name
            self._waiting.append((name, target, variables))
        return self._copies[key]

    def _resolve_copies(self) -> None:
        store = StyledElement("defs")
        for name, target, variables in self._waiting:  # It grows meanwhile.
            copy = self.by_id[name] = self._resolve(
                ElementWrapper.from_xml_root(target), variables, frozenset()
            )
            for part in copy.iter():
                part.attrib.pop("id", None)
            copy.set("id", name)
            store.append(copy)
        self.root.extend([store] if len(store) else [])

    def _link_gradients(self) -> None:
        """Give each gradient the attributes that it takes from others, and link it straight to its stops."""
        waiting = {name: one for name, one in self.by_id.items() if one.tag in _GRADIENTS}
        while waiting:
            chain = [waiting.popitem()[1]]
            while link_of(chain[-1]) in waiting:
                chain.append(waiting.pop(link_of(chain[-1])))
            for gradient in reversed(chain):
                template = self.by_id.get(link_of(gradient))
                if template is not None and template.tag in _GRADIENTS:
                    gradient.attrib = template.attrib | gradient.attrib
                    if template.find("stop") is None:
                        gradient.set("href", template.get("href", "#"))


def link_of(element: ElementTree.Element) -> str:
    """Return the id that an element's `href` names within the file, or ""."""
    link = element.get("href", "").strip()
    return link[1:] if link.startswith("#") else ""


def reference_in(value: str) -> str:
    """Return the id that a value such as `url(#sky)` names, or ""."""
    found = re.search(r"""url\(\s*["']?#([^"')]+?)\s*["')]""", value)
    return found[1] if found else ""


def stops_of(
    gradient: ElementTree.Element, by_id: Mapping[str, ElementTree.Element]
) -> list[ElementTree.Element]:
    """Return the stops of a gradient whose cascade has been resolved."""
    return gradient.findall("stop") or by_id.get(link_of(gradient), gradient).findall("stop")


def _is_kept(element: Element) -> bool:
    return ":" not in element.tag and element.tag not in ("style", "script", "metadata")


def _other_attributes(element: Element) -> dict[str, str]:
    """Return the attributes that are neither styles nor an editor's. Browsers ignore `requiredFeatures`."""
    attributes: dict[str, str] = {}
    for name, value in element.items():
        if name.endswith(":href"):
            attributes.setdefault("href", value)
        is_style = css.PRESENTATION.fullmatch(name) or (name in _STYLE_ONLY and name != "transform")
        is_foreign = ":" in name and name != "xml:space"
        if not (is_style or is_foreign or name in ("style", "class", "xmlns", "requiredFeatures")):
            attributes[name] = value
    return attributes


def _choose_child(switch: StyledElement) -> None:
    """Make a `switch` a group that shows only the first child which an English browser can show."""
    switch.tag, is_taken = "g", False
    for child in (child for child in switch if child.tag not in ("title", "desc")):
        can_show = child.attrib.pop("requiredExtensions", HTML_NAMESPACE) == HTML_NAMESPACE
        can_show &= bool(re.search(r"(^|,)\s*en\b", child.attrib.pop("systemLanguage", "en")))
        if is_taken or not can_show:
            child.set("display", "none")
        is_taken |= can_show


def _transform_text(element: StyledElement, kind: str | None) -> None:
    change = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": _capitalize}.get(kind or "")
    if change:
        element.text = change(element.text or "")
        for child in element:
            child.tail = change(child.tail or "")


def _capitalize(text: str) -> str:
    return re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), text)
