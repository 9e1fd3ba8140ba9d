"""The flags that say what is on a deck's cards and how they look, for every command that makes one."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pixeltools.cli import parsing, say, warn
from pixeltools.errors import UsageError
from pixeltools.files import without_fragment
from procedural.cards.artwork.sets.names import PREFIX, SETS, is_set, languages_for
from procedural.cards.sizes import parse_size
from procedural.sheets.options import SheetOptions

from .sheet_options import add_sheet_options

if TYPE_CHECKING:  # All that is slow to import is imported where it is used, to keep --help quick.
    from procedural.cards.deck import Deck
    from procedural.cards.themes.theme import Theme


_LOOK_OPTIONS = ("seed", "size", "back", "back_text", "back_color")
_NOT_FOR_A_SET = ("layout", "as_is", "fit", "captions", "column", "no_header", "encoding")


def flag(name: str) -> str:
    """Return an option's flag as it is typed: --back-text for back_text."""
    return f"--{name.replace('_', '-')}"


def given_options(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def add_theme(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--theme",
        default="classic",
        metavar="NAME|FILE",
        help="the cards' colours and fonts: a theme file, or a name from pixeltools deck --list (default: classic)",
    )


def add_back(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--back",
        metavar="STYLE|IMAGE",
        help="the cards' back: a picture, or a style from pixeltools deck --list",
    )


def add_font(parser: "argparse._ActionsContainer", purpose: str) -> None:
    parser.add_argument(
        "--font",
        action="append",
        metavar="FILE",
        help=f"a font for {purpose}; repeat it for others that fill in what the first lacks",
    )


def add_look(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("look")
    add_theme(group)
    parser.set_defaults(theme=None)  # To tell whether it was given.
    add = group.add_argument
    add("--theme-from", metavar="PICTURE", help="take the colours from a photo or a logo")
    add_back(group)
    add("--back-text", metavar="TEXT", help="initials or a name for the middle of the back")
    add(
        "--back-color", type=parsing.color, metavar="COLOR", help="the back's colour; a picture is recoloured"
    )
    add(
        "--size",
        type=parsing.checked(parse_size),
        metavar="NAME|WxH",
        help="the cards' size: a name from pixeltools deck --list, such as bridge, tarot, mini or index, "
        "or sides of 25 to 300 mm, such as 63x88mm (default: poker)",
    )
    add(
        "--seed",
        type=parsing.number(0),
        default=0,
        metavar="N",
        help="the same seed gives the same result; another gives new people, aces and back, "
        "and new colours with --theme random (default: 0)",
    )
    return group


def add_own_cards(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("your own cards")
    add = group.add_argument
    add(
        "--cards",
        metavar="FOLDER|FILE",
        help="a folder of pictures, a spreadsheet, a list with a word a line, or a children's set such as set:animals",
    )
    add(
        "--language",
        metavar="CODE[,CODE]",
        help="the language of the names in set:animals or set:shapes, such as fr or French; "
        "fr,en makes bilingual pairs",
    )
    add(
        "--layout",
        metavar="FILE|NAME",
        help="a layout file or a shipped layout's name; it says what goes where on a card",
    )
    add("--as-is", action="store_true", help="the --cards folder holds finished cards: add no frame")
    add(
        "--fit",
        choices=("cover", "contain"),
        help="cover crops pictures to fill the frame, and contain shows them whole (default: crop only photos)",
    )
    add("--captions", action="store_true", help="print each picture's file name on its card")
    add_font(group, "the cards' words")
    add_sheet_options(parser)
    return group


def own_cards_of(arguments: argparse.Namespace, sheet: SheetOptions) -> dict[str, Any]:
    """Check the flags for the user's own cards, and return them as keywords for `Deck.custom`."""
    options = {"fit": arguments.fit, "captions": arguments.captions, **sheet._asdict()}
    if arguments.cards and is_set(arguments.cards):
        for name in _NOT_FOR_A_SET:
            if getattr(arguments, name):
                raise UsageError(
                    f"{flag(name)} does not go with {arguments.cards}: a set is drawn by code. Leave it out."
                )
    if arguments.cards and not (arguments.layout or arguments.as_is):
        _check_source(arguments.cards)
    if arguments.as_is and not arguments.cards:
        raise UsageError("--as-is takes a folder of finished cards. Add --cards FOLDER.")
    if not (arguments.cards or arguments.layout) and any(options.values()):
        raise UsageError(
            "--fit, --captions, --column, --no-header and --encoding are for your own cards. "
            "Add --cards FOLDER or --cards FILE."
        )
    with parsing.as_usage():
        languages = languages_for(arguments.cards, arguments.language)
    return options | {"language": arguments.language and ",".join(languages)}


def _check_source(cards: str) -> None:
    """Refuse two things that are easily given to --cards by mistake."""
    if cards in SETS and not os.path.exists(cards):
        raise UsageError(
            f"there is no file {cards!r}. For the children's set, write --cards {PREFIX}{cards}."
        )
    if os.path.isfile(Path(cards, "layout.toml")) and not os.path.isfile(Path(cards, "deck.json")):
        raise UsageError(f"{cards} is a project with a layout file. Write --layout in place of --cards.")


def report_warnings(deck: "Deck", quiet: bool = False) -> None:
    warn(deck.warnings)
    for note in () if quiet else deck.notes:
        say(f"note: {note}")


def theme_of(arguments: argparse.Namespace) -> "Theme":
    from procedural.cards.themes.theme import Theme

    if arguments.theme_from is None:
        return Theme.load("classic" if arguments.theme is None else arguments.theme, seed=arguments.seed)
    if arguments.theme is not None:
        raise UsageError("--theme and --theme-from both set the colours. Give one of them.")
    return Theme.from_picture(arguments.theme_from, seed=arguments.seed)


def theme_sources(arguments: argparse.Namespace) -> set[Path]:
    """Return the file or picture that the theme is read from, if any."""
    names = filter(None, (arguments.theme, arguments.theme_from))
    return {Path(name).absolute() for name in names if os.path.isfile(without_fragment(name))}


def look_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the theme, size, seed and back, as keywords for making a deck."""
    return {"theme": theme_of(arguments), **given_options(arguments, _LOOK_OPTIONS)}
