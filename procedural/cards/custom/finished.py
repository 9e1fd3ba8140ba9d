"""A folder of finished card images, to print as they are."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files import is_svg_name, open_image
from pixeltools.runtime import in_threads
from procedural.cards.artwork.easel import Design
from procedural.cards.card import MAX_CARDS, Card
from procedural.cards.card_sheets import pictures_in, title_of
from procedural.cards.layouts.drawing import drawing_of
from procedural.cards.layouts.faces import picture_face
from procedural.cards.photos.loading import PictureFile
from procedural.cards.sizes import COMMON_BLEEDS, DPI, MM, SIZES, Size, infer_bleed
from procedural.sheets.tables import raise_together

_MAX_CROPPED = 0.02
_MIN_STATED_DPI = 150  # Lower ones are what programs write when they know no better.


class _SideName(NamedTuple):
    """What a file's name says: which card it belongs to, and which side it is."""

    name: str
    owner: str
    """The same for a front and its back, and empty for the deck's back."""
    is_back: bool
    copies: int = 1


class _Front(NamedTuple):
    name: str
    copies: int
    back: Path | None


class FinishedDeck(NamedTuple):
    cards: list[Card]
    back: Card | None
    warnings: list[str]
    note: str


def read_finished_cards(folder: Path, design: Design, size: Size | None, bleed: float | None) -> FinishedDeck:
    """Make cards of a folder's images. Their `size` and `bleed` are inferred unless they are given."""
    paths, warnings = pictures_in(folder)
    if len(paths) > 2 * MAX_CARDS:
        raise PixeltoolsError(f"{folder} holds over {MAX_CARDS:,} cards. Split it.")
    files = {path: PictureFile.of(path) for path in paths}
    raise_together(folder, list(filter(None, in_threads(PictureFile.problem, files.values()))), paths)
    fronts, usual_back = _pair_fronts_and_backs(paths)
    if not fronts:
        raise PixeltoolsError(f"{folder} holds only a back. Add the cards' fronts.")
    usual = Counter(files[path].read_info().size for path in fronts).most_common(1)[0][0]
    sample = next(path for path in fronts if files[path].read_info().size == usual)
    size = size or _guess_size(usual, _stated_dpi(sample), bleed)
    design, usual_bleed = design._replace(size=size), infer_bleed(usual, size) if bleed is None else bleed

    def card(path: Path, name: str, copies: int = 1, back: Card | None = None) -> Card:
        file = files[path]
        width, height = file.read_info().size
        is_turned = (width - height) * (size.width - size.height) < 0
        upright = (height, width) if is_turned else (width, height)
        margin = usual_bleed if (width, height) == usual else infer_bleed(upright, size)
        outer = size.width + 2 * margin, size.height + 2 * margin
        warnings.extend(file.warnings(*(outer[::-1] if is_turned else outer)))
        if abs(upright[0] / upright[1] / (outer[0] / outer[1]) - 1) > _MAX_CROPPED:
            warnings.append(f"{path.name} has another shape than the cards, and is cropped.")
        face = picture_face(design, file, margin, is_turned=is_turned)
        return Card(name, drawing_of(face), count=copies, back=back)

    cards = [
        card(path, name.strip() or "Card", copies, card(own, title_of(own)) if own else None)
        for path, (name, copies, own) in fronts.items()
    ]
    has = f"{usual_bleed / MM:.1f} mm of bleed" if usual_bleed else "no bleed"
    note = (
        f"the images are taken as {size.width / MM:.4g}x{size.height / MM:.4g}mm cards with {has}. "
        "If that is wrong, give --size or --has-bleed."
    )
    return FinishedDeck(cards, card(usual_back, "Back") if usual_back else None, warnings, note)


def _pair_fronts_and_backs(paths: list[Path]) -> tuple[dict[Path, _Front], Path | None]:
    """Return each front with its own back, and the deck's back. cat_back.png is a back only if there is a cat."""
    sides = {path: _parse_file_name(path) for path in paths}
    owners = {side.owner for side in sides.values() if not side.is_back}
    backs = {side.owner: path for path, side in sides.items() if side.is_back and side.owner in {"", *owners}}
    taken = set(backs.values())
    fronts = {
        path: _Front(title_of(path), side.copies, None)
        if side.is_back
        else _Front(side.name, side.copies, backs.get(side.owner))
        for path, side in sides.items()
        if path not in taken
    }
    return fronts, backs.get("")


def looks_finished(paths: list[Path]) -> bool:
    """Say whether some of the pictures are named as the backs of the others."""
    return len(_pair_fronts_and_backs(paths)[0]) < len(paths)


def _parse_file_name(path: Path) -> _SideName:
    """Parse a name such as cat_back, or as in an order for a print service: cat[face,2] or front_001_cat."""
    words = title_of(path)
    if found := re.fullmatch(r"(.+)\[(?:face(?:,(\d{1,5}))?|(back))]", words):
        owner = "" if found[1] == "back" and found[3] else found[1].casefold()
        return _SideName(found[1], owner, bool(found[3]), int(found[2] or 1))
    if found := re.fullmatch(r"(front|back) (\d{3,5}) (.+)", words):
        return _SideName(found[3], found[2], found[1] == "back")
    if found := re.fullmatch(r"(?:(.+?)[ .-]+)?back", words, re.IGNORECASE):
        return _SideName(words, (found[1] or "").casefold(), True)
    return _SideName(words, words.casefold(), False)


def _stated_dpi(path: Path) -> float | None:
    if is_svg_name(path):
        return None
    dpi = open_image(path).first().metadata.dpi
    return round(dpi[0], 1) if dpi and dpi[0] >= _MIN_STATED_DPI else None


def _guess_size(pixels: tuple[float, float], dpi: float | None, bleed: float | None) -> Size:
    """Guess the cards' size from an image's.

    Try a usual size to the pixel, then the stated dpi, then a usual shape, and last a poker card's length.
    """
    width, height = pixels
    sizes = [*SIZES.values(), Size(63 * MM, 88 * MM)]
    usual = [
        (own, own.width + 2 * margin, own.height + 2 * margin)
        for way in (1, -1)
        for margin in (COMMON_BLEEDS if bleed is None else (bleed,))
        for own in (Size(*size[::way]) for size in sizes)
    ]
    for scale in (dpi / DPI,) if dpi else (1, 2, 4):
        for size, across, down in usual:
            if max(abs(across * scale - width), abs(down * scale - height)) <= scale:
                return size

    def at(dots_a_pixel: float) -> Size:
        return Size(*(side * dots_a_pixel - 2 * (bleed or 0) for side in pixels))

    if dpi and _has_card_sides(at(DPI / dpi)):
        return at(DPI / dpi)
    for size, across, down in usual:
        if abs(height - width * down / across) <= 1:
            return size
    if _has_card_sides(size := at((SIZES["poker"].height + 2 * (bleed or 0)) / max(pixels))):
        return size
    raise PixeltoolsError(
        f"a {width:g}×{height:g} image has no card's shape. Give the cards' size with --size."
    )


def _has_card_sides(size: Size) -> bool:
    return min(size) >= 25 * MM and max(size) <= 300 * MM
