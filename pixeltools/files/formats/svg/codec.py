"""SVG as a picture, read only: resvg draws it at any size."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np

from pixeltools.arrays.pixels import Bytes
from pixeltools.errors import PixeltoolsError
from pixeltools.files.document import Document, Frame
from pixeltools.files.limits import check_size
from pixeltools.files.messages import damaged

from . import styles, tree

_SURVEY_SIDE = 600  # pixels
_FONTS = {"font_family": "Noto Sans", "sans_serif_family": "Noto Sans", "serif_family": "Noto Serif"}

# The drawing's style sheet also matches the elements that are put around it.
_UNSTYLED = 'style="opacity:1;filter:none;mask:none;clip-path:none"'

Area = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class SvgImage:
    """An SVG that is ready to be drawn at any size."""

    markup: str = field(repr=False)
    """An `<svg>` element of this width and height, which refers to nothing outside itself."""
    width: float
    height: float
    notes: tuple[str, ...] = ()

    @property
    def units(self) -> tuple[float, float]:
        """The width and height in the drawing's own coordinates."""
        frame = tree.numbers_in(ElementTree.fromstring(self.markup).get("viewBox", ""))
        return (frame[2], frame[3]) if len(frame) == 4 else (self.width, self.height)

    def render(self, matrix: Sequence[float], width: int, height: int) -> Bytes:
        """Draw it as RGBA. The matrix leads from the drawing to the pixels."""
        import resvg_py
        from imagecodecs import png_decode

        page = (
            f'<svg xmlns="{tree.NAMESPACE}" width="{width}" height="{height}" {_UNSTYLED}>'
            f"{_placed(self.markup, matrix)}</svg>"
        )
        has_text = "<text" in self.markup
        try:
            data = resvg_py.svg_to_bytes(
                page,
                dpi=96,
                skip_system_fonts=not has_text,
                font_dirs=[str(files("pixeltools.assets") / "fonts")] if has_text else None,
                **_FONTS,  # type: ignore[arg-type]
            )
        except ValueError as error:
            raise damaged(f"its SVG cannot be drawn ({str(error).rstrip('.')[:120]})") from None
        return np.asarray(png_decode(data), np.uint8)

    def turned(self) -> "SvgImage":
        """Return it turned a quarter anticlockwise."""
        frame = f'width="{self.height!r}" height="{self.width!r}"'
        markup = f"<svg {frame} {_UNSTYLED}>{_placed(self.markup, (0, -1, 1, 0, 0, self.width))}</svg>"
        return SvgImage(markup, self.height, self.width, self.notes)

    def at_size(self, width: int, height: int) -> Bytes:
        return self.render((width / self.width, 0, 0, height / self.height, 0, 0), width, height)

    def fitted(self, side: int) -> Bytes:
        """Draw it with its longer side so many pixels long."""
        scale = side / max(self.width, self.height)
        return self.at_size(max(round(self.width * scale), 1), max(round(self.height * scale), 1))


def _placed(markup: str, matrix: Sequence[float]) -> str:
    """Wrap markup in a transformed link, which groups as `g` does, and which style sheets do not aim at."""
    return f'<a transform="matrix({" ".join(map(repr, map(float, matrix)))})" {_UNSTYLED}>{markup}</a>'


def read(data: bytes, max_pixels: int) -> Document:
    return as_document(read_image(data), max_pixels)


def as_document(image: SvgImage, max_pixels: int) -> Document:
    """Make a still of it, at the size that the file states."""
    size = max(round(image.width), 1), max(round(image.height), 1)
    check_size(*size, max_pixels)

    def frames() -> Iterator[Frame]:
        yield Frame(image.at_size(*size))

    return Document(frames, notes=list(image.notes), size=size)


def read_image(data: bytes, element_id: str = "") -> SvgImage:
    """Read the whole page, or one element cropped to its ink."""
    root = tree.parse(data)
    notes = tuple(dict.fromkeys([*tree.cut_links(root), *styles.simplify(root)]))
    is_loose = tree.isolate(root, element_id) if element_id else False
    size = tree.page_size(root)
    width, height = size or (100, 100)
    for name in ("x", "y"):
        root.attrib.pop(name, None)
    root.attrib |= {"width": repr(width), "height": repr(height)}
    if size and not is_loose:
        root.set("overflow", "hidden")
        return SvgImage(ElementTree.tostring(root, "unicode"), width, height, notes)

    root.set("overflow", "visible")
    page = SvgImage(ElementTree.tostring(root, "unicode"), width, height)
    if not (ink := _ink_of(page)):
        what = f"the element #{element_id}" if element_id else "by itself it"
        raise PixeltoolsError(f"{what} draws nothing. Name a shape, group or symbol, as in FILE.svg#id.")
    left, top, width, height = ink
    frame = f'viewBox="{left!r} {top!r} {width!r} {height!r}" width="{width!r}" height="{height!r}"'
    return SvgImage(f"<svg {frame} {_UNSTYLED}>{page.markup}</svg>", width, height, notes)


def _ink_of(page: SvgImage) -> Area | None:
    """Find the bounds of what is drawn. Things also lie beside the page, so look ever wider, and then close in."""
    side = max(page.width, page.height)
    area = None
    for reach in (side, 10 * side, 100 * side):
        area = _ink_within(page, (-reach, -reach, side + 2 * reach, side + 2 * reach))
        if area and _is_clear_of_edges(area, -reach, side + 0.99 * reach):
            break
    pixel = (side + 2 * reach) / _SURVEY_SIDE
    for _ in range(3):
        if area is None:
            break
        # A faint edge may have been missed, so each look takes in two of the last one's pixels more.
        left, top, width, height = area
        wider = left - 2 * pixel, top - 2 * pixel, width + 4 * pixel, height + 4 * pixel
        area, pixel = _ink_within(page, wider), max(wider[2:]) / _SURVEY_SIDE
    return area


def _is_clear_of_edges(area: Area, near: float, far: float) -> bool:
    left, top, width, height = area
    return near < min(left, top) and max(left + width, top + height) < far


def _ink_within(page: SvgImage, area: Area) -> Area | None:
    left, top, width, height = area
    scale = _SURVEY_SIDE / max(width, height)
    matrix = scale, 0, 0, scale, -left * scale, -top * scale
    alpha = page.render(matrix, math.ceil(width * scale), math.ceil(height * scale))[..., 3]
    if not alpha.any():
        return None
    columns, rows = (np.flatnonzero(alpha.any(axis=axis)).tolist() for axis in (0, 1))
    return (
        left + columns[0] / scale,
        top + rows[0] / scale,
        (columns[-1] + 1 - columns[0]) / scale,
        (rows[-1] + 1 - rows[0]) / scale,
    )
