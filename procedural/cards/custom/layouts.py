"""The four layouts. Which one a card gets follows from what it has."""

from pixeltools import Picture, circle, path, rect, star
from pixeltools.regions.paths import Shape

from ...art.ornaments import leaf, scalloped
from ...boxes import Box
from ...typography.paragraphs import fitted_text
from ..card import SMALL_WIDTH
from ..easel import Design, Easel
from ..photos import load_for, placed
from ..theme import contrast, mixed
from .emblems import draw_emblem, draw_monogram
from .entries import Content

_RADIUS = 22
_LEGIBLE = 19  # dots, which is 4.5 points
_FLOURISH = path("M 26 0 C 50 -26 84 -22 104 0 C 120 16 146 14 150 -4 C 152 -18 132 -22 130 -8")


def draw_custom(design: Design, content: Content, fit: str | None, is_partner: bool, width: float) -> Picture:
    """`width` is how many pixels wide the card will be."""
    layout = _Layout(design._replace(small=width < SMALL_WIDTH), content, fit, is_partner, width)
    if content.corner or (content.text and (content.title or content.image)):
        layout.game_card()
    elif content.image or content.monogram:
        layout.picture_card()
    else:
        layout.word_card()
    return design.picture(layout.easel)


def _outline(area: Box, radius: float = _RADIUS) -> Shape:
    return rect(*area, min(radius, area.width / 2, area.height / 2))


class _Layout:
    def __init__(
        self, design: Design, content: Content, fit: str | None, is_partner: bool, width: float
    ) -> None:
        self._design, self._theme, self._content, self._fit = design, design.theme, content, fit
        self._pixel = 2 * design.right / width
        self._color = content.color or (design.theme.warm if is_partner else design.theme.cool)
        self.easel: Easel = design.easel()
        margin = 22 if design.small else design.margin
        self._inside = Box(-design.right, -design.bottom, 2 * design.right, 2 * design.bottom).inset(margin)

    def _write(self, words: str, area: Box, size: float, ground: str, font: str | None = None) -> None:
        """In whichever of the theme's inks reads best on the ground."""
        inks = (self._theme.light, self._theme.line)
        best = max(inks, key=lambda ink: contrast(ink, ground))
        text = fitted_text(words, area, size, font or self._theme.title_font, _LEGIBLE / self._design.unit)
        self.easel.write(text, best)

    def _frame(self) -> str:
        """A border in the card's colour. Returns the colour as it was drawn."""
        color = self._design.washed(self._color)
        self.easel.fill(_outline(self._inside), color)
        self.easel.line(
            _outline(self._inside), self._color if self._theme.wash else mixed(self._color, "black", 0.3), 0.8
        )
        return color

    def _art(self, area: Box) -> None:
        window = _outline(area, 12)
        if self._content.monogram:
            draw_monogram(self.easel, self._design, area, window, self._content.monogram)
        elif not (path := self._content.image):
            draw_emblem(self.easel, self._design, area, window, self._color, self._content.name)
        else:
            self.easel.fill(window, mixed(self._theme.light, self._theme.panel, 0.3))
            paint, shown = placed(
                load_for(path, area.width / self._pixel, area.height / self._pixel),
                area,
                self._fit,
                self._pixel,
            )
            self.easel.fill(window if shown == area else window & rect(*shown), paint)
        self.easel.line(window, self._theme.gold, 0.9)

    def word_card(self) -> None:
        theme, content, easel = self._theme, self._content, self.easel
        self._frame()
        page = self._inside.inset(14 if self._design.small else 22)
        easel.fill(_outline(page, 12), theme.paper)
        room = page.inset(12, 20)
        if not self._design.small:
            easel.line(_outline(page.inset(12), 6), theme.gold, 0.7)
            room = page.inset(40, 150)
            for turn in (0, 180):
                ornament = easel.blank()
                ornament.line(_FLOURISH.paired(), theme.gold, 1.1)
                ornament.fill(
                    leaf(44, 16).rotated(50).moved(60, -14).paired() + circle(172, 0, 5).paired(), theme.gold
                )
                ornament.fill(star(0, 0, 30, 11, 4), self._color)
                easel.add(ornament.moved(0, page.top + 84).rotated(turn))
        if content.title in ("6", "9"):  # Upside down, each is the other.
            easel.fill(rect(-90, 150, 180, 16, 8), self._color)
        largest = (330 if len(content.title) <= 3 else 190) if content.title else 110
        self._write(
            content.title or content.text,
            room,
            largest,
            theme.paper,
            None if content.title else theme.text_font,
        )

    def picture_card(self) -> None:
        color, inside = self._frame(), self._inside.inset(12)
        if not self._content.title:
            return self._art(inside)
        band = 210 if self._design.small else 160
        art, caption = inside.rows(inside.height - band, band)
        self._art(art)
        return self._write(
            self._content.title, caption._replace(top=caption.top + 6).inset(20, 12), band * 0.62, color
        )

    def game_card(self) -> None:
        theme, content, easel = self._theme, self._content, self.easel
        color, inside = self._frame(), self._inside.inset(16)
        rules_share = min(0.26 + len(content.text) / 1400, 0.5) if content.text else 0
        head = 124 if content.title or content.corner else 0
        heading, art, _, rules = inside.rows(
            head,
            inside.height * (1 - rules_share) - head - 14 * bool(rules_share),
            14 * bool(rules_share),
            inside.height * rules_share,
        )
        self._art(art)
        if content.text:
            easel.fill(_outline(rules, 12), theme.paper)
            easel.line(_outline(rules, 12), theme.gold, 0.9)
            self._write(
                content.text,
                rules.inset(26, 18),
                70 if self._design.small else 44,
                theme.paper,
                theme.text_font,
            )
        heading = heading._replace(top=heading.top - 6)
        if content.corner:
            badge, heading = heading.columns(124, heading.width - 124)
            gold = self._design.washed(theme.gold)
            easel.shape(scalloped(circle(*badge.centre, 51), 16, 0.45), gold, 0.8)
            self._write(content.corner, badge.inset(22, 24), 76, gold, theme.index_font)
        self._write(content.title, heading.inset(16, 10), 72, color)
