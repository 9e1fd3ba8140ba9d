"""Writes docs/reference.md from the commands' parsers and the public docstrings: `python -m scripts.make_reference`.

It reads the parsers' own strings and not argparse's formatted help, which varies with the terminal and with Python.
"""

import argparse
import inspect
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from demos.roster.ranking import Standing
from pixeltools.cli.main import _all_commands
from pixeltools.cli.parsing import Parser
from pixeltools.color.main_colors import Swatch
from pixeltools.recoloring.report import Report

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"
OPENING = """\
<!-- Written by `python -m scripts.make_reference`. To change it, change the help or the docstring, and run that. -->

# Reference

This page lists every [command](#the-command-line) with its flags, and every public name in [Python](#python). These
names and flags keep working from release to release, or have an upgrade step in the [changelog](../CHANGELOG.md).
Anything else may change."""
COMMANDS_OPENING = """\
## The command line

A flag means the same in every command. The exit status is 0 for success, 1 for a problem with a file or its content,
2 for a wrong command line, and 130 for a stop by Ctrl-C or a signal. Redirected output is UTF-8 on every system.
Every command takes `--help`, and `pixeltools --version` shows the version."""
PYTHON_OPENING = """\
## Python

Points are `(x, y)` from the top left. Pixels are numpy arrays, `(H, W, 3 or 4)`, with straight alpha, and no function
changes its input. Most docstrings also have an example, which `help()` shows."""


class Subject(NamedTuple):
    title: str
    package: str
    guide: str
    names: str


SUBJECTS = [
    Subject("Image files and errors", "pixeltools", "image-files.md", "load save PixeltoolsError"),
    Subject(
        "Recolouring", "pixeltools", "recolouring.md", "recolor select recolor_file recolor_files Report"
    ),
    Subject("Palettes", "pixeltools", "graphics.md", "palette Swatch load_palette save_palette"),
    Subject("Pictures", "pixeltools", "drawing.md", "Picture Shadow"),
    Subject(
        "Regions",
        "pixeltools",
        "drawing.md",
        "Region circle ellipse rect polygon star half_plane sector path stroke mask where union outline offset",
    ),
    Subject("Paints", "pixeltools", "drawing.md", "Paint linear_gradient radial_gradient image_paint"),
    Subject("The paint bucket", "pixeltools", "drawing.md", "flood_fill connected_area"),
    Subject(
        "Patterns and dot paintings",
        "procedural",
        "drawing.md",
        "stripes checks dots chevrons scales rays noise noise_at paint_dots",
    ),
    Subject("Setting text", "procedural", "text.md", "text paragraph Paragraph FontFamily"),
    Subject("Decks", "procedural", "decks.md", "Deck Card Portrait Theme"),
    Subject(
        "Exports",
        "procedural",
        "decks.md",
        "export_png export_svg export_pdf export_box export_atlas export_tts export_tgc export_mpc export_retro "
        "SpriteSheet",
    ),
    Subject("The memory game", "demos.memory", "games.md", "Game"),
    Subject(
        "Class lists", "demos.roster", "roster.md", "Roster Student make_groups make_deck standings Standing"
    ),
]
# Classes that users get from a function, and never import.
RESULTS = {"Report": Report, "Swatch": Swatch, "Standing": Standing}
# Classes that users call. Any other is made by a method or a function.
CONSTRUCTED = {"Picture", "Shadow", "FontFamily", "Card", "Deck", "SpriteSheet", "Student", "Portrait"}
# A class's public members. Its others are for this project's own use.
MEMBERS = {
    "Report": "input output changed total share warnings skipped error remarks",
    "Swatch": "color hex share name",
    "Picture": "width height fill get_color render from_image moved scaled rotated mirrored",
    "Region": "bounds contains moved scaled rotated mirrored",
    "Paint": "moved scaled rotated mirrored",
    "Paragraph": "lines size width height fits region draw",
    "FontFamily": "regular bold italic bold_italic emoji fallback",
    "Deck": "cards back size warnings notes sources standard custom from_layout as_is load with_back row_of",
    "Card": "name rank suit color match count back size picture render",
    "Portrait": "path name crop",
    "Theme": "load random from_picture names to_toml warnings",
    "SpriteSheet": "sprite scene cell_at",
    "Game": "cards face_up hinted hints_left scores turn over winners deal flip turn_over hint",
    "Roster": "students warnings load find",
    "Student": "id name preferred_name email section photo",
    "Standing": "id name games wins cards match_rate hints enrolled in_doubt",
}


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def link(text: str, heading: str) -> str:
    return f"[{text}](#{anchor(heading)})"


