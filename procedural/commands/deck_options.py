"""The flags that say how a deck looks and where it goes, for every command that makes one."""

import argparse
import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pixeltools.cli import add_force, parsing, progress_bar, say, warn
from pixeltools.errors import UsageError, counted
from pixeltools.files import SVG_SUFFIXES, without_fragment
from pixeltools.runtime import quote_path
from procedural.cards.artwork.sets.names import PREFIX, SETS, is_set, languages_for
from procedural.cards.sizes import parse_bleed, parse_size
from procedural.export.exporters import EXPORTERS, Exporter, ExportOptions
from procedural.export.imposition import DUPLEX_MODES, PAPERS, check_cut_file, parse_gap, parse_paper
from procedural.sheets.options import SheetOptions
from procedural.sheets.suffixes import SHEET_SUFFIXES

from .sheet_options import add_sheet_options

if TYPE_CHECKING:  # All that is slow to import is imported where it is used, to keep --help quick.
    from concurrent.futures import Executor

    from procedural.cards.deck import Deck
    from procedural.cards.themes.theme import Theme

    from .watching import CardCache

_MAX_WORKERS = 6
_LOOK_OPTIONS = ("seed", "size", "back", "back_text", "back_color")
_FORMAT_OPTIONS = [name for name in ExportOptions.__annotations__ if name != "force"]
_NOT_FOR_A_SET = ("layout", "as_is", "fit", "captions", "column", "no_header", "encoding")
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


def flag(name: str) -> str:
    """Return an option's flag as it is typed: --back-text for back_text."""
    return f"--{name.replace('_', '-')}"


def _given_options(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def add_theme(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--theme",
        default="classic",
        metavar="NAME|FILE",
        help="the cards' colours and fonts: a theme file, or a name from pixeltools deck --list (default: classic)",
    )


def add_back(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--back",
        metavar="STYLE|IMAGE",
        help="the cards' back: a picture, or a style from pixeltools deck --list",
    )


def add_font(parser: "argparse._ActionsContainer", purpose: str) -> None:
    parser.add_argument(
        "--font",
        action="append",
        metavar="FILE",
        help=f"a font for {purpose}; repeat it for others that fill in what the first lacks",
    )


def add_look(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("look")
    add_theme(group)
    parser.set_defaults(theme=None)  # To tell whether it was given.
    add = group.add_argument
    add("--theme-from", metavar="PICTURE", help="take the colours from a photo or a logo")
    add_back(group)
    add("--back-text", metavar="TEXT", help="initials or a name for the middle of the back")
    add(
        "--back-color", type=parsing.color, metavar="COLOR", help="the back's colour; a picture is recoloured"
    )
    add(
        "--size",
        type=parsing.checked(parse_size),
        metavar="NAME|WxH",
        help="the cards' size: a name from pixeltools deck --list, such as bridge, tarot, mini or index, "
        "or sides of 25 to 300 mm, such as 63x88mm (default: poker)",
    )
    add(
        "--seed",
        type=parsing.number(0),
        default=0,
        metavar="N",
        help="the same seed gives the same result; another gives new people, aces and back, "
        "and new colours with --theme random (default: 0)",
    )
    return group


def add_own_cards(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("your own cards")
    add = group.add_argument
    add(
        "--cards",
        metavar="FOLDER|FILE",
        help="a folder of pictures, a spreadsheet, a list with a word a line, or a children's set such as set:animals",
    )
    add(
        "--language",
        metavar="CODE[,CODE]",
        help="the language of the names in set:animals or set:shapes, such as fr or French; "
        "fr,en makes bilingual pairs",
    )
    add(
        "--layout",
        metavar="FILE|NAME",
        help="a layout file or a shipped layout's name; it says what goes where on a card",
    )
    add("--as-is", action="store_true", help="the --cards folder holds finished cards: add no frame")
    add(
        "--fit",
        choices=("cover", "contain"),
        help="cover crops pictures to fill the frame, and contain shows them whole (default: crop only photos)",
    )
    add("--captions", action="store_true", help="print each picture's file name on its card")
    add_font(group, "the cards' words")
    add_sheet_options(parser)
    return group


def own_cards_of(arguments: argparse.Namespace, sheet: SheetOptions) -> dict[str, Any]:
    """Check the flags for the user's own cards, and return them as keywords for `Deck.custom`."""
    options = {"fit": arguments.fit, "captions": arguments.captions, **sheet._asdict()}
    if arguments.cards and is_set(arguments.cards):
        for name in _NOT_FOR_A_SET:
            if getattr(arguments, name):
                raise UsageError(
                    f"{flag(name)} does not go with {arguments.cards}: a set is drawn by code. Leave it out."
                )
    if arguments.cards and not (arguments.layout or arguments.as_is):
        _check_source(arguments.cards)
    if arguments.as_is and not arguments.cards:
        raise UsageError("--as-is takes a folder of finished cards. Add --cards FOLDER.")
    if not (arguments.cards or arguments.layout) and any(options.values()):
        raise UsageError(
            "--fit, --captions, --column, --no-header and --encoding are for your own cards. "
            "Add --cards FOLDER or --cards FILE."
        )
    with parsing.as_usage():
        languages = languages_for(arguments.cards, arguments.language)
    return options | {"language": arguments.language and ",".join(languages)}


def _check_source(cards: str) -> None:
    """Refuse two things that are easily given to --cards by mistake."""
    if cards in SETS and not os.path.exists(cards):
        raise UsageError(
            f"there is no file {cards!r}. For the children's set, write --cards {PREFIX}{cards}."
        )
    if os.path.isfile(Path(cards, "layout.toml")) and not os.path.isfile(Path(cards, "deck.json")):
        raise UsageError(f"{cards} is a project with a layout file. Write --layout in place of --cards.")


def report_warnings(deck: "Deck", quiet: bool = False) -> None:
    warn(deck.warnings)
    for note in () if quiet else deck.notes:
        say(f"note: {note}")


def theme_of(arguments: argparse.Namespace) -> "Theme":
    from procedural.cards.themes.theme import Theme

    if arguments.theme_from is None:
        return Theme.load("classic" if arguments.theme is None else arguments.theme, seed=arguments.seed)
    if arguments.theme is not None:
        raise UsageError("--theme and --theme-from both set the colours. Give one of them.")
    return Theme.from_picture(arguments.theme_from, seed=arguments.seed)


def theme_sources(arguments: argparse.Namespace) -> set[Path]:
    """Return the file or picture that the theme is read from, if any."""
    names = filter(None, (arguments.theme, arguments.theme_from))
    return {Path(name).absolute() for name in names if os.path.isfile(without_fragment(name))}


def look_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the theme, size, seed and back, as keywords for making a deck."""
    return {"theme": theme_of(arguments), **_given_options(arguments, _LOOK_OPTIONS)}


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
    return cast(ExportOptions, _given_options(arguments, _FORMAT_OPTIONS))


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
