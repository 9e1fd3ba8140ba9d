"""The rounded panel that every set's card has, and the name under a picture."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pixeltools import rect, stroke
from pixeltools.drawing import Shape
from pixeltools.geometry import Bounds
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.legibility import readable
from procedural.cards.themes.colors import contrast, mix_colors
from procedural.typography.paragraphs import paragraph

from .handwriting import own_font, without_ligatures
from .pairs import Pair, SetCard
from .words import word_for

_RADIUS = 44
_RIM = 24
_CAPTION = 190  # its height


class SetPanel(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    radius: float = _RADIUS

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def is_wide(self) -> bool:
        return self.width > 1.1 * self.height

    @property
    def shape(self) -> Shape:
        return rect(self.left, self.top, self.width, self.height, self.radius)

    def inset(self, by: float) -> "SetPanel":
        return SetPanel(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def fit(self, art: Easel, bounds: Bounds, max_scale: float = float("inf")) -> Easel:
        """Return the art with its `bounds` centred in the panel, and as large as fits up to `max_scale`."""
        left, top, right, bottom = bounds
        scale = min(self.width / (right - left), self.height / (bottom - top), max_scale)
        centred = art.moved(-(left + right) / 2, -(top + bottom) / 2).scaled(scale)
        return centred.moved((self.left + self.right) / 2, (self.top + self.bottom) / 2)


Illustration = Callable[[Easel, Design, SetPanel], None]


def whole_panel(design: Design) -> SetPanel:
    return SetPanel(-design.right, -design.bottom, design.right, design.bottom).inset(design.margin)


def rimmed_panel(easel: Easel, design: Design, color: str) -> tuple[SetPanel, str]:
    """Draw a panel with a coloured rim. Return the room inside, and a shade of the colour that reads there."""
    panel = whole_panel(design).inset(_RIM / 2)
    paper = design.theme.paper
    is_light = contrast(paper, "#000000") > contrast(paper, "#ffffff")
    tint = mix_colors(paper, "#ffffff", 0.7 if is_light else 0.06)
    easel.fill(panel.shape, tint)
    easel.fill(stroke(panel.shape, _RIM), design.washed(color))
    return panel.inset(48), readable(color, tint, min_contrast=4.5 if is_light else 7)


def within_rim(design: Design) -> SetPanel:
    return whole_panel(design).inset(_RIM)._replace(radius=_RADIUS - _RIM / 2)


def named_pair(name: str, illustration: Illustration, languages: tuple[str, ...], two_sided: bool) -> Pair:
    """Return two cards with the name under the picture, one in each language. A flashcard has it behind."""
    words = [word_for(name, language) for language in languages]
    if len(languages) == 1:
        title = words[0].capitalize()
        if two_sided:
            reverse = SetCard(f"{title} name", partial(_name_alone, words[0]))
            return Pair(name, SetCard(title, partial(_picture_alone, illustration)), reverse)
        twin = SetCard(title, partial(_picture_over_name, illustration, words[0], "line"))
        return Pair(name, twin, twin)
    # Two languages may share a word, so the code is in the card's name.
    titles = [f"{word.capitalize()} ({code})" for word, code in zip(words, languages, strict=True)]
    first = partial(_picture_over_name, illustration, words[0], "warm")
    second = (
        partial(_name_alone, words[1])
        if two_sided
        else partial(_picture_over_name, illustration, words[1], "cool")
    )
    return Pair(name, SetCard(titles[0], first), SetCard(titles[1], second))


def _picture_alone(illustration: Illustration, easel: Easel, design: Design) -> None:
    illustration(easel, design, whole_panel(design))


def _name_alone(name: str, easel: Easel, design: Design) -> None:
    room, ink = rimmed_panel(easel, design, design.theme.cool)
    _write(easel, design, name, room, room.width / 4, ink)


def _picture_over_name(
    illustration: Illustration, name: str, theme_color: str, easel: Easel, design: Design
) -> None:
    panel = whole_panel(design)
    illustration(easel, design, panel._replace(bottom=panel.bottom - _CAPTION))
    ink = readable(
        getattr(design.theme, theme_color),
        design.theme.paper,
        min_contrast=10 if theme_color == "line" else 6,
    )
    _write(easel, design, name, panel._replace(top=panel.bottom - _CAPTION + 10), 136, ink)


def _write(easel: Easel, design: Design, name: str, room: SetPanel, size: float, ink: str) -> None:
    font = own_font(design) or "round"
    box = room.left, room.top, room.width, room.height
    word = without_ligatures(name)
    easel.write(paragraph(word, *box, size=size, font=font, align="center", valign="middle"), ink)
