"""Items as an SVG file. It holds no text, so it needs no font, and it refers to nothing outside itself."""

import base64
from collections import Counter
from collections.abc import Iterator
from xml.sax.saxutils import escape

from pixeltools.color.parsing import RGBA, to_hex
from pixeltools.drawing.paints.gradients import LinearGradient
from pixeltools.drawing.shapes.strokes import StrokeStyle
from pixeltools.files.formats.png.codec import encode_png
from pixeltools.geometry.affine import Affine
from pixeltools.geometry.curves import Curves

from .items import (
    Bitmap,
    Blur,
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

_WORTH_SHARING = 6  # curves


def svg_bytes(page: Page, size: tuple[str, str] | None = None, title: str = "") -> bytes:
    """Write the page as an SVG. `size` is its width and height with units; without it, a unit is a pixel."""
    writer = _SvgWriter(page)
    body = "\n".join(map(writer.element, page.items))
    width, height = size or (format_number(page.width), format_number(page.height))
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {format_numbers([page.width, page.height])}" '
        'stroke-linecap="round" stroke-linejoin="round">'
    ]
    if title:
        lines.append(f"<title>{escape(''.join(filter(str.isprintable, title)))}</title>")
    if definitions := writer.definitions():
        lines += ["<defs>", *definitions, "</defs>"]
    return "\n".join([*lines, body, "</svg>\n"]).encode()


