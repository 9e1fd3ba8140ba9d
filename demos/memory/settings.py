"""What a game is played with."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .rules import pairs_in

if TYPE_CHECKING:
    from procedural import Deck

MOST_PAIRS = 150
_USUAL_PAIRS = 27
_LARGEST_WHOLE_DECK = 40


@dataclass(frozen=True)
class Settings:
    """All of it is saved with a game, so paths are absolute."""

    theme: str = "classic"
    back: str | None = None
    folder: str | None = None
    pairs: int | None = None
    auto_turn: float | None = None
    cards: str | None = None
    fit: str | None = None
    captions: bool = False
    columns: dict[str, str | list[str]] | None = None
    font: str | None = None
    roster: str | None = None
    """The name that results are kept beside."""
    encoding: str | None = None
    no_header: bool = False
    layout: str | None = None
    as_is: bool = False

    @cached_property
    def deck(self) -> "Deck":
        from procedural import Deck
        from procedural.cards.manifest import is_export

        if self.folder:
            deck = Deck.load(self.folder)
            return deck.with_back(self.back, self.theme) if self.back else deck
        usual_back = str(files("pixeltools.assets") / "back.png") if self.theme == "classic" else None
        options: dict[str, Any] = {
            "columns": self.columns,
            "font": self.font,
            "encoding": self.encoding,
            "no_header": self.no_header,
        }
        if self.layout:
            return Deck.from_layout(self.layout, self.theme, cards=self.cards, back=self.back, **options)
        if self.cards and (self.as_is or is_export(Path(self.cards))):
            return Deck.as_is(self.cards, self.theme, back=self.back)
        if self.cards:
            options |= {"fit": self.fit, "captions": self.captions}
            return Deck.custom(self.cards, self.theme, back=self.back or usual_back, **options)
        return Deck.standard(self.theme, back=self.back or usual_back)

    @property
    def pairs_to_deal(self) -> int | None:
        """A very large deck is sampled, so that its cards stay readable."""
        return self.pairs or (_USUAL_PAIRS if len(pairs_in(self.deck)) > _LARGEST_WHOLE_DECK else None)
