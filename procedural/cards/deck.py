"""Deck: cards and one back. Every export and game takes any Deck."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pixeltools import Picture, PixeltoolsError
from pixeltools.color import ColorLike
from pixeltools.errors import counted, file_errors
from pixeltools.files import encode_png
from pixeltools.messages import advise
from procedural.sheets.options import Columns, SheetOptions
from procedural.typography.families import FontNames

from .artwork.backs.pieces import give_backs, make_piece_back
from .artwork.easel import Design
from .artwork.sets.names import is_set, languages_for
from .card import MAX_CARDS, SMALL_WIDTH, Card, Drawing
from .card_sequence import CardSequence
from .contact_sheets import contact_sheet, thumbnail_of
from .looks import ThemeLike, design_and_back, theme_files, with_font
from .render_size import RenderSize
from .sizes import Size, parse_bleed, parse_size
from .themes.theme import Theme

if TYPE_CHECKING:
    from .portraits.portrait import Courts

# Each way of making a deck imports its own modules, so that a command loads only those that it uses.

_SHOWN_CARDS, _SHOWN_SIDE = 60, 110  # in a notebook; pixels, of a square of a card's area
_INDEX_CHOICES = {"auto": None, "standard": False, "jumbo": True}


class Deck(CardSequence):
    """A sequence of cards, and their back. `deck[0]` or `deck["queen of hearts"]` is a card, and `+` joins two decks.

    Args:
        cards: From 1 to 10,000, with their counts. One of another size than the deck's back needs a back of its own.
        back: A card or a picture. Without one, the classic theme's is used.

    Attributes:
        warnings: What deserves a second look, such as text that does not fit.
        notes: How its files were understood.
        sources: The files that it was made from. No export replaces one of them.

    >>> len(Deck([Card("Sky", Picture(750, 1050, "skyblue"))]))
    1
    """

    def __init__(self, cards: Iterable[Card], back: Card | Picture | None = None) -> None:
        self.cards = tuple(cards)
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self._rows: list[tuple[str, int]] = []
        if not all(isinstance(card, Card) for card in self.cards):
            raise PixeltoolsError("a deck is made of cards, each as Card(name, picture).")
        self.cards = tuple(card for card in self.cards if card.count)
        if not 0 < (total := sum(card.count for card in self.cards)) <= MAX_CARDS:
            raise PixeltoolsError(f"a deck holds 1 to {MAX_CARDS:,} cards, not {total:,}.")
        back = back or make_piece_back(Design(Theme.load(), self.size), self.cards[0].piece)
        self.back = Card("Back", back) if isinstance(back, Picture) else back
        _check_same_size(self.cards[0], self.back)
        for card in self.cards:
            _check_same_size(card, card.back or self.back)
        sides = [*self.cards, self.back, *(card.back for card in self.cards if card.back)]
        faces = [card.face for card in sides if isinstance(card.face, Drawing)]
        self.sources = {path for face in faces for path in face.sources}
        self.warnings += dict.fromkeys(warning for face in faces for warning in face.warnings)

    @property
    def size(self) -> Size:
        """The width and height of its first card, in dots at 300 dpi."""
        return self.cards[0].size

    def row_of(self, index: int) -> tuple[str, int] | None:
        """Return the name of the sheet that a card was made from and its row's number, or None."""
        return self._rows[index] if index < len(self._rows) else None

    def __add__(self, other: "Deck") -> "Deck":
        """Return a deck of both decks' cards, each with the back that it had."""
        if not isinstance(other, Deck):
            return NotImplemented
        backs = (self.back.render(SMALL_WIDTH), other.back.render(SMALL_WIDTH))
        is_same = self.back.piece == other.back.piece and np.array_equal(*backs)
        added = [card if card.back or is_same else replace(card, back=other.back) for card in other]
        deck = Deck([*self, *added], self.back)
        deck.sources |= self.sources | other.sources
        deck.warnings = list(dict.fromkeys([*self.warnings, *other.warnings]))
        return deck

    def __repr__(self) -> str:
        return f"<Deck of {counted(len(self), 'card')}, from {self.cards[0].name!r}>"

    def _repr_png_(self) -> bytes:
        """Show its first cards and its back in Jupyter."""
        cards = [*self.cards[:_SHOWN_CARDS], self.back]
        area = sum(math.prod(card.size) for card in cards) / len(cards)
        scale = RenderSize(0, 0, _SHOWN_SIDE / math.sqrt(area), 0)
        return encode_png(contact_sheet([thumbnail_of(card.render_like(scale), 1) for card in cards]))

    @file_errors()
    def with_back(self, back: str | os.PathLike[str], theme: ThemeLike = "classic") -> "Deck":
        """Give the same cards another back, which also replaces their own.

        Args:
            back: A style, or a picture file.
            theme: Gives a style its colours.

        Returns:
            A new deck.

        >>> len(Deck.standard().with_back("tartan"))
        54
        """
        design = Design(replace(Theme.load(theme), back_style=os.fspath(back)), self.size)
        cards = [replace(card, back=None) if card.back else card for card in self.cards]
        deck = Deck(*give_backs(cards, make_piece_back(design, cards[0].piece), design))
        deck.sources |= self.sources | theme_files(theme, design.theme)
        return deck

    @classmethod
    @file_errors()
    def standard(
        cls,
        theme: ThemeLike = "classic",
        seed: int = 0,
        *,
        size: str = "poker",
        index: str = "auto",
        back: str | os.PathLike[str] | None = None,
        back_text: str | None = None,
        back_color: ColorLike | None = None,
        courts: "Courts | None" = None,
    ) -> "Deck":
        """Make the 52 cards and two jokers.

        Args:
            theme: A name, a TOML file or a `Theme`. "random" makes one from the seed.
            seed: Chooses the people on the courts, the aces and the back.
            size: A name such as "tarot", or sides of 25 to 300 mm, such as "63x88mm".
            index: The corners' size: auto, standard or jumbo.
            back: A style, or a picture file.
            back_text: Initials or a name for the middle of the back.
            back_color: The back's colour. A picture is recoloured to it.
            courts: Your own people, as `{"queen of hearts": "mum.jpg"}`, with a `Portrait` for a name or a crop.
                Or a folder of photos, named for their cards or their people.

        Returns:
            A deck, whose cards are drawn when they are needed. Its `warnings` name photos to look at.

        >>> Deck.standard("garden")["queen of hearts"].name
        'Queen of hearts'
        """
        from .artwork.standard import standard_cards

        if index not in _INDEX_CHOICES:
            raise PixeltoolsError(f"the index is auto, standard or jumbo, not {index!r}.")
        design, back_card = design_and_back(theme, seed, size, back, back_text, back_color)
        design = design._replace(jumbo=_INDEX_CHOICES[index])
        if courts is None:
            deck = cls(standard_cards(design, {}), back_card)
        else:
            from .portraits.seating import assign_courts
            from .portraits.sittings import prepare_sittings

            seating = assign_courts(courts)
            deck = cls(standard_cards(design, prepare_sittings(seating.portraits, design)), back_card)
            deck.warnings[:0], deck.notes = seating.warnings, seating.notes
        deck.sources |= theme_files(theme, design.theme)
        return deck

    @classmethod
    @file_errors()
    def custom(
        cls,
        source: str | os.PathLike[str],
        theme: ThemeLike = "classic",
        seed: int = 0,
        *,
        fit: str | None = None,
        captions: bool = False,
        columns: Columns | None = None,
        pairs: bool = False,
        font: FontNames | None = None,
        size: str = "poker",
        back: str | os.PathLike[str] | None = None,
        back_text: str | None = None,
        back_color: ColorLike | None = None,
        encoding: str | None = None,
        no_header: bool = False,
        two_sided: bool = False,
        language: str | None = None,
    ) -> "Deck":
        """Make a deck of your own cards.

        Args:
            source: A folder of pictures, or a spreadsheet, whose name may end in `#Sheet`.
                An exported deck is taken as it is. "set:animals" is one of the children's sets.
            theme, seed, size, back, back_text, back_color: As for `standard`.
            fit: cover crops pictures, and contain shows them whole. By default only photos are cropped.
            captions: Prints each picture's file name.
            columns: Which heading holds what, as in `{"title": "Wort"}`.
            pairs: Makes two of each row that has no partner.
            font: A file that replaces the theme's fonts for titles and text, or a list, which is asked in turn.
            encoding: A text file's encoding, if it is guessed wrongly.
            no_header: The first row is a card, not headings.
            two_sided: Puts each row's partner on its reverse, for flashcards. In a folder, that is the file's name.
            language: The language of "set:animals" or "set:shapes", such as "fr". "fr,en" makes bilingual pairs.

        Returns:
            A deck. Its `warnings` list what deserves a second look, and its `notes` what only explains it.

        Example:
            Deck.custom("photos", captions=True)
        """
        from .custom.building import build_custom_cards
        from .custom.entries import read_folder_entries, read_sheet_entries
        from .manifest import is_export

        if fit not in (None, "cover", "contain"):
            raise PixeltoolsError(f"the fit is cover or contain, not {fit!r}.")
        languages = languages_for(source, language)
        loaded = with_font(theme, font, seed)
        design, back_card = design_and_back(loaded, seed, size, back, back_text, back_color)
        if is_set(source):
            from .artwork.sets.back import back_of_set
            from .artwork.sets.building import cards_of_set

            _refuse_for_a_set(
                source, fit=fit, captions=captions, columns=columns, encoding=encoding, no_header=no_header
            )
            cards = cards_of_set(source, design, two_sided, languages)
            deck = cls(cards, back_card if back else back_of_set(design, back_card, back_color))
            deck.sources |= theme_files(theme, design.theme)
            return deck
        path = Path(source)
        if is_export(path):
            return cls._from_export(path, design, back, back_text, back_color)
        if path.is_dir():
            entries = read_folder_entries(path, captions, two_sided)
        else:
            entries = read_sheet_entries(path, columns, captions, encoding=encoding, no_header=no_header)
        deck = cls(build_custom_cards(entries, path, design, fit, pairs, two_sided), back_card)
        deck.warnings[:0], deck.notes = entries.warnings, [] if two_sided else entries.notes
        deck._rows = [(path.name, row) for row in entries.card_rows]
        deck.sources |= {*entries.files, *theme_files(theme, design.theme)}
        return deck

    @classmethod
    @file_errors()
    def from_layout(
        cls,
        layout: str | os.PathLike[str],
        theme: ThemeLike = "classic",
        seed: int = 0,
        *,
        cards: str | os.PathLike[str] | None = None,
        columns: Columns | None = None,
        font: FontNames | None = None,
        size: str | None = None,
        back: str | os.PathLike[str] | None = None,
        back_text: str | None = None,
        back_color: ColorLike | None = None,
        encoding: str | None = None,
        no_header: bool = False,
        text: str | None = None,
    ) -> "Deck":
        """Make a deck from a layout file and its sheets.

        Args:
            layout: A TOML file, a folder with a layout.toml, or the name of a shipped one.
            cards: A sheet or a folder of pictures, in place of the layout's own data.
            size: In place of the layout's own. The design is scaled to it.
            back: A style or a picture, in place of the layout's backs, but for those that show their row.
            text: Read in place of the file's contents, as an editor has them before they are saved.
            theme, seed, columns, font, back_text, back_color, encoding, no_header: As for `custom`.

        Returns:
            A deck. Its `warnings` name text that does not fit, and pictures that are too small.

        >>> len(Deck.from_layout("party"))
        10
        """
        from .layouts.building import build_cards, choose_deck_back
        from .layouts.problems import Problems
        from .layouts.reading import find_layout, read_layout

        if cards:
            _refuse_for_a_set(cards, layout=layout)
        problems = Problems()
        file = read_layout(find_layout(layout), problems, text)
        loaded = with_font(theme, font, seed)
        design, back_card = design_and_back(loaded, seed, size or file.size, back, back_text, back_color)
        built = build_cards(file, design, problems, cards, SheetOptions(columns, encoding, no_header))
        tint = None if back_color is None else design.theme.back_color
        deck = cls(*give_backs(*choose_deck_back(built, back_card, is_chosen=bool(back)), design, tint))
        deck.warnings[:0] = built.warnings
        deck.notes = _kept_reverse_notes(deck, built.reverses) if back else []
        deck._rows = [*built.rows]
        if back_text and not back and not built.shows_a_back_style:
            deck.warnings.append(
                advise(
                    "the layout draws its own backs, which have no medallion.",
                    "back",
                    "For --back-text to show, add --back STYLE.",
                )
            )
        deck.sources |= built.files | theme_files(theme, design.theme)
        return deck

    @classmethod
    @file_errors()
    def as_is(
        cls,
        folder: str | os.PathLike[str],
        theme: ThemeLike = "classic",
        seed: int = 0,
        *,
        size: str | None = None,
        has_bleed: str | None = None,
        back: str | os.PathLike[str] | None = None,
        back_text: str | None = None,
        back_color: ColorLike | None = None,
    ) -> "Deck":
        """Make a deck of finished card images, once each and unframed.

        Args:
            folder: Its back.png is the deck's back, and cat_back.png is that of cat.png.
            size: The cards' size, if the images do not tell it.
            has_bleed: The bleed that the images have, if their size does not tell it: mpc, tgc, "3mm" or "none".
            theme, seed, back, back_text, back_color: As for `standard`, for a back other than back.png.

        Returns:
            A deck. Its `notes` say what size and bleed were taken.

        Example:
            export_pdf(Deck.as_is("scans"), "cards.pdf")
        """
        from .custom.finished import read_finished_cards
        from .manifest import is_export

        if is_set(folder):
            raise PixeltoolsError(f"{os.fspath(folder)} is a set, not finished images. Use Deck.custom.")
        path, design = Path(folder), design_and_back(theme, seed, "poker", back, back_text, back_color)[0]
        if is_export(path):
            return cls._from_export(path, design, back, back_text, back_color)
        if not path.is_dir():
            raise PixeltoolsError(f"{path} is not a folder. Name the one that holds the cards' images.")
        bleed = None if has_bleed is None else parse_bleed(has_bleed)
        found = read_finished_cards(path, design, parse_size(size) if size else None, bleed)
        design, usual_back = design_and_back(theme, seed, found.cards[0].size, back, back_text, back_color)
        deck = cls(found.cards, usual_back if back else found.back or usual_back)
        deck.warnings[:0], deck.notes = found.warnings, [found.note]
        deck.sources |= theme_files(theme, design.theme)
        return deck

    @classmethod
    def _from_export(
        cls,
        path: Path,
        design: Design,
        back: str | os.PathLike[str] | None,
        back_text: str | None,
        back_color: ColorLike | None,
    ) -> "Deck":
        """Load an exported deck, with a new back if one is asked for."""
        from .manifest import unlisted_picture_warnings

        deck = stored = cls.load(path)
        if back or back_text or back_color:
            tint = None if back_color is None else design.theme.back_color
            deck = cls(stored.cards, make_piece_back(design, stored[0].piece, tint))
            deck.sources |= stored.sources
        deck.notes = [f"{path} is an exported deck, and is taken as it is."]
        if back:
            deck.notes += _kept_reverse_notes(deck, {card.back for card in deck if card.back})
        deck.warnings += unlisted_picture_warnings(path, stored.sources)
        return deck

    @classmethod
    @file_errors()
    def load(cls, folder: str | os.PathLike[str]) -> "Deck":
        """Read an exported deck.

        Args:
            folder: It holds PNG or SVG files with deck.json, or an atlas.

        Returns:
            A deck, whose files are read when its cards are drawn.

        Example:
            Deck.load("cards")["ace of spades"].render(200)
        """
        from .manifest import read_manifest

        return cls(*read_manifest(folder))


def _check_same_size(card: Card, back: Card) -> None:
    if card.size != back.size:
        own, other = (f"{width:g}×{height:g}" for width, height in (card.size, back.size))
        raise PixeltoolsError(f"{card.name!r} is {own}, and its back is {other}. Give them one size.")


def _kept_reverse_notes(deck: Deck, reverses: set[Card]) -> list[str]:
    """Tell a user who has chosen a back that some cards keep their own, if any do."""
    kept = sum(card.back in reverses for card in deck)
    note = f"{kept} of the {len(deck)} cards keep their own reverse, and do not get the chosen back."
    return [note] if kept else []


def _refuse_for_a_set(source: str | os.PathLike[str], **options: object) -> None:
    """Raise if the source is a children's set and any of these options is given."""
    if is_set(source) and (given := [name for name, value in options.items() if value]):
        raise PixeltoolsError(
            f"{given[0]} does not go with {os.fspath(source)}: a set is drawn by code. Leave it out."
        )
