"""Draw a deck of cards, for a screen, a game engine or a printer."""

import argparse
import os
import sys
from dataclasses import replace

from pixeltools.cli.terminal import say, warn
from pixeltools.errors import UsageError
from pixeltools.files.guard import is_same_file

from . import deck_options
from .sheet_options import sheet_options_of

EXAMPLES = """
pixeltools deck cards
pixeltools deck cards --theme midnight --back guilloche --back-text "A & B"
pixeltools deck cards.pdf --paper letter --duplex short
pixeltools deck cards.pdf --vector --bleed 3mm
pixeltools deck sprites --format atlas --width 200
pixeltools deck family.pdf --cards photos/ --captions
pixeltools deck words --cards list.xlsx --column title=Wort --pairs
pixeltools deck --print-theme > mine.toml
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("output", nargs="?", metavar="OUT", help="a folder, or a .pdf file")
    add("--list", action="store_true", help="show the themes, backs and sizes")
    add("--print-theme", action="store_true", help="print the theme as a commented file to start from")
    add(
        "--index",
        choices=("auto", "standard", "jumbo"),
        default="auto",
        help="corner size; auto is jumbo on small cards",
    )
    own = deck_options.add_own_cards(parser)
    own.add_argument("--pairs", action="store_true", help="make two of each row that has no partner")
    deck_options.add_look(parser)
    deck_options.add_output(parser)


def run(arguments: argparse.Namespace) -> None:
    from ..cards.deck import Deck, theme_files, with_font
    from ..cards.theme import Theme

    if arguments.list:
        return _list()
    theme = Theme.load(arguments.theme)
    if arguments.print_theme:
        changes = {
            "back_style": arguments.back,
            "back_text": arguments.back_text,
            "back_color": arguments.back_color,
        }
        theme = replace(theme, **{name: value for name, value in changes.items() if value is not None})
        return _print_theme(theme.to_toml(), arguments.output)
    if not arguments.output:
        raise UsageError("say where the deck goes, as in: pixeltools deck cards")
    warn(theme.warnings())
    if not deck_options.chosen_exporter(arguments).takes_deck:
        return _retro(arguments)
    look = deck_options.look_of(arguments)
    look["theme"] = with_font(theme, arguments.font)
    own = deck_options.own_cards_of(arguments, sheet_options_of(arguments))
    if arguments.cards:
        if os.path.isdir(arguments.cards) and is_same_file(arguments.cards, arguments.output):
            raise UsageError("the cards would replace your pictures. Choose another folder for OUT.")
        deck = Deck.custom(arguments.cards, pairs=arguments.pairs, **look, **own)
    elif arguments.pairs:
        raise UsageError("--pairs doubles the rows of a sheet. Add --cards FILE.")
    else:
        deck = Deck.standard(**look, index=arguments.index)
    deck.sources |= theme_files(arguments.theme, theme)
    deck_options.tell_about(deck, arguments.quiet)
    return deck_options.export(deck, arguments)


def _list() -> None:
    from ..cards.backs.back import style_names
    from ..cards.sizes import MM, SIZES
    from ..cards.theme import Theme

    print("Themes:", ", ".join(Theme.names()))
    print("Backs: ", ", ".join(style_names()))
    print("Sizes: ", ", ".join(f"{name} ({w / MM:.0f}x{h / MM:.0f}mm)" for name, (w, h) in SIZES.items()))


def _print_theme(text: str, path: str | None) -> None:
    from pixeltools.files.atomic import write_file

    if path and not path.lower().endswith(".toml"):
        raise UsageError("--print-theme writes to the screen, or to a file whose name ends in .toml.")
    if path and os.path.lexists(path):
        raise UsageError(
            f"{path} exists already. Choose another name; to draw with it, write --theme {path}."
        )
    sys.stdout.flush()
    write_file(path or "-", [text.encode()])


def _retro(arguments: argparse.Namespace) -> None:
    from ..export.formats.retro import export_retro

    if arguments.cards:
        raise UsageError(
            "the retro sheet holds only the standard cards. For small sprites, use --format atlas."
        )
    if (
        arguments.back
        or arguments.back_text
        or arguments.back_color
        or arguments.size != "poker"
        or arguments.index != "auto"
    ):
        raise UsageError(
            "the retro sheet has a fixed size and fixed backs. Only a theme's colours apply to it."
        )
    export_retro(arguments.output, arguments.theme)
    if not arguments.quiet:
        say(f"Wrote retro_cards.png to {arguments.output}.")
