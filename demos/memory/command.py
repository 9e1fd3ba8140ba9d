"""Find the matching pairs, alone or with up to 27 players."""

import argparse
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from pixeltools import PixeltoolsError
from pixeltools.cli import parsing
from pixeltools.cli.terminal import warn
from pixeltools.errors import UsageError
from pixeltools.files.formats import without_fragment
from procedural.commands.deck_options import add_own_cards, add_theme, own_cards_of, tell_about
from procedural.commands.sheet_options import sheet_options_of
from procedural.sheets.options import SheetOptions

from ..launch import play
from ..roster.class_lists import SCHEMA as ROSTER_SCHEMA
from ..roster.students import Roster, records_of, totals_of
from ..ui.options import Comfort, add_window_options, seed_of
from . import saves
from .rules import Game
from .seats import Seat, computer_seat, named, parse_count, parse_seats
from .session import Session
from .settings import MOST_PAIRS, Settings

if TYPE_CHECKING:
    from ..ui.screen import Screen

TITLE, PLACE_IN_MENU = "Memory", 1
EXAMPLES = """
pixeltools play memory
pixeltools play memory --players Ada,Bo,cpu:expert --pairs 12
pixeltools play memory --deck cards --auto-turn 2
pixeltools play memory --cards photos/
pixeltools play memory --layout creature
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        metavar="N|NAMES",
        help="a number, or names and cpu:easy, cpu:normal or cpu:expert with commas between",
    )
    add(
        "--roster",
        metavar="FILE",
        help="a class list; --players then takes its ids, and the result is recorded",
    )
    add("--pairs", type=parsing.number(1, MOST_PAIRS), metavar="N", help="play with only this many pairs")
    add(
        "--auto-turn",
        type=parsing.number(0, 3600, float),
        metavar="SECONDS",
        help="turn a mismatch over by itself",
    )
    group = parser.add_argument_group("cards")
    add_theme(group)
    group.add_argument("--back", metavar="FILE", help="a picture for the backs, or a back style")
    group.add_argument("--deck", metavar="FOLDER", help="a deck that pixeltools deck wrote")
    add_own_cards(parser)
    add_window_options(parser)


def run(arguments: argparse.Namespace) -> None:
    seed = seed_of(arguments)
    for_cards, for_roster = _sheet_options(arguments)
    roster = _roster(arguments, for_roster) if arguments.roster else None
    settings = Settings(
        theme=_absolute(arguments.theme),
        back=arguments.back and _absolute(arguments.back),
        folder=arguments.deck and os.path.abspath(arguments.deck),
        pairs=arguments.pairs,
        auto_turn=arguments.auto_turn,
        cards=arguments.cards and os.path.abspath(arguments.cards),
        roster=os.path.abspath(records_of(roster)) if roster else None,
        font=arguments.font and _absolute(arguments.font),
        layout=arguments.layout and _absolute(arguments.layout, os.path.exists),
        as_is=arguments.as_is,
        **own_cards_of(arguments, for_cards),
    )
    if arguments.deck and (arguments.cards or arguments.layout):
        other = "--cards" if arguments.cards else "--layout"
        raise UsageError(f"--deck and {other} both choose the cards. Give one of them.")
    deck = settings.deck
    tell_about(deck)
    seats = _students(roster, arguments.players) if roster else None
    with parsing.as_usage():
        seats = seats or (None if arguments.players is None else parse_seats(arguments.players))
        Game.deal(pairs=settings.pairs, deck=deck)  # Says now if there are too few pairs.

    def first() -> "Screen":
        from .start_screen import StartScreen
        from .table_screen import TableScreen

        if seats:
            return TableScreen(Session(settings, seats, seed))
        return StartScreen(settings, seed, table=TableScreen)

    play(first, Comfort.of(arguments))


def _sheet_options(arguments: argparse.Namespace) -> tuple[SheetOptions, SheetOptions]:
    """For the cards and for the roster. With both, each --column goes to the one that has its kind."""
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


def _roster(arguments: argparse.Namespace, options: SheetOptions) -> Roster:
    if not arguments.players:
        raise UsageError("say who plays, as in: --roster class.csv --players 007,012")
    roster = Roster.load(arguments.roster, **options._asdict())
    warn(roster.warnings)
    totals_of(roster)  # A damaged results file is better found now than after the game.
    return roster


def _students(roster: Roster, players: str) -> list[Seat]:
    entries = [entry.strip() for entry in players.strip(", ").split(",")]
    with parsing.as_usage():
        parse_count(str(len(entries)))
        seats = [
            computer_seat(entry) or Seat(roster[entry].short_name, student=roster[entry].id)
            for entry in entries
        ]
    if repeated := [seat.student for seat in seats if seat.student and seats.count(seat) > 1]:
        raise UsageError(f"{repeated[0]} is in --players twice. Give each student one seat.")
    try:
        if (earlier := saves.load()) and earlier.game.over:  # It was cut off just as it ended.
            saves.keep(earlier)
    except PixeltoolsError as error:
        warn([str(error)])
    return named(seats)


def _absolute(name: str, is_there: Callable[[str], bool] = os.path.isfile) -> str:
    """A saved game may be resumed from another folder. Names of themes and styles stay as they are."""
    return os.path.abspath(name) if is_there(without_fragment(name)) else name
