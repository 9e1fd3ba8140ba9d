"""Who sits on which card."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pixeltools import PixeltoolsError
from pixeltools.files import PICTURE_SUFFIXES, file_identity
from pixeltools.runtime import quote_word
from procedural.cards.card_sheets import pictures_in
from procedural.cards.playing_cards import PlayingCard
from procedural.typography.characters import clusters

from .card_names import SEATS, parse_court
from .file_names import PhotoName, parse_photo_name
from .portrait import LONGEST_NAME, Courts, Portrait

Value = TypeVar("Value")


@dataclass
class Seating:
    """The portrait for each card, with warnings and notes about how they were assigned."""

    portraits: dict[PlayingCard, Portrait]
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def assign_courts(courts: Courts) -> Seating:
    """Assign portraits to cards, from the `courts` argument of `Deck.standard`."""
    if isinstance(courts, str | os.PathLike):
        return assign_folder_to_courts(courts, {})
    if not isinstance(courts, Mapping):
        raise PixeltoolsError("courts is a folder, or a mapping such as {'queen of hearts': 'mum.jpg'}.")
    given = by_card(courts.items())
    return Seating({card: one if isinstance(one, Portrait) else Portrait(one) for card, one in given.items()})


def by_card(pairs: Iterable[tuple[str, Value]]) -> dict[PlayingCard, Value]:
    """Key values by the cards that their names mean, and refuse a card that is given twice."""
    values: dict[PlayingCard, Value] = {}
    for written, value in pairs:
        if (card := parse_court(written)) in values:
            raise PixeltoolsError(f"the {card.name.lower()} is given twice. Leave one out.")
        values[card] = value
    return values


def assign_folder_to_courts(folder: str | os.PathLike[str], chosen: Mapping[PlayingCard, str]) -> Seating:
    """Assign a folder's photos to cards: first the `chosen` files, then those named for a card, then the rest."""
    if not os.fspath(folder):  # As a Path, it would be the working folder.
        raise PixeltoolsError("the name of the folder of photos is empty. For this folder, write a dot.")
    paths, warnings = _photos_in(Path(folder))
    seating = Seating({card: Portrait(path) for card, path in chosen.items()}, warnings)
    waiting: dict[Path, PhotoName] = {}
    for path in paths:
        label = parse_photo_name(path)
        if cards := [card for card, own in chosen.items() if file_identity(own) == file_identity(path)]:
            for card in cards:
                seating.portraits[card] = _named_portrait(path, label, seating)
        elif label.card is None:
            waiting[path] = label
        elif rival := seating.portraits.get(label.card):
            raise PixeltoolsError(
                f"{Path(rival.path or '').name} and {path.name} are both for the {label.card.name.lower()}. "
                "Give one of them another card."
            )
        else:
            seating.portraits[label.card] = _named_portrait(path, label, seating)
    if (total := len(seating.portraits) + len(waiting)) > len(SEATS):
        raise PixeltoolsError(
            f"there are {total} photos for {len(SEATS)} courts and jokers. "
            f"Take {total - len(SEATS)} out of {folder}."
        )
    if waiting:
        _fill_free_courts(seating, waiting)
    return seating


def _photos_in(folder: Path) -> tuple[list[Path], list[str]]:
    if folder.is_file():
        court = quote_word(f"queen of hearts={folder}")
        raise PixeltoolsError(f"{folder} is a file, not a folder of photos. For one, write --court {court}.")
    if not folder.is_dir():
        raise PixeltoolsError(f"there is no folder {str(folder)!r}. Name the one that holds the photos.")
    names = (path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    if not any(path.suffix.lower() in PICTURE_SUFFIXES for path in names):
        raise PixeltoolsError(f"{folder} holds no pictures. Name the folder that they are in.")
    return pictures_in(folder)


def _named_portrait(path: Path, label: PhotoName, seating: Seating) -> Portrait:
    portrait = Portrait(path, name=label.person)
    if len(clusters(label.person)) <= LONGEST_NAME:
        return portrait
    seating.warnings.append(
        f"the name in {path.name} is too long for a ribbon, and is left off. "
        f"Use at most {LONGEST_NAME} characters."
    )
    return replace(portrait, name="")


def _fill_free_courts(seating: Seating, waiting: dict[Path, PhotoName]) -> None:
    """Give the waiting photos the free cards. Those whom a rank suits choose first."""
    places = {}
    for path, label in sorted(waiting.items(), key=lambda item: not item[1].rank):
        free = [card for card in SEATS if card not in seating.portraits]
        places[path] = next((card for card in free if card.rank == label.rank), free[0])
        seating.portraits[places[path]] = _named_portrait(path, label, seating)
    listed = ", ".join(f"{path.name} is the {places[path].name.lower()}" for path in waiting)
    path, label = next(iter(waiting.items()))
    example = " - ".join(filter(None, ("Jack of hearts", label.person))) + path.suffix
    seating.notes.append(f"{listed}. To choose, put the card in a file's name, as in {example!r}.")
