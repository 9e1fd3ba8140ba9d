"""The flags that say where a deck goes and in which format, and the export that they ask for."""

import argparse
import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pixeltools.cli import add_force, parsing, progress_bar, say
from pixeltools.errors import UsageError, counted
from pixeltools.files import SVG_SUFFIXES
from pixeltools.runtime import quote_path
from procedural.cards.sizes import parse_bleed
from procedural.export.exporters import EXPORTERS, Exporter, ExportOptions
from procedural.export.imposition import DUPLEX_MODES, PAPERS, check_cut_file, parse_gap, parse_paper
from procedural.sheets.suffixes import SHEET_SUFFIXES

from .deck_options import flag, given_options, theme_sources

if TYPE_CHECKING:  # All that is slow to import is imported where it is used, to keep --help quick.
    from concurrent.futures import Executor

    from procedural.cards.deck import Deck

    from .watching import CardCache

_MAX_WORKERS = 6
_FORMAT_OPTIONS = [name for name in ExportOptions.__annotations__ if name != "force"]
_INPUT_FLAGS = dict.fromkeys(SHEET_SUFFIXES, "--cards") | {".toml": "--layout"}
HOW_TO_PRINT = {
    "long": "Use both sides, flipped on the long edge.",
    "short": "Use both sides, flipped on the short edge.",
    "fold": "Use one side, then fold, glue and cut.",
}
_OPTION_HINTS = {
    "vector": "Write a .pdf, or use --format svg alone.",
    "gap": "It is for a .pdf.",
    "cut_file": "It is for a .pdf.",
    "thickness": "It is for --format box.",
    "title": "It is for --format box.",
    "base_url": "It is for --format tts.",
}


def add_output(parser: argparse.ArgumentParser) -> None:
    add = (group := parser.add_argument_group("output")).add_argument
    add(
        "--format",
        type=str.lower,
        choices=list(EXPORTERS),
        metavar="FORMAT",
        help="png, svg, pdf, box (a tuck box), atlas or retro (sprites), tts (Tabletop Simulator), "
        "tgc (The Game Crafter) or mpc (MakePlayingCards) (default: pdf for a .pdf file, else png)",
    )
    add(
        "--width",
        type=parsing.number(16, 10_000),
        metavar="PX",
        help="a card's width in pixels, without bleed, from 16 to 10000; in place of --dpi",
    )
    add(
        "--dpi",
        type=parsing.number(1, 10_000, float),
        metavar="N",
        help="the resolution, in pixels an inch (default: 300)",
    )
    add(
        "--bleed",
        type=parsing.checked(parse_bleed),
        help="extra art around each card, for a print shop to cut off: mpc (0.12 in), tgc (1/8 in), "
        "or up to 13 mm, such as 3mm (default: none, except with --format mpc or tgc)",
    )
    add_force(group)
    add = parser.add_argument_group("PDF").add_argument
    add(
        "--vector",
        action="store_true",
        default=None,
        help="write curves in place of pixels, sharp at any size",
    )
    add(
        "--paper",
        type=parsing.checked(parse_paper),
        metavar="NAME|WxH",
        help=f"the paper's size: {', '.join(PAPERS)}, or sides such as 12x18in (default: a4)",
    )
    add(
        "--gap",
        type=parsing.checked(parse_gap),
        metavar="LENGTH",
        help="the space between cards, up to 50 mm, such as 2mm (default: none)",
    )
    add(
        "--cut-file",
        type=parsing.checked(check_cut_file),
        metavar="FILE.svg",
        help="also write the outlines, for a cutting machine",
    )
    add(
        "--duplex",
        type=str.lower,
        choices=DUPLEX_MODES,
        metavar="HOW",
        help="long or short: the edge on which the printer flips the page; "
        "fold: backs beside the fronts; none: no backs (default: long)",
    )
    add(
        "--back-offset",
        type=parsing.numbers("X,Y", float),
        metavar="X,Y",
        help="move the backs right and down, in mm, if the printer does not line them up with the fronts",
    )
    add = parser.add_argument_group("with --format box").add_argument
    add(
        "--thickness",
        type=lambda text: parsing.number(0, kind=float)(text.lower().removesuffix("mm")),
        metavar="MM",
        help="the thickness of one card with any sleeve, from 0.05 to 5 mm (default: 0.32)",
    )
    add(
        "--title",
        metavar="TEXT",
        help='the words on the box, up to 60 characters; "" for none '
        "(default: the back's text, else Playing cards or the count)",
    )
    parser.add_argument_group("with --format tts").add_argument(
        "--base-url",
        metavar="URL",
        help="the address that you will upload the pictures to, so that others can load the deck",
    )
    parsing.add_quiet(parser)


def options_of(arguments: argparse.Namespace) -> ExportOptions:
    """Return the given options, of those that only some formats take."""
    return cast(ExportOptions, given_options(arguments, _FORMAT_OPTIONS))