def _tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Write an element. An attribute that is None is left out, and an underscore in a name is a hyphen."""
    written = "".join(
        f' {"xlink:href" if key == "href" else key.replace("_", "-")}="{value}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _transform(affine: Affine) -> str | None:
    return None if affine == Affine() else f"matrix({format_numbers(affine.matrix)})"


def _opacity(alpha: float) -> str | None:
    """Format an alpha from 0 to 255 as an opacity, or return None for opaque, which is the default."""
    return None if alpha > 254.99 else format_number(alpha / 255, 4)


def _paths_in(items: list[Item]) -> Iterator[PaintedPath]:
    for item in items:
        if isinstance(item, PaintedPath):
            yield item
        elif isinstance(item, Group):
            yield from _paths_in(item.items)


def path_data(curves: Curves, decimals: int) -> str:
    """Write path data in relative steps between rounded points, which are short and add up to no error."""
    scale, at, start, words = 10**decimals, 0j, 0j, []
    for command, points in curves.commands():
        rounded = [complex(round(point.real * scale), round(point.imag * scale)) for point in points]
        steps = [(point - at) / scale for point in rounded]
        written = (format_number(value, decimals) for step in steps for value in (step.real, step.imag))
        words.append(command.lower() + " ".join(written).replace(" -", "-"))
        at = rounded[-1] if rounded else start
        if command == "M":
            start = at
    return "".join(words)


class _SvgWriter:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._ids: dict[str, str] = {}
        self._uses = Counter(item.placed.curves for item in _paths_in(page.items))
        self._data: dict[tuple[Curves, int], str] = {}

    def definitions(self) -> list[str]:
        return [element.replace(" ", f' id="{name}" ', 1) for element, name in self._ids.items()]

    def _define(self, element: str) -> str:
        """Add an element to the definitions, unless an equal one is there, and return a reference to it."""
        return "#" + self._ids.setdefault(element, f"d{len(self._ids)}")

    def element(self, item: Item) -> str:
        if isinstance(item, PaintedPath):
            return self._painted_path(item)
        return self._bitmap(item) if isinstance(item, Bitmap) else self._group(item)

    def _path(self, placed: PlacedCurves, **attributes: object) -> str:
        curves, decimals = placed.curves, self._page.decimals_for(placed.affine)
        if (curves, decimals) not in self._data:
            self._data[curves, decimals] = path_data(curves, decimals)
        data, transform = self._data[curves, decimals], _transform(placed.affine)
        if self._uses[curves] > 1 and len(curves.points) > _WORTH_SHARING:
            return _tag("use", href=self._define(_tag("path", d=data)), transform=transform, **attributes)
        return _tag("path", d=data, transform=transform, **attributes)

    def _painted_path(self, item: PaintedPath) -> str:
        placed, paint, stroke = item
        if isinstance(paint, PlacedGradient):
            gradient = self._gradient(paint, placed.affine)
            return self._path(placed, fill=f"url({self._define(gradient)})")
        if stroke:
            return self._path(placed, **_stroke_attributes(paint, stroke))
        return self._path(placed, fill=to_hex(paint[:3]), fill_opacity=_opacity(paint[3]))

    def _gradient(self, shade: PlacedGradient, user_space: Affine) -> str:
        gradient = shade.gradient
        # Where two steps meet without a jump, both give the same stop.
        stops = "".join(dict.fromkeys(_stop(place, color) for place, color in stops_of(gradient.ramp)))
        if isinstance(gradient, LinearGradient):
            start, end = gradient.start, gradient.end
            name = "linearGradient"
            places = {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}
        else:
            name = "radialGradient"
            places = {"cx": gradient.centre.real, "cy": gradient.centre.imag, "r": gradient.radius}
        transform = _transform(user_space.inverse().after(shade.affine))
        written = {key: format_number(value) for key, value in places.items()}
        return _tag(name, stops, gradientUnits="userSpaceOnUse", gradientTransform=transform, **written)

    def _bitmap(self, bitmap: Bitmap) -> str:
        file = encode_png(bitmap.pixels)
        height, width = bitmap.pixels.shape[:2]
        image = _tag(
            "image",
            width=width,
            height=height,
            image_rendering=None if bitmap.smooth else "optimizeSpeed",
            style=None if bitmap.smooth else "image-rendering:pixelated",
            href=f"data:image/png;base64,{base64.b64encode(file).decode()}",
        )
        place = bitmap.affine.after(Affine.onto((0, 0, 1 / width, 1 / height)))
        return _tag("use", href=self._define(image), transform=_transform(place))

    def _group(self, group: Group) -> str:
        styles = ["isolation:isolate"] if group.isolated else []
        if group.blend != "normal":
            styles.append(f"mix-blend-mode:{group.blend}")
        clip = group.clip and _tag("clipPath", self._path(group.clip), clipPathUnits="userSpaceOnUse")
        return _tag(
            "g",
            "\n".join(map(self.element, group.items)),
            clip_path=clip and f"url({self._define(clip)})",
            filter=group.blur and f"url({self._define(_filter(group.blur))})",
            opacity=_opacity(255 * group.opacity),
            style=";".join(styles) or None,
        )


def _stop(place: float, color: list[float]) -> str:
    rgb = to_hex([round(value) for value in color[:3]])
    return _tag("stop", offset=format_number(place, 5), stop_color=rgb, stop_opacity=_opacity(color[3]))


def _stroke_attributes(color: RGBA, stroke: StrokeStyle) -> dict[str, str | None]:
    return {
        "fill": "none",
        "stroke": to_hex(color[:3]),
        "stroke_opacity": _opacity(color[3]),
        "stroke_width": format_number(stroke.width),
        "stroke_linecap": None if stroke.cap == "round" else stroke.cap,
        "stroke_linejoin": None if stroke.join == "round" else stroke.join,
        "stroke_miterlimit": format_number(stroke.miter_limit) if stroke.join == "miter" else None,
        "stroke_dasharray": format_numbers(stroke.dashes) or None,
    }


def _filter(blur: Blur) -> str:
    steps = _tag("feGaussianBlur", stdDeviation=format_number(blur.radius)) if blur.radius else ""
    if blur.tint:
        red, green, blue, alpha = (format_number(value / 255, 4) for value in blur.tint)
        steps += _tag("feColorMatrix", values=f"0 0 0 0 {red} 0 0 0 0 {green} 0 0 0 0 {blue} 0 0 0 {alpha} 0")
    left, top, right, bottom = blur.bounds
    box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    area = {key: format_number(value) for key, value in box.items()}
    return _tag("filter", steps, filterUnits="userSpaceOnUse", color_interpolation_filters="sRGB", **area)
