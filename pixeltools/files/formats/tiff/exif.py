"""EXIF inside a TIFF, where it shares the file's own directories. tifffile does not write it."""

import io
import struct
import warnings

from PIL import Image

from pixeltools.files.limits import MAX_EXIF, check_metadata

_EXIF, _GPS, _INTEROP = 0x8769, 0x8825, 0xA005
CAMERA_TAGS = (0x010F, 0x0110, 0x0131, 0x0132)  # make, model, software, date
TEXT_TAGS = {0x010E: "Description", 0x013B: "Author", 0x8298: "Copyright", 0x010D: "Title", 0x011D: "Page"}
_LONG = 4
_EXIF_MARK, _TIFF_HEADER, _ENTRY = 6, 8, 12  # bytes

Tag = tuple[int, int | str, int, object, bool]


def _directories(source: Image.Exif) -> Image.Exif:
    """Copy only the EXIF and GPS directories."""
    found = Image.Exif()
    for pointer in (_EXIF, _GPS):
        if pointer not in source:
            continue
        if tags := {code: value for code, value in source.get_ifd(pointer).items() if code != _INTEROP}:
            found[pointer] = tags
    return found


def read(data: bytes, page_offset: int) -> bytes | None:
    """Gather a page's EXIF into a block of its own, as other formats store it."""
    with warnings.catch_warnings(action="ignore"):
        source = Image.Exif()
        source.endian = "<" if data[:2] == b"II" else ">"
        source.bigtiff = b"+" in data[2:4]
        source.load_from_fp(io.BytesIO(data), page_offset)
        found = _directories(source)
        found.update({tag: source[tag] for tag in CAMERA_TAGS if isinstance(source.get(tag), str)})
        exif = found.tobytes()[_EXIF_MARK:] if found else None
    check_metadata(len(exif or b""), MAX_EXIF, "EXIF")
    return exif


class ExifAttachment:
    """A page's EXIF: it reserves tags in the page, and fills them in once the file is written."""

    def __init__(self, exif: bytes | None) -> None:
        source = Image.Exif()
        with warnings.catch_warnings(action="ignore"):
            if exif:
                source.load(exif)
            self._directories = _directories(source)
            self.text = {
                tag: source[tag] for tag in (*CAMERA_TAGS, *TEXT_TAGS) if isinstance(source.get(tag), str)
            }
        self._directories.endian = "<"
        # tifffile refuses the real pointers, so the unused numbers just below hold their places.
        self.placeholders: list[Tag] = [(pointer - 1, _LONG, 1, 0, False) for pointer in self._directories]

    def attach(self, file: io.BytesIO, entry_places: dict[int, int]) -> None:
        if not self.placeholders:
            return
        start = file.seek(0, io.SEEK_END)
        start += file.write(bytes(start % 2))
        block = self._directories.tobytes(start)[_EXIF_MARK + _TIFF_HEADER :]
        file.write(block)
        for number, pointer in enumerate(sorted(self._directories)):
            file.seek(entry_places[pointer - 1])
            # The block opens with a count of two bytes, and each entry ends with its directory's offset.
            entry_end = 2 + _ENTRY * (number + 1)
            file.write(struct.pack("<HHI", pointer, _LONG, 1) + block[entry_end - 4 : entry_end])
