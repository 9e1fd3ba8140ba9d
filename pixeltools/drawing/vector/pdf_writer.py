"""Items as a PDF form."""

import zlib
from collections.abc import Iterator
from itertools import pairwise

from pixeltools.color.parsing import RGBA
from pixeltools.drawing.paints.gradients import LinearGradient, RadialGradient
from pixeltools.drawing.shapes.strokes import CAPS, JOINS, StrokeStyle
from pixeltools.geometry.affine import Affine

from .items import (
    Bitmap,
    Group,
    Item,
    Page,
    PaintedPath,
    PlacedCurves,
    PlacedGradient,
    format_number,
    format_numbers,
    stops_of,
)
from .pdf_objects import Entries, PdfFile, PdfStream, pdf_image

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_TRANSPARENCY = {"S": "/Transparency", "I": "true", "CS": "/DeviceRGB"}
_Y_UP = Affine.of_matrix(1, 0, 0, -1, 0, 1)  # within the unit square
_COMPARED_RESOURCES = 8  # They cannot be hashed, so only the latest are searched for an equal one.
_AXIAL, _RADIAL = 2, 3  # shading types
_BLENDING, _STITCHING = 2, 3  # function types


def pdf_bytes(page: Page, points: float) -> bytes:
    """Write a PDF of one page, with so many `points` to a unit."""
    width, height = page.width * points, page.height * points
    file = PdfFile("Picture")
    file.add_page((width, height), [(file.add(pdf_form(page)), (width, 0, 0, height, 0, 0))])
    return file.finished()


def pdf_form(page: Page) -> PdfStream:
    """Make a form XObject of the page, which fills the unit square as an image does."""
    matrix = _Y_UP.after(Affine.onto((0, 0, page.width, page.height)).inverse()).matrix
    content = _FormWriter(page)
    return content.form(content.draw(page.items), {"Matrix": matrix})


class _FormWriter:
    """One form's operators, and the resources that they name."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._resources: dict[str, Entries] = {}

    def form(self, operators: str, entries: Entries) -> PdfStream:
        box = [0, 0, float(self._page.width), float(self._page.height)]
        own = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": self._resources}
        return PdfStream(own | entries, zlib.compress(operators.encode()))

    def _resource_name(self, kind: str, resource: object) -> str:
        known = self._resources.setdefault(kind, {})
        recent = list(known)[-_COMPARED_RESOURCES:]
        name = next((name for name in recent if known[name] == resource), f"R{len(known)}")
        known[name] = resource
        return f"/{name}"

    def draw(self, items: list[Item]) -> str:
        return "\n".join(f"q {' '.join(self._operators(item))} Q" for item in items)

    def _operators(self, item: Item) -> Iterator[str]:
        if isinstance(item, PaintedPath):
            yield from self._painted_path(item)
        elif isinstance(item, Bitmap):
            image = self._resource_name("XObject", pdf_image(item.pixels, interpolate=item.smooth))
            yield f"{format_numbers(item.affine.after(_Y_UP).matrix)} cm {image} Do"
        else:
            yield from self._group(item)

    def _path(self, placed: PlacedCurves) -> str:
        """Write a path's operators in the page's coordinates."""
        return self._points(PlacedCurves(placed.curves.transformed(placed.affine), Affine()))

    def _points(self, placed: PlacedCurves) -> str:
        decimals, words = self._page.decimals_for(placed.affine), []
        for command, points in placed.curves.commands():
            words += [
                format_number(value, decimals) for point in points for value in (point.real, point.imag)
            ]
            words.append(_OPERATORS[command])
        return " ".join(words)

    def _painted_path(self, item: PaintedPath) -> Iterator[str]:
        placed, paint, stroke = item
        if isinstance(paint, PlacedGradient):
            yield f"{self._path(placed)} W n"
            yield from self._gradient(paint)
            return
        if paint[3] < 255:
            yield self._state({"ca": paint[3] / 255, "CA": paint[3] / 255})
        if stroke:
            yield f"{_color(paint)} RG {_stroke_settings(stroke)} {format_numbers(placed.affine.matrix)} cm"
            yield f"{self._points(placed)} S"
        else:
            yield f"{_color(paint)} rg {self._path(placed)} f"

    def _state(self, entries: Entries) -> str:
        return f"{self._resource_name('ExtGState', entries)} gs"

    def _gradient(self, shade: PlacedGradient) -> Iterator[str]:
        gradient, place = shade.gradient, f"{format_numbers(shade.affine.matrix)} cm"
        if gradient.ramp.fades:  # A shading has no alpha, so a grey one masks it.
            mask = _FormWriter(self._page)
            grey = mask._resource_name("Shading", _shading(gradient, "/DeviceGray", slice(3, 4)))
            form = mask.form(f"{place} {grey} sh", {"Group": {"S": "/Transparency", "CS": "/DeviceGray"}})
            yield self._state({"SMask": {"S": "/Luminosity", "G": form}})
        elif (alpha := gradient.ramp.colors[0][3]) < 255:
            yield self._state({"ca": alpha / 255})
        yield f"{place} {self._resource_name('Shading', _shading(gradient, '/DeviceRGB', slice(3)))} sh"

    def _group(self, group: Group) -> Iterator[str]:
        if group.clip:
            yield f"{self._path(group.clip)} W n"
        if group.opacity == 1 and group.blend == "normal" and not group.isolated:
            yield self.draw(group.items)
            return
        inner = _FormWriter(self._page)
        form = inner.form(inner.draw(group.items), {"Group": _TRANSPARENCY})
        opacity = float(group.opacity)
        yield self._state({"ca": opacity, "CA": opacity, "BM": f"/{group.blend.title()}"})
        yield f"{self._resource_name('XObject', form)} Do"


def _color(color: RGBA) -> str:
    return " ".join(format_number(value / 255, 4) for value in color[:3])


def _stroke_settings(stroke: StrokeStyle) -> str:
    style = f"{CAPS.index(stroke.cap)} J {JOINS.index(stroke.join)} j {format_number(stroke.miter_limit)} M"
    dashes = list(stroke.dashes)
    for place in range(0, len(dashes), 2):
        if not dashes[place] and stroke.cap != "butt":
            # pdfium would lengthen it, and so push all later dots on.
            dashes[place] = dashes[place + 1] / 1000
            dashes[place + 1] -= dashes[place]
    return f"{format_number(stroke.width)} w {style} [{format_numbers(dashes)}] 0 d"


def _shading(gradient: LinearGradient | RadialGradient, space: str, channels: slice) -> Entries:
    stops = [(place, [value / 255 for value in color[channels]]) for place, color in stops_of(gradient.ramp)]
    steps = [(first, last) for first, last in pairwise(stops) if last[0] - first[0] > 1e-6]
    function = {
        "FunctionType": _STITCHING,
        "Domain": [0, 1],
        "Functions": [
            {"FunctionType": _BLENDING, "Domain": [0, 1], "C0": first[1], "C1": last[1], "N": 1}
            for first, last in steps
        ],
        "Bounds": [first[0] for first, _ in steps[1:]],
        "Encode": [0, 1] * len(steps),
    }
    if isinstance(gradient, LinearGradient):
        start, end = gradient.start, gradient.end
        kind, places = _AXIAL, [start.real, start.imag, end.real, end.imag]
    else:
        x, y = gradient.centre.real, gradient.centre.imag
        kind, places = _RADIAL, [x, y, 0, x, y, gradient.radius]
    return {
        "ShadingType": kind,
        "ColorSpace": space,
        "Coords": places,
        "Function": function,
        "Extend": ["true", "true"],
    }
