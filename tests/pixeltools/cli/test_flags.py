"""Every help starts with a few common flags, and a flag means the same in every command."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from pixeltools.cli.main import _all_commands
from scripts.make_reference import commands
from tests.locations import ROOT

PARSERS = {name.removeprefix("pixeltools "): parser for name, parser in commands(_all_commands())}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


@pytest.mark.parametrize("name", PARSERS)
def test_a_help_is_brief_at_the_top_and_grouped_below(name, cli):
    usage, *parts = cli(f"{name} --help").out.split("\n\n")
    assert len(usage.splitlines()) <= 2
    assert max(map(len, usage.splitlines())) <= 80
    groups = {part.partition(":\n")[0]: re.findall(r"^  -\S+", part, re.MULTILINE) for part in parts}
    counts = {title: len(flags) for title, flags in groups.items() if flags}
    if name != "roster":  # which has only commands
        assert next(iter(counts)) == "common"
    assert max(counts.values()) <= 7
    assert list(counts)[-1] == "other"
    assert set(groups["other"]) <= {"  -h,", "  -q,", "  --seed"}
    assert all(action.help for action in PARSERS[name]._actions)


def test_a_flag_takes_the_same_kind_of_value_in_every_command():
    kinds = defaultdict(set)
    for parser in PARSERS.values():
        for action in parser._actions:
            for flag in action.option_strings:
                kinds[flag].add((type(action).__name__, action.metavar or action.dest.upper()))
    assert {flag: found for flag, found in kinds.items() if len(found) > 1} == {}


@pytest.mark.parametrize("name", PARSERS)
def test_every_flag_is_in_the_help(name):
    taken = {flag for flag in PARSERS[name]._option_string_actions if flag.startswith("--")}
    assert taken <= flags_in(PARSERS[name].format_help())


def test_the_manuals_examples_use_the_flags_that_the_help_shows():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for line in re.findall(r"^pixeltools (.*)", page.read_text(encoding="utf-8"), re.MULTILINE):
            name = max((one for one in PARSERS if f"{line} ".startswith(f"{one} ")), key=len)
            assert flags_in(line) <= flags_in(PARSERS[name].format_help()), line


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("recolor a.png b.png --colourway teal", "Did you mean '--colorway'?"),
        ("recolor a.png b.png --width 512", "See 'pixeltools recolor --help'."),
        ("recolor a.png b.png --to", "Write --to COLOR. If it starts with #, put it in quotes.\n"),
        ("recolor a.png b.png --to teal --to navy", "repeat --colorway"),
        *(
            (f"recolor a.png --out-dir b --colorway {several}", "Repeat --colorway for each")
            for several in ("teal,gold", "a=teal,b=gold", "teal,brand=#6b21a8", "#008080,#ffdb58")
        ),
        ("recolor a.png b.png --remove-metadata", "--strip"),
        ("recolor a.png b.png --remove-background", "--from white --to transparent"),
        ("play memory --pairs", "Write --pairs N.\n"),
        ("roster groups class.csv --sizes 2", "See 'pixeltools roster groups --help'."),
        ("roster groups class.csv --size 2", "Did you mean '--group-size'?"),
        ("roster class.csv", "groups, deck, standings"),
        ("deck words.csv cards.pdf", "pixeltools deck OUT --cards FOLDER|FILE"),
        ("deck words.csv", "pixeltools deck cards.pdf --cards words.csv"),
        ("deck zoo.pdf --cards animals", "--cards set:animals"),
    ],
)
def test_a_newcomers_slip_is_shown_the_way_out(line, way_out, refused):
    assert way_out in refused(line, status=2)


def test_a_project_is_not_taken_for_a_folder_of_pictures(cli, refused):
    cli("deck --new creature game")
    assert "--layout in place of --cards" in refused("deck out.pdf --cards game", status=2)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [("", "long edge."), ("--duplex short", "short edge."), ("--duplex none", "actual size.")],
)
def test_a_pdf_says_how_to_print_it(flags, advice, cli):
    Path("words.txt").write_text("cat\n")
    assert cli(f"deck out.pdf --cards words.txt --dpi 20 {flags}").err.endswith(f"{advice}\n")


def test_whoever_gives_no_source_learns_that_it_is_red(cli):
    for color in ("red", "blue"):
        Path(f"{color}.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="{color}"/></svg>'
        )
    note = "Without --from, only red changes."
    assert note in cli("recolor blue.svg out.svg --to teal").err
    assert note not in cli("recolor red.svg out.svg --to teal").err
    assert note not in cli("recolor blue.svg out.svg --from green --to teal").err
    batch = cli("recolor red.svg blue.svg --colorway teal --out-dir ways")
    assert f"Nothing changed in 1 file (blue.svg). {note}" in batch.err
