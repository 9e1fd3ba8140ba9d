"""An SVG as a picture, which resvg draws at any size."""

import math
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import numpy as np

from pixeltools.arrays.pixels import Bytes
from pixeltools.errors import PixeltoolsError, damaged

from .cascade import Cascade
from .colors import parse_css_color
from .geometry import numbers_in, page_size
from .isolating import isolate
from .markup import NAMESPACE, Markup
from .workarounds import adapt_to_resvg

_PLACE = ("x", "y", "width", "height", "preserveAspectRatio")
_ID_STARTS = re.compile(r""" id="| href="#|url\((?:&quot;)?#""")
_SURVEY_SIDE = 600  # pixels
_FONTS = {"font_family": "Noto Sans", "sans_serif_family": "Noto Sans", "serif_family": "Noto Serif"}


Area = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class SvgImage:
    """An SVG that is ready to be drawn at any size."""

    markup: str = field(repr=False)
    """An `<svg>` element of this width and height, with plain attributes and no link to anything outside."""
    width: float
    height: float
    units: tuple[float, float]
    """The width and height in the drawing's own coordinates."""
    notes: tuple[str, ...] = ()
    fonts: tuple[bytes, ...] = field(default=(), repr=False)

    def render(self, matrix: Sequence[float], width: int, height: int) -> Bytes:
        """Draw it as RGBA. The matrix leads from the drawing to the pixels."""
        import resvg_py
        from imagecodecs import png_decode

        page = (
            f'<svg xmlns="{NAMESPACE}" width="{width}" height="{height}">{_placed(self.markup, matrix)}</svg>'
        )
        has_text = "<text" in self.markup
        # resvg takes fonts only as files.
        with TemporaryDirectory() if self.fonts else nullcontext("") as folder:
            for number, font in enumerate(self.fonts):
                Path(folder, f"{number}.ttf").write_bytes(font)
            folders = (
                [*filter(None, [folder]), str(files("pixeltools.assets") / "fonts")] if has_text else None
            )
            try:
                data = resvg_py.svg_to_bytes(
                    page,
                    dpi=96,
                    skip_system_fonts=not has_text,
                    font_dirs=folders,
                    **_FONTS,  # type: ignore[arg-type]
                )
            except ValueError as error:
                raise damaged(f"its SVG cannot be drawn ({str(error).rstrip('.')[:120]})") from None
        return np.asarray(png_decode(data), np.uint8)

    def turned(self) -> "SvgImage":
        """Return it turned a quarter anticlockwise."""
        frame = f'width="{self.height!r}" height="{self.width!r}"'
        markup = f"<svg {frame}>{_placed(self.markup, (0, -1, 1, 0, 0, self.width))}</svg>"
        return replace(self, markup=markup, width=self.height, height=self.width, units=self.units[::-1])

    def at_size(self, width: int, height: int) -> Bytes:
        return self.render((width / self.width, 0, 0, height / self.height, 0, 0), width, height)

    def fitted(self, side: int) -> Bytes:
        """Draw it with its longer side so many pixels long."""
        scale = side / max(self.width, self.height)
        return self.at_size(max(round(self.width * scale), 1), max(round(self.height * scale), 1))


def _placed(markup: str, matrix: Sequence[float]) -> str:
    return f'<g transform="matrix({" ".join(map(repr, map(float, matrix)))})">{markup}</g>'


def read_image(data: bytes, element_id: str = "", *, is_embedded: bool = False) -> SvgImage:
    """Read the whole page, or one element cropped to its ink."""
    cascade = Cascade(Markup(data))
    root = cascade.root
    is_loose = isolate(root, element_id) if element_id else False
    _refuse_unsupported(cascade)
    fonts = _prepare_text(cascade)
    notes = tuple(dict.fromkeys([*_cut_links(root), *_missing_text_notes(cascade)]))
    for number, picture in enumerate([] if is_embedded else root.findall(".//image")):
        _inline_embedded(picture, f"picture-{number}-")

    size = page_size(root)
    width, height = size or (100, 100)
    frame, background = numbers_in(root.get("viewBox", "")), root.attrib.pop("background-color", "none")
    root.attrib |= {"x": "0", "y": "0", "width": repr(width), "height": repr(height)}
    root.set("overflow", "hidden" if size and not is_loose else "visible")
    units = (frame[2], frame[3]) if len(frame) == 4 else (width, height)
    scale = min(width / units[0], height / units[1]) if min(units) > 0 else 1
    adapt_to_resvg(root, {}, np.diag([scale, scale, 1]))
    image = SvgImage(ElementTree.tostring(root, "unicode"), width, height, units, notes, fonts)
    if not size or is_loose:
        image = _cropped_to_ink(image, element_id)
    if (color := parse_css_color(background)) and color[3] and not element_id:
        page = f'width="{image.width!r}" height="{image.height!r}"'
        image = replace(
            image, markup=f'<svg {page}><rect {page} fill="#{bytes(color).hex()}"/>{image.markup}</svg>'
        )
    return image


