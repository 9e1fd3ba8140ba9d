"""Cutting a drawing down to one of its elements, as in `art.svg#id`."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from pixeltools.errors import PixeltoolsError, suggestion

from .geometry import numbers_in, page_size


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
        element.attrib.pop("display", None)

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
    if any(map(str.isspace, element_id)):  # Figma writes such ids, and a link cannot name them.
        chosen.set("id", element_id := "_".join(["", *element_id.split(), ""]))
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
