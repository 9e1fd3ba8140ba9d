"""retro_cards.png: 16×16 pixel-art cards, in the layout that the MATLAB simpleGameEngine reads."""

import numpy as np

from pixeltools import recolor
from pixeltools.arrays import Array, Bytes, Pixels
from pixeltools.color import parse_color
from pixeltools.files import PathLike, encode_png
from procedural.cards.looks import ThemeLike, theme_files
from procedural.cards.playing_cards import JOKER, RANKS, SUITS, PlayingCard
from procedural.cards.themes.theme import Theme
from procedural.export import retro_art
from procedural.export.staging import staged

SHEET_FILE = "retro_cards.png"
SIDE, GAP = 16, 1
# Sprite ids, which start at 1.
BLANK, FIRST_BACK, EMPTY_SLOT, FIRST_DIGIT, FIRST_FACE = 2, 3, 11, 12, 21
RED_JOKER, BLACK_JOKER = 73, 74
_GRID = 10
_SUIT_ORDER = ("hearts", "diamonds", "clubs", "spades")
_BACK_COLORS = ("#c22f36", "#2f5fc2", "#2c9447", "#7f3fb5")
_SKIN = "#f2c9a2"


def sprite_id(card: PlayingCard) -> int:
    if card.rank == JOKER:
        return BLACK_JOKER if card.suit == "black" else RED_JOKER
    return FIRST_FACE + len(RANKS) * _SUIT_ORDER.index(card.suit) + RANKS.index(card.rank)


def export_retro(
    folder: PathLike, theme: ThemeLike = "classic", *, seed: int = 0, force: bool = True
) -> None:
    """Write retro_cards.png: the standard cards as pixel art.

    Args:
        folder: It is made if it is missing.
        theme: Gives the colours. Its own suits and index letters are too fine for these sprites.
        seed: Chooses the theme, if that is "random".
        force: As for `export_png`.

    Example:
        export_retro("sprites", "tavern")
    """
    loaded = Theme.load(theme, seed=seed)
    with staged(folder, [SHEET_FILE], theme_files(theme, loaded), "retro", force=force) as scratch:
        (scratch / SHEET_FILE).write_bytes(encode_png(retro_sheet(loaded)))


def retro_warnings(theme: Theme) -> list[str]:
    """Say what the sheet leaves out of a theme."""
    usual, warnings = Theme.load(), []
    if any(getattr(theme, f"{suit}_shape").strip() for suit in SUITS):
        warnings.append("the retro sheet keeps the standard suits, since it has only 7×6 pixels for each.")
    labels = [f"{rank}_index" for rank in ("ace", "jack", "queen", "king", "numerals")]
    if any(getattr(theme, label) != getattr(usual, label) for label in labels):
        warnings.append("the retro sheet keeps A, 2 to 10, J, Q and K, since it has a pixel font of its own.")
    return warnings


def retro_sheet(theme: Theme) -> Bytes:
    sprites = {BLANK: _blank(theme.frame, theme.paper), EMPTY_SLOT: _empty_slot()}
    for number, color in enumerate(_BACK_COLORS):
        plain = FIRST_BACK + 2 * number
        sprites[plain] = _back(color, chequered=False)
        sprites[plain + 1] = _back(color, chequered=True)
    for digit in range(1, 10):
        doubled = retro_art.RANKS[str(digit)].repeat(2, 0).repeat(2, 1)
        sprites[FIRST_DIGIT + digit - 1] = _stamp([(doubled, 4, 2)], {"#": theme.spades})
    for suit in _SUIT_ORDER:
        for rank in RANKS:
            marks = [(retro_art.RANKS[rank], 3, 2), (retro_art.SUITS[suit], 6, 8)]
            sprites[sprite_id(PlayingCard(rank, suit))] = _stamp(marks, {"#": getattr(theme, suit)})
    for number, color in ((RED_JOKER, theme.hearts), (BLACK_JOKER, theme.spades)):
        sprites[number] = _stamp([(retro_art.JESTER, 3, 2)], {"#": color, "g": theme.gold, "s": _SKIN})
    return _pack_sprites(sprites)


def _pack_sprites(sprites: dict[int, Pixels]) -> Bytes:
    step = SIDE + GAP
    sheet = np.zeros((_GRID * step - GAP, _GRID * step - GAP, 4), np.uint8)
    for number, sprite in sprites.items():
        row, column = divmod(number - 1, _GRID)
        top, left = row * step, column * step
        sheet[top : top + SIDE, left : left + SIDE] = sprite
    return sheet


def _stamp(marks: list[tuple[Array, int, int]], colors: dict[str, str]) -> Bytes:
    sprite = np.zeros((SIDE, SIDE, 4), np.uint8)
    for art, x, y in marks:
        for letter, color in colors.items():
            sprite[y : y + art.shape[0], x : x + art.shape[1]][art == letter] = parse_color(color)
    return sprite


def _blank(edge: str, paper: str) -> Bytes:
    sprite = np.zeros((SIDE, SIDE, 4), np.uint8)
    sprite[1:-1, 1:-1] = sprite[:, 2:-2] = parse_color(edge)
    sprite[1:-1, 2:-2] = parse_color(paper)
    return sprite


def _back(color: str, *, chequered: bool) -> Pixels:
    """Draw a back in red, with a darker edge and lighter squares, and recolour it."""
    sprite = _blank("#500000", "white")
    field = sprite[2:-2, 3:-3, :3]
    field[:] = (255, 0, 0)
    if chequered:
        rows, columns = (np.indices(field.shape[:2]) + 1) // 2  # of squares, which the border cuts in half
        field[(rows + columns) % 2 == 1] = (255, 110, 110)
    return recolor(sprite, "red", color)


def _empty_slot() -> Pixels:
    sprite = _blank("gray", "transparent")
    y, x = np.mgrid[:SIDE, :SIDE]
    sprite[np.where((y == 0) | (y == SIDE - 1), x % 3 == 0, y % 3 == 0)] = 0
    return sprite
