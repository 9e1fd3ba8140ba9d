"""How large an input may be, checked from headers before anything is decoded."""

from pixeltools.errors import PixeltoolsError, damaged
from pixeltools.messages import advise

MAX_PIXELS = 500_000_000
MAX_METADATA = 64 * 2**20
MAX_EXIF = 4 * 2**20
MAX_FRAMES = 100_000
_RAISE_IT = "max_pixels", "Raise it with --max-pixels."


def check_size(width: int, height: int, limit: int, frames: int = 1) -> None:
    """Refuse an empty size, or one over `limit` pixels a frame."""
    if width <= 0 or height <= 0:
        raise damaged(f"its size is {width}×{height}")
    if width * height > limit:
        raise PixeltoolsError(
            advise(f"{width}×{height} is over the limit of {limit:,} pixels a frame.", *_RAISE_IT)
        )
    check_total(width * height * frames, frames, limit)


def check_frames(frames: int) -> None:
    if frames > MAX_FRAMES:
        raise PixeltoolsError(f"{frames:,} frames are over the limit of {MAX_FRAMES:,}. Split the file.")


def check_total(pixels: int, frames: int, limit: int) -> None:
    """Refuse too many frames, or over ten times `limit` pixels in all of them."""
    check_frames(frames)
    if pixels > 10 * limit:
        raise PixeltoolsError(
            advise(f"its {frames:,} frames are over the limit of {10 * limit:,} pixels in all.", *_RAISE_IT)
        )


def check_metadata(size: int, limit: int = MAX_METADATA, name: str = "metadata") -> None:
    if size > limit:
        raise PixeltoolsError(
            f"its {name} is over the limit of {limit >> 20} MB. Remove it, with exiftool for one."
        )
