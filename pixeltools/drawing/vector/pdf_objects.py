"""PDF objects as plain data, which workers can make and send, and a file that pages of them are put in."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from pixeltools.arrays.pixels import Samples, is_opaque
from pixeltools.files.document import SaveOptions
from pixeltools.files.formats.png import encoding as png_encoding
from pixeltools.files.formats.png.chunks import GREY, RGB, PngHeader

from .items import format_number, format_numbers


class PdfReference(int):
    """An object's number in a file."""


Entries = dict[str, Any]
"""Values are numbers, lists, entries, streams, or text as PDF writes it, such as `/Name`."""
Placed = tuple[PdfReference, Sequence[float]]
"""An image or a form that fills the unit square, and the matrix that puts it on a page."""


class PdfStream(NamedTuple):
    entries: Entries
    data: bytes
    """Deflated."""


def pdf_image(pixels: Samples, *, interpolate: bool = False) -> PdfStream:
    """Encode pixels as a lossless PDF image, whose data is a PNG's pixel stream."""
    height, width, channels = pixels.shape
    is_grey = channels == 1
    entries: Entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "ColorSpace": "/DeviceGray" if is_grey else "/DeviceRGB",
        "Width": width,
        "Height": height,
        "BitsPerComponent": 8,
        "DecodeParms": {"Predictor": 15, "Colors": 1 if is_grey else 3, "Columns": width},
    }
    if interpolate:
        entries["Interpolate"] = "true"
    if not is_opaque(pixels):
        entries["SMask"] = pdf_image(pixels[..., 3:], interpolate=interpolate)
        pixels = _bleed_colors(pixels)
    header = PngHeader(width, height, 8, GREY if is_grey else RGB)
    parts = png_encoding.encode(header, pixels[..., :3], SaveOptions(repeatable=True))
    return PdfStream(entries, b"".join(parts))


def _bleed_colors(pixels: Samples) -> Samples:
    """Give transparent pixels the nearest visible colour. Viewers scale alpha apart, and would show a rim."""
    from scipy.ndimage import distance_transform_edt  # Slow to import.

    rows, columns = distance_transform_edt(pixels[..., 3] == 0, return_distances=False, return_indices=True)
    nearest: Samples = pixels[rows, columns]
    return nearest


class PdfFile:
    """A PDF that is streamed: each object leaves through `taken`, so that memory does not grow with the pages."""

    def __init__(self, title: str, preferences: Entries | None = None) -> None:
        self._pending = [b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"]
        self._length = len(self._pending[0])
        self._pages: list[PdfReference] = []
        self._tree = PdfReference(1)  # Pages refer to it, and it is written last.
        self._offsets = [0]
        self._info = self._add_object(self._serialize({"Title": f"({title})", "Producer": "(pixeltools)"}))
        catalog = {"Type": "/Catalog", "Pages": self._tree, "ViewerPreferences": preferences or {}}
        self._catalog = self._add_object(self._serialize(catalog))

    def add(self, stream: PdfStream) -> PdfReference:
        entries = self._serialize(stream.entries | {"Filter": "/FlateDecode", "Length": len(stream.data)})
        return self._add_object(entries, b"\nstream\n", stream.data, b"\nendstream")

    def add_page(self, size: tuple[float, float], placed: Sequence[Placed], operators: str = "") -> None:
        """Add a page. Lengths are points, from the bottom left. The `operators` draw over what is placed."""
        lines = [f"q {format_numbers(matrix)} cm /X{int(art)} Do Q" for art, matrix in placed]
        content = self.add(PdfStream({}, zlib.compress("\n".join([*lines, operators]).encode())))
        page = {
            "Type": "/Page",
            "Parent": self._tree,
            "MediaBox": [0, 0, *map(float, size)],
            "Resources": {"XObject": {f"X{int(art)}": art for art, _ in placed}},
            "Contents": content,
        }
        self._pages.append(self._add_object(self._serialize(page)))

    def taken(self) -> bytes:
        """Return the bytes written since the last call, and forget them."""
        data, self._pending = b"".join(self._pending), []
        return data

    def finished(self) -> bytes:
        """Finish the file, and return the rest of its bytes."""
        tree = self._serialize({"Type": "/Pages", "Kids": self._pages, "Count": len(self._pages)})
        self._offsets[0] = self._length
        self._write(b"1 0 obj\n", tree, b"\nendobj\n")
        count = len(self._offsets) + 1
        table = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets)
        trailer = self._serialize({"Size": count, "Root": self._catalog, "Info": self._info}).decode()
        ending = f"xref\n0 {count}\n0000000000 65535 f \n{table}trailer\n{trailer}\nstartxref\n{self._length}\n%%EOF\n"
        return self.taken() + ending.encode()

    def _add_object(self, *parts: bytes) -> PdfReference:
        self._offsets.append(self._length)
        self._write(f"{len(self._offsets)} 0 obj\n".encode(), *parts, b"\nendobj\n")
        return PdfReference(len(self._offsets))

    def _write(self, *parts: bytes) -> None:
        self._pending += parts
        self._length += sum(map(len, parts))

    def _serialize(self, value: object) -> bytes:
        match value:
            case PdfStream():
                return self._serialize(self.add(value))
            case PdfReference():
                return f"{int(value)} 0 R".encode()
            case dict():
                entries = [b"/%s %s" % (key.encode(), self._serialize(one)) for key, one in value.items()]
                return b"<< %s >>" % b" ".join(entries)
            case list() | tuple():
                return b"[%s]" % b" ".join([self._serialize(one) for one in value])
        return (format_number(value) if isinstance(value, float) else str(value)).encode()
