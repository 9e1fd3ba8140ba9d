"""An SVG's shapes as regions and paints, so that art stays curves in a vector file.

This reads the common part of SVG only. The result is drawn beside resvg's own, and used only if the two agree.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats
from pixeltools.color.parsing import RGBA, TRANSPARENT, parse_color
from pixeltools.drawing.layers import Layer
from pixeltools.drawing.paints.gradients import ColorRamp, LinearGradient, RadialGradient
from pixeltools.drawing.paints.paint import Paint, Solid
from pixeltools.drawing.picture import Picture
from pixeltools.drawing.shapes import basic as shapes, skia
from pixeltools.drawing.shapes.paths import Path, Shape
from pixeltools.drawing.shapes.region import Region, union
from pixeltools.drawing.shapes.strokes import Stroke, StrokeStyle
from pixeltools.drawing.snapshot import Snapshot
from pixeltools.geometry.affine import Affine, is_empty
from pixeltools.svg.cascade import link_of, reference_in, stops_of
from pixeltools.svg.geometry import length_of, matrix_of, numbers_in
from pixeltools.svg.image import SvgImage
from pixeltools.svg.markup import MAX_DEPTH, Markup

_CHECKED_SIDE = 384  # pixels
_MAX_DIFFERENCE = 36  # of 255, over 3×3 pixels
_MAX_VISITS = 20_000
_STOPS_PER_FADE = 7
_GROUPS = ("svg", "g", "a", "symbol")
_NOT_CURVES = ("text", "image")
# Any other value of these is not read here, and may be too fine for the comparison to notice.
_REQUIRED_DEFAULTS = {
    **dict.fromkeys(("filter", "mask", "marker", "marker-start", "marker-mid", "marker-end"), "none"),
    "stroke-dashoffset": "0",
    "mix-blend-mode": "normal",
    "vector-effect": "none",
}
_GRADIENT_DEFAULTS = {"x1": "0", "y1": "0", "x2": "100%", "y2": "0", "cx": "50%", "cy": "50%", "r": "50%"}
_INHERITED = re.compile(r"fill.*|stroke.*|color|visibility")

Style = dict[str, str]


class _Unsupported(ValueError):
    """The SVG uses something that is not read here. A malformed value raises a `ValueError` too."""


@lru_cache(maxsize=64)
def svg_to_snapshot(image: SvgImage) -> Snapshot | None:
    """Convert an SVG to regions and paints, or return None if the result would not look the same."""
    try:
        scene = _SceneReader(image).scene()
    except (ValueError, IndexError, ZeroDivisionError, RecursionError):
        return None
    expected = image.fitted(_CHECKED_SIDE)
    height, width = expected.shape[:2]
    view = Affine.onto((0, 0, width / image.width, height / image.height))
    found = Picture(1, 1, TRANSPARENT).extend(scene.layers).render_window(view, width, height)
    return scene if np.abs(_blur_edges(expected) - _blur_edges(found)).max() <= _MAX_DIFFERENCE else None


def _blur_edges(pixels: Bytes) -> Floats:
    """Premultiply and blur pixels for comparing, since two renderers anti-alias differently."""
    from scipy.ndimage import uniform_filter  # Slow to import.

    seen = pixels.astype(np.float32)
    seen[..., :3] *= seen[..., 3:] / 255
    softened: Floats = uniform_filter(seen, (3, 3, 1))
    return softened


def _length(text: str, whole: float = 1) -> float:
    if text.endswith("%"):
        return float(text[:-1]) * whole / 100
    if (length := length_of(text or "0")) is None:
        raise _Unsupported(text)
    return length


def _normalized_diagonal(viewport: complex) -> float:
    """Return what a percentage refers to in a length that runs neither across nor down."""
    return abs(viewport) / math.sqrt(2)


def _transform(text: str) -> Affine:
    return Affine.of_matrix(*matrix_of(text)[:2].T.ravel().tolist())


def _color(text: str, alpha: float) -> RGBA:
    red, green, blue, own = parse_color(text)
    return red, green, blue, round(own * min(max(alpha, 0), 1))


class _SceneReader:
    def __init__(self, image: SvgImage) -> None:
        self._image, self._root = image, Markup(image.markup.encode()).root
        self._by_id = {element.attrib["id"]: element for element in self._root.iterfind(".//*[@id]")}
        self._visits = 0
        self._open: set[Element] = set()

    def scene(self) -> Snapshot:
        viewport = complex(self._image.width, self._image.height)
        return self._snapshot(self._layers(self._root, {}, Affine(), viewport))

    def _snapshot(self, layers: Iterator[Layer]) -> Snapshot:
        return Snapshot(self._image.width, self._image.height, TRANSPARENT, tuple(layers))

    def _layers(
        self, element: Element, inherited: Style, affine: Affine, viewport: complex
    ) -> Iterator[Layer]:
        """Yield an element's layers. `viewport` is the width and height that percentages refer to."""
        self._visits += 1
        style = inherited | element.attrib
        if style.get("display") == "none":
            return
        has_effect = any(style.get(name, usual) != usual for name, usual in _REQUIRED_DEFAULTS.items())
        if self._visits > _MAX_VISITS or element.tag in _NOT_CURVES or has_effect:
            raise _Unsupported(element.tag)
        if element in self._open or len(self._open) > MAX_DEPTH:
            raise _Unsupported("a circle of references")
        self._open.add(element)
        yield from list(self._group(element, style, affine, viewport))
        self._open.remove(element)

    def _group(self, element: Element, style: Style, affine: Affine, viewport: complex) -> Iterator[Layer]:
        affine = affine.after(_transform(element.get("transform", "")))
        layers = self._content(element, style, affine, viewport)
        opacity, clip = _length(style.get("opacity", "1")), reference_in(style.get("clip-path", ""))
        if opacity >= 1 and not clip:
            yield from layers
            return
        picture = self._snapshot(layers)
        region = self._clip(clip, viewport).transformed(affine) if clip else picture.frame
        yield Layer(region, picture, min(max(opacity, 0), 1))

    def _content(self, element: Element, style: Style, affine: Affine, viewport: complex) -> Iterator[Layer]:
        children = [child for child in element if child.tag != "symbol"]
        if element.tag in ("use", "svg"):
            affine = affine.after(Affine(shift=_pair(element, "x", "y", viewport)))
            if element.get("width") and element.get("height"):
                viewport = _pair(element, "width", "height", viewport)
        if element.tag == "use":
            children = [self._by_id[link_of(element)]] if link_of(element) in self._by_id else []
        elif element.tag not in _GROUPS:
            if (shape := _shape_of(element, viewport)) and style.get("visibility", "visible") == "visible":
                yield from (layer.transformed(affine) for layer in self._paint_shape(shape, style, viewport))
            return
        elif frame := numbers_in(element.get("viewBox", "")):
            affine = affine.after(
                _view_box_transform(viewport, frame, element.get("preserveAspectRatio", ""))
            )
            viewport = complex(frame[2], frame[3])
        inherited = {name: value for name, value in style.items() if _INHERITED.fullmatch(name)}
        for child in children:
            yield from self._layers(child, inherited, affine, viewport)

    def _clip(self, name: str, viewport: complex) -> Region:
        if (element := self._by_id.get(name)) is None:
            raise _Unsupported(name)
        group = Element("g")
        group.extend(element)
        parts = self._content(group, {}, _transform(element.get("transform", "")), viewport)
        return union(layer.region for layer in parts)

    def _paint_shape(self, shape: Shape, style: Style, viewport: complex) -> Iterator[Layer]:
        if fill := self._paint(style.get("fill", "black"), style, "fill", shape, viewport):
            curves = (
                skia.even_odd_to_nonzero(shape.curves)
                if style.get("fill-rule") == "evenodd"
                else shape.curves
            )
            if curves is None:
                raise _Unsupported("evenodd")
            yield Layer(Path(curves), fill)
        if ink := self._paint(style.get("stroke", "none"), style, "stroke", shape, viewport):
            dashes = numbers_in(style.get("stroke-dasharray", ""))
            stroke_style = StrokeStyle.of(
                _length(style.get("stroke-width", "1"), _normalized_diagonal(viewport)),
                style.get("stroke-linecap", "butt"),
                style.get("stroke-linejoin", "miter"),
                dashes if sum(dashes) else None,
            )
            if stroke_style.width and shape.curves:
                limit = max(_length(style.get("stroke-miterlimit", "4")), 1)
                yield Layer(Stroke(shape.curves, replace(stroke_style, miter_limit=limit)), ink)

    def _paint(self, text: str, style: Style, kind: str, shape: Shape, viewport: complex) -> Paint | None:
        alpha = _length(style.get(f"{kind}-opacity", "1"))
        if text == "none":
            return None
        if name := reference_in(text):
            return self._gradient(name, alpha, shape, viewport)
        return Solid(_color(style.get("color", "black") if text.lower() == "currentcolor" else text, alpha))

    def _gradient(self, name: str, alpha: float, shape: Shape, viewport: complex) -> Paint | None:
        if (gradient := self._by_id.get(name)) is None:
            return None
        own = _GRADIENT_DEFAULTS | gradient.attrib
        ramp = self._ramp(stops_of(gradient, self._by_id), alpha)
        place = _transform(own.get("gradientTransform", ""))
        if own.get("gradientUnits") != "userSpaceOnUse":
            bounds = shape.curves.flattened(abs(viewport) / 1e4).bounds()
            if is_empty(bounds):
                return None
            place, viewport = Affine.onto(bounds).after(place), 1 + 1j

        def point(x: str, y: str) -> complex:
            return complex(_length(own[x], viewport.real), _length(own[y], viewport.imag))

        start, end = point("x1", "y1"), point("x2", "y2")
        radius = _length(own["r"], _normalized_diagonal(viewport))
        if gradient.tag == "linearGradient" and start != end:
            return LinearGradient(start, end, ramp).transformed(place)
        if gradient.tag == "radialGradient" and radius > 0:
            return RadialGradient(point("cx", "cy"), radius, ramp).transformed(place)
        raise _Unsupported(gradient.tag)

    def _ramp(self, stops: list[Element], alpha: float) -> ColorRamp:
        places = (
            np.maximum.accumulate([_length(stop.get("offset", "")) for stop in stops]).clip(0, 1).tolist()
        )
        colors = [
            _color(stop.get("stop-color", "black"), alpha * _length(stop.get("stop-opacity", "1")))
            for stop in stops
        ]
        # SVG mixes colour and alpha apart, and we together. In short steps the two agree.
        steps = [(places[0], colors[0])] * 2
        for (start, first), (end, last) in pairwise(zip(places, colors, strict=True)):
            count = 2 if first[3] == last[3] or first[:3] == last[:3] else _STOPS_PER_FADE
            between = np.rint(np.linspace(first, last, count)).astype(int).tolist()
            steps += list(zip(np.linspace(start, end, count).tolist(), map(tuple, between), strict=True))[1:]
        return ColorRamp.of(steps)