def escape(text: str) -> str:
    """Put text on one line, and keep Markdown from reading marks in it, except for code spans."""
    parts = re.split(r"(`[^`]*`)", " ".join(text.split()))
    parts[::2] = (re.sub(r"([*<\\])", r"\\\1", part) for part in parts[::2])
    return "".join(parts)


def table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def code_block(code: str) -> str:
    """Fence code as plain text, since the tests run a block of sh or python, and ruff reformats one."""
    return f"```text\n{code.strip()}\n```"


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


# The command line


class Flag(NamedTuple):
    """A flag's row: its names, what follows them, and its help."""

    names: str
    value: str
    help: str


def commands(modules: Mapping[str, str], prefix: str = "pixeltools") -> Iterator[tuple[str, Parser]]:
    """Yield each command's full name and parser, with its own commands after it."""
    for name, module in sorted(modules.items()):
        command = import_module(module)
        parser = Parser(f"{prefix} {name}", command.__doc__, command.EXAMPLES)
        command.add_arguments(parser)
        yield parser.prog, parser
        yield from commands(getattr(command, "SUBCOMMANDS", {}), parser.prog)


def help_text(text: str) -> str:
    """Escape a help text, and set the flags that it names as code."""
    return escape(re.sub(r"(pixeltools \w+ )?--[a-z][a-z-]*", r"`\g<0>`", text))


def flag_of(action: argparse.Action) -> Flag:
    value = str(action.metavar or "|".join(action.choices or [action.dest.upper()]))
    if not action.option_strings:
        return Flag(value, "", help_text(action.help or ""))
    names = ", ".join(f"`{name}`" for name in action.option_strings)
    return Flag(names, "" if action.nargs == 0 else value, help_text(action.help or ""))


def flag_groups(parser: Parser) -> dict[str, list[Flag]]:
    """Return a command's flags by their groups' titles, in the order of its help."""
    return {
        str(group.title): [flag_of(action) for action in group._group_actions if action.dest != "help"]
        for group in sorted(parser._action_groups, key=lambda group: group is parser._optionals)
    }


def find_shared_flags(parsers: Iterable[Parser]) -> dict[Flag, str]:
    """Map each flag that several commands have, with the same help, to the title that it usually stands under."""
    titles: dict[Flag, Counter[str]] = defaultdict(Counter)
    for parser in parsers:
        for title, flags in flag_groups(parser).items():
            for flag in () if title in ("arguments", "common") else flags:
                titles[flag][title] += 1
    return {flag: counts.most_common(1)[0][0] for flag, counts in titles.items() if counts.total() > 1}


def group_heading(title: str) -> str:
    return capitalized(title.partition(" (")[0])


def flag_table(heading: str, flags: Iterable[Flag]) -> str:
    return table((heading, "Meaning"), ((f"{flag.names} {flag.value}".strip(), flag.help) for flag in flags))


def command_section(parser: Parser, shared: Mapping[Flag, str]) -> Iterator[str]:
    yield f"### `{parser.prog}`"
    yield from map(help_text, str(parser.description).split("\n\n"))
    forms = str(parser.usage).replace("%(prog)s", parser.prog).splitlines()
    examples = str(parser.epilog)
    yield code_block("usage: " + "\n   or: ".join(map(str.strip, forms)) + f"\n\n{examples}")
    elsewhere = defaultdict(list)
    for title, flags in flag_groups(parser).items():
        own = [flag for flag in flags if title == "common" or flag not in shared]
        for flag in flags:
            if flag not in own:
                elsewhere[group_heading(shared[flag])].append(flag.names)
        if own:
            yield flag_table(group_heading(title), own)
    if elsewhere:
        yield "It also takes these shared flags:"
        yield "\n".join(f"- {link(title, title)}: {', '.join(names)}" for title, names in elsewhere.items())


def command_sections() -> Iterator[str]:
    parsers = dict(commands(_all_commands()))
    shared = find_shared_flags(parsers.values())
    yield COMMANDS_OPENING
    yield table(
        ("Command", "What it does"),
        ((link(f"`{name}`", name), str(one.description).splitlines()[0]) for name, one in parsers.items()),
    )
    for parser in parsers.values():
        yield from command_section(parser, shared)
    yield "## Shared flags"
    yield "Each command above says which of these it takes."
    for title in sorted(set(shared.values()), key=lambda title: (title == "other", title.lower())):
        yield f"### {group_heading(title)}"
        yield from (f"{note}." for note in re.findall(r"\((.*)\)", title))
        yield flag_table("Flag", (flag for flag in shared if shared[flag] == title))


