"""Reading and writing a palette, as one of the `FORMATS` or as a picture of swatches."""

import codecs
import os
from collections.abc import Iterable

import numpy as np

from pixeltools.arrays.pixels import pack_rgba, to_depth, unpack_rgba
from pixeltools.color.parsing import RGB, ColorLike, parse_color
from pixeltools.errors import PixeltoolsError, file_errors
from pixeltools.files.format_table import IMAGE_SUFFIXES
from pixeltools.files.paths import PathLike
from pixeltools.files.safety.atomic import write_file
from pixeltools.files.safety.auditing import audit_read

from .formats import FORMATS

MAX_COLORS = 4096
_MAX_SWATCHES = 256
_MAX_BYTES = 2_000_000
_SWATCH_SIDE = 32  # pixels
_ASEPRITE_MARK = b"\xe0\xa5"


def load_palette(path: PathLike) -> list[RGB]:
    """Read the colours of a palette file, in their order.

    Args:
        path: A .gpl, .hex, .pal (JASC) or .ase (Adobe) file, or a picture of swatches, which is read row by row.

    Returns:
        Each colour as `(red, green, blue)`, from 0 to 255.

    Example::

        darkest = min(load_palette("colors.gpl"), key=sum)
    """
    if _suffix(path) in IMAGE_SUFFIXES:
        return _read_swatches(path)
    audit_read(path)
    with file_errors(), open(path, "rb") as file:
        data = file.read(_MAX_BYTES + 1)
    try:
        colors = _parse_palette(data, _suffix(path))
        if not 0 < len(colors) <= MAX_COLORS:
            raise PixeltoolsError(f"it holds {len(colors):,} colours. Give a palette of 1 to {MAX_COLORS:,}.")
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{os.fspath(path)}: {error}") from None
    return colors


def save_palette(colors: Iterable[ColorLike], path: PathLike) -> None:
    """Write a palette file.

    Args:
        colors: In the order to keep.
        path: Its extension chooses the format: .gpl, .hex, .pal, .ase, or .png for a row of swatches.

    Example::

        save_palette(["navy", "#ffd700", (255, 255, 255)], "colors.gpl")
    """
    check_palette_name(path)
    listed = [parse_color(color)[:3] for color in colors]
    if not listed:
        raise PixeltoolsError("there are no colours to save. Give at least one.")
    if len(listed) > MAX_COLORS:
        raise PixeltoolsError(
            f"{len(listed):,} colours are too many for a palette. Give up to {MAX_COLORS:,}."
        )
    if _suffix(path) in FORMATS:
        write_file(path, [FORMATS[_suffix(path)].write(listed)])
        return
    if len(listed) > _MAX_SWATCHES or len(set(listed)) < len(listed):
        raise PixeltoolsError(
            f"a picture of swatches holds up to {_MAX_SWATCHES} colours, each once. Save these as .gpl."
        )

    from pixeltools.files.writing import save_options, write_image

    swatches = np.array([listed], np.uint8).repeat(_SWATCH_SIDE, 0).repeat(_SWATCH_SIDE, 1)
    write_image(swatches, path, None, save_options())


def check_palette_name(path: PathLike) -> None:
    if _suffix(path) not in (*FORMATS, ".png"):
        raise PixeltoolsError(
            f"cannot write a palette as {os.fspath(path)}. Use {', '.join(FORMATS)} or .png."
        )


def _suffix(path: PathLike) -> str:
    return os.path.splitext(path)[1].lower()


def _parse_palette(data: bytes, suffix: str) -> list[RGB]:
    """Parse a palette by its content, since programs differ on what .pal and .ase are."""
    if len(data) > _MAX_BYTES:
        raise PixeltoolsError(
            f"it is over the limit of {_MAX_BYTES // 10**6} MB for a palette. Check the name."
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    for kind in FORMATS.values():
        if kind.start and data.lstrip().startswith(kind.start):
            return kind.read(data)
    if data[4:6] == _ASEPRITE_MARK:
        raise PixeltoolsError("this is an Aseprite sprite, not Adobe's swatches. Export its palette as .gpl.")
    if suffix in FORMATS and (start := FORMATS[suffix].start):
        raise PixeltoolsError(f"it does not start with {start.decode()!r}. Export it as .gpl or .hex.")
    return FORMATS[".hex"].read(data)


def _read_swatches(path: PathLike) -> list[RGB]:
    from pixeltools.files.reading import load  # Palettes in text need no image codecs.

    codes = pack_rgba(to_depth(load(path), np.uint8)).ravel()
    opaque = codes[codes >= 0xFF000000]  # Alpha is the top byte.
    distinct, firsts = np.unique(opaque, return_index=True)
    if not 0 < len(distinct) <= _MAX_SWATCHES:
        raise PixeltoolsError(
            f"{os.fspath(path)} has {len(distinct):,} opaque colours, and swatches have 1 to {_MAX_SWATCHES}. "
            f"Choose some with: pixeltools palette {os.fspath(path)} -n 16 --save colors.gpl"
        )
    return [(red, green, blue) for red, green, blue, _ in unpack_rgba(distinct[np.argsort(firsts)]).tolist()]
