"""Theme: a deck's colours, suits, fonts, index letters and back."""

import os
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from pixeltools import PixeltoolsError
from pixeltools.color import parse_color
from pixeltools.drawing import Shape
from pixeltools.errors import check_name_length, file_errors, suggestion
from pixeltools.files import without_fragment
from pixeltools.messages import Message, advise
from procedural.cards.playing_cards import SUITS
from procedural.typography.characters import clusters, normalize_text
from procedural.typography.families import resolve_family
from procedural.typography.shaping import check_characters

from . import theme_file
from .colors import contrast

ThemeFont = str | tuple[str, ...]
"""A font, or several, of which the later ones fill in for the first."""

ADD_A_FONT = advise("", "font", "Install one, add its file with --font")
NUMERALS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")
_RANDOM = "random"
_MIN_CONTRAST = 3.0  # WCAG's bar for large text
_MAX_LETTERS, _MAX_JOKER_LETTERS = 4, 10
_COURT_COLORS = ("line", "panel", "frame", "gold", "warm", "cool", "light")
_COLOR_FIELDS = ("paper", *SUITS, *_COURT_COLORS, "back_color", "back_accent")


@dataclass(frozen=True, kw_only=True)
class Theme:
    """A deck's colours, suits, fonts, index letters and back.

    Get one from `Theme.load`, `Theme.random` or `Theme.from_picture`, and vary it with `dataclasses.replace`.
    It has a field for each key of a theme file.
    """

    paper: str
    spades: str
    hearts: str
    diamonds: str
    clubs: str
    line: str
    panel: str
    frame: str
    gold: str
    warm: str
    cool: str
    light: str
    wash: float
    by_suit: bool
    index_font: ThemeFont
    title_font: ThemeFont
    text_font: ThemeFont
    ace_index: str
    jack_index: str
    queen_index: str
    king_index: str
    joker_index: str
    back_style: str
    back_color: str
    back_accent: str
    back_text: str
    numerals_index: tuple[str, ...] = NUMERALS
    spades_shape: str = ""
    hearts_shape: str = ""
    diamonds_shape: str = ""
    clubs_shape: str = ""
    _file_warnings: ClassVar[tuple[str, ...]] = ()
    """Set by `load`. It is no field, since it is about the file and not the look."""

    def __post_init__(self) -> None:
        for field in fields(self):
            try:
                _check_field(field.name, getattr(self, field.name))
            except PixeltoolsError as error:
                raise PixeltoolsError(Message(f"{field.name.replace('_', ' ')}: {error}", error)) from None
            if isinstance(value := getattr(self, field.name), list):
                object.__setattr__(self, field.name, tuple(value))
        _ = self._own_pips  # A bad shape is reported now, and not when a card is drawn.

    @cached_property
    def _own_pips(self) -> dict[str, Shape]:
        """The theme's own suit signs. They are pickled with it, so workers read no SVG, and --watch sees a change."""
        pips = {}
        for suit in SUITS:
            if source := getattr(self, f"{suit}_shape").strip():
                from .own_pips import load_pip  # slow to load, and few themes need it

                try:
                    pips[suit] = load_pip(source)
                except PixeltoolsError as error:
                    raise PixeltoolsError(f"{suit} shape: {error}") from None
        return pips

    @staticmethod
    def names() -> list[str]:
        """List the shipped themes, the default first.

        >>> Theme.names()[0]
        'classic'
        """
        return theme_file.shipped_names()

    @staticmethod
    @file_errors()
    def load(source: "str | os.PathLike[str] | Theme" = theme_file.DEFAULT, *, seed: int = 0) -> "Theme":
        """Read a theme.

        Args:
            source: A shipped theme's name, a TOML file, or "random".
            seed: Chooses the random one.

        Returns:
            The theme.

        >>> Theme.load("classic").king_index
        'K'
        """
        if isinstance(source, Theme):
            return source
        name = theme_file.plain_name(os.fspath(source))
        if name in Theme.names():
            return Theme(**theme_file.shipped_values(name))
        if (path := Path(source)).is_file():
            values, warnings = theme_file.read_values(path)
            try:
                theme = Theme(**values)
            except PixeltoolsError as error:
                raise PixeltoolsError(Message(" ".join([f"{path}: {error}", *warnings]), error)) from None
            object.__setattr__(theme, "_file_warnings", tuple(warnings))
            return theme
        if name == _RANDOM:
            return Theme.random(seed)
        check_name_length(source)
        names = [*Theme.names(), _RANDOM]
        hint = suggestion(name, names) or f" Give a .toml file, or one of {', '.join(names)}."
        raise PixeltoolsError(f"there is no theme {os.fspath(source)!r}.{hint}")

    @staticmethod
    def random(seed: int = 0) -> "Theme":
        """Make a theme: colours that go together and read well, with fonts and a back.

        Args:
            seed: The same seed gives the same theme.

        Returns:
            The theme.

        >>> Theme.random(7) == Theme.random(7) != Theme.random(8)
        True
        """
        from .from_seed import values_from_seed  # slow to load

        return _with_defaults(values_from_seed(seed))

    @staticmethod
    @file_errors()
    def from_picture(path: str | os.PathLike[str], *, seed: int = 0) -> "Theme":
        """Make a theme in a picture's colours. A logo's are kept exactly wherever they read well.

        Args:
            path: A photo or logo, in any format that can be read, SVG too.
            seed: Chooses the fonts and the back's style.

        Returns:
            The theme.

        Example:
            Deck.standard(Theme.from_picture("logo.svg"))
        """
        from .from_picture import values_from_picture  # slow to load

        return _with_defaults(values_from_picture(path, seed))

    def to_toml(self) -> str:
        """Return the text of a commented file that gives this theme."""
        return theme_file.as_toml(asdict(self))

    def warnings(self) -> list[str]:
        """Return a line for each suit that is hard to see on the paper, and one if the file's encoding was guessed.

        >>> Theme.load().warnings()
        []
        """
        ratios = {suit: contrast(getattr(self, suit), self.paper) for suit in SUITS}
        return list(self._file_warnings) + [
            f"{suit} have poor contrast with the paper ({ratio:.1f}:1). Aim for {_MIN_CONTRAST:g}:1 or more."
            for suit, ratio in ratios.items()
            if ratio < _MIN_CONTRAST
        ]


