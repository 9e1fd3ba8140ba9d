"""The formats: how each is recognised, and what it can hold. Each has a `Codec` in `formats/NAME/codec.py`."""

import os
import re
from pathlib import PurePath
from typing import NamedTuple

from pixeltools.errors import PixeltoolsError, series, suggestion

from .capabilities import AnimationCapabilities, Capabilities
from .paths import STANDARD_STREAM, SVG_SUFFIXES, PathLike, is_svg_name


class Format(NamedTuple):
    name: str
    signature: bytes
    extensions: tuple[str, ...]
    holds: Capabilities = Capabilities()


PNG = Format(
    "PNG",
    rb"\x89PNG",
    ("png", "apng"),
    Capabilities(
        bits=16,
        alpha=True,
        grey=True,
        animations=AnimationCapabilities(bits=16, poster=True, light_levels=True),
        icc=True,
        cicp=True,
        png_chunks=True,
        exif=True,
        xmp=True,
        dpi=True,
        text=True,
    ),
)
JPEG = Format(
    "JPEG",
    rb"\xff\xd8\xff",
    ("jpg", "jpeg", "jpe", "jfif", "mpo"),
    Capabilities(
        longest_side=65500,
        grey=True,
        quality=True,
        keeps_orientation=True,
        icc=True,
        exif=True,
        xmp=True,
        extended_xmp=True,
        iptc=True,
        dpi=True,
        text=True,
        longest_metadata=65500,
    ),
)
GIF = Format(
    "GIF",
    rb"GIF8[79]a",
    ("gif",),
    Capabilities(
        longest_side=65535, alpha=True, only_palette=True, animations=AnimationCapabilities(), text=True
    ),
)
WEBP = Format(
    "WebP",
    rb"RIFF....WEBP",
    ("webp",),
    Capabilities(
        longest_side=16383,
        alpha=True,
        quality=True,
        animations=AnimationCapabilities(),
        icc=True,
        exif=True,
        xmp=True,
    ),
)
TIFF = Format(
    "TIFF",
    rb"II[*+]\0|MM\0[*+]",
    ("tif", "tiff"),
    Capabilities(
        bits=16,
        alpha=True,
        grey=True,
        pages=True,
        icc=True,
        exif=True,
        xmp=True,
        iptc=True,
        dpi=True,
        text=True,
        tiff_tags=True,
    ),
)
BMP = Format(
    "BMP", rb"BM.{12}[\x0c-\x7c]\0\0\0", ("bmp", "dib"), Capabilities(alpha=True, grey=True, dpi=True)
)
AVIF = Format(
    "AVIF",
    rb"....ftyp(avi[fs]|m[is]f1(....){1,8}avi[fs])",
    ("avif",),
    Capabilities(
        longest_side=32768,
        bits=12,
        alpha=True,
        quality=True,
        animations=AnimationCapabilities(lossless=False),
        icc=True,
        cicp=True,
        exif=True,
        xmp=True,
    ),
)
HEIC = Format("HEIC", rb"....ftyp(he[iv][cxms]|m[is]f1)", ("heic", "heif", "hif"))
SVG_DRAWING = Format(
    "SVG",
    rb"(\xef\xbb\xbf)?\s*<(?!.*<(?i:!DOCTYPE html|html))(?!(?i:!DOCTYPE html|html))(.*svg|\?xml|!--)"
    rb"|\xff\xfe<\0|\xfe\xff\0<",
    ("svg", "svgz"),
)
WRITABLE = (PNG, JPEG, GIF, WEBP, TIFF, BMP, AVIF)
READABLE = (*WRITABLE, HEIC)
IMAGE_SUFFIXES = {f".{extension}" for kind in READABLE for extension in kind.extensions}
SVG = "svg"
PICTURE_SUFFIXES = {*IMAGE_SUFFIXES, *SVG_SUFFIXES}
GZIP_SIGNATURE = b"\x1f\x8b"
SNIFF_BYTES = 512