def _inline_embedded(picture: ElementTree.Element, prefix: str) -> None:
    """Put an SVG that is embedded as a picture in its place. resvg would draw it without styles or text."""
    kind, _, content = picture.get("href", "").strip().partition(",")
    if not kind.startswith("data:image/svg+xml"):
        return
    data = unquote_to_bytes(content)
    inner = read_image(b64decode(data + b"==") if kind.endswith("base64") else data, is_embedded=True)
    size = {"width": repr(inner.width), "height": repr(inner.height)}
    place = {name: picture.attrib.pop(name) for name in _PLACE if name in picture.attrib}
    frame = ElementTree.SubElement(picture, "svg", size | place, fill="black", stroke="none", color="black")
    frame.set("viewBox", f"0 0 {inner.width!r} {inner.height!r}")
    frame.append(Markup(_ID_STARTS.sub(rf"\g<0>{prefix}", inner.markup).encode()).root)
    picture.tag = "g"
    del picture.attrib["href"]


def _refuse_unsupported(cascade: Cascade) -> None:
    """Refuse what browsers draw and resvg would draw otherwise."""
    causes = [f"its {name} is written with {part}" for name, part in sorted(cascade.unsupported)]
    for element in cascade.root.iter():
        if element.get("transform-box") == "fill-box" and element.get("transform"):
            causes.append("it turns a shape with transform-box")
    if causes:
        raise PixeltoolsError(
            f"{causes[0]}, which only a browser can draw. Export it as plain SVG, or as PNG."
        )


def _prepare_text(cascade: Cascade) -> tuple[bytes, ...]:
    """Set HTML labels as text, and return the embedded fonts."""
    if not any(element.tag in ("text", "foreignObject") for element in cascade.root.iter()):
        return ()

    from .fonts import use_embedded_fonts  # Most drawings have no text, and these are slow to import.
    from .labels import replace_labels

    replace_labels(cascade.root, {})
    return use_embedded_fonts(cascade.root, cascade.sheets.font_faces)


def _cut_links(root: ElementTree.Element) -> Iterator[str]:
    """Remove every reference to another file or address, and yield notes on what is then missing."""
    ids = {element.get("id") for element in root.iter()}
    for element in root.iter():
        link = element.get("href", "#").strip()
        if not re.match(r"#|data:[\w/+.;=-]*,", link):
            del element.attrib["href"]
            if element.tag != "a":
                yield f"its link to {link[:60]!r} is not followed. Embed that in the SVG."
        elif "href" in element.attrib and link[0] == "#" and (element.tag == "image" or link[1:] not in ids):
            del element.attrib["href"]  # It would be taken for a file's name.


def _missing_text_notes(cascade: Cascade) -> Iterator[str]:
    if any("".join(flowed.itertext()).strip() for flowed in cascade.root.iter("flowRoot")):
        yield "its flowed text is left out, as in a browser. In Inkscape, choose Text > Convert to Text."
    is_linked = any("data:" not in face["src"].value for face in cascade.sheets.font_faces if "src" in face)
    if cascade.sheets.has_imports or (is_linked and cascade.root.find(".//text") is not None):
        yield "its link to a font or a style sheet is not followed. Embed that in the SVG."


def _cropped_to_ink(page: SvgImage, element_id: str) -> SvgImage:
    if not (ink := _ink_of(page)):
        what = f"the element #{element_id}" if element_id else "by itself it"
        raise PixeltoolsError(f"{what} draws nothing. Name a shape, group or symbol, as in FILE.svg#id.")
    left, top, width, height = ink
    frame = f'viewBox="{left!r} {top!r} {width!r} {height!r}" width="{width!r}" height="{height!r}"'
    return replace(
        page, markup=f"<svg {frame}>{page.markup}</svg>", width=width, height=height, units=(width, height)
    )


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
