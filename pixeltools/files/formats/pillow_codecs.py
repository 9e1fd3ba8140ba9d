"""What the formats that Pillow decodes have in common.

Each opens its own plugin class, so no other of Pillow's decoders ever sees a file.
"""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from pixeltools.files.document import Metadata
from pixeltools.files.limits import check_metadata
from pixeltools.files.metadata import exif

_limit_lock = threading.RLock()


@contextmanager
def lifted_size_limit(width: int, height: int) -> Iterator[None]:
    """Lift Pillow's size limit for an image that has passed ours."""
    with _limit_lock:
        usual = Image.MAX_IMAGE_PIXELS
        if usual is not None and width * height > usual:
            Image.MAX_IMAGE_PIXELS = None
            try:
                with warnings.catch_warnings(action="ignore"):
                    yield
            finally:
                Image.MAX_IMAGE_PIXELS = usual
            return
    yield


def metadata_of(image: Image.Image) -> Metadata:
    icc, raw_exif, xmp = (image.info.get(key) or None for key in ("icc_profile", "exif", "xmp"))
    check_metadata(len(icc or b"") + len(xmp or b""))
    clean = exif.normalize(raw_exif)
    return Metadata(icc=icc, exif=clean, xmp=xmp, orientation=exif.read_orientation(clean))
