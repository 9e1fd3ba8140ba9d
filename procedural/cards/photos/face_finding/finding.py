"""Finds the faces in a photo.

The cascade, at several tilts, and the skin network propose places, and the cascade looks closely at each.
Its votes, the skin network and the pattern of light and dark then say which of them are faces.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools.arrays import Floats, Pixels
from procedural.boxes import Box

from .evidence import WEIGHTS, Evidence, gather_evidence
from .heads import Head, resize_to_area
from .search import WINDOW, propose_heads, refine_head
from .skin import SKIN_PIXELS, find_head_under_hair, find_patch_tops, is_grey, predict_skin_and_hair

_DETAIL_SIDE = 1000
_TILTS = (0, -24, 24)  # degrees
_MAX_PATCHES, _PATCH_WIDTH = 8, 170  # A head with its hair is about so wide, in head coordinates.
_MIN_SKIN = 0.3
_POSSIBLE, _LIKELY, _SURE, _OBVIOUS = -2.0, -0.2, 0.5, 2.0  # log odds


class Detection(NamedTuple):
    head: Head
    log_odds: float

    @property
    def is_sure(self) -> bool:
        return self.log_odds > _SURE


class Candidates(NamedTuple):
    """The places that may be faces, in a picture that was reduced by `factor` to `width` pixels."""

    evidence: dict[Head, Evidence]
    skin_patch: Head | None
    width: int
    factor: int


def find_faces(pixels: Pixels) -> list[Box]:
    """Find a box from brow to chin for each face in RGB or RGBA uint8 pixels. The likeliest main face is first."""
    return [detection.head.box for detection in find_heads(pixels)]


def find_heads(pixels: Pixels) -> list[Detection]:
    """Find faces as `find_faces` does, with each one's eyes and tilt."""
    return choose_heads(find_candidates(pixels))


def find_candidates(pixels: Pixels) -> Candidates:
    """Search a picture for everything that may be a face, and gather the evidence for each."""
    image, factor = prepare_image(pixels)
    if min(image.size) < WINDOW:
        return Candidates({}, None, image.width, factor)
    likelihoods = predict_skin_and_hair(resize_to_area(image, SKIN_PIXELS))
    starts = _propose(image, likelihoods, _TILTS)
    patch = _find_skin_patch(image, likelihoods)
    found = {
        head: evidence
        for head, evidence in _refine_all(image, [*starts, patch] if patch else starts)
        if not (patch and _is_part_of(head, patch))
    }
    return Candidates(found, patch, image.width, factor)


def choose_heads(candidates: Candidates, weights: Evidence = WEIGHTS) -> list[Detection]:
    """Keep the candidates that are faces, with the likeliest main face first."""
    found, patch, width, factor = candidates
    odds = {head: evidence.log_odds(weights) for head, evidence in found.items()}
    possible = sorted(_suppress_overlaps(odds), key=lambda head: -_prominence(head, odds[head], width))
    heads = [head for head in possible if odds[head] > _LIKELY]
    if patch and not heads:  # A doubtful face must be where the skin is.
        heads = [head for head in possible if _agree(head, patch)] or [patch]
    return [Detection(head.scaled(factor), odds.get(head, 0)) for head in heads]


def find_upright_heads(image: Image.Image, likelihoods: Floats) -> list[Head]:
    """Search an image from `prepare_image` only upright, which is quicker than `find_heads`."""
    if min(image.size) < WINDOW:
        return []
    starts = _propose(image, likelihoods, [0])
    odds = {head: evidence.log_odds(WEIGHTS) for head, evidence in _refine_all(image, starts)}
    return [head for head in _suppress_overlaps(odds) if odds[head] > _LIKELY]


def find_heads_any_way_up(pixels: Pixels) -> list[Detection]:
    """Find faces as `find_heads` does, also in a scan that lies on its side or upside down."""
    upright = find_heads(pixels)
    if (odds := _best_odds(upright)) > _OBVIOUS:
        return upright
    turned = max((_find_turned(pixels, turns) for turns in (1, 2, 3)), key=_best_odds)
    # Most photos are upright, and a face upside down can pass for one, so it must be far likelier.
    return turned if _best_odds(turned) > odds + _OBVIOUS else upright


