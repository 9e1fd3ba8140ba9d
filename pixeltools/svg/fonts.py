"""The fonts that an SVG embeds, as files that resvg finds under the right names."""

import io
import re
from collections import defaultdict
from urllib.request import DataHandler, Request
from xml.etree.ElementTree import Element

from pixeltools.errors import damaged

from .css import Declaration
from .geometry import numbers_in

_DATA_URL = re.compile(r"""url\(\s*["']?(data:(?!image/svg|application/vnd\.ms)[^"')]+)""")
_GENERIC = ("serif", "sans-serif", "monospace", "cursive", "fantasy")
_SAME_WIDTHS = {
    "helvetica": ["Arial", "Liberation Sans"],
    "arial": ["Liberation Sans"],
    "times": ["Times New Roman", "Liberation Serif"],
}


def use_embedded_fonts(root: Element, faces: list[dict[str, Declaration]]) -> tuple[bytes, ...]:
    """Point each `font-family` at the embedded fonts, and end it with one that is always there. Return those fonts."""
    fonts: list[bytes] = []
    # A family is often cut into parts by script. resvg takes one font at a time, so each part gets a name.
    parts: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
    for face in faces:
        descriptors = {name: declaration.value for name, declaration in face.items()}
        if (url := _DATA_URL.search(descriptors.get("src", ""))) and "font-family" in descriptors:
            own = parts[descriptors["font-family"].strip("\"'").lower()]
            _, name = own.get(descriptors.get("unicode-range", ""), (0, f"Embedded {len(fonts)}"))
            font, characters = _renamed_font(url[1], name, descriptors)
            own[descriptors.get("unicode-range", "")] = -characters, name
            fonts.append(font)
    for element in (element for element in root.iter() if "font-family" in element.attrib):
        names = []
        for family in (family.strip(" \"'") for family in element.attrib["font-family"].split(",")):
            names += [name for _, name in sorted(parts[family.lower()].values())]
            names += [family, *_SAME_WIDTHS.get(family.lower(), [])]
        quoted = (name if name in _GENERIC else '"{}"'.format(name.replace('"', "")) for name in names)
        element.set("font-family", ",".join([*quoted, "sans-serif"]))
    return tuple(fonts)


def _renamed_font(url: str, family: str, descriptors: dict[str, str]) -> tuple[bytes, int]:
    """Unpack a font, and give it the name, weight and slant that it is declared with. Also count its characters."""
    from fontTools.ttLib import TTFont, newTable  # Slow to import.

    result = io.BytesIO()
    try:
        font = TTFont(DataHandler().data_open(Request(url)), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor, font["name"] = None, newTable("name")
        for number in (1, 4, 6):  # family, full name and PostScript name
            font["name"].setName(family, number, 3, 1, 0x409)
        if "OS/2" in font:
            weight = descriptors.get("font-weight", "").replace("bold", "700")
            font["OS/2"].usWeightClass = int((numbers_in(weight) or [400])[0])
            font["OS/2"].fsSelection = 1 if descriptors.get("font-style", "normal") != "normal" else 64
        font.save(result)
        return result.getvalue(), len(font.getBestCmap() or ())
    except Exception:  # fontTools has many ways to complain about bad bytes.
        raise damaged(f"its font {descriptors['font-family']} cannot be read") from None
