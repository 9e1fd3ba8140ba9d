"""`deck --preview-seeds`: one sheet of several seeds' decks."""

import argparse
from collections.abc import Callable
from pathlib import Path

from pixeltools.cli import check_replaceable, parsing, progress_bar, say
from pixeltools.errors import UsageError, counted
from pixeltools.files import (
    PICTURE_SUFFIXES,
    SaveOptions,
    check_not_inputs,
    check_writable,
    format_of_output,
    permissions_from,
    record_writes,
    write_image,
)
from procedural.cards.deck import Deck
from procedural.export.seed_sheet import CARDS_PER_SEED, seed_sheet, shown_cards

from . import court_options, deck_options, deck_output

_FILE_NAME = "seeds.png"


def preview_seeds(arguments: argparse.Namespace, deck_of: Callable[[int], Deck]) -> None:
    for name in ("format", *deck_output.options_of(arguments)):
        if name != "width" and getattr(arguments, name) is not None:
            raise UsageError(
                f"{deck_options.flag(name)} does not go with --preview-seeds, which writes one picture. "
                "Leave it out."
            )
    path = _sheet_path(Path(arguments.output))
    decks = {seed: deck_of(seed) for seed in range(arguments.seed, arguments.seed + arguments.preview_seeds)}
    first = decks[arguments.seed]
    check_not_inputs([path], first.sources)
    if path != Path(arguments.output):  # Only its folder was named.
        check_replaceable([path], arguments.force)
    deck_options.report_warnings(first, arguments.quiet)
    shown = shown_cards(court_options.seating_of(arguments).portraits)
    with (
        deck_output.drawing_pool(path) as pool,
        progress_bar(CARDS_PER_SEED * len(decks), "card", arguments.quiet) as advance,
    ):
        sheet = seed_sheet(decks, shown, arguments.width, pool, advance)
    path.parent.mkdir(parents=True, exist_ok=True)
    with record_writes(path):
        write_image(sheet, path, None, SaveOptions(permissions=permissions_from(first.sources)))
    if not arguments.quiet:
        say(f"Wrote {counted(len(decks), 'seed')} to {path}. Give the one that you like as --seed N.")


def _sheet_path(output: Path) -> Path:
    if output.is_dir() or output.suffix.lower() not in (*PICTURE_SUFFIXES, ".pdf"):
        if output.is_file():
            raise UsageError(f"{output} is neither a picture nor a folder. Give a name such as {_FILE_NAME}.")
        output /= _FILE_NAME
    elif output.suffix.lower() in (".pdf", ".svg", ".svgz"):
        raise UsageError(f"a sheet of seeds is a picture in pixels. Write {output.with_suffix('.png')}.")
    with parsing.as_usage():
        format_of_output(output)
    if output.parent.is_dir():
        check_writable(output)
    return output
