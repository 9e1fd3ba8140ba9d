"""Adobe's palette formats: Swatch Exchange (.ase), and Photoshop's swatches (.aco) and colour tables (.act)."""

import colorsys
import struct
from collections.abc import Sequence

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color import oklab
from pixeltools.color.parsing import RGB, to_hex
from pixeltools.errors import PixeltoolsError

from .entries import PaletteEntries, without_padding

_DAMAGED = "it is damaged or cut short. Export it again."
_ASE_HEADER = struct.Struct(">4sHHI")  # signature, major and minor version, number of blocks
_ASE_BLOCK = struct.Struct(">HI")  # kind, length
_COLOR_BLOCK = 1
_PROCESS_COLOR = 2  # Neither a global nor a spot colour.
_MAX_NUMBER = 200  # Lab's a and b reach 128.
_NUMBERS_IN_MODEL = {b"RGB ": 3, b"LAB ": 3, b"CMYK": 4, b"GRAY": 1}
_D50_TO_D65 = np.array([[0.9555, -0.0231, 0.0632], [-0.0284, 1.0100, 0.0210], [0.0123, -0.0205, 1.3304]])
_XYZ_TO_RGB = np.array([[3.2410, -1.5374, -0.4986], [-0.9692, 1.8760, 0.0416], [0.0556, -0.2040, 1.0570]])
_ACO_HEADER = struct.Struct(">HH")  # version, number of swatches
_ACO_SWATCH = struct.Struct(">5H")  # colour space, four values
_RGB, _HSB, _CMYK, _LAB, _GRAY, _WIDE_CMYK = 0, 1, 2, 7, 8, 9
_SPOT_LIBRARIES = {3: "Pantone", 4: "Focoltone", 5: "Trumatch", 6: "Toyo", 10: "HKS"}
_CMYK_NOTE = "its CMYK swatches were converted roughly, with no profile. For exact colours, save them as RGB."
_ACT_BYTES = 3 * 256
_FIRST_SKIPPED_NOTE = (
    "its first colour, {}, is marked as transparent, and was left out. "
    "Aseprite marks it in every .act file, so from there, save the palette as .gpl."
)


def read_ase(data: bytes) -> PaletteEntries:
    """Read Adobe Swatch Exchange: blocks, of which some are colours and others open and close groups."""
    colors, at = [], _ASE_HEADER.size
    try:
        for _ in range(int.from_bytes(data[8:12])):
            kind, length = _ASE_BLOCK.unpack_from(data, at)
            (body,) = struct.unpack_from(f"{length}s", data, at + _ASE_BLOCK.size)
            at += _ASE_BLOCK.size + length
            if kind == _COLOR_BLOCK:
                name_end = 2 + 2 * int.from_bytes(body[:2])  # A count, then so many UTF-16 units.
                colors.append(_ase_color(body[name_end:]))
    except (struct.error, KeyError):
        raise PixeltoolsError(_DAMAGED) from None
    return PaletteEntries(colors)


def _ase_color(body: bytes) -> RGB:
    model = body[:4].upper()
    values = np.array(struct.unpack_from(f">{_NUMBERS_IN_MODEL[model]}f", body, 4))
    if not (np.abs(values) <= _MAX_NUMBER).all():
        raise struct.error
    if model == b"CMYK":
        raise PixeltoolsError(
            "it holds CMYK inks, whose colour depends on a press. Export the swatches as RGB."
        )
    return _to_rgb(_from_d50_lab(values) if model == b"LAB " else values * np.ones(3))


def _to_rgb(levels: Floats) -> RGB:
    red, green, blue = np.rint(255 * levels.clip(0, 1)).astype(int).tolist()
    return red, green, blue


def _from_d50_lab(lab: Floats) -> Floats:
    """Convert Adobe's Lab, with its lightness from 0 to 1 and its D50 white, to sRGB from 0 to 1."""
    middle = (100 * lab[0] + 16) / 116
    roots = np.array([middle + lab[1] / 500, middle, middle - lab[2] / 200])
    xyz = np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841) * (0.9643, 1, 0.8251)
    linear = (_XYZ_TO_RGB @ _D50_TO_D65 @ xyz).clip(0, 1)
    return oklab.linear_to_srgb(linear) / 255