def _best_odds(detections: list[Detection]) -> float:
    return max([0, *(detection.log_odds for detection in detections)])


def _find_turned(pixels: Pixels, turns: int) -> list[Detection]:
    """Find faces after so many quarter turns anticlockwise, and place them in the unturned picture."""
    height, width = pixels.shape[:2]
    top_left = (0, width, complex(width, height), complex(0, height))[turns]
    frame = Head(top_left, 1j**turns)
    return [
        Detection(Head(frame.at(head.eyes), frame.unit * head.unit), log_odds)
        for head, log_odds in find_heads(np.rot90(pixels, turns))
    ]


def prepare_image(pixels: Pixels) -> tuple[Image.Image, int]:
    """Return a small opaque copy, in mode L if it has no colour, and how many times smaller it is."""
    factor = max(1, max(pixels.shape[:2]) // _DETAIL_SIDE)
    small = Image.fromarray(np.ascontiguousarray(pixels)).reduce(factor).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", small.size, "gray"), small).convert("RGB")
    return image.convert("L") if is_grey(image) else image, factor


def _propose(image: Image.Image, likelihoods: Floats, tilts: Sequence[float]) -> list[Head]:
    """List the cascade's proposals, and the tops of patches of skin and hair, which may be too small for it."""
    tops = sorted(find_patch_tops(*likelihoods), key=lambda box: box.top)[:_MAX_PATCHES]
    zoom = image.width / likelihoods.shape[2]
    patches = [Head(complex(*box.centre), box.width / _PATCH_WIDTH).scaled(zoom) for box in tops]
    return [*propose_heads(image.convert("L"), tilts), *patches]


def _find_skin_patch(image: Image.Image, likelihoods: Floats) -> Head | None:
    """Find a patch of skin under hair that the network also takes for skin from close by."""
    if (patch := find_head_under_hair(likelihoods)) is None:
        return None
    patch = patch.scaled(image.width / likelihoods.shape[2])
    return patch if gather_evidence(image, patch, 1).skin > _MIN_SKIN else None


def _refine_all(image: Image.Image, starts: list[Head]) -> Iterator[tuple[Head, Evidence]]:
    """Look closely at each proposal, and gather the evidence for those in which the cascade sees a face."""
    grey = image.convert("L")
    for start in starts:
        head, votes = refine_head(grey, start)
        if votes:  # The first look may have been off centre.
            head, votes = refine_head(grey, head)
        if votes:
            yield head, gather_evidence(image, head, votes)


def _suppress_overlaps(odds: dict[Head, float]) -> list[Head]:
    """Keep the possible faces, and of two that overlap only the likelier (non-maximum suppression)."""
    kept: list[Head] = []
    for head in sorted(odds, key=lambda head: -odds[head]):
        if odds[head] > _POSSIBLE and not any(_overlap(head.box, other.box) for other in kept):
            kept.append(head)
    return kept


def _overlap(one: Box, other: Box) -> bool:
    gap = abs(complex(*one.centre) - complex(*other.centre))
    return gap < 0.5 * max(one.width, other.width) + 0.2 * min(one.width, other.width)


def _is_part_of(head: Head, whole: Head) -> bool:
    """Say whether a face lies within a much larger one. Lips and a chin can pass for a small face."""
    return head.scale < 0.55 * whole.scale and whole.box.contains(*head.box.centre)


def _agree(one: Head, other: Head) -> bool:
    return abs(one.eyes - other.eyes) < 40 * other.scale and 0.7 < one.scale / other.scale < 1.5


def _prominence(head: Head, log_odds: float, width: int) -> float:
    """Score a face for being the main one, which is large, likely, and near the middle."""
    off_centre = abs(head.eyes.real / width - 0.5)
    return float(head.scale * (1 - off_centre / 2) / (1 + np.exp(_SURE - log_odds)))
