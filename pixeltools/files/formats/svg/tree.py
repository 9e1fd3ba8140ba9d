"""An SVG's elements, made ready to draw: self-contained, and cut down to one element if one is asked for."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pixeltools.errors import PixeltoolsError, suggestion
from pixeltools.files.format_table import GZIP_SIGNATURE
from pixeltools.files.messages import damaged

NAMESPACE = "http://www.w3.org/2000/svg"
MAX_BYTES = 50_000_000
MAX_DEPTH = 200
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_KEPT_NAMESPACES = ("{http://www.w3.org/1999/xlink}href", "{http://www.w3.org/XML/1998/namespace}space")
_MAX_PAGE = 1e7
_HIDING = re.compile(r"(display\s*:\s*none|visibility\s*:\s*hidden)\s*;?")


def read_markup(data: bytes) -> bytes:
    """Return an SVG's markup, gunzipped if need be, and within the size limit."""
    if not data.strip():
        raise PixeltoolsError("the file is empty. Export it again.")
    try:
        if data.startswith(GZIP_SIGNATURE):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise damaged("it cannot be unpacked") from None
    if len(data) > MAX_BYTES:
        raise PixeltoolsError(f"it is over the limit of {MAX_BYTES // 10**6} MB for an SVG. Simplify it.")
    return data


def parse(data: bytes) -> Element:
    """Parse an SVG, dropping namespaces and editors' own elements. The parser opens no outside entity."""
    markup = read_markup(data).lstrip(b" \t\r\n")
    try:
        root = ElementTree.fromstring(markup)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise damaged(f"its SVG markup is broken ({error})") from None
    _drop_namespaces(root, 0)
    if root.tag != "svg":
        raise PixeltoolsError("this is not an image, nor an SVG drawing. Export it as PNG or SVG first.")
    return root


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise PixeltoolsError(f"its elements are nested over {MAX_DEPTH} deep. Ungroup some.")


def _drop_namespaces(element: Element, depth: int) -> None:
    check_depth(depth)
    element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    element.attrib = {
        "href" if name.endswith("}href") else name: value
        for name, value in element.attrib.items()
        if name[0] != "{" or name in _KEPT_NAMESPACES
    }
    for child in element:
        _drop_namespaces(child, depth + 1)
    element[:] = [child for child in element if child.tag[0] != "{" and child.tag != "script"]


def cut_links(root: Element) -> Iterator[str]:
    """Remove every reference to another file or address, and yield notes on what is then missing."""
    for element in root.iter():
        link = element.get("href", "#").strip()
        if not re.match(r"#|data:[\w/+.;=-]*,", link):
            del element.attrib["href"]
            if element.tag != "a":
                yield f"its link to {link[:60]!r} is not followed. Embed that in the SVG."
        elif "href" in element.attrib and link[0] == "#" and element.tag == "image":
            del element.attrib["href"]  # It would be taken for a file's name.


def isolate(root: Element, element_id: str) -> bool:
    """Leave one element to be drawn. Return whether it lies loose on the page, with no frame of its own."""
    by_id = {element.get("id", ""): element for element in root.iter()}
    if (chosen := by_id.get(element_id)) is None:
        hint = suggestion(element_id, by_id) or " Use the id of a shape, group or symbol."
        raise PixeltoolsError(f"it has no element with the id {element_id!r}.{hint}")
    if chosen is root:
        return False
    parents = {child: parent for parent in root.iter() for child in parent}
    lineage = [chosen]
    while lineage[-1] is not root:
        lineage.append(parents[lineage[-1]])
    for element in lineage:  # A sheet of icons is often hidden as a whole.
        element.attrib.pop("visibility", None)
        if element.tag == "switch":  # It would choose what is put aside.
            element.tag = "g"
        element.set("style", _HIDING.sub("", element.get("style", "")) + ";display:inline")

    if chosen.tag == "view":
        root.attrib = {**root.attrib, "viewBox": chosen.get("viewBox", ""), "width": "", "height": ""}
        return False
    if chosen.tag in ("symbol", "svg") or any(one.tag in ("defs", "symbol") for one in lineage):
        return _show_by_reference(root, chosen, element_id)
    for child, parent in pairwise(lineage):
        _put_aside(parent, child)
    return True


def _show_by_reference(root: Element, chosen: Element, element_id: str) -> bool:
    """Show what is drawn only where a `use` asks for it. Return whether it lies loose, as `isolate` does."""
    use = Element("use", href=f"#{element_id}")
    _put_aside(root, None)
    root.append(use)
    frame = numbers_in(chosen.get("viewBox", ""))
    if len(frame) != 4:
        if not page_size(root):
            root.attrib |= {"width": "100", "height": "100"}
        return True
    _, _, width, height = frame
    use.attrib |= {"width": repr(width), "height": repr(height)}
    root.attrib |= {"viewBox": f"0 0 {width} {height}", "width": "", "height": ""}
    for name in ("x", "y"):
        chosen.attrib.pop(name, None)
    return False


def _put_aside(parent: Element, kept: Element | None) -> None:
    """Move the other children into `defs`, where they are not drawn but can still be referred to."""
    store = Element("defs")
    store.extend([child for child in parent if child is not kept])
    parent[:] = [store] if kept is None else [store, kept]


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def length_of(text: str) -> float | None:
    """Parse a length to CSS pixels. Return None if it is missing, or depends on its surroundings."""
    found = re.fullmatch(rf"\s*({NUMBER})\s*([a-z]*)\s*", text)
    return float(found[1]) * _PIXELS_IN[found[2]] if found and found[2] in _PIXELS_IN else None


def page_size(root: Element) -> tuple[float, float] | None:
    width, height = (length_of(root.get(name, "")) for name in ("width", "height"))
    frame = numbers_in(root.get("viewBox", ""))[2:]
    if len(frame) == 2 and min(frame) > 0:
        if width:
            scale = width / frame[0]
        elif height:
            scale = height / frame[1]
        else:
            scale = 1
        width, height = width or frame[0] * scale, height or frame[1] * scale
    if not (width and height):
        return None
    if not 1 / _MAX_PAGE < min(width, height) <= max(width, height) < _MAX_PAGE:
        raise damaged(f"its size is {width:g}×{height:g}")
    return width, height
