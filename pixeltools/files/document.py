"""What an image file holds, in a form that every format reads into and writes from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Bytes, Indices, Pixels, with_alpha
from pixeltools.arrays.tiles import strips
from pixeltools.errors import PixeltoolsError

from .format_table import Format
from .safety.permissions import USUAL_PERMISSIONS

SCREEN_DPI = (72, 96)  # What programs write when they know no better.
INCHES_PER_METRE = 1 / 0.0254
FIRST_PRIVATE_TIFF_TAG = 32768

Chunk = tuple[bytes, bytes]
Encoded = Iterable[bytes | memoryview]
ColorMap = Callable[[Bytes], Bytes]
"""Maps `(N, 4)` 8-bit colours to what they become."""


class TiffTag(NamedTuple):
    code: int
    type: int
    count: int  # type: ignore[assignment]
    body: bytes
    """Little-endian."""


class Metadata(NamedTuple):
    """All that a frame carries besides its pixels."""

    icc: bytes | None = None
    cicp: tuple[int, int] | None = None
    """Primaries and transfer curve as ITU-T H.273 numbers, where those decide. `icc` then only repeats them."""
    exif: bytes | None = None
    """From the TIFF header on, without a thumbnail."""
    xmp: bytes | None = None
    dpi: tuple[float, float] | None = None
    text: tuple[tuple[str, str], ...] = ()
    orientation: int = 1
    """The EXIF turn that was applied to the stored pixels."""
    png_chunks: tuple[Chunk, ...] = ()
    jpeg_segments: tuple[Chunk, ...] = ()
    tiff_tags: tuple[TiffTag, ...] = ()
    avif_cicp: tuple[int, int] | None = None
    """`cicp` as an AVIF stated it."""
    avif_properties: tuple[Chunk, ...] = ()
    light_levels: tuple[float, float] | None = None
    """Of HDR, in nits: the brightest pixel, and the brightest frame's mean."""


class IndexedPixels(NamedTuple):
    """An indexed picture: an index for each pixel, and the table of colours."""

    indices: Indices
    entries: Bytes
    """`(N, 4)` uint8."""

    def pixels(self) -> Bytes:
        """Look up the pixels: RGB, or RGBA if an entry is not opaque."""
        entries = self.entries if self.entries[:, 3].min() < 255 else self.entries[:, :3]
        pixels = np.empty((*self.indices.shape, entries.shape[1]), np.uint8)
        for strip in strips(pixels.shape):  # `take` widens its indices to 8 bytes each.
            entries.take(self.indices[strip], axis=0, out=pixels[strip], mode="clip")
        return pixels


class JpegSettings(NamedTuple):
    tables: list[list[int]]
    subsampling: int
    progressive: bool


class Storage(NamedTuple):
    """How the pixels were stored, so that they can be stored alike."""

    grey: bool = False
    bits: int = 8
    lossy: bool = False
    interlaced: bool = False
    color_key: tuple[int, ...] | None = None
    jpeg: JpegSettings | None = None


class Frame(NamedTuple):
    """One picture: a still, a page, or a frame of an animation."""

    pixels: Pixels
    """RGB or RGBA, upright, in the colour space that the metadata describes."""
    metadata: Metadata = Metadata()
    storage: Storage = Storage()
    palette: IndexedPixels | None = None
    delay: tuple[int, int] = (0, 1000)
    """Seconds, as a fraction."""

    @property
    def milliseconds(self) -> int:
        return round(1000 * self.delay[0] / self.delay[1])

    def with_colors(self, convert: Callable[[Pixels], Pixels]) -> "Frame":
        """Convert the pixels and the palette by a function that treats each colour by itself."""
        palette = self.palette and IndexedPixels(
            self.palette.indices, with_alpha(convert(self.palette.entries[None]))[0]
        )
        return self._replace(pixels=convert(self.pixels), palette=palette)


@dataclass(frozen=True)
class Document:
    """A still, the pages of a file, or an animation. Frames are decoded one at a time, on each pass."""

    frames: Callable[[], Iterator[Frame]]
    count: int = 1
    plays: int | None = None
    """How often an animation plays, 0 for ever. None for stills and pages."""
    poster: Frame | None = None
    """What a viewer without animation shows, if that is not the first frame."""
    format: Format | None = None
    original: bytes | None = None
    """The file itself, to copy if nothing changes. It is mended, if it lacked its end marker."""
    notes: list[str] = field(default_factory=list)
    """What reading it lost."""
    size: tuple[int, int] | None = None
    """Width and height as displayed, where they are known without decoding."""
    reduced: Callable[[int], Frame] | None = None
    """The first frame up to so many times smaller, where that is quicker."""
    with_new_colors: Callable[[ColorMap, bool], Encoded] | None = None
    """The same file with only its colour tables rewritten. The flag strips metadata."""

    @classmethod
    def still(cls, frame: Frame, notes: Iterable[str] = ()) -> "Document":
        return cls(lambda: iter([frame]), notes=list(notes))

    @property
    def is_animation(self) -> bool:
        return self.plays is not None

    @property
    def is_still(self) -> bool:
        return self.count == 1 and not self.is_animation

    def first(self) -> Frame:
        return next(self.frames())

    def with_still(self, frame: Frame) -> "Document":
        """Return a still of this frame, with the document's notes and format."""
        return replace(Document.still(frame, self.notes), format=self.format)

    def map(self, change: Callable[[Frame], Frame]) -> "Document":
        """Return a document whose frames are changed as they are read."""
        poster = self.poster and change(self.poster)
        return replace(
            self,
            frames=lambda: map(change, self.frames()),
            poster=poster,
            reduced=None,
            with_new_colors=None,
            original=None,
        )


@dataclass(frozen=True)
class SaveOptions:
    """How a document is to be encoded and written."""

    quality: int | None = None
    optimize: bool = False
    strip: bool = False
    background: tuple[int, int, int] = (255, 255, 255)
    repeatable: bool = False
    """The same pixels must give the same bytes, which the fastest deflate does not quite promise."""
    keep_location: bool = False
    refuse_losses: bool = False
    """Whether a file that would lose some of its picture, such as depth, inks or frames, is not to be written."""
    permissions: int = USUAL_PERMISSIONS

    @property
    def are_default(self) -> bool:
        """Whether a file that is in the right format already needs no new encoding."""
        return self.quality is None and not self.optimize and not self.strip

    def __post_init__(self) -> None:
        if self.quality is not None and (self.quality not in range(1, 101)):
            raise PixeltoolsError(f"the quality must be a whole number from 1 to 100, not {self.quality}.")
        if self.strip and self.keep_location:
            raise PixeltoolsError("--strip drops the location that --keep-location keeps. Give one of them.")