def _pair(element: Element, x: str, y: str, viewport: complex) -> complex:
    return complex(_length(element.get(x, ""), viewport.real), _length(element.get(y, ""), viewport.imag))


def _alignment(axis: str, aspect: str) -> float:
    """Return the share of the spare room that comes first, by a `preserveAspectRatio` such as xMinYMid."""
    if f"{axis}Min" in aspect:
        return 0
    return 1 if f"{axis}Max" in aspect else 0.5


def _view_box_transform(viewport: complex, frame: list[float], aspect: str) -> Affine:
    """Map a viewBox into its viewport."""
    left, top, width, height = frame
    across, down = viewport.real / width, viewport.imag / height
    if aspect != "none":
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    x, y = _alignment("x", aspect), _alignment("Y", aspect)
    spare = viewport - complex(width * across, height * down)
    return Affine.of_matrix(across, 0, 0, down, x * spare.real - left * across, y * spare.imag - top * down)


def _shape_of(element: Element, viewport: complex) -> Shape | None:
    centre = _pair(element, "cx", "cy", viewport)
    match element.tag:
        case "path" if element.get("d"):
            return shapes.path(element.attrib["d"])
        case "polygon" | "polyline" if element.get("points"):
            ending = "Z" if element.tag == "polygon" else ""
            return shapes.path(f"M {element.get('points')} {ending}")
        case "line":
            start, end = _pair(element, "x1", "y1", viewport), _pair(element, "x2", "y2", viewport)
            return shapes.path(f"M {start.real} {start.imag} L {end.real} {end.imag}")
        case "circle":
            radius = _length(element.get("r", ""), _normalized_diagonal(viewport))
            return shapes.circle(centre.real, centre.imag, radius)
        case "ellipse":
            radii = _pair(element, "rx", "ry", viewport)
            return shapes.ellipse(centre.real, centre.imag, radii.real, radii.imag)
        case "rect":
            return _rect(element, viewport)
    return None


def _rect(element: Element, viewport: complex) -> Shape:
    """Read a `rect`. Elliptical corners are drawn round, and the whole is then squashed."""
    corner, size = _pair(element, "x", "y", viewport), _pair(element, "width", "height", viewport)
    radii = _pair(element, "rx", "ry", viewport)
    across = min(radii.real or radii.imag, size.real / 2)
    down = min(radii.imag or radii.real, size.imag / 2)
    squash = down / across if across and down else 1
    box = shapes.rect(0, 0, size.real, size.imag / squash, across)
    return Path(box.scaled(1, squash).moved(corner.real, corner.imag).curves)
