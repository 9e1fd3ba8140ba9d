"""Each capital with its small letter, on ruled lines, over one picture of a word that starts with it."""

from functools import partial

from pixeltools import stroke
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.legibility import readable
from procedural.cards.themes.colors import mix_colors

from .alphabet import PICTURES
from .handwriting import CAPITAL, GAP, PEN, TAIL, WAIST, handwritten, own_font
from .pairs import Pair, SetCard
from .panels import SetPanel, rimmed_panel, within_rim
from .scenes import Scene

_REACH = 72  # half of a W, with a margin
_FAR = 400  # beyond the edge of any card
_LETTER_SHARE = 0.41  # of an upright card's height
_WORD_HEIGHT = 122
_OVERHANGING = "qTVY"  # The next letter tucks in.


def pairs(design: Design) -> list[Pair]:
    result = []
    for word, scene in PICTURES.items():
        capital = SetCard(f"Capital {word[0]}", partial(_draw, word, scene))
        small = SetCard(f"Small {word[0].lower()}", partial(_draw, word.lower(), scene))
        result.append(Pair(capital.name, capital, small))
    return result


def _draw(word: str, scene: Scene, easel: Easel, design: Design) -> None:
    _, ink = rimmed_panel(easel, design, design.theme.warm if word[0].isupper() else design.theme.cool)
    room, page = within_rim(design)._replace(radius=0), easel.blank()
    if room.is_wide:
        for_letter, rest = room._replace(right=0), room._replace(left=0)
    else:
        divide = room.top + _LETTER_SHARE * room.height
        for_letter, rest = room._replace(bottom=divide), room._replace(top=divide)
    for_picture = rest._replace(bottom=rest.bottom - _WORD_HEIGHT * (1.4 if room.is_wide else 1))
    _draw_letter(word[0], page, design, for_letter, ink)
    scene(page, design, for_picture)
    _write_word(word, page, design, rest._replace(top=for_picture.bottom), ink)
    easel.add(page.clipped(within_rim(design).shape))


def _draw_letter(letter: str, easel: Easel, design: Design, room: SetPanel, ink: str) -> None:
    """Draw a letter on ruled lines, which tell c from C. They are higher for a letter with a tail."""

    def across(y: float) -> list[tuple[float, float]]:
        return [(-_FAR, y), (_FAR, y)]

    page, sign = easel.blank(), handwritten(letter, design)
    faint = mix_colors(design.theme.paper, ink, 0.3)
    page.fill(stroke(across(CAPITAL - PEN / 2), 1.4), faint)
    if not own_font(design):  # Another font's x has another height.
        page.fill(stroke(across(WAIST - PEN / 2), 1.4, dashes=(4, 5)), faint)
    page.fill(stroke(across(PEN / 2 + 1), 3), design.theme.gold)
    page.fill(sign, ink)
    _, top, right, bottom = sign.bounds
    bottom = max(bottom + 6, 1.5 * PEN)
    reach, top = max(_REACH, right + 6), min(top - 6, bottom + CAPITAL - 2.8 * PEN)
    easel.add(room.fit(page, (-reach, top, reach, bottom)).clipped(room.shape))


def _write_word(word: str, easel: Easel, design: Design, room: SetPanel, ink: str) -> None:
    """Write a word, with its first letter in the large one's colour."""
    page, first, rest = easel.blank(), handwritten(word[0], design), handwritten(word[1:], design)
    rest = rest.moved(first.bounds[2] + (0 if word[0] in _OVERHANGING else GAP) - rest.bounds[0], 0)
    page.fill(first, ink)
    page.fill(rest, readable(design.theme.line, design.theme.paper, min_contrast=10))
    bounds = first.bounds[0] - 2 * PEN, CAPITAL - 2 * PEN, rest.bounds[2] + 2 * PEN, TAIL + 1.6 * PEN
    easel.add(room.fit(page, bounds))
