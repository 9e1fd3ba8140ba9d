"""PDF objects as plain data, which workers can make and send, and a file that pages of them are put in."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..arrays import Samples, is_opaque
from ..files import png_encoding
from ..files.document import SaveOptions
from ..files.png_chunks import GREY, RGB, Header
from .items import number

Entries = dict[str, Any]
"""Values are numbers, lists, entries, streams, or text as PDF writes it, such as `/Name`."""
Segment = tuple[float, float, float, float]


class Stream(NamedTuple):
    entries: Entries
    data: bytes
    """Deflated."""


def image_stream(pixels: Samples, *, interpolate: bool = False) -> Stream:
    """Lossless. A PDF image can be a PNG's pixel stream as it is."""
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
        entries["SMask"] = image_stream(pixels[..., 3:], interpolate=interpolate)
        pixels = _with_colors_spread(pixels)
    header = Header(width, height, 8, GREY if is_grey else RGB)
    return Stream(
        entries, b"".join(png_encoding.encode(header, pixels[..., :3], SaveOptions(repeatable=True)))
    )


def _with_colors_spread(pixels: Samples) -> Samples:
    """Viewers enlarge colours and alpha apart, so whatever lay under the transparent pixels would show as a rim."""
    from scipy.ndimage import distance_transform_edt

    rows, columns = distance_transform_edt(pixels[..., 3] == 0, return_distances=False, return_indices=True)
    spread: Samples = pixels[rows, columns]
    return spread


class PdfFile:
    """Lengths are points, from the bottom left."""

    def __init__(self, width: float, height: float, title: str) -> None:
        from reportlab.pdfgen.canvas import Canvas

        self._file = io.BytesIO()
        self._canvas: Any = Canvas(self._file, (width, height), invariant=True, pdfVersion=(1, 4))
        self._canvas.setTitle(title)

    def prefer(self, setting: str, value: str) -> None:
        self._canvas.setViewerPreference(setting, value)

    def add(self, name: str, art: Stream) -> None:
        """An image or a form that fills the unit square."""
        # reportlab has no public way to take a finished stream, and would compress each again on one core.
        self._canvas._doc.addForm(name, self._stream(art))

    def draw(self, name: str, matrix: Sequence[float]) -> None:
        self._canvas.saveState()
        self._canvas.transform(*matrix)
        self._canvas.doForm(name)
        self._canvas.restoreState()

    def draw_lines(self, segments: Iterable[Segment], width: float, dashes: Sequence[float] = ()) -> None:
        self._canvas.setLineWidth(width)
        self._canvas.setDash(list(dashes))
        self._canvas.lines(list(segments))

    def end_page(self) -> None:
        self._canvas.showPage()

    def finished(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _stream(self, stream: Stream) -> Any:
        from reportlab.pdfbase.pdfdoc import PDFStream

        return PDFStream(
            self._converted(stream.entries | {"Filter": "/FlateDecode"}), stream.data, filters=[]
        )

    def _converted(self, value: object) -> Any:
        from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary

        match value:
            case Stream():
                return self._canvas._doc.Reference(self._stream(value))
            case dict():
                return PDFDictionary({key: self._converted(one) for key, one in value.items()})
            case list() | tuple():
                return PDFArray([self._converted(one) for one in value])
            case float():
                return number(value)
        return value
