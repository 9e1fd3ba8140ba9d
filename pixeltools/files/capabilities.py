"""How a format declares what its files can hold."""

from typing import NamedTuple


class AnimationCapabilities(NamedTuple):
    """What a format's animations can hold."""

    bits: int = 8
    poster: bool = False
    """A still for viewers that do not animate."""
    lossless: bool = True
    light_levels: bool = False


class Capabilities(NamedTuple):
    """What a format's files can hold: pixels, colour tags and metadata."""

    longest_side: int = 2**31 - 1
    bits: int = 8
    alpha: bool = False
    grey: bool = False
    only_palette: bool = False
    quality: bool = False
    """Whether it has a lossy mode."""
    animations: AnimationCapabilities | None = None
    pages: bool = False
    keeps_orientation: bool = False
    """Whether pixels are best stored as the camera turned them, so that their blocks line up as before."""

    icc: bool = False
    cicp: bool = False
    """Colour as ITU-T H.273 numbers, and with them HDR's light levels."""
    png_chunks: bool = False
    """Among them gamma, chromaticities and a narrow range."""

    exif: bool = False
    xmp: bool = False
    extended_xmp: bool = False
    iptc: bool = False
    dpi: bool = False
    text: bool = False
    tiff_tags: bool = False
    longest_metadata: int = 2**31 - 1
    """In bytes, for EXIF and for XMP."""
