"""An open picture, with the smaller copies that previews are made from."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from flask import Response

import pixeltools
from pixeltools.arrays import Pixels, has_alpha, to_depth
from pixeltools.files import is_svg_name, open_image, open_svg
from pixeltools.recoloring import StepSelector

from .workspace import Workspace

_MAX_UNREDUCED_PIXELS, DRAFT_PIXELS, THUMBNAIL_PIXELS = 1_400_000, 500_000, 60_000
_SVG_SIDE = 1200
_MAX_JPEG_SIDE = 65_000  # The format holds little more.
_MAX_PNG_PIXELS = 300_000  # Beyond that, a JPEG is much quicker to make and to show.


@dataclass(frozen=True)
class OpenPicture:
    id: str
    path: Path
    width: int
    height: int
    draft: StepSelector
    is_svg: bool
    is_animation: bool
    notes: list[str]

    @property
    def is_large(self) -> bool:
        """Whether its draft is a smaller copy."""
        return bool(self.draft.pixels.shape[1] < self.width)

    @classmethod
    def open(cls, id: str, path: Path) -> "OpenPicture":
        is_svg = is_svg_name(path)
        document = None if is_svg else open_image(path)
        pixels = full_size(path).pixels
        draft = pixels if pixels[..., 0].size <= _MAX_UNREDUCED_PIXELS else subsample(pixels, DRAFT_PIXELS)
        is_animation = bool(document and document.is_animation)
        notes = document.notes if document else []
        height, width = pixels.shape[:2]
        return cls(id, path, width, height, StepSelector(draft), is_svg, is_animation, notes)


def full_size(path: Path) -> StepSelector:
    """Return a picture's own pixels, ready to select in. Only the last picture's are kept."""
    return _load_selector(path, path.stat().st_mtime_ns)


@lru_cache(1)
def _load_selector(path: Path, _modified: int) -> StepSelector:
    return StepSelector(load_for_display(path))


def load_for_display(path: Path) -> Pixels:
    """Load a picture's pixels. An SVG is drawn here, so that its markup never reaches the browser."""
    return open_svg(path).fitted(_SVG_SIDE) if is_svg_name(path) else pixeltools.load(path)


def subsample(pixels: Pixels, max_pixels: int) -> Pixels:
    """Keep every nth pixel, without averaging: the engine tells a photo from a drawing by its grain."""
    step = math.ceil(math.sqrt(pixels.shape[0] * pixels.shape[1] / max_pixels))
    top, left = (min(step, side) // 2 for side in pixels.shape[:2])
    return pixels if step == 1 else pixels[top::step, left::step].copy()


def allow_caching(response: Response) -> Response:
    """Let the browser keep a picture that shows nothing of the user's."""
    response.headers["Cache-Control"] = "private, max-age=3600"
    return response


def image_response(workspace: Workspace, pixels: Pixels) -> Response:
    """Return pixels as a PNG, or as a JPEG if they are many and opaque."""
    height, width = pixels.shape[:2]
    is_jpeg = (
        height * width > _MAX_PNG_PIXELS and max(height, width) < _MAX_JPEG_SIDE and not has_alpha(pixels)
    )
    with workspace.temporary_folder() as folder:
        path = folder / ("shown.jpg" if is_jpeg else "shown.png")
        pixeltools.save(to_depth(pixels, np.uint8), path, quality=95 if is_jpeg else None)
        return Response(path.read_bytes(), mimetype="image/jpeg" if is_jpeg else "image/png")