def check_theme_font(words: str, theme: Theme, kind: str = "title") -> None:
    """Refuse words with a character that neither the theme's title, text or index font has, nor any other."""
    check_characters(words, resolve_family(getattr(theme, f"{kind}_font")), font_advice(kind))


def font_advice(kind: str) -> str:
    return Message(f"{ADD_A_FONT}, or list it as {kind} under [fonts] in the theme.", ADD_A_FONT)


def suit_files(theme: Theme) -> list[str]:
    """List the SVG files that a theme's own suits come from."""
    shapes = [getattr(theme, f"{suit}_shape").strip() for suit in SUITS]
    return [without_fragment(shape) for shape in shapes if theme_file.is_svg_shape(shape)]


def _with_defaults(values: theme_file.Values) -> Theme:
    return Theme(**theme_file.shipped_values(theme_file.DEFAULT) | values)


def _check_field(name: str, value: object) -> None:
    if name == "wash":
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
            raise PixeltoolsError(f"{value!r} is not a number from 0 to 1.")
    elif name == "by_suit":
        if not isinstance(value, bool):
            raise PixeltoolsError(f"{value!r} is not true or false.")
    elif name == "numerals_index":
        if not isinstance(value, list | tuple) or len(value) != len(NUMERALS):
            raise PixeltoolsError(f'{value!r} is not a list of nine. Give 2 to 10, as in ["II", "III", ...].')
        for numeral in value:
            _check_field("numeral_index", numeral)
    elif name.endswith("_font") and isinstance(value, list | tuple):
        if not value or not all(isinstance(one, str) for one in value):
            raise PixeltoolsError(
                f'{value!r} is not a list of fonts. Write one such as ["slab", "Other.ttf"].'
            )
        resolve_family(value)
    elif not isinstance(value, str):
        raise PixeltoolsError(f"{value!r} is not text. Put it in quotes.")
    elif name in _COLOR_FIELDS and parse_color(value)[3] != 255:
        raise PixeltoolsError(f"{value!r} is not opaque. Use a solid colour.")
    elif name.endswith("_font"):
        resolve_family(value)
    elif name.endswith("_index"):
        _check_label(value, _MAX_JOKER_LETTERS if name == "joker_index" else _MAX_LETTERS)


def _check_label(label: str, most: int) -> None:
    if not label.strip() or len(clusters(normalize_text(label.strip()))) > most:
        raise PixeltoolsError(
            f"{label!r} does not fit in a corner. "
            f"Use 1 to {_MAX_LETTERS} letters, or up to {_MAX_JOKER_LETTERS} for the joker."
        )
