"""Word cards that can be read from the back of a room: landscape, with a back for each language."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pixeltools import Picture, PixeltoolsError, rect
from pixeltools.drawing import Layer
from pixeltools.errors import file_errors
from pixeltools.geometry import Affine
from procedural.boxes import Box
from procedural.cards.artwork.backs.back import BackDesign
from procedural.cards.artwork.easel import Design
from procedural.cards.card import Card, Drawing
from procedural.cards.custom.building import build_custom_cards
from procedural.cards.custom.entries import CardContent, CardEntry, CardSource, read_sheet_entries
from procedural.cards.deck import Deck
from procedural.cards.looks import design_and_back, theme_files, with_font
from procedural.cards.manifest import is_export
from procedural.cards.sizes import Size
from procedural.cards.themes.colors import contrast, mix_colors
from procedural.cards.themes.theme import Theme
from procedural.sheets.headings import normalize_heading
from procedural.sheets.options import Columns
from procedural.typography.families import SHIPPED_FONTS, FontNames, font_names, resolve_family
from procedural.typography.marks import Span
from procedural.typography.paragraphs import Paragraph, ParagraphStyle, typeset_spans
from procedural.typography.shaping import check_characters

_SIZE = Size(1050, 700)
_CARD = Box(0, 0, *_SIZE)
_FRAME = 26
_WORD_SIZE, _HEADING_SIZE = 440, 170
_LINE_HEIGHT = 1.15
_NARROWINGS = (0.85, 0.72)
_WORTH_NARROWING = 1.1  # how much taller the letters must get
_SMALL_WORD = 230
_MAX_HEADING_LENGTH = 24
# These say where a column goes, and nothing about its words.
_GENERIC_HEADINGS = (
    *("title", "name", "text", "front", "card", "card name", "card title", "caption", "label"),
    *("pair", "pair title", "pair name", "pair word", "partner", "back"),
)


class _ColumnStyle(NamedTuple):
    """What the cards of one column share."""

    color: str
    back: Card | None


@file_errors()
def load_word_deck(
    source: str,
    theme: str,
    *,
    columns: Columns | None = None,
    font: FontNames | None = None,
    encoding: str | None = None,
    no_header: bool = False,
    back: str | None = None,
) -> Deck | None:
    """Return the cards of `Deck.custom` in the same order, redrawn, or None unless all are only words.

    A row without a partner is doubled in the game, so it keeps the deck's back.
    """
    path = Path(source)
    if path.is_dir() or is_export(path):
        return None
    sheet = read_sheet_entries(path, columns, False, encoding=encoding, no_header=no_header)
    entries = [entry for entry in sheet.entries if entry.copies]
    if any(content.image or content.is_game_card for entry in entries for content in _contents(entry)):
        return None

    design, deck_back = design_and_back(with_font(theme, font), 0, _SIZE, back, None, None)
    usual_cards = build_custom_cards(sheet, path, design, None, pairs=False)
    styles = list(_column_styles(design, sheet, has_backs=not back))
    faces = [
        (content, style if entry.partner else style._replace(back=None))
        for entry in entries
        for content, style in zip(_contents(entry), styles, strict=False)
    ]
    cards = [
        replace(card, face=Drawing(_SIZE, partial(_draw_face, design, content, style.color)), back=style.back)
        for card, (content, style) in zip(usual_cards, faces, strict=True)
    ]
    deck = Deck(cards, deck_back)
    deck.warnings[:0], deck.notes = sheet.warnings, sheet.notes
    deck.sources |= {*sheet.files, *theme_files(theme, design.theme)}
    return deck


def _contents(entry: CardEntry) -> Iterator[CardContent]:
    yield entry.front
    if entry.partner:
        yield entry.partner


def _column_styles(design: Design, sheet: CardSource, *, has_backs: bool) -> Iterator[_ColumnStyle]:
    theme = design.theme
    for kind, color, style in (("title", theme.cool, "lattice"), ("pair_title", theme.warm, "fans")):
        own = design._replace(theme=replace(theme, back_style=style, back_color=color))
        heading = _heading_for_back(sheet.headings.get(kind, ""), theme)
        back = Card(heading or "Back", Drawing(_SIZE, partial(_draw_back, own, heading)))
        yield _ColumnStyle(color, back if has_backs else None)


def _heading_for_back(heading: str, theme: Theme) -> str:
    """Return the heading if it is worth showing, or else nothing. A column without one is called "no. 2"."""
    heading = " ".join(heading.split())
    is_bare = (
        normalize_heading(heading) in map(normalize_heading, _GENERIC_HEADINGS)
        or heading.removeprefix("no. ").isdecimal()
    )
    if is_bare or len(heading) > _MAX_HEADING_LENGTH:
        return ""
    try:
        check_characters(heading, resolve_family(theme.title_font))
    except PixeltoolsError:
        return ""
    return heading


def _draw_face(design: Design, content: CardContent, color: str, width: float) -> Picture:
    theme, words = design.theme, content.title or content.text
    card = Picture(*_SIZE, content.color or color)
    card.fill(rect(*_CARD.inset(_FRAME), 22), theme.paper)
    font = theme.title_font if content.title else theme.text_font
    return card.extend(_fit_text(words, font, _CARD.inset(_FRAME + 24), _WORD_SIZE, _ink_on(theme.paper)))


def _draw_back(design: Design, heading: str, width: float) -> Picture:
    """Draw a back. Its heading is light on dark, so that it is not taken for a card that is face up."""
    theme = design.theme
    card = BackDesign(design.at_width(width)).pattern(_SIZE)
    card.fill(rect(*_CARD.inset(-_FRAME)) - rect(*_CARD.inset(_FRAME), 22), theme.paper)
    if heading:
        plate, ground = Box(130, 235, 790, 230), mix_colors(theme.back_color, "black", 0.6)
        card.fill(rect(*plate.inset(-10), 60), theme.back_accent)
        card.fill(rect(*plate, 50), ground)
        card.extend(_fit_text(heading, theme.title_font, plate.inset(28), _HEADING_SIZE, _ink_on(ground)))
    return card


def _ink_on(ground: str) -> str:
    return max(("black", "white"), key=lambda ink: contrast(ink, ground))


def _fit_text(words: str, font: FontNames, box: Box, size: float, ink: str) -> list[Layer]:
    """Set text as large as fits. A long word is narrowed, since a wrong break would teach it wrongly."""
    # The plainest bold letters carry furthest, but a font of the user's own is used as it is.
    first, *others = font_names(font)
    is_shipped = first in SHIPPED_FONTS
    style = ParagraphStyle(
        resolve_family(["sans" if is_shipped else first, *others]), size, line_height=_LINE_HEIGHT
    )

    def set_for(narrowing: float) -> Paragraph:
        area = box.width / narrowing
        return typeset_spans(
            [Span(words, bold=is_shipped)], {}, (-area / 2, -box.height / 2, area, box.height), style
        )

    text, narrowing = set_for(1), 1.0
    has_square_letters = any(unicodedata.east_asian_width(letter) == "W" for letter in words)
    for narrower in () if has_square_letters else _NARROWINGS:
        if text.size < _SMALL_WORD and (taller := set_for(narrower)).size > text.size * _WORTH_NARROWING:
            text, narrowing = taller, narrower
    place = Affine((narrowing + 1) / 2, (narrowing - 1) / 2, complex(*box.centre))
    return [layer.transformed(place) for layer in text.layers(ink)]
