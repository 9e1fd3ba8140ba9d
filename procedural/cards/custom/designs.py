"""The word, picture and game designs, which are layout files. Which one a card gets follows from what it has."""

from functools import cache

from procedural.cards.artwork.easel import Design
from procedural.cards.card import Drawing
from procedural.cards.layouts.drawing import drawing_of
from procedural.cards.layouts.problems import Problems, RowName
from procedural.cards.layouts.reading import LayoutFile, read_layout, shipped_layouts
from procedural.cards.layouts.resolving import Resolver
from procedural.cards.layouts.rows import LayoutRow
from procedural.cards.layouts.warnings import sharpness_warnings
from procedural.sheets.tables import raise_together

from .entries import CardContent


@cache
def _read_shipped(name: str) -> LayoutFile:
    problems = Problems()
    file = read_layout(shipped_layouts()[name], problems)
    raise_together(name, problems.lines())
    return file


class StandardDesigns:
    """Draws content in the word, picture or game design. In a game's sheet, every row gets the game design."""

    def __init__(self, design: Design, fit: str | None, *, is_game: bool) -> None:
        self._design, self._fit, self._is_game = design, fit, is_game
        self._resolvers: dict[str, Resolver] = {}
        self._problems = Problems()
        self.warnings: dict[str, None] = {}

    def drawing(self, content: CardContent, *, is_partner: bool = False) -> Drawing:
        if self._is_game and not is_partner:
            name = "game"
        elif content.image or content.monogram:
            name = "picture"
        else:
            name = "word"
        if name not in self._resolvers:
            self._resolvers[name] = Resolver(_read_shipped(name), self._design, self._problems)
        cells = {
            "title": content.title,
            "text": content.text,
            "corner": content.corner,
            "color": content.color or (self._design.theme.warm if is_partner else ""),
            "monogram": content.monogram,
            "fit": self._fit or "",
            "image_focus": content.focus,
            "image_zoom": content.zoom,
        }
        row = LayoutRow(RowName("", 0), cells, {"image": content.image} if content.image else {})
        face = self._resolvers[name].face(name, row)
        raise_together(content.name, self._problems.lines())
        self.warnings |= dict.fromkeys(sharpness_warnings(face))
        return drawing_of(face)
