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
from procedural.sheets.drafts import reading_drafts
from procedural.sheets.opening import SheetPath
from procedural.sheets.options import SheetOptions

from .card_tables import CardTable

THEMES = (*Theme.names(), "random")
_SWITCH_FLAGS = {"captions": "captions", "pairs": "double", "two_sided": "two-sided"}
SET_NAMES = tuple(PREFIX + name for name in SETS)
FOLDER_SHEET = "cards.csv"


def sheet_at(key: str, workspace: Workspace) -> SheetPath:
    """Return the sheet that the page knows by this key: a file's or a folder's id, a null, and a worksheet."""
    id, _, worksheet = key.partition("\0")
    path = workspace.path_of(id)
    return SheetPath(path / FOLDER_SHEET if path.is_dir() else path, worksheet or None)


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
    crops: dict[str, list[int]]
    worksheet: str | None
    encoding: str | None
    columns: CardTable | None
    """What the user has said of the sheet's headings and columns. It has no rows."""
    tables: dict[SheetPath, CardTable]
    """Those that are edited, which stand in for their sheets."""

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
        if cards and cards.path and cards.path.is_dir() and not fields.get("tables", dict, {}):
            switches.pop("pairs", None)  # A folder's pictures always come in pairs.
        tables = {
            sheet_at(key, workspace): CardTable.of(fields.nested("tables").nested(key), workspace)
            for key in fields.get("tables", dict, {})
        }
        has_columns = fields.optional("columns", dict) is not None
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
            crops={card: crop for card, own in courts.items() if (crop := own.get("crop", list, []))},
            worksheet=fields.get("worksheet", str, "") or None,
            encoding=fields.get("encoding", str, "") or None,
            columns=CardTable.of(fields.nested("columns"), workspace) if has_columns else None,
            tables=tables,
        )

    @property
    def source(self) -> str | None:
        """The cards as the library takes them. A folder whose table is edited has a sheet that is not yet there."""
        if self.cards and self.cards.path and self.cards.path.is_dir() and self.tables:
            return str(self.cards.path / FOLDER_SHEET)
        return self.cards and self.cards.value + (f"#{self.worksheet}" if self.worksheet else "")

    @property
    def file_options(self) -> SheetOptions:
        """How the sheet's own file is read."""
        options = self.columns.options(is_for_layout=bool(self.layout)) if self.columns else SheetOptions()
        return options._replace(encoding=self.encoding)

    @property
    def sheet_options(self) -> SheetOptions:
        """How the cards are read: from the file, or from the table that stands in for it."""
        if table := next(iter(self.tables.values()), None):
            return table.draft_options(is_for_layout=bool(self.layout))._replace(encoding=self.encoding)
        return self.file_options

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
        with reading_drafts({place: table.draft() for place, table in self.tables.items()}):
            deck = self._build(look)
        deck.warnings[:0] = loaded.warnings()
        deck.sources |= theme_files(theme, theme)
        return deck

    def _build(self, look: dict[str, Any]) -> Deck:
        sheet = self.sheet_options._asdict()
        if self.layout:
            return Deck.from_layout(self.layout.value, cards=self.source, text=self.text, **look, **sheet)
        if self.source:
            return Deck.custom(self.source, **look, **self.switches, **sheet)
        photos = {card: photo.value for card, photo in self.photos.items()}
        courts = {
            card: Portrait(photos.get(card), name=self.names.get(card, ""), crop=self.crops.get(card))
            for card in photos | self.names
        }
        return Deck.standard(courts=courts or None, **look)

    def flags(self) -> dict[str, object]:
        """Return the options of the `pixeltools deck` command that makes this deck."""
        theme = None if self.theme.value == "classic" else self.theme.written
        sheet = self.file_options
        return {
            "layout": self.layout and self.layout.written,
            "cards": self.cards and self.cards.written + (f"#{self.worksheet}" if self.worksheet else ""),
            "no-header": sheet.no_header,
            "column": [
                f"{kind}={name}"
                for kind, names in (sheet.columns or {}).items()
                for name in ([names] if isinstance(names, str | int) else names)
            ],
            "encoding": sheet.encoding,
            **{_SWITCH_FLAGS[name]: True for name in self.switches},
            "theme-from" if self._is_theme_a_picture else "theme": theme,
            "font": [font.written for font in self.fonts],
            "seed": self.seed or None,
            "size": self.size,
            "back": self.back and self.back.written,
            "back-text": self.back_text,
            "court": [f"{card.lower()}={photo.written}" for card, photo in self.photos.items()],
            "court-name": [f"{card.lower()}={name}" for card, name in self.names.items()],
            "court-crop": [f"{card.lower()}={','.join(map(str, crop))}" for card, crop in self.crops.items()],
        }