def write_ase(colors: Sequence[RGB]) -> bytes:
    blocks = []
    for color in colors:
        name = f"{to_hex(color)}\0".encode("utf-16-be")
        levels = (level / 255 for level in color)
        body = (len(name) // 2).to_bytes(2) + name + struct.pack(">4s3fH", b"RGB ", *levels, _PROCESS_COLOR)
        blocks.append(_ASE_BLOCK.pack(_COLOR_BLOCK, len(body)) + body)
    return _ASE_HEADER.pack(b"ASEF", 1, 0, len(blocks)) + b"".join(blocks)


def read_aco(data: bytes) -> PaletteEntries:
    try:
        swatches = _aco_swatches(data)
    except struct.error:
        raise PixeltoolsError(_DAMAGED) from None
    colors = [_aco_color(space, values) for space, *values in swatches]
    has_inks = any(space in (_CMYK, _WIDE_CMYK) for space, *_ in swatches)
    return PaletteEntries(colors, (_CMYK_NOTE,) if has_inks else ())


def _aco_swatches(data: bytes) -> list[tuple[int, ...]]:
    """Return the swatches of the first list that has any. Version 2 repeats version 1's, with names."""
    data = data.removeprefix(_ACO_HEADER.pack(1, 0)) or data
    version, count = _ACO_HEADER.unpack_from(data)
    if version not in (1, 2):
        raise PixeltoolsError("it does not start as Photoshop's swatches do. Export it as .gpl or .hex.")
    swatches, at = [], _ACO_HEADER.size
    for _ in range(count):
        swatches.append(_ACO_SWATCH.unpack_from(data, at))
        at += _ACO_SWATCH.size
        if version == 2:
            at += 4 + 2 * struct.unpack_from(">I", data, at)[0]  # A count, then so many UTF-16 units.
    return swatches


def _aco_color(space: int, values: list[int]) -> RGB:
    numbers = np.array(values)
    if space == _RGB:  # Programs widen a level by 257 or by 256, and its high byte is the same in both.
        return values[0] >> 8, values[1] >> 8, values[2] >> 8
    if space == _HSB:
        return _to_rgb(np.array(colorsys.hsv_to_rgb(*numbers[:3] / 65535)))
    if space in (_CMYK, _WIDE_CMYK):
        paper = numbers / 65535 if space == _CMYK else 1 - numbers / 10000
        return _to_rgb(paper[:3] * paper[3])
    if space == _LAB:
        return _to_rgb(_from_d50_lab(numbers[:3].astype(np.int16) / (10000, 100, 100)))
    if space == _GRAY:  # It counts ink, so 10,000 is black.
        return _to_rgb(np.full(3, 1 - values[0] / 10000))
    library = _SPOT_LIBRARIES.get(space, f"library {space}")
    raise PixeltoolsError(
        f"it holds spot colours of {library}, whose values only Adobe can read. Save the swatches as RGB."
    )


def read_act(data: bytes) -> PaletteEntries:
    """Read 256 colours. Four more bytes may say how many of them count, and which is transparent."""
    if len(data) not in (_ACT_BYTES, _ACT_BYTES + 4):
        raise PixeltoolsError(
            f"it has {len(data):,} bytes, and a colour table has 768 or 772. Export it again."
        )
    colors = list(struct.iter_unpack("3B", data[:_ACT_BYTES]))
    if len(data) == _ACT_BYTES:
        is_padded = colors[-1] in ((0, 0, 0), (255, 255, 255))
        return without_padding(colors, colors[-1]) if is_padded else PaletteEntries(colors)
    count, transparent = struct.unpack_from(">HH", data, _ACT_BYTES)
    used = [color for index, color in enumerate(colors[: count or None]) if index != transparent]
    return PaletteEntries(used, () if transparent else (_FIRST_SKIPPED_NOTE.format(to_hex(colors[0])),))
