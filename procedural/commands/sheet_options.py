"""The flags that say how to read a sheet, for every command that reads one."""

import argparse

from pixeltools.cli import parsing
from pixeltools.errors import UsageError
from procedural.sheets.options import IGNORE, SheetOptions
from procedural.sheets.text_encodings import check_encoding


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "reading a sheet (FILE.xlsx#Name takes one sheet of a workbook)"
    ).add_argument
    add(
        "--column",
        type=_parse_column,
        action="append",
        metavar="KIND=HEADING",
        help="say what a column holds, by its heading or its position from 1, such as title=Wort or id=2; "
        "ignore=HEADING leaves it out; may repeat",
    )
    add("--no-header", action="store_true", help="the first row is an entry, not headings")
    add(
        "--encoding",
        type=parsing.checked(check_encoding),
        metavar="NAME",
        help="the encoding of a text file that is not Unicode, such as windows-1250 or mac-roman (default: a guess)",
    )


def sheet_options_of(arguments: argparse.Namespace) -> SheetOptions:
    columns: dict[str, str | list[str]] = {}
    given: list[tuple[str, str]] = arguments.column or []
    for kind, heading in given:
        if kind == IGNORE:
            columns[kind] = [name for other, name in given if other == IGNORE]
        elif columns.setdefault(kind, heading) != heading:
            raise UsageError(f"--column gives {kind} both {columns[kind]!r} and {heading!r}. Keep one.")
    return SheetOptions(columns or None, arguments.encoding, arguments.no_header)


def _parse_column(text: str) -> tuple[str, str]:
    kind, _, heading = text.partition("=")
    if not heading.strip():
        raise argparse.ArgumentTypeError(
            f"{text!r} is not KIND=HEADING, as in title=Wort, title=2 or ignore=Notes."
        )
    return kind.strip().lower().replace("-", "_"), heading