# Python


class Docstring(NamedTuple):
    """A docstring without its examples. An entry is one or several names, and what is said of them."""

    paragraphs: list[str]
    arguments: list[tuple[str, str]]
    attributes: list[tuple[str, str]]
    returns: str


def parse_entries(section: str) -> list[tuple[str, str]]:
    parts = re.split(r"^ +(\**\w+(?:, \w+)*): ", section, flags=re.MULTILINE)
    return list(zip(parts[1::2], map(escape, parts[2::2]), strict=True))


def parse_docstring(value: object) -> Docstring:
    paragraphs, sections = [], defaultdict(str)
    for block in (inspect.getdoc(value) or "").split("\n\n"):
        if heading := re.match(r"(Args|Attributes|Returns):\n", block):
            sections[heading[1]] = block[heading.end() :]
        elif not block.startswith((">>>", "Example:", " ")):
            paragraphs.append(escape(block))
    arguments, attributes = parse_entries(sections["Args"]), parse_entries(sections["Attributes"])
    return Docstring(paragraphs, arguments, attributes, escape(sections["Returns"]))


def call(function: Any) -> str:
    """Return a signature without its types, and without `self`."""
    parameters = inspect.signature(function).parameters.values()
    return str(
        inspect.Signature([one.replace(annotation=one.empty) for one in parameters if one.name != "self"])
    )


def signature_block(name: str, function: Any) -> str:
    lines = textwrap.wrap(name + call(function), 100, subsequent_indent="    ", break_on_hyphens=False)
    return code_block("\n".join(lines))


def entry_table(heading: str, entries: Iterable[tuple[str, str]]) -> str:
    return table(
        (heading, "Meaning"), ((re.sub(r"[*\w]+", r"`\g<0>`", names), text) for names, text in entries)
    )


def function_section(name: str, function: Any) -> Iterator[str]:
    docstring = parse_docstring(function)
    yield signature_block(name, function)
    yield from docstring.paragraphs
    if docstring.arguments:
        yield entry_table("Argument", docstring.arguments)
    if docstring.returns:
        yield f"**Returns:** {docstring.returns}"


def class_section(name: str, value: type, described: dict[object, str]) -> Iterator[str]:
    """Describe a class and its members. `described` has the headings of the methods that are on the page already."""
    docstring = parse_docstring(value)
    members = {member: getattr(value, member, None) for member in MEMBERS.get(name, "").split()}
    yield from function_section(name, value) if name in CONSTRUCTED else docstring.paragraphs
    attributes = [entry for entry in docstring.attributes if entry[0].split(", ")[0] in members]
    attributes += [
        (key, escape(one.__doc__ or "")) for key, one in members.items() if isinstance(one, property)
    ]
    if attributes:
        yield entry_table("Attribute", attributes)
    methods = {key: one for key, one in members.items() if inspect.isfunction(one) or inspect.ismethod(one)}
    if inherited := [link(f"`{key}`", described[one]) for key, one in methods.items() if one in described]:
        yield f"It also has {', '.join(inherited)}."
    for key, method in methods.items():
        if method not in described:
            described[method] = f"{name}.{key}"
            yield f"##### `{name}.{key}`"
            yield from function_section(f"{name}.{key}", method)


def name_heading(name: str) -> str:
    """A class is marked as one, so that `Paragraph` and `paragraph` get different anchors."""
    return f"class `{name}`" if name[0].isupper() else f"`{name}`"


def python_sections() -> Iterator[str]:
    yield PYTHON_OPENING
    yield table(
        ("Subject", "Import from", "Names"),
        (
            (
                link(subject.title, subject.title),
                f"`{subject.package}`",
                ", ".join(link(f"`{name}`", name_heading(name)) for name in subject.names.split()),
            )
            for subject in SUBJECTS
        ),
    )
    described: dict[object, str] = {}
    for subject in SUBJECTS:
        yield f"### {subject.title}"
        yield f"Import from `{subject.package}`. [The manual]({subject.guide}) has examples."
        for name in subject.names.split():
            value = RESULTS.get(name) or getattr(import_module(subject.package), name)
            yield f"#### {name_heading(name)}"
            if name in RESULTS:
                yield "*It is only returned, and cannot be imported from there.*"
            yield from (
                class_section(name, value, described)
                if inspect.isclass(value)
                else function_section(name, value)
            )


def make_page() -> str:
    return "\n\n".join([OPENING, *command_sections(), *python_sections()]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(make_page(), encoding="utf-8", newline="\n")
