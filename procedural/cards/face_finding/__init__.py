"""Where the faces in a photo are.

The cascade proposes places at several tilts, and then looks closely at each. The skin network and the
pattern of light and dark say which of them are faces.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools.arrays import Pixels

from ...boxes import Box
from .cascade import WINDOW
from .evidence import Evidence, evidence_for
from .heads import Head, with_pixels
from .search import looked_at, proposals
from .skin import head_under_hair, is_grey, skin_and_hair

_DETAIL_SIDE, _SKIN_PIXELS = 1000, 100_000
_LEAST_VOTES = 3
# A face beside a sure one or on skin, a face with nothing else to speak for it, and a sure one.
_LEAST_LOG_ODDS, _LONE_LOG_ODDS, _SURE_LOG_ODDS = -2.0, -0.5, 0.5


class Sighting(NamedTuple):
    head: Head
    is_sure: bool


def find_faces(pixels: Pixels) -> list[Box]:
    """Brow to chin, in RGB or RGBA uint8 pixels. The likeliest main face is first."""
    return [sighting.head.box for sighting in find_heads(pixels)]


def find_heads(pixels: Pixels) -> list[Sighting]:
    """As `find_faces`, with each one's eyes and tilt."""
    image, factor = _prepared(pixels)
    if min(image.size) < WINDOW:
        return []
    likelihoods = skin_and_hair(with_pixels(image, _SKIN_PIXELS))
    starts = proposals(image.convert("L"), likelihoods[0])
    if patch := head_under_hair(likelihoods):
        patch = patch.scaled(image.width / likelihoods.shape[2])
        starts.append(patch)
    odds = {
        head: evidence.log_odds
        for head, evidence in _candidates(image, starts)
        if not (patch and _is_part_of(head, patch))
    }
    heads = sorted(_distinct(odds), key=lambda head: -_prominence(head, odds[head], image))
    sightings = [Sighting(head.scaled(factor), odds[head] > _SURE_LOG_ODDS) for head in heads]
    if any(sighting.is_sure for sighting in sightings):
        return sightings
    if patch:  # A doubtful face must then be where the skin is.
        agreeing = [head for head in heads if _agree(head, patch)]
        return [Sighting((agreeing or [patch])[0].scaled(factor), False)]
    return [one for one, head in zip(sightings, heads, strict=True) if odds[head] > _LONE_LOG_ODDS]


def _prepared(pixels: Pixels) -> tuple[Image.Image, int]:
    """Opaque, in mode L if it has no colour, and so many times smaller."""
    factor = max(1, max(pixels.shape[:2]) // _DETAIL_SIDE)
    small = Image.fromarray(np.ascontiguousarray(pixels)).reduce(factor).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", small.size, "gray"), small).convert("RGB")
    return image.convert("L") if is_grey(image) else image, factor


def _candidates(image: Image.Image, starts: list[Head]) -> Iterator[tuple[Head, Evidence]]:
    grey = image.convert("L")
    for start in starts:
        head, votes = looked_at(grey, start)
        if votes > _LEAST_VOTES / 2:  # The first look may have been off centre.
            head, votes = looked_at(grey, head)
        if votes > _LEAST_VOTES:
            yield head, evidence_for(image, head, votes)


def _distinct(odds: dict[Head, float]) -> list[Head]:
    """The likely ones. Of two that overlap, the likelier."""
    kept: list[Head] = []
    for head in sorted(odds, key=lambda head: -odds[head]):
        if odds[head] > _LEAST_LOG_ODDS and not any(_overlap(head.box, other.box) for other in kept):
            kept.append(head)
    return kept


def _overlap(one: Box, other: Box) -> bool:
    gap = abs(complex(*one.centre) - complex(*other.centre))
    return gap < 0.5 * max(one.width, other.width) + 0.2 * min(one.width, other.width)


def _is_part_of(head: Head, whole: Head) -> bool:
    """Lips and a chin can pass for a small face."""
    return head.scale < 0.55 * whole.scale and whole.box.holds(*head.box.centre)


def _agree(one: Head, other: Head) -> bool:
    return abs(one.eyes - other.eyes) < 40 * other.scale and 0.7 < one.scale / other.scale < 1.5


def _prominence(head: Head, log_odds: float, image: Image.Image) -> float:
    """The main face is large, likely, and near the middle."""
    off_centre = abs(head.eyes.real / image.width - 0.5)
    return float(head.scale * (1 - off_centre / 2) / (1 + np.exp(_SURE_LOG_ODDS - log_odds)))
