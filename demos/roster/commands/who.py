"""Say whose results are whose, after ids or names in the class list have changed.

With no option, it lists the results in doubt, and suggests who each student is now.
"""

import argparse

from demos.roster.class_results import ClassResults
from demos.roster.results import Player, results_path
from demos.roster.students import Student, name_and_id
from pixeltools import PixeltoolsError
from pixeltools.cli import parsing
from pixeltools.errors import UsageError, counted, series
from pixeltools.runtime import quote_path, quote_word

from . import add_roster, load_roster

EXAMPLES = """
pixeltools roster who class.csv
pixeltools roster who class.csv --accept
pixeltools roster who class.csv --same "Jon Smith=John Smith" --left "Ann Lee"
pixeltools roster who class.csv --new-class
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s ROSTER [options]"
    add_roster(parser, sections=False)
    add = parser.add_argument
    add(
        "--accept",
        action="store_true",
        help="take the suggestions, except for students named by --same or --left",
    )
    add(
        "--same",
        type=_parse_pair,
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="the results of OLD belong to the student NEW, each by name or id; may repeat",
    )
    add(
        "--left",
        action="append",
        default=[],
        metavar="OLD",
        help="the student OLD, by name or id, has left the class; may repeat",
    )
    add("--new-class", action="store_true", help="this is another class: set all the earlier results aside")
    parser.list_as_common("--accept", "--same", "--left", "--new-class")


def _parse_pair(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old.strip() and new.strip()):
        raise argparse.ArgumentTypeError(f'{text!r} is not OLD=NEW. Write it as "Jon Smith=John Smith".')
    return old, new


def run(arguments: argparse.Namespace) -> None:
    has_answers = arguments.accept or arguments.same or arguments.left
    if arguments.new_class and has_answers:
        raise UsageError("--new-class sets all results aside. Leave out --accept, --same and --left.")
    roster = load_roster(arguments)
    results = ClassResults(roster)
    if not (results.totals or results.uncredited):
        print(f"There are no results in {results_path(results.path)} yet.")
        return
    if arguments.new_class:
        print(f"The earlier results are now in {results.start_afresh()}.")
        return
    answers = {question.player: question.likeliest for question in results.questions if arguments.accept}
    answers |= {_find_player(results, old): roster.find(new) for old, new in arguments.same}
    answers |= dict.fromkeys(_find_player(results, old) for old in arguments.left)
    if answers:
        results.answer(answers)
        for player, student in answers.items():
            print(f"{player} {_describe(student)}.")
    _list_questions(ClassResults(roster), quote_path(arguments.roster))


def _find_player(results: ClassResults, text: str) -> Player:
    players = list(dict.fromkeys([*(question.player for question in results.questions), *results.former]))
    found = [one for one in players if text.strip().casefold() in map(str.casefold, (*one, str(one)))]
    if len(found) > 1:
        raise PixeltoolsError(
            f"{text!r} fits {series(quote_word(str(one)) for one in found)}. Write one of those."
        )
    if not found:
        hint = (
            f"Write one such as {quote_word(str(players[0]))}."
            if players
            else "Every result has its student."
        )
        raise PixeltoolsError(f"no results are stored under a former name or id {text!r}. {hint}")
    return found[0]


def _describe(student: Student | None) -> str:
    return f"is now {name_and_id(student)}" if student else "has left"


def _list_questions(results: ClassResults, roster: str) -> None:
    if not results.questions:
        print("No results are in doubt.")
        return
    for player, games, likeliest in results.questions:
        print(f"{player}, with {counted(games, 'game')}, {_describe(likeliest)}?")
    print(f"\nIf that is right, run: pixeltools roster who {roster} --accept")
    print(
        'To correct a line, add --same "OLD=NEW" or --left OLD. For another class under this name, use --new-class.'
    )
