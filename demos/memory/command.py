"""Find the matching pairs, alone or with up to 27 players."""

import argparse
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from demos.launch import play
from demos.roster.class_lists import SCHEMA as ROSTER_SCHEMA
from demos.roster.students import Roster
from demos.ui.options import WindowOptions, add_window_options, seed_of
from pixeltools import PixeltoolsError
from pixeltools.cli import parsing, say, warn
from pixeltools.errors import UsageError
from pixeltools.files import without_fragment
from procedural.cards.artwork.sets.names import is_set, parse_languages
from procedural.commands.deck_options import add_back, add_own_cards, add_theme, own_cards_of
from procedural.commands.sheet_options import sheet_options_of
from procedural.sheets.options import SheetOptions

from .game_setup import GameSetup
from .lesson import seat_of
from .rules.game import Game
from .rules.seats import Seat, computer_seat, fill_names, parse_count, parse_seats
from .settings import MAX_AUTO_TURN, MAX_PAIRS, Settings
from .storage import saves
from .storage.choices import LastChoices

if TYPE_CHECKING:
    from demos.ui.screen import Screen

TITLE, PLACE_IN_MENU = "Memory", 1
EXAMPLES = """
pixeltools play memory
pixeltools play memory --players "Ada,Bo,cpu:expert" --pairs 12
pixeltools play memory --deck cards --auto-turn 2
pixeltools play memory --cards photos/
pixeltools play memory --cards set:animals --language "fr,en"
pixeltools play memory --roster class.csv
pixeltools play memory --layout creature
"""


def add_arguments(parser: parsing.Parser) -> None:
    add = parser.add_argument
    add(
        "--players",
        metavar="N|NAMES",
        help="skip the start screen: a number from 1 to 27, or names with commas between; "
        "cpu:easy, cpu:normal and cpu:expert are computer players",
    )
    add(
        "--roster",
        metavar="FILE",
        help="a class list, whose results are recorded; --players then takes its names or ids",
    )
    add(
        "--pairs",
        type=parsing.number(1, MAX_PAIRS),
        metavar="N",
        help=f"play with this many pairs, up to {MAX_PAIRS} "
        "(default: all, but 27 of a deck with over 40, and 6 of a children's set)",
    )
    add(
        "--auto-turn",
        type=parsing.number(0, MAX_AUTO_TURN, float),
        metavar="SECONDS",
        help="turn two cards that do not match face down after this time (default: wait for Turn over)",
    )
    group = parser.add_argument_group("look")
    add_theme(group)
    parser.set_defaults(theme=None)  # To tell whether it was given.
    add_back(group)
    add_own_cards(parser).add_argument(
        "--deck",
        metavar="FOLDER",
        help="a folder of PNG or SVG cards, or an atlas, that pixeltools deck wrote",
    )
    add_window_options(parser)
    parser.list_as_common("--players", "--pairs", "--cards", "--roster", "--auto-turn")


def run(arguments: argparse.Namespace) -> None:
    for_cards, for_roster = _sheet_options(arguments)
    given, seed = _given_settings(arguments, for_cards), seed_of(arguments)
    if arguments.players is None:
        setup = GameSetup.from_last_choices(seed, given)
    else:  # With no start screen to show them, earlier choices would be a surprise.
        setup = GameSetup(Settings(**given), seed, LastChoices.load()[0])
    settings = setup.settings
    warn(settings.warnings)
    for note in settings.deck.notes:
        say(f"note: {note}")
    with parsing.as_usage():
        Game.deal(pairs=arguments.pairs, deck=settings.deck)  # Says now if there are too few pairs.
    roster = None
    if arguments.roster:
        source = {"path": os.path.abspath(arguments.roster), **for_roster._asdict()}
        _record_interrupted_game()
        lesson = setup.open_class(source)
        roster = lesson.roster
        warn(roster.warnings)
        if lesson.results.questions and arguments.players is not None:  # Otherwise the window asks.
            raise PixeltoolsError(lesson.results.warnings(arguments.roster)[0])
    seats = None if arguments.players is None else _parse_players(arguments.players, roster)

    def open_game() -> "Screen":
        from .screen import first_screen

        return first_screen(setup, seats)

    play(open_game, WindowOptions.of(arguments))


