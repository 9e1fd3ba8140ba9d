"""Properties that resvg lacks, or reads only in one form, rewritten as ones that it draws alike."""

import math
from xml.etree.ElementTree import Element

from pixeltools.arrays.pixels import Floats

from .geometry import length_of, transform_of

_ONLY_AS_STYLE = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering")
_OTHER_END = {"start": "end", "end": "start"}
_INHERITED = ("direction", "text-anchor", "stroke-width")


def adapt_to_resvg(element: Element, inherited: dict[str, str], outer: Floats) -> None:
    """Rewrite an element and all within it. `outer` leads from its parent's coordinates to the page's pixels."""
    own = element.attrib
    style = inherited | {name: own[name] for name in _INHERITED if name in own}
    matrix = transform_of(element, outer)
    if element.tag == "text" and style.get("direction") == "rtl":
        anchor = style.get("text-anchor", "start")
        own["text-anchor"] = _OTHER_END.get(anchor, anchor)
        if not len(element):  # Closing punctuation goes to the left.
            element.text = f"{(element.text or '').strip()}\N{RIGHT-TO-LEFT MARK}"
    if element.tag == "text" and own.get("text-shadow", "none") != "none":
        own.setdefault("filter", " ".join(f"drop-shadow({one})" for one in own["text-shadow"].split(",")))
    if own.get("vector-effect") == "non-scaling-stroke":
        scale = math.sqrt(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0])) or 1
        own["stroke-width"] = str((length_of(style.get("stroke-width", "1")) or 0) / scale)
        del own["vector-effect"]
    if declarations := ";".join(f"{name}:{own[name]}" for name in _ONLY_AS_STYLE if name in own):
        own["style"] = declarations
    for child in element:
        adapt_to_resvg(child, style, matrix)