def chosen_exporter(arguments: argparse.Namespace) -> Exporter:
    """Choose the exporter by --format or OUT, and refuse flags that it would ignore."""
    output = Path(arguments.output)
    usual = "pdf" if output.suffix.lower() == ".pdf" else "png"
    exporter = EXPORTERS[arguments.format or usual]
    _check_output(output, exporter)
    _check_options(arguments, exporter)
    return exporter


def _check_output(output: Path, exporter: Exporter) -> None:
    suffix = output.suffix.lower()
    if exporter.name == "box" and suffix != ".pdf":
        raise UsageError("a box is one PDF. End OUT in .pdf, as in: box.pdf --format box")
    if (exporter.suffix == ".pdf") != (suffix == ".pdf"):
        raise UsageError(
            "a PDF's name ends in .pdf, and every other format needs a folder. Change OUT or --format."
        )
    if os.path.isdir(output):
        return
    if suffix in SVG_SUFFIXES:
        raise UsageError(
            f"a deck is one SVG a card, in a folder. Write: {quote_path(output.with_suffix(''))} --format svg"
        )
    if suffix in _INPUT_FLAGS:
        raise UsageError(
            f"OUT is where the cards go: a folder, or a .pdf file. To make them from {output}, "
            f"write: pixeltools deck cards.pdf {_INPUT_FLAGS[suffix]} {quote_path(output)}"
        )
    if suffix in (".png", ".jpg", ".json"):
        raise UsageError(
            f"OUT is a folder for the cards, or a .pdf file, not a {suffix} file. Leave off the extension."
        )


def _check_options(arguments: argparse.Namespace, exporter: Exporter) -> None:
    for name in options_of(arguments):
        if name not in exporter.options:
            hint = "Leave it out." if exporter.name == "box" else _OPTION_HINTS.get(name, "Leave it out.")
            raise UsageError(f"{flag(name)} does not apply to the {exporter.name} format. {hint}")
    if arguments.back_offset and arguments.duplex == "none":
        raise UsageError("--duplex none prints no backs, so there is nothing for --back-offset to move.")
    if arguments.width and arguments.dpi:
        raise UsageError("--width and --dpi both set the resolution. Give one of them.")


def drawing_pool(output: Path) -> AbstractContextManager["Executor"]:
    """Make a pool to draw cards on. It has processes, because drawing spends much of its time in Python."""
    from pixeltools.cli import process_pool
    from pixeltools.runtime import cores

    return process_pool(min(cores(), _MAX_WORKERS), [output, output.parent])


def export(
    deck: "Deck", arguments: argparse.Namespace, *, only: Sequence[str] = (), cache: "CardCache | None" = None
) -> None:
    """Export the deck, or the cards that `only` names, as the flags say, and report it."""
    from procedural.export.partial_export import partial_export
    from procedural.export.rendering import count_sides

    from . import card_selection

    deck.sources |= theme_sources(arguments)
    whole = deck
    if only:
        deck = card_selection.select_cards(whole, only)
    exporter, output = chosen_exporter(arguments), Path(arguments.output)
    workers = drawing_pool(output)
    place: AbstractContextManager[Path] = nullcontext(output)
    if exporter.one_file_per_card and only:
        place = partial_export(output, deck, whole, exporter.name, arguments.force)
    options = options_of(arguments)
    if not exporter.suffix:  # One file is plainly named, but those in a folder are not.
        options["force"] = arguments.force
    with workers as pool, progress_bar(count_sides(deck), "card", arguments.quiet) as advance, place as path:
        executor = cache.begin(pool) if cache else pool
        exporter.export(deck, path, executor=executor, progress=advance, **options)
    if not arguments.quiet:
        say(_summary(deck, exporter, arguments, cache))
    if exporter.name == "tts" and not (arguments.base_url or arguments.quiet):
        say(
            f"note: tts_deck.json holds this folder's whole path, {output.resolve()}. "
            "For a file to share, add --base-url with the address that you upload the pictures to."
        )


def _summary(
    deck: "Deck", exporter: Exporter, arguments: argparse.Namespace, cache: "CardCache | None"
) -> str:
    total = sum(card.count for card in deck) if exporter.repeats_cards else len(deck)
    written = counted(total, "card" if all(card.piece.is_card for card in deck) else "piece")
    advice = exporter.advice
    if exporter.name == "box":
        written = f"a box for {written}"
    elif cache:
        advice = f"Drew {counted(cache.drawn, 'face')}."
    elif exporter.name == "pdf":
        advice += f" {HOW_TO_PRINT.get(arguments.duplex or 'long', '')}"
    outlines = f", and their outlines to {arguments.cut_file}" if arguments.cut_file else ""
    return f"Wrote {written} to {arguments.output}{outlines}. {advice}".rstrip()
