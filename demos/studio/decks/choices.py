"""What is chosen on the deck page, as a deck and as a command."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from demos.studio.fields import RequestFields
from demos.studio.workspace import Workspace, kind_of
from pixeltools.errors import UsageError
from procedural import Deck, Portrait, Theme
from procedural.cards.artwork.backs.back import style_names
from procedural.cards.artwork.sets.names import PREFIX, SETS
from procedural.cards.looks import theme_files, with_font
from procedural.cards.sizes import SIZES

THEMES = (*Theme.names(), "random")
_SWITCH_FLAGS = {"captions": "captions", "pairs": "double", "two_sided": "two-sided"}
SET_NAMES = tuple(PREFIX + name for name in SETS)


class DeckInput(NamedTuple):
    """A theme, a back, a layout, cards or a photo: a name that the library knows, or a file."""

    value: str
    written: str
    """As it is written in the command."""
    path: Path | None = None


@dataclass(frozen=True)
class DeckChoices:
    cards: DeckInput | None
    layout: DeckInput | None
    text: str | None
    """The layout's text, as it stands in the editor."""
    theme: DeckInput
    fonts: list[DeckInput]
    seed: int
    size: str | None
    back: DeckInput | None
    back_text: str | None
    switches: dict[str, Any]
    photos: dict[str, DeckInput]
    names: dict[str, str]

    @classmethod
    def of(cls, fields: RequestFields, workspace: Workspace) -> "DeckChoices":
        def file(id: str) -> DeckInput:
            path = workspace.path_of(id)
            return DeckInput(str(path), workspace.name_of(id), path)

        def source(own: RequestFields, name: str, known: tuple[str, ...] = ()) -> DeckInput | None:
            if not (value := own.get(name, str, "")):
                return None
            return DeckInput(value, value) if value in known else file(value)

        cards, layout = source(fields, "cards", SET_NAMES), source(fields, "layout")
        if layout and kind_of(Path(layout.value)) == "folder":
            raise UsageError(f"{layout.written} is a folder. Open the layout file in it.")
        courts = {}
        if not (cards or layout):
            courts = {card: fields.nested("courts").nested(card) for card in fields.get("courts", dict, {})}
        switches = {}
        if cards and not layout:
            switches = {name: True for name in _SWITCH_FLAGS if fields.get(name, bool, False)}
        return cls(
            cards=cards,
            layout=layout,
            text=fields.optional("text", str),
            theme=source(fields, "theme", THEMES) or DeckInput("classic", "classic"),
            fonts=[file(id) for id in fields.strings("fonts")],
            seed=fields.get("seed", int, 0),
            size=fields.choice("size", SIZES, "") or None,
            back=source(fields, "back", tuple(style_names())),
            back_text=fields.get("back_text", str, "") or None,
            switches=switches,
            photos={card: photo for card, own in courts.items() if (photo := source(own, "photo"))},
            names={card: name for card, own in courts.items() if (name := own.get("name", str, "").strip())},
        )

    @property
    def is_standard(self) -> bool:
        return not (self.cards or self.layout)

    @property
    def files(self) -> set[Path]:
        sources = (self.cards, self.layout, self.theme, self.back, *self.fonts, *self.photos.values())
        return {source.path for source in sources if source and source.path}

    @property
    def _is_theme_a_picture(self) -> bool:
        return bool(self.theme.path and kind_of(self.theme.path) == "picture")

    def loaded_theme(self) -> Theme:
        load: Callable[..., Theme] = Theme.from_picture if self._is_theme_a_picture else Theme.load
        return load(self.theme.value, seed=self.seed)

    def deck(self) -> Deck:
        loaded = self.loaded_theme()
        theme = with_font(loaded, [font.value for font in self.fonts])
        look: dict[str, Any] = {
            "theme": theme,
            "seed": self.seed,
            "back": self.back and self.back.value,
            "back_text": self.back_text,
        }
        if self.size:
            look["size"] = self.size
        if self.layout:
            deck = Deck.from_layout(
                self.layout.value, cards=self.cards and self.cards.value, text=self.text, **look
            )
        elif self.cards:
            deck = Deck.custom(self.cards.value, **look | self.switches)
        else:
            photos = {card: photo.value for card, photo in self.photos.items()}
            courts = {
                card: Portrait(photos.get(card), name=self.names.get(card, ""))
                for card in photos | self.names
            }
            deck = Deck.standard(courts=courts or None, **look)
        deck.warnings[:0] = loaded.warnings()
        deck.sources |= theme_files(theme, theme)
        return deck

    def flags(self) -> dict[str, object]:
        """Return the options of the `pixeltools deck` command that makes this deck."""
        theme = None if self.theme.value == "classic" else self.theme.written
        return {
            "layout": self.layout and self.layout.written,
            "cards": self.cards and self.cards.written,
            **{_SWITCH_FLAGS[name]: True for name in self.switches},
            "theme-from" if self._is_theme_a_picture else "theme": theme,
            "font": [font.written for font in self.fonts],
            "seed": self.seed or None,
            "size": self.size,
            "back": self.back and self.back.written,
            "back-text": self.back_text,
            "court": [f"{card.lower()}={photo.written}" for card, photo in self.photos.items()],
            "court-name": [f"{card.lower()}={name}" for card, name in self.names.items()],
        }
