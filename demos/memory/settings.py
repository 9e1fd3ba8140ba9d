"""What a game is played with."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pixeltools import PixeltoolsError
from pixeltools.errors import file_errors
from pixeltools.files import PICTURE_SUFFIXES
from procedural.cards.artwork.sets.names import ENGLISH, has_names, is_set, parse_languages, set_name
from procedural.cards.sizes import TOO_SMALL_TO_PRINT

from .rules.game import pairs_in

if TYPE_CHECKING:  # The card art is imported where it is used, since `pixeltools --help` loads this module.
    from procedural import Card, Deck

MAX_PAIRS = 150
CHILDS_PAIRS = 6
MAX_AUTO_TURN = 3600  # seconds
SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
"""How long a computer takes, against the usual."""
STANDARD_CARDS: dict[str, Any] = {
    "folder": None,
    "cards": None,
    "layout": None,
    "as_is": False,
    "fit": None,
    "captions": False,
    "columns": None,
    "encoding": None,
    "no_header": False,
    "frames_an_export": False,
}
"""The settings that choose the cards, as they are for the standard deck."""
_LOOK = ("theme", "back", "font", "language")
_GRADED_SETS = ("counting", "sums")
_SAMPLED_PAIRS = 27
_MAX_WHOLE_DECK_PAIRS = 40


@dataclass(frozen=True)
class Settings:
    """The cards, their look and the pace. The fields are the keys of saved files, and their paths are absolute."""

    theme: str = "classic"
    back: str | None = None
    folder: str | None = None
    pairs: int | None = None
    auto_turn: float | None = None
    cards: str | None = None
    fit: str | None = None
    captions: bool = False
    columns: dict[str, str | list[str]] | None = None
    font: str | list[str] | None = None
    roster: str | None = None
    """The name that results are kept beside."""
    encoding: str | None = None
    no_header: bool = False
    layout: str | None = None
    as_is: bool = False
    speed: str = "normal"
    roster_source: dict[str, Any] | None = None
    """The arguments of `Roster.load`."""
    frames_an_export: bool = False
    """Whether an exported deck in `cards` is taken for a folder of pictures. See `upgrades`."""
    language: str | None = None
    """A code, or two with a comma between. It is kept, unused, while the cards have no names to translate."""

    @classmethod
    def from_stored(cls, values: dict[str, Any]) -> "Settings":
        """Check and load the values of a file. Raise `ValueError` or `TypeError` if they are damaged."""
        settings = cls(**values)
        source = {"path": ""} if settings.roster_source is None else settings.roster_source
        words = ("back", "folder", "cards", "fit", "roster", "layout")
        fonts = settings.font if isinstance(settings.font, list) else [settings.font or ""]
        if not (
            isinstance(settings.theme, str)
            and all(isinstance(getattr(settings, name), str | None) for name in words)
            and all(isinstance(font, str) for font in fonts)
            and isinstance(settings.pairs, int | None)
            and settings.pairs in (None, *range(1, MAX_PAIRS + 1))
            and (settings.auto_turn is None or 0 <= settings.auto_turn <= MAX_AUTO_TURN)
            and settings.speed in SPEEDS
            and settings.languages
            and _is_sheet_source("", settings.columns, settings.encoding)
            and _is_sheet_source(**source)
        ):
            raise ValueError
        return settings

    def with_changes(self, **changes: Any) -> "Settings":
        """Return a changed copy. It keeps the loaded deck, unless cards or look are chosen: a file may be edited."""
        new = replace(self, **changes)
        if changes.keys().isdisjoint((*STANDARD_CARDS, *_LOOK)):
            for cached in ("deck", "word_cards"):
                if cached in vars(self):
                    vars(new)[cached] = vars(self)[cached]
        return new

    @property
    def choice_of_cards(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STANDARD_CARDS}

    @property
    def source(self) -> str:
        """Where the cards come from. It is empty for the standard deck."""
        return self.folder or self.cards or self.layout or ""

    @property
    def has_own_cards(self) -> bool:
        return bool(self.source) and not is_set(self.source)

    @property
    def set_name(self) -> str:
        """The name of the children's set, or nothing for other cards."""
        return set_name(self.source) if is_set(self.source) else ""

    @property
    def languages(self) -> tuple[str, ...]:
        return (ENGLISH,) if self.language is None else parse_languages(self.language)

    @cached_property
    def deck(self) -> "Deck":
        """The cards to play with. Of a kit with tokens or tiles, they are the first kind of piece."""
        from procedural import Deck

        whole = self._read_deck()
        cards = [card for card in whole if card.piece == whole[0].piece]
        if len(cards) == len(whole):
            return whole
        deck = Deck(cards, whole.back)
        deck.warnings, deck.notes = whole.warnings, [f"the game uses only the pieces of {cards[0].piece}."]
        return deck

    def _read_deck(self) -> "Deck":
        from procedural import Deck
        from procedural.cards.looks import with_font
        from procedural.cards.manifest import is_export

        if self.folder:
            deck = Deck.load(self.folder)
            return deck.with_back(self.back, with_font(self.theme, self.font)) if self.back else deck
        if self.layout:
            return Deck.from_layout(
                self.layout, self.theme, cards=self.cards, back=self.back, **self._sheet_keywords
            )
        if self.cards and self.set_name:
            language = self.language if has_names(self.cards) else None
            return Deck.custom(self.cards, self.theme, back=self.back, font=self.font, language=language)
        if self.cards and self.frames_an_export:
            return self._framed_deck(Path(self.cards))
        if self.cards and (self.as_is or is_export(Path(self.cards))):
            return Deck.as_is(self.cards, with_font(self.theme, self.font), back=self.back)
        back = self.back or (
            str(files("pixeltools.assets") / "back.png") if self.theme == "classic" else None
        )
        if self.cards:
            look: dict[str, Any] = {"back": back, "fit": self.fit, "captions": self.captions}
            return self.word_cards or Deck.custom(self.cards, self.theme, **look, **self._sheet_keywords)
        # A card on a screen is small, however many pixels it has.
        return Deck.standard(with_font(self.theme, self.font), back=back, index="jumbo")

    def _framed_deck(self, folder: Path) -> "Deck":
        """Frame each picture of an exported deck, as games saved before version 3 expect."""
        from procedural.cards.custom.building import build_custom_cards
        from procedural.cards.custom.entries import read_folder_entries
        from procedural.cards.deck import Deck
        from procedural.cards.looks import design_and_back, with_font

        design, back = design_and_back(with_font(self.theme, self.font), 0, "poker", self.back, None, None)
        with file_errors():
            entries = read_folder_entries(folder, self.captions, False)
        return Deck(build_custom_cards(entries, folder, design, self.fit, False, False), back)

    def check_cards(self) -> None:
        """Raise `PixeltoolsError` if the cards cannot be read."""
        pairs_in(self.deck)

    @cached_property
    def word_cards(self) -> "Deck | None":
        """The deck, if it is a sheet of words alone."""
        from .word_cards import load_word_deck

        if not self.cards or self.layout or self.as_is or is_set(self.cards):
            return None
        return load_word_deck(self.cards, self.theme, back=self.back, **self._sheet_keywords)

    @property
    def _sheet_keywords(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("columns", "font", "encoding", "no_header")}

    def back_of(self, card: "Card") -> "Card":
        """Return the back to show: a language's, or else the deck's, since a card's own would give it away."""
        return card.back if self.word_cards and card.back else self.deck.back

    @property
    def card_aspect(self) -> float:
        """A card's height over its width."""
        return self.deck.size.height / self.deck.size.width

    @property
    def pairs_in_deck(self) -> int:
        return len(pairs_in(self.deck))

    @property
    def top_level_pairs(self) -> int:
        """The most pairs that are offered. A very large deck is sampled, so that its cards stay readable."""
        return _SAMPLED_PAIRS if self.pairs_in_deck > _MAX_WHOLE_DECK_PAIRS else self.pairs_in_deck

    @property
    def usual_pairs(self) -> int:
        """How many pairs are dealt by default. A children's set starts small, unless a class shares it."""
        return CHILDS_PAIRS if self.set_name and not self.roster else self.top_level_pairs

    @property
    def pairs_to_deal(self) -> int:
        return min(self.pairs or self.usual_pairs, self.pairs_in_deck)

    @property
    def cards_to_deal_from(self) -> "tuple[Card, ...]":
        """The deck's cards, or for a set that gets harder as it goes, as many of the easier ones as are needed."""
        cards = self.deck.cards
        return cards[: 2 * (self.pairs_to_deal + 2)] if self.set_name in _GRADED_SETS else cards

    @property
    def warnings(self) -> list[str]:
        """The deck's warnings, except those that matter only on paper."""
        return [warning for warning in self.deck.warnings if TOO_SMALL_TO_PRINT not in warning]


def _is_sheet_source(
    path: object, columns: object = None, encoding: object = None, no_header: object = False
) -> bool:
    if not isinstance(columns, dict | None):
        return False
    headings = [
        one for given in (columns or {}).values() for one in (given if isinstance(given, list) else [given])
    ]
    return all(isinstance(word, str) for word in (path, *headings)) and isinstance(encoding, str | None)


def card_choice_for(path: Path) -> dict[str, Any]:
    """Return the settings that choose a file or a folder as the cards."""
    from procedural.cards.layouts.reading import FILE_NAME

    if path.suffix.lower() in PICTURE_SUFFIXES and not path.is_dir():
        raise PixeltoolsError(f"{path.name} is one picture. Open the folder that it is in.")
    is_layout = path.suffix.lower() == ".toml" or os.path.isfile(path / FILE_NAME)
    return STANDARD_CARDS | {"layout" if is_layout else "cards": os.path.abspath(path)}