def _given_settings(arguments: argparse.Namespace, for_cards: SheetOptions) -> dict[str, Any]:
    if arguments.deck and (arguments.cards or arguments.layout):
        other = "--cards" if arguments.cards else "--layout"
        raise UsageError(f"--deck and {other} both choose the cards. Give one of them.")
    cards = arguments.cards
    settings = {
        "theme": arguments.theme and _absolute(arguments.theme),
        "back": arguments.back and _absolute(arguments.back),
        "folder": arguments.deck and os.path.abspath(arguments.deck),
        "pairs": arguments.pairs,
        "auto_turn": arguments.auto_turn,
        "cards": cards and (cards if is_set(cards) else os.path.abspath(cards)),
        "font": arguments.font and _stored_fonts(arguments.font),
        "layout": arguments.layout and _absolute(arguments.layout, os.path.exists),
        "as_is": arguments.as_is,
        **_reading_of_cards(arguments, for_cards),
    }
    return {name: value for name, value in settings.items() if value is not None}


def _reading_of_cards(arguments: argparse.Namespace, sheet: SheetOptions) -> dict[str, Any]:
    """Check the flags for own cards. Where the start screen will choose the cards, --language may come alone."""
    if (
        arguments.language is None
        or arguments.cards
        or arguments.layout
        or arguments.deck
        or arguments.players
    ):
        return own_cards_of(arguments, sheet)
    with parsing.as_usage():
        language = ",".join(parse_languages(arguments.language))
    return own_cards_of(argparse.Namespace(**vars(arguments) | {"language": None}), sheet) | {
        "language": language
    }


def _sheet_options(arguments: argparse.Namespace) -> tuple[SheetOptions, SheetOptions]:
    """Split the sheet options between the cards and the roster. Each --column goes to the one with its field."""
    options = sheet_options_of(arguments)
    if not arguments.roster:
        return options, SheetOptions()
    if not (arguments.cards or arguments.layout):
        return SheetOptions(), options
    columns = options.columns or {}
    of_roster = {kind: columns[kind] for kind in columns if kind in ROSTER_SCHEMA.fields}
    of_cards = {kind: columns[kind] for kind in columns if kind not in of_roster}
    # A roster without headings needs its columns named. So --no-header goes with them, or else to the cards.
    return (
        SheetOptions(of_cards, options.encoding, options.no_header and bool(of_cards or not of_roster)),
        SheetOptions(of_roster, options.encoding, options.no_header and bool(of_roster)),
    )


def _parse_players(players: str, roster: Roster | None) -> list[Seat]:
    with parsing.as_usage():
        if roster is None:
            return parse_seats(players)
        entries = [entry.strip() for entry in players.strip(", ").split(",")]
        parse_count(str(len(entries)))
        seats = [computer_seat(entry) or seat_of(roster.find(entry)) for entry in entries]
    if repeated := [seat.student for seat in seats if seat.student and seats.count(seat) > 1]:
        raise UsageError(f"{repeated[0]} is in --players twice. Give each student one seat.")
    return fill_names(seats)


def _record_interrupted_game() -> None:
    try:
        saves.record_if_finished()
    except PixeltoolsError as error:
        warn([str(error)])


def _stored_fonts(fonts: list[str]) -> str | list[str]:
    from procedural.typography.font_files import split_style  # slow to import

    stored = [_absolute(font, lambda name: os.path.isfile(split_style(name)[0])) for font in fonts]
    return stored if len(stored) > 1 else stored[0]


def _absolute(name: str, is_there: Callable[[str], bool] = os.path.isfile) -> str:
    """Make a path absolute, so that a save resumes from any folder. Names of themes and styles stay as they are."""
    return os.path.abspath(name) if is_there(without_fragment(name)) else name
