"""Draw a deck of cards, for a screen, a game engine or a printer.

Without --cards or --layout, it draws the 54 playing cards.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pixeltools.cli import parsing, say, warn
from pixeltools.errors import UsageError
from pixeltools.files import check_not_inputs, is_same_file
from procedural.cards.artwork.sets.names import LANGUAGES, PREFIX, SETS, is_set
from procedural.cards.sizes import parse_bleed

from . import court_options, deck_options, deck_output
from .deck_options import flag
from .sheet_options import sheet_options_of

if TYPE_CHECKING:  # All that needs numpy is imported where it is used, to keep --help quick.
    from procedural.cards.deck import Deck

EXAMPLES = """
pixeltools deck cards.pdf --paper letter
pixeltools deck cards --theme midnight --back guilloche --back-text "A & B"
pixeltools deck words.pdf --cards list.xlsx --two-sided --size index
pixeltools deck family.pdf --cards photos/ --captions
pixeltools deck zoo.pdf --cards set:animals --language "fr,en"
pixeltools deck --new creature my-game
pixeltools deck out --layout my-game --guides --watch
pixeltools deck seeds.png --preview-seeds 12 --theme random
pixeltools deck cards --court QH=mum.jpg --court-name QH=Mum
pixeltools deck box.pdf --format box --title "Family Snap"
pixeltools deck sprites --format atlas --width 200
"""
# A flag, the flags that make no sense beside it, and why.
_CLASHES = {
    "layout": (
        ("double", "two_sided", "fit", "captions"),
        "a layout file sets its cards' copies, backs, pictures and captions itself",
    ),
    "as_is": (
        ("layout", "double", "two_sided", "fit", "captions"),
        "finished cards are printed as they are",
    ),
    "two_sided": (("double",), "a flashcard needs no second copy"),
    "preview_seeds": (
        ("cards", "layout", "as_is", "only", "guides", "watch", "list", "new", "print_layout", "print_theme"),
        "the sheet shows the same few cards of each seed's standard deck",
    ),
}
_MAX_SEEDS = 60


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s OUT [options]\n       %(prog)s OUT --cards FOLDER|FILE [options]"
    parser.add_argument(
        "output",
        nargs="?",
        metavar="OUT",
        help="a .pdf file to print, or a folder for the cards' files; for --preview-seeds, also a picture",
    )
    add = deck_options.add_own_cards(parser).add_argument
    add("--two-sided", action="store_true", help="make flashcards: put each card's partner on its reverse")
    add("--double", action="store_true", help="make two of each row that has no partner, for a memory game")
    add(
        "--has-bleed",
        type=parsing.checked(parse_bleed),
        metavar="BLEED",
        help="with --as-is, the bleed that the images already have: mpc, tgc, none, or a length such as 3mm "
        "(default: judged by their size)",
    )
    add = deck_options.add_look(parser).add_argument
    add(
        "--index",
        choices=("auto", "standard", "jumbo"),
        default="auto",
        help="the size of the corner letters (default: auto, which is jumbo on small cards)",
    )
    add(
        "--preview-seeds",
        type=parsing.number(1, _MAX_SEEDS),
        metavar="N",
        help=f"write one picture of N decks to choose from, starting at --seed (at most {_MAX_SEEDS})",
    )
    add("--list", action="store_true", help="show the themes, backs, sizes, layouts and sets")
    court_options.add_courts(parser)
    add = parser.add_argument_group("designing").add_argument
    add("--new", metavar="NAME", help="start a project in the folder OUT: board, creature, party or trivia")
    add(
        "--print-layout", metavar="NAME", help="print a shipped layout to edit, such as word, picture or game"
    )
    add("--print-theme", action="store_true", help="print the theme as a commented file to start from")
    add("--guides", action="store_true", help="mark where the card is cut, its safe zone and each slot's box")
    add(
        "--only",
        action="append",
        metavar="NAME",
        help="draw only the card of this name, in which * stands for any text; may repeat",
    )
    add(
        "--watch",
        action="store_true",
        help="keep running, and redraw the cards whenever one of their files is saved",
    )
    deck_output.add_output(parser)
    parser.list_as_common("--cards", "--two-sided", "--layout", "--theme", "--size", "--paper", "--list")


def run(arguments: argparse.Namespace) -> None:
    if arguments.preview_seeds:
        _check_clashes(arguments)
    if arguments.list:
        return _print_choices()
    if arguments.new or arguments.print_layout or arguments.print_theme:
        return _write_starter(arguments)
    if not arguments.output:
        raise UsageError("say where the deck goes: a PDF or a folder, as in: pixeltools deck cards.pdf")
    _check_flags(arguments)
    if arguments.preview_seeds:
        return _preview_seeds(arguments)
    exporter = deck_output.chosen_exporter(arguments)
    if arguments.only and exporter.name == "box":
        raise UsageError("--only does not go with a box, which holds the whole deck. Leave it out.")
    if arguments.only and exporter.is_print_order:
        raise UsageError(
            "--only would leave an order with some of its cards. Look at them as PNG files instead."
        )
    if arguments.guides and exporter.is_print_order:
        raise UsageError("--guides would be printed on the order's cards. Look at them as PNG files instead.")
    if not exporter.takes_deck:
        return _export_retro(arguments)
    if arguments.watch:
        return _watch(arguments)
    return deck_output.export(_prepare_deck(arguments), arguments, only=arguments.only or ())


def _check_clashes(arguments: argparse.Namespace) -> None:
    for name, (others, reason) in _CLASHES.items():
        for other in others:
            if getattr(arguments, name) and getattr(arguments, other):
                raise UsageError(f"{flag(other)} does not go with {flag(name)}: {reason}. Leave it out.")


def _check_flags(arguments: argparse.Namespace) -> None:
    _check_clashes(arguments)
    if (people := court_options.given_flags(arguments)) and (arguments.cards or arguments.layout):
        raise UsageError(
            f"{flag(people[0])} does not go with --{'layout' if arguments.layout else 'cards'}: "
            "only the standard deck has courts. Leave one out."
        )
    if arguments.index != "auto" and arguments.cards and is_set(arguments.cards):
        raise UsageError(
            f"--index does not go with {arguments.cards}: its cards have no corner index. Leave it out."
        )
    if arguments.language is not None and not arguments.cards:
        raise UsageError("--language is for a children's set. Add --cards set:animals or --cards set:shapes.")
    if arguments.double and not arguments.cards:
        raise UsageError("--double makes two of each row of a sheet. Add --cards FILE.")
    if arguments.two_sided and not arguments.cards:
        raise UsageError("--two-sided makes flashcards from a sheet. Add --cards FILE.")
    if arguments.has_bleed and not arguments.as_is:
        raise UsageError("--has-bleed is for finished cards. Add --as-is, or to add a bleed, write --bleed.")
    for folder in filter(None, (arguments.cards, arguments.courts)):
        if os.path.isdir(folder) and is_same_file(folder, arguments.output):
            raise UsageError("the cards would replace your pictures. Choose another folder for OUT.")


def _prepare_deck(arguments: argparse.Namespace) -> "Deck":
    deck = _build_deck(arguments)
    deck_options.report_warnings(deck, arguments.quiet)
    if arguments.guides:
        from .card_selection import add_guides

        return add_guides(deck)
    return deck


def _build_deck(arguments: argparse.Namespace) -> "Deck":
    from procedural.cards.deck import Deck
    from procedural.cards.looks import theme_files, with_font

    look = deck_options.look_of(arguments)
    theme = look["theme"]
    look["theme"] = with_font(theme, arguments.font)
    sheet = sheet_options_of(arguments)
    own = deck_options.own_cards_of(arguments, sheet)
    if arguments.layout:
        deck = Deck.from_layout(arguments.layout, cards=arguments.cards, **look, **sheet._asdict())
    elif arguments.as_is:
        deck = Deck.as_is(arguments.cards, has_bleed=arguments.has_bleed, **look)
    elif arguments.cards:
        deck = Deck.custom(
            arguments.cards, pairs=arguments.double, two_sided=arguments.two_sided, **look, **own
        )
    elif court_options.given_flags(arguments):
        seating = court_options.seating_of(arguments)
        courts = {card.name: portrait for card, portrait in seating.portraits.items()}
        deck = Deck.standard(**look, index=arguments.index, courts=courts)
        deck.warnings[:0], deck.notes = seating.warnings, seating.notes
    else:
        deck = Deck.standard(**look, index=arguments.index)
    deck.warnings[:0] = theme.warnings()
    deck.sources |= theme_files(theme, look["theme"]) | deck_options.theme_sources(arguments)
    return deck


def _preview_seeds(arguments: argparse.Namespace) -> None:
    from .previewing import preview_seeds

    preview_seeds(arguments, lambda seed: _build_deck(argparse.Namespace(**vars(arguments) | {"seed": seed})))


def _watch(arguments: argparse.Namespace) -> None:
    from procedural.sheets.opening import parse_sheet_path
    from procedural.typography.font_files import split_style

    from .watching import CardCache, watch

    def export(cache: CardCache) -> set[Path]:
        deck = _prepare_deck(arguments)
        deck_output.export(deck, arguments, only=arguments.only or (), cache=cache)
        return deck.sources

    given = [arguments.layout, arguments.cards, arguments.theme, arguments.back]
    given += [split_style(font)[0] for font in arguments.font or ()]
    given += [arguments.theme_from, arguments.courts, *(photo for _, photo in arguments.court or ())]
    named = [
        path.absolute() for name in filter(None, given) if (path := parse_sheet_path(name).file).exists()
    ]
    if not named:
        _prepare_deck(arguments)  # Says so, if a name is wrong.
        if arguments.cards and is_set(arguments.cards):
            raise UsageError(
                "--watch needs a file of your own, and a set has none. Add a --theme file, or leave it out."
            )
        raise UsageError(
            "--watch needs a file of your own to watch. Add --layout, --cards, --courts or a --theme file."
        )
    deck_options.own_cards_of(arguments, sheet_options_of(arguments))
    named += [inner for path in named if (inner := path / "layout.toml").is_file()]
    watch(export, named, Path(arguments.output))


def _print_choices() -> None:
    from procedural.cards.artwork.backs.back import style_names
    from procedural.cards.layouts.reading import shipped_layouts
    from procedural.cards.sizes import MM, SIZES
    from procedural.cards.themes.theme import Theme

    print("Themes:", ", ".join(dict.fromkeys([*Theme.names(), "random"])))
    print("Backs: ", ", ".join(["auto", *style_names()]))
    print("Sizes: ", ", ".join(f"{name} ({w / MM:.0f}x{h / MM:.0f}mm)" for name, (w, h) in SIZES.items()))
    print("Layouts:", ", ".join(shipped_layouts()))
    print("Children's sets, for --cards:")
    for name, description in SETS.items():
        print(f"  {PREFIX + name:<13} {description}")
    print("Languages:", ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items()))


def _write_starter(arguments: argparse.Namespace) -> None:
    from . import starters

    if arguments.new:
        return starters.new_project(arguments.new, arguments.output, arguments.quiet, arguments.force)
    if arguments.print_layout:
        return starters.print_layout(arguments.print_layout, arguments.output, arguments.force)
    back = arguments.back
    changes = {
        # A theme's paths start from its own folder, wherever it is saved.
        "back_style": os.path.abspath(back) if back and os.path.isfile(back) else back,
        "back_text": arguments.back_text,
        "back_color": arguments.back_color,
    }
    given = {name: value for name, value in changes.items() if value is not None}
    theme = replace(deck_options.theme_of(arguments), **given)
    return starters.print_toml(theme.to_toml(), arguments.output, "theme", arguments.force)


def _export_retro(arguments: argparse.Namespace) -> None:
    from procedural.export.formats.retro import SHEET_FILE, export_retro, retro_warnings

    if arguments.cards or arguments.layout or arguments.only or arguments.guides or arguments.watch:
        raise UsageError(
            "the retro sheet holds only the standard cards. For small sprites, use --format atlas."
        )
    if court_options.given_flags(arguments):
        raise UsageError(
            "the retro sheet is too small for photos and names. For sprites, use --format atlas."
        )
    has_back = arguments.back or arguments.back_text or arguments.back_color
    if has_back or arguments.size not in (None, "poker") or arguments.index != "auto":
        raise UsageError(
            "the retro sheet has a fixed size and fixed backs. Only a theme's colours apply to it."
        )
    theme = deck_options.theme_of(arguments)
    warn([*theme.warnings(), *retro_warnings(theme)])
    check_not_inputs([Path(arguments.output, SHEET_FILE)], deck_options.theme_sources(arguments))
    export_retro(arguments.output, theme, force=arguments.force)
    if not arguments.quiet:
        say(f"Wrote {SHEET_FILE} to {arguments.output}.")
