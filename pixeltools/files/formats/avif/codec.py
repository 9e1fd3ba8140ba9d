"""AVIF. Pillow reads metadata and codes animations; imagecodecs codes deep and lossless stills."""

import io
from collections.abc import Iterator

import imagecodecs
import numpy as np
from PIL import AvifImagePlugin, Image

from pixeltools.arrays.pixels import expand_grey, rescale_bits, with_alpha
from pixeltools.files.document import Document, Encoded, Frame, Metadata, SaveOptions, Storage
from pixeltools.files.formats.pillow_codecs import metadata_of
from pixeltools.files.limits import check_size
from pixeltools.files.metadata import color_tags, credentials
from pixeltools.runtime.parallel import cores

from . import boxes

_DEFAULT_QUALITY = 85
_UNSPECIFIED = (2, 2)
_IDENTITY_MATRIX, _USUAL_MATRIX = 0, 6
GAIN_MAP_NOTE = "only the main picture is kept; the HDR gain map is lost."


def read(data: bytes, max_pixels: int) -> Document:
    for box in boxes.find(data, b"ispe"):
        width, height = (int.from_bytes(data[at : at + 4]) for at in (box.start + 4, box.start + 8))
        check_size(width, height, max_pixels)
    image = AvifImagePlugin.AvifImageFile(io.BytesIO(data))
    count = image.n_frames
    check_size(*image.size, max_pixels, count)
    primaries, curve, matrix = boxes.read_cicp(data)
    metadata = metadata_of(image)
    if not metadata.icc:
        cicp = color_tags.normalize_heif_cicp(primaries, curve)
        metadata = metadata._replace(
            icc=color_tags.profile_for(cicp), cicp=cicp, avif_cicp=(primaries, curve)
        )
    metadata = boxes.with_properties_of(data, metadata)
    crop = boxes.clean_aperture(data, *image.size)
    bits = boxes.bit_depth(data)
    storage = Storage(grey=image.mode == "L", lossy=matrix != _IDENTITY_MATRIX)
    brands = data[8 : int.from_bytes(data[:4])]  # The first box lists them.
    notes = [GAIN_MAP_NOTE] if b"tmap" in brands else []
    notes += credentials.notes(boxes.has_credentials(data))
    if bits > 8 and count == 1:
        samples = expand_grey(imagecodecs.avif_decode(data, numthreads=cores()))
        if samples.dtype == np.uint16:
            pixels = rescale_bits(samples[crop], bits, 16)
            return Document.still(Frame(pixels, metadata, storage._replace(bits=bits)), notes)
    elif bits > 8:
        notes.append(f"the animation's {bits}-bit depth was cut to 8.")

    def frames() -> Iterator[Frame]:
        sequence = AvifImagePlugin.AvifImageFile(io.BytesIO(data))
        for number in range(count):
            sequence.seek(number)
            pixels = expand_grey(np.asarray(sequence))[crop]
            yield Frame(pixels, metadata, storage, delay=(sequence.info.get("duration", 0), 1000))

    return Document(frames, count, boxes.play_count(data) if count > 1 else None, notes=notes)


def _bits_to_write(frame: Frame) -> int:
    if frame.pixels.dtype == np.uint8:
        return 8
    return 10 if frame.storage.bits == 10 else 12


def write(document: Document, options: SaveOptions) -> Encoded:
    return [
        _encode_animation(document, options)
        if document.is_animation
        else _encode_still(document.first(), options)
    ]


def _cicp_to_write(metadata: Metadata) -> tuple[int, int]:
    return metadata.avif_cicp or metadata.cicp or (_UNSPECIFIED if metadata.icc else color_tags.SRGB)


def _encode_still(frame: Frame, options: SaveOptions) -> bytes:
    bits = _bits_to_write(frame)
    lossless = options.quality == 100 or (options.quality is None and not frame.storage.lossy)
    primaries, curve = _cicp_to_write(frame.metadata)
    data = imagecodecs.avif_encode(
        np.ascontiguousarray(frame.pixels) if bits == 8 else rescale_bits(frame.pixels, 16, bits),
        level=100 if lossless else options.quality or _DEFAULT_QUALITY,
        speed=4 if options.optimize else 8,
        bitspersample=bits,
        pixelformat=imagecodecs.AVIF.PIXEL_FORMAT.YUV444,
        primaries=primaries,
        transfer=curve,
        matrix=_IDENTITY_MATRIX if lossless else _USUAL_MATRIX,
        numthreads=max(cores(), 2),  # One thread would give other bytes than several.
    )
    return boxes.with_metadata(bytes(data), frame.metadata)


class _LazySequence(Image.Image):
    """An image that hands Pillow's encoder one frame at a time, where it would want a list of them all."""

    def __init__(self, first: Frame, rest: Iterator[Frame], count: int) -> None:
        super().__init__()
        self.n_frames, self.is_animated = count, True
        self.durations: list[int] = []
        self._rest = rest
        self._show(first)

    def _show(self, frame: Frame) -> None:
        image = Image.fromarray(np.ascontiguousarray(with_alpha(frame.pixels))).copy()
        self.im, self._mode, self._size = image.im, image.mode, image.size
        self.durations.append(frame.milliseconds)

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        if frame == len(self.durations):
            self._show(next(self._rest))


def _encode_animation(document: Document, options: SaveOptions) -> bytes:
    frames = document.frames()
    first = next(frames)
    sequence = _LazySequence(first, frames, document.count)
    file, metadata = io.BytesIO(), first.metadata
    sequence.save(
        file,
        "AVIF",
        save_all=True,
        duration=sequence.durations,
        quality=options.quality or _DEFAULT_QUALITY,
        speed=4 if options.optimize else 8,
        subsampling="4:4:4",
        icc_profile=None if metadata.cicp else metadata.icc,
        exif=metadata.exif,
        xmp=metadata.xmp,
    )
    data = boxes.with_play_count(boxes.without_timestamps(file.getvalue()), document.plays or 0)
    return boxes.with_cicp(data, _cicp_to_write(metadata))
