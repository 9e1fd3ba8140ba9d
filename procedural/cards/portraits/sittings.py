"""Turns the user's portraits into what the courts' art draws. All are checked before any is framed."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import without_fragment
from pixeltools.messages import Message, advise
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design
from procedural.cards.photos.loading import PictureFile
from procedural.cards.photos.sitters import Sitter, Sitting
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.theme import check_theme_font
from procedural.typography.characters import clusters

from .framing import FramedPhoto, frame_photo
from .portrait import LONGEST_NAME, Portrait

_MIN_CROP = 8  # pixels
_MAX_OFFERED = 5  # crops of other faces


class _CheckedPortrait(NamedTuple):
    name: str
    file: PictureFile | None
    crop: Box | None


def prepare_sittings(portraits: Mapping[PlayingCard, Portrait], design: Design) -> dict[PlayingCard, Sitting]:
    """Check and frame each card's portrait. One with neither a name nor a photo is left out."""
    checked = {card: _check_portrait(card, portrait, design) for card, portrait in portraits.items()}
    return {
        card: _prepare_sitting(card, one, design) for card, one in checked.items() if one.name or one.file
    }


def _check_portrait(card: PlayingCard, portrait: Portrait, design: Design) -> _CheckedPortrait:
    try:
        file = None if portrait.path is None else _check_file(portrait.path)
        crop = None if portrait.crop is None else _check_crop(portrait.crop, file)
        return _CheckedPortrait(_check_name(portrait.name, design), file, crop)
    except PixeltoolsError as error:
        raise PixeltoolsError(Message(f"for the {card.name.lower()}, {error}", error)) from None


def _check_name(written: object, design: Design) -> str:
    if not isinstance(written, str):
        raise PixeltoolsError(f"the name must be text, not {written!r}.")
    name = " ".join(written.split())
    if len(clusters(name)) > LONGEST_NAME:
        raise PixeltoolsError(f"{name!r} is too long for a ribbon. Use at most {LONGEST_NAME} characters.")
    check_theme_font(name, design.theme)
    return name


def _check_file(written: object) -> PictureFile:
    if not isinstance(written, str | os.PathLike):
        raise PixeltoolsError(f"give a picture's file name or a Portrait, not {type(written).__name__}.")
    path = Path(written).absolute()
    if path.is_dir():
        raise PixeltoolsError(f"{os.fspath(written)!r} is a folder. Name one picture, or use --courts.")
    if not os.path.exists(without_fragment(path)):
        hint = suggestion(path.name, os.listdir(path.parent)) if path.parent.is_dir() else ""
        hint = hint or " Check the name and the folder."
        raise PixeltoolsError(f"there is no file '{os.fspath(written)}'.{hint}")
    file = PictureFile.of(path)
    file.read_info()
    return file


def _check_crop(written: object, file: PictureFile | None) -> Box:
    if file is None:
        raise PixeltoolsError("there is a crop but no photo. Give it a photo, or leave the crop out.")
    numbers = tuple(written) if isinstance(written, Iterable) else ()
    if len(numbers) != 4 or not all(isinstance(one, Real) and math.isfinite(one) for one in numbers):
        raise PixeltoolsError(f"the crop must be four numbers, X,Y,W,H, not {written!r}.")
    crop, info = Box(*map(float, numbers)), file.read_info()
    (width, height), (left, top, right, bottom) = info.size, crop.bounds
    if min(crop.width, crop.height) < _MIN_CROP:
        raise PixeltoolsError(
            f"the crop {_format_crop(crop)} is too small. It is X,Y,W,H in pixels, with sides of {_MIN_CROP} or more."
        )
    if left < 0 or top < 0 or right > width or bottom > height:
        raise PixeltoolsError(
            f"the crop {_format_crop(crop)} reaches outside {file.name}, which is {width:g}×{height:g}. "
            "Give X,Y,W,H: its left, top, width and height."
        )
    return crop


def _prepare_sitting(card: PlayingCard, checked: _CheckedPortrait, design: Design) -> Sitting:
    name, file, crop = checked
    if file is None:
        return Sitting(Sitter(name))
    photo = frame_photo(file, crop)
    # The whole picture's size on the card, in dots.
    warnings = [*file.warnings(*(side * design.unit / photo.scale for side in file.read_info().size))]
    if crop is None:
        warnings += _framing_warnings(card, file, photo)
    return Sitting(Sitter(name, photo.paint, photo.skin), (Path(str(file.source)),), tuple(warnings))


def _framing_warnings(card: PlayingCard, file: PictureFile, photo: FramedPhoto) -> Iterator[str]:
    flag = f'--court-crop "{card.name.lower()}=X,Y,W,H"'
    if not photo.faces:
        yield advise(
            f"no face was found in {file.name}, so its middle is shown.",
            "face",
            f"To choose a part, add {flag}.",
        )
    elif len(photo.faces) > 1 and photo.is_turned:
        yield f"{file.name} shows several faces, and is not upright. To choose one, save it upright first."
    elif len(photo.faces) > 1:
        taken, *others = photo.faces
        first, *more = (_format_crop(crop) for crop in sorted(others[:_MAX_OFFERED]))
        rest = f" The others are at {' and '.join(more)}." if more else ""
        yield advise(
            f"{file.name} shows several faces, and the one at {_format_crop(taken)} was taken.",
            "face",
            f"For another, add {flag.replace('X,Y,W,H', first)}.{rest}",
        )
    elif not photo.is_sure:
        yield (
            f"the face in {file.name} is hard to make out, so look at the card. "
            f"To move it from {_format_crop(photo.faces[0])}, add {flag}."
        )


def _format_crop(crop: Box) -> str:
    return ",".join(f"{number:g}" for number in crop)