_OTHER_KINDS = {
    "a camera raw file": rb"II\*\0....CR|IIR[OS]|IIU\0|FUJIFILM|....ftypcrx ",
    "a Photoshop (PSD) file": rb"8BPS",
    "a PDF": rb"%PDF",
    "an EPS or PostScript file": rb"%!PS|\xc5\xd0\xd3\xc6",
    "a web page": rb"(?i:(\xef\xbb\xbf)?\s*(<.*)?<(!DOCTYPE html|html))",
    "a JPEG XL file": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "a JPEG 2000 file": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "an icon (ICO) file": rb"\0\0[\x01\x02]\0[^\0]\0",
    "an icon (ICNS) file": rb"icns",
    "a GIMP (XCF) file": rb"gimp xcf",
    "an OpenEXR file": rb"\x76\x2f\x31\x01",
    "a DDS texture": rb"DDS ",
    "a QOI file": rb"qoif",
    "a FITS file": rb"SIMPLE  =",
    "a PCX file": rb"\x0a[\0-\x05]\x01[\x01\x02\x04\x08]",
    "a Netpbm (PPM) file": rb"P[1-7]\s",
    "a TGA file": rb".[\0\x01][\x01-\x03\x09-\x0b]\0\0..[\0\x10\x18\x20].{8}[\x08\x10\x18\x20]",
    "a video": rb"....ftyp(isom|mp4|qt|M4V)|\x1a\x45\xdf\xa3",
    "a ZIP archive": rb"PK\x03\x04",
}


def _names(formats: tuple[Format, ...]) -> str:
    return series((one.name for one in formats), "or")


def format_of_content(head: bytes) -> Format:
    """Recognise a format by a file's first bytes. The error names the kind of any other file that it knows."""
    is_canon_raw = head[8:10] == b"CR" and head.startswith(b"II")  # It passes for a TIFF.
    for candidate in (*READABLE, SVG_DRAWING):
        if re.match(candidate.signature, head, re.DOTALL) and not is_canon_raw:
            return candidate
    if not head:
        raise PixeltoolsError("the file is empty. Get a fresh copy, or export it again.")
    for kind, signature in _OTHER_KINDS.items():
        if re.match(signature, head, re.DOTALL):
            raise PixeltoolsError(f"this is {kind}, which is not supported here. Export it as PNG first.")
    raise PixeltoolsError(f"this is not an image, or its start is damaged. Use {_names(READABLE)}.")


def format_named(name: str) -> Format:
    """Return the writable format for an extension, with or without its dot."""
    word = name.lower().lstrip(".")
    for candidate in WRITABLE:
        if word in candidate.extensions:
            return candidate
    if word in HEIC.extensions:
        raise PixeltoolsError("HEIC can be read but not written. Use .jpg, .avif or .png.")
    hint = suggestion(word, (extension for one in WRITABLE for extension in one.extensions[:2]))
    raise PixeltoolsError(f"cannot write the format {word!r}.{hint or f' Use {_names(WRITABLE)}.'}")


def writes_svg(input: PathLike, output: PathLike, name: str | None) -> bool:
    """Whether the output is an SVG. As for any picture, standard output keeps the input's format."""
    if name:
        return name.lower().lstrip(".") == SVG
    return is_svg_name(input if output == STANDARD_STREAM else output)


def format_of_output(path: PathLike, name: str | None = None) -> Format:
    """Return the format to write: the named one, or else that of the path's extension."""
    if name or (name := PurePath(path).suffix):
        return format_named(name)
    raise PixeltoolsError(f"{os.fspath(path)} has no extension. Add one, such as .png, or give --format.")


def output_format(path: PathLike, name: str | None, read_as: Format | None = None) -> Format:
    """Return the format to write, as `format_of_output` does. Standard output takes the one that was read."""
    if os.fspath(path) == STANDARD_STREAM and not name:
        return read_as if read_as in WRITABLE else PNG
    return format_of_output(path, name)
