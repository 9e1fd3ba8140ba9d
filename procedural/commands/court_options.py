"""The flags that put the user's own people on the courts and jokers."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from pixeltools.cli import parsing

if TYPE_CHECKING:  # It needs numpy, so it is imported where it is used, to keep --help quick.
    from procedural.cards.portraits.seating import Seating

FLAGS = ("court", "courts", "court_name", "court_crop")


def add_courts(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("your own people").add_argument
    add(
        "--court",
        action="append",
        type=_card_value_parser("mum.jpg", _parse_photo),
        metavar="CARD=PHOTO",
        help='a face for a king, queen, jack or joker, as "queen of hearts=mum.jpg" or QH=mum.jpg; may repeat',
    )
    add("--courts", metavar="FOLDER", help="photos named for a card, a person or both, as 'QH - Mum.jpg'")
    add(
        "--court-name",
        action="append",
        type=_card_value_parser("Mum", str),
        metavar="CARD=NAME",
        help="a name on a ribbon; may repeat",
    )
    add(
        "--court-crop",
        action="append",
        type=_card_value_parser("120,80,300,370", parsing.numbers("X,Y,W,H")),
        metavar="CARD=X,Y,W,H",
        help="the part of its photo to show (default: the face); may repeat",
    )


def _card_value_parser(example: str, convert: Callable[[str], object]) -> Callable[[str], tuple[str, object]]:
    """Make a parser for CARD=VALUE. No card's name holds an equals sign, so it splits at the first."""

    def split(written: str) -> tuple[str, object]:
        card, sign, value = written.partition("=")
        if not sign:
            raise argparse.ArgumentTypeError(
                f'{written!r} needs a card and a value. Write both in quotes, as "queen of hearts={example}".'
            )
        return card.strip(), convert(value)

    return split


def _parse_photo(written: str) -> str:
    if not written.strip():
        raise argparse.ArgumentTypeError('name a photo after the =, as in "queen of hearts=mum.jpg".')
    # Inside the quotes, the shell has not expanded a ~.
    return written if os.path.exists(written) else os.path.expanduser(written.strip())


def given_flags(arguments: argparse.Namespace) -> list[str]:
    return [name for name in FLAGS if getattr(arguments, name) is not None]


def seating_of(arguments: argparse.Namespace) -> "Seating":
    """Gather the flags' photos, names and crops into a portrait for each card."""
    from procedural.cards.portraits.portrait import Portrait
    from procedural.cards.portraits.seating import Seating, assign_folder_to_courts, by_card

    with parsing.as_usage():
        photos, names, crops = (
            by_card(pairs or ()) for pairs in (arguments.court, arguments.court_name, arguments.court_crop)
        )
    if arguments.courts is None:
        seating = Seating({card: Portrait(photo) for card, photo in photos.items()})
    else:
        seating = assign_folder_to_courts(arguments.courts, photos)
    for card, name in names.items():
        seating.portraits[card] = replace(seating.portraits.get(card, Portrait()), name=name)
    for card, crop in crops.items():
        seating.portraits[card] = replace(seating.portraits.get(card, Portrait()), crop=crop)
    return seating
