"""Lengths and transforms, and roughly where each shape lies: enough to tell a logo's main colour from a detail."""

import math
import re
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.errors import PixeltoolsError, damaged
from pixeltools.geometry.path_data import parse_path

SHAPES = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "line", "text", "tspan", "textPath")
IDENTITY = np.eye(3)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_PIXELS_IN |= {"rem": 16, "ex": 7.5, "ch": 8}
_MAX_PAGE = 1e7
_LARGEST = 1e30  # Numbers are held to this, so that no product of them overflows.
_LONGEST_PATH = 20_000  # characters that are measured
_TEXT_SIZE = 16


class SvgBox(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def outline(self) -> float:
        return 2 * (self.right - self.left + self.bottom - self.top)


def numbers_in(text: str) -> list[float]:
    return [min(max(float(number), -_LARGEST), _LARGEST) for number in re.findall(_NUMBER, text)]


def length_of(text: str) -> float | None:
    """Parse a length to CSS pixels. Return None if it is missing, or depends on its surroundings."""
    found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", text)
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


def transform_of(element: Element, outer: Floats) -> Floats:
    """Return the matrix from the element's coordinates to the page's, where `outer` is its parent's."""
    shift = f"translate({element.get('x', '0')} {element.get('y', '0')})" if element.tag == "use" else ""
    return matrix_of(f"{element.get('transform', '')} {shift}", outer)


def matrix_of(transform: str, outer: Floats = IDENTITY) -> Floats:
    matrix = outer
    for name, written in re.findall(r"(\w+)\s*\(([^()]*)\)", transform):
        matrix = (matrix @ _transform_matrix(name, numbers_in(written))).clip(-_LARGEST, _LARGEST)
    return matrix


def _transform_matrix(name: str, numbers: list[float]) -> Floats:
    """Return the matrix of one function of a transform. A malformed one is passed over."""
    match name, numbers:
        case "matrix", [a, b, c, d, x, y]:
            return np.array([[a, c, x], [b, d, y], [0, 0, 1]])
        case "translate", [x, *rest]:
            return np.array([[1, 0, x], [0, 1, rest[0] if rest else 0], [0, 0, 1]])
        case "scale", [x, *rest]:
            return np.diag([x, rest[0] if rest else x, 1])
        case "skewX", [degrees]:
            return np.array([[1, math.tan(math.radians(degrees)), 0], [0, 1, 0], [0, 0, 1]])
        case "skewY", [degrees]:
            return np.array([[1, 0, 0], [math.tan(math.radians(degrees)), 1, 0], [0, 0, 1]])
        case "rotate", [degrees, *centre]:
            x, y = [*centre, 0, 0][:2]
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return np.array(
                [[cos, -sin, x - x * cos + y * sin], [sin, cos, y - x * sin - y * cos], [0, 0, 1]]
            )
    return IDENTITY


def box_of(shape: Element, matrix: Floats, page: tuple[float, float]) -> SvgBox:
    points = np.array(_points_of(shape, page), complex)
    xs, ys = matrix[:2] @ [points.real, points.imag, np.ones(len(points))]
    return SvgBox(float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max()))


def _points_of(shape: Element, page: tuple[float, float]) -> list[complex]:
    def number(name: str, whole: float) -> float:
        text = shape.get(name, "")
        return next(iter(numbers_in(text)), 0) * (whole / 100 if text.endswith("%") else 1)

    def pair(x: str, y: str) -> complex:
        return complex(number(x, page[0]), number(y, page[1]))

    if shape.tag == "path":
        data = shape.get("d", "")
        if len(data) > _LONGEST_PATH:
            data = re.sub(r"[A-DF-Za-df-z][^A-DF-Za-df-z]*$", "", data[:_LONGEST_PATH])
        with suppress(PixeltoolsError):
            return list(parse_path(data).points.ravel()) or [0j]
        return [0j]
    if shape.tag in ("polygon", "polyline"):
        values = numbers_in(shape.get("points", ""))
        return [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)] or [0j]
    if shape.tag == "line":
        return [pair("x1", "y1"), pair("x2", "y2")]
    if shape.tag in ("circle", "ellipse"):
        radii = pair("r", "r") + pair("rx", "ry")
        return [pair("cx", "cy") - radii, pair("cx", "cy") + radii]
    size = pair("width", "height") if shape.tag == "rect" else complex(4 * _TEXT_SIZE, -_TEXT_SIZE)
    return [pair("x", "y"), pair("x", "y") + size]
