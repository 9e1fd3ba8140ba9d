"""CSS that resvg does not know, and would paint black, rewritten as what it does know."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pixeltools.color.parsing import parse_color
from pixeltools.errors import PixeltoolsError

_DECLARED = re.compile(r"(--[\w-]+)\s*:\s*([^;}]{1,200})")
_USED = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_MEDIA_RULE = re.compile(r"@media[^{]*\{(?:[^{}]|\{[^{}]*\})*+\}")
_COLOR_FUNCTION = re.compile(r"\b(rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?)\([^()]*\)", re.IGNORECASE)
_FAMILIES = re.compile(r"font-family\s*:[^;}!]+")
_MAX_INDIRECTIONS, _LONGEST_VALUE = 4, 10_000


def simplify(root: Element) -> Iterator[str]:
    """Rewrite the tree's CSS in place, and return notes on the colours that could not be understood."""
    sheets = [_MEDIA_RULE.sub("", sheet.text or "") for sheet in root.iter("style")]
    unknown: set[str] = set()
    _simplify(root, dict(_DECLARED.findall(";".join(sheets))), unknown)
    return (f"its {name}() colours are drawn black. Save it with plain ones." for name in sorted(unknown))


def _simplify(element: Element, inherited: dict[str, str], unknown: set[str]) -> None:
    variables = inherited | dict(_DECLARED.findall(element.get("style", "")))
    if "font-family" in element.attrib:
        element.attrib["font-family"] += ",sans-serif"
    for name, value in element.attrib.items():
        if name not in ("href", "d", "id"):
            element.attrib[name] = _plain(value, variables, unknown)
    if element.tag == "style":
        element.text = _plain(element.text or "", variables, unknown)
    for child in element:
        _simplify(child, variables, unknown)


def _plain(text: str, variables: dict[str, str], unknown: set[str]) -> str:
    def value(use: re.Match[str]) -> str:
        return variables.get(use[1], use[2] or "inherit").strip()

    def color(function: re.Match[str]) -> str:
        try:
            red, green, blue, alpha = parse_color(function[0])
        except PixeltoolsError:
            if not function[1].lower().startswith(("rgb", "hsl")):
                unknown.add(function[1].lower())
            return function[0]
        return f"rgba({red},{green},{blue},{alpha / 255:.4f})"

    longest = len(text) + _LONGEST_VALUE
    for _ in range(_MAX_INDIRECTIONS):
        if len(text) < longest:
            text = _USED.sub(value, text)
    # A missing font would otherwise become a serif one.
    return _FAMILIES.sub(r"\g<0>,sans-serif", _COLOR_FUNCTION.sub(color, text))
