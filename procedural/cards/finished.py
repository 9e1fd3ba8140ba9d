"""A folder of finished card images, to print as they are."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files.formats import is_svg_name
from pixeltools.files.reading import open_image
from pixeltools.parallel import in_threads

from ..sheets.tables import raise_together
from .card import MOST_CARDS, Card
from .card_sheets import pictures_in, words_of
from .easel import Design
from .layouts.drawing import drawing_of
from .layouts.faces import picture_face
from .photos import PictureFile
from .sizes import COMMON_BLEEDS, DPI, MM, SIZES, Size, own_bleed

_BACK = re.compile(r"(?:(.+?)[ _.-]+)?back", re.IGNORECASE)
_MOST_CROPPED = 0.02
_LEAST_STATED_DPI = 150  # Lower ones are what programs write when they know no better.


class Finished(NamedTuple):
    cards: list[Card]
    back: Card | None
    warnings: list[str]
    note: str


def finished_cards(folder: Path, design: Design, size: Size | None, bleed: float | None) -> Finished:
    """`size` and `bleed`, which the images already have, are told from the images unless they are given."""
    paths, warnings = pictures_in(folder)
    if len(paths) > 2 * MOST_CARDS:
        raise PixeltoolsError(f"{folder} holds over {MOST_CARDS:,} cards. Split it.")
    files = {path: PictureFile.of(path) for path in paths}
    raise_together(folder, list(filter(None, in_threads(_problem, files.values()))), paths)
    fronts, backs = _fronts_and_backs(paths)
    if not fronts:
        raise PixeltoolsError(f"{folder} holds only a back. Add the cards' fronts.")
    usual = Counter(files[path].survey().size for path in fronts).most_common(1)[0][0]
    sample = next(path for path in fronts if files[path].survey().size == usual)
    size = size or _size_of(usual, _dpi_of(sample), bleed)
    design, usual_bleed = design._replace(size=size), own_bleed(usual, size) if bleed is None else bleed

    def card(path: Path, name: str, back: Card | None = None) -> Card:
        file = files[path]
        width, height = file.survey().size
        is_turned = (width - height) * (size.width - size.height) < 0
        upright = (height, width) if is_turned else (width, height)
        margin = usual_bleed if (width, height) == usual else own_bleed(upright, size)
        outer = size.width + 2 * margin, size.height + 2 * margin
        warnings.extend(file.warnings(*(outer[::-1] if is_turned else outer)))
        if abs(upright[0] / upright[1] / (outer[0] / outer[1]) - 1) > _MOST_CROPPED:
            warnings.append(f"{path.name} has another shape than the cards, and is cropped.")
        return Card(name, drawing_of(picture_face(design, file, margin, is_turned=is_turned)), back=back)

    cards = []
    for path in fronts:
        own = backs.get(path.stem.casefold())
        cards.append(card(path, words_of(path).strip() or "Card", card(own, words_of(own)) if own else None))
    has = f"{usual_bleed / MM:.1f} mm of bleed" if usual_bleed else "no bleed"
    note = (
        f"the images are taken as {size.width / MM:.0f}x{size.height / MM:.0f}mm cards with {has}. "
        "If that is wrong, give --size or --has-bleed."
    )
    return Finished(cards, card(backs[""], "Back") if "" in backs else None, warnings, note)


def _problem(file: PictureFile) -> str:
    try:
        file.survey()
    except PixeltoolsError as error:
        return str(error)
    return ""


def _fronts_and_backs(paths: list[Path]) -> tuple[list[Path], dict[str, Path]]:
    """back.png is everyone's, under the name "". cat_back.png is a back only if there is a cat."""
    stems = {path.stem.casefold() for path in paths}
    backs = {}
    for path in paths:
        if (found := _BACK.fullmatch(path.stem)) and (owner := (found[1] or "").casefold()) in {"", *stems}:
            backs[owner] = path
    taken = set(backs.values())
    return [path for path in paths if path not in taken], backs


def _dpi_of(path: Path) -> float | None:
    if is_svg_name(path):
        return None
    dpi = open_image(path).first().metadata.dpi
    return round(dpi[0], 1) if dpi and dpi[0] >= _LEAST_STATED_DPI else None


def _size_of(pixels: tuple[float, float], dpi: float | None, bleed: float | None) -> Size:
    """A usual size to the pixel, else what the file states, else a usual shape, else as long as a poker card."""
    width, height = pixels
    sizes = [*SIZES.values(), Size(63 * MM, 88 * MM)]
    usual = [
        (own, own.width + 2 * margin, own.height + 2 * margin)
        for margin in (COMMON_BLEEDS if bleed is None else (bleed,))
        for size in sizes
        for own in (size, Size(size.height, size.width))
    ]
    for scale in (dpi / DPI,) if dpi else (1, 2, 4):
        for size, across, down in usual:
            if max(abs(across * scale - width), abs(down * scale - height)) <= scale:
                return size

    def at(dots_a_pixel: float) -> Size:
        return Size(*(side * dots_a_pixel - 2 * (bleed or 0) for side in pixels))

    if dpi and _is_a_card(at(DPI / dpi)):
        return at(DPI / dpi)
    for size, across, down in usual:
        if abs(height - width * down / across) <= 1:
            return size
    if _is_a_card(size := at((SIZES["poker"].height + 2 * (bleed or 0)) / max(pixels))):
        return size
    raise PixeltoolsError(
        f"a {width:g}×{height:g} image has no card's shape. Give the cards' size with --size."
    )


def _is_a_card(size: Size) -> bool:
    return min(size) >= 25 * MM and max(size) <= 300 * MM
