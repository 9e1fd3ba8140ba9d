"""HEIC, read only, with the `heic` extra."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from pixeltools.arrays.pixels import expand_grey, rescale_bits
from pixeltools.errors import PixeltoolsError
from pixeltools.files.document import Document, Frame, Metadata, Storage
from pixeltools.files.limits import check_metadata, check_size, check_total
from pixeltools.files.metadata import color_tags, credentials, exif
from pixeltools.files.metadata.orientation import without_orientation
from pixeltools.runtime.extras import install_hint


def read(data: bytes, max_pixels: int) -> Document:
    try:
        import pi_heif
    except ImportError:
        raise PixeltoolsError(f"reading HEIC needs the heic extra. Run: {install_hint('heic')}") from None

    def open_file() -> Any:
        return pi_heif.open_heif(io.BytesIO(data), convert_hdr_to_8bit=False, hdr_to_16bit=False)

    file = open_file()
    order = sorted(range(len(file)), key=lambda number: number != file.primary_index)
    for image in file:
        check_size(image.size[0], image.size[1], max_pixels)
    check_total(sum(image.size[0] * image.size[1] for image in file), len(file), max_pixels)
    extras = any(image.info.get("aux") or image.info.get("depth_images") for image in file)

    def frames() -> Iterator[Frame]:
        return (_decode_frame(open_file()[number]) for number in order)

    notes = ["only the main picture is kept; any HDR gain map or depth map is lost."] if extras else []
    return Document(frames, len(order), notes=notes + credentials.notes(credentials.BOX_UUID in data))


def _decode_frame(image: Any) -> Frame:
    info, bits = image.info, image.info["bit_depth"]
    samples = np.array(image)[:, : image.size[0]]
    if bits > 8:
        samples = rescale_bits(samples, bits, 16)
    icc, cicp = info.get("icc_profile") or None, None
    check_metadata(len(icc or b"") + len(info.get("xmp") or b""))
    if not icc and (numbers := info.get("nclx_profile")):
        cicp = color_tags.normalize_heif_cicp(numbers["color_primaries"], numbers["transfer_characteristics"])
        icc = color_tags.profile_for(cicp)
    clean = exif.normalize(info.get("exif"))
    # libheif has already turned the pixels as the container says; EXIF's orientation only repeats that.
    metadata = without_orientation(
        Metadata(icc, cicp, clean, info.get("xmp") or None, orientation=exif.read_orientation(clean))
    )
    return Frame(
        expand_grey(samples),
        metadata,
        Storage(grey=np.atleast_3d(samples).shape[2] < 3, bits=bits, lossy=True),
    )
