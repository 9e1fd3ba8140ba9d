"""The art on a box's six faces. Each is drawn upright around its centre, in the units of the card art.

The ground colour runs over every edge, so that a fold or a cut that is a little off does not show.
"""

from pixeltools import circle, path, rect, star
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Affine, direction
from procedural.boxes import Box
from procedural.cards.artwork.easel import Easel
from procedural.cards.card import Card
from procedural.cards.pieces import CORNER
from procedural.cards.sizes import MM, Size
from procedural.typography.paragraphs import Paragraph, fit_text

from .branding import Branding

_EDGE = 2 * MM  # of plain ground along each fold
_BORDER = 30
_FAN_STEP = 14  # degrees
_SUITS = ("spades", "hearts", "clubs", "diamonds")


def draw_front(easel: Easel, branding: Branding, face: Box) -> None:
    """Draw a fan of the deck's cards on the pattern, and the title on a plaque."""
    window = _within_edge(branding, face).inset(_BORDER)
    _draw_pattern(easel, branding, window)
    _draw_beaded_border(easel, branding, window)
    room = window.inset(22)
    if not branding.title:
        _draw_fan(easel, branding, room)
        return
    for_fan, for_plaque = room.rows(2.1, 1)
    _draw_fan(easel, branding, for_fan.inset(8, 12))
    plaque = _centred(min(for_plaque.width - 44, 760), min(for_plaque.height - 36, 270))
    label = easel.blank()
    _draw_plaque(label, branding, plaque)
    _draw_cover_text(label, branding, plaque.inset(44, 26))
    easel.add(label.moved(*for_plaque.centre))


def draw_rear(easel: Easel, branding: Branding, face: Box) -> None:
    """Draw the card's back, as if one lay there."""
    room, size = _within_edge(branding, face), branding.back.size
    scale = min(room.width / size.width, room.height / size.height)
    _draw_card(easel, branding.back, Affine(scale), branding.style.colors().accent)


def draw_lid(easel: Easel, branding: Branding, face: Box) -> None:
    """Draw the title on a plaque, with the pattern around it where there is room."""
    window, colors = _within_edge(branding, face), branding.style.colors()
    _draw_pattern(easel, branding, window)
    easel.line(rect(*window, 4), colors.accent, 1.2)
    if not branding.title:
        return
    words = _fit_title(branding, window)
    plaque = _centred(min(words.width + 100, window.width), min(words.height + 56, window.height))
    if window.height - plaque.height < 90:  # A sliver of pattern would look like a slip.
        _draw_band(easel, branding, _centred(plaque.width, window.height))
    else:
        _draw_plaque(easel, branding, plaque)
    easel.write(words, branding.ink)


def draw_spine(easel: Easel, branding: Branding, face: Box) -> None:
    """Draw the title running down, as on a book, unless the spine is broad or the title is very short."""
    turned, lengthwise = easel.blank(), _centred(face.height, face.width)
    across, down = (_fit_title(branding, _within_edge(branding, one)) for one in (face, lengthwise))
    is_broad = face.width > face.height / 2
    if is_broad or (len(across.lines) == 1 and across.size >= 0.9 * down.size):
        draw_lid(easel, branding, face)
    else:
        draw_lid(turned, branding, lengthwise)
        easel.add(turned.rotated(90))


def _centred(width: float, height: float) -> Box:
    return Box(-width / 2, -height / 2, width, height)


def _within_edge(branding: Branding, face: Box) -> Box:
    return face.inset(min(_EDGE / branding.style.design.unit, face.width / 6, face.height / 6))


def _fit_title(branding: Branding, window: Box) -> Paragraph:
    width, height = max(window.width - 170, 0.6 * window.width), max(window.height - 70, 0.62 * window.height)
    room = _centred(width, height)
    size = max(70, min(window.width, window.height) / 7)
    return fit_text(" ".join(branding.title.split()), room, size, branding.style.design.theme.title_font)


def _draw_pattern(easel: Easel, branding: Branding, window: Box) -> None:
    unit = branding.style.design.unit
    pattern = branding.style.pattern(Size(window.width * unit, window.height * unit))
    easel.fill(rect(*window), pattern.scaled(1 / unit).moved(window.left, window.top))


def _draw_beaded_border(easel: Easel, branding: Branding, window: Box) -> None:
    colors = branding.style.colors()
    easel.line(rect(*window, 4), colors.accent, 1.4)
    easel.line(rect(*window.inset(-_BORDER), 16), colors.accent, 0.8)
    beads = 2 * round((window.width + window.height) / 20)
    easel.fill(rect(*window.inset(-_BORDER / 2 - 0.5), 10).strung(circle(0, 0, 4.2), beads), colors.light)


def _draw_fan(easel: Easel, branding: Branding, room: Box) -> None:
    """Draw cards turned about a point below them, as in a hand. Together they fill the room."""
    size, count = branding.back.size, len(branding.hand)
    pivot = complex(0, 0.62 * size.height + 0.35 * size.width)
    step = _FAN_STEP * min(size.height / size.width, 1)
    turns = [Affine(direction(step * (place - (count - 1) / 2))).about(pivot) for place in range(count)]
    lefts, tops, rights, bottoms = zip(*(turn.bounds(_centred(*size).bounds) for turn in turns), strict=True)
    whole = Box.of((min(lefts), min(tops), max(rights), max(bottoms)))
    scale = min(room.width / whole.width, room.height / whole.height)
    fit = Affine(scale, shift=complex(*room.centre) - scale * complex(*whole.centre))
    colors = branding.style.colors()
    outlines = Path.of(_outline_of(size).transformed(fit.after(turn)) for turn in turns)
    easel.line(outlines, colors.accent, 7.6)
    easel.line(outlines, colors.deep, 5.6)
    for card, turn in zip(branding.hand, turns, strict=True):
        _draw_card(easel, card, fit.after(turn), colors.soft)


def _outline_of(size: Size) -> Shape:
    return rect(*_centred(*size), CORNER * min(size))


def _draw_card(easel: Easel, card: Card, place: Affine, edge: str) -> None:
    """Draw a card, which `place` moves from being centred on the origin."""
    outline = _outline_of(card.size).transformed(place)
    face = card.picture().moved(-card.size.width / 2, -card.size.height / 2)
    easel.fill(outline, "white")  # as the card that it is printed on
    easel.fill(outline, face.transformed(place))
    easel.line(outline, edge, 0.9)


def _draw_plaque(easel: Easel, branding: Branding, box: Box) -> None:
    colors = branding.style.colors()
    notch = min(box.height / 6, 26)
    easel.fill(_ticket(box, notch), colors.deep)
    easel.line(_ticket(box, notch), colors.accent, 1.4)
    easel.line(_ticket(box.inset(10), notch), colors.accent, 0.5)


def _draw_band(easel: Easel, branding: Branding, box: Box) -> None:
    """Draw a plaque from edge to edge, with a double rule at each end."""
    colors = branding.style.colors()
    easel.fill(rect(*box), colors.deep)
    easel.line(rect(*box), colors.accent, 1.2)
    easel.line(path(f"M {box.left + 10} {box.top} v {box.height}").paired(), colors.accent, 0.5)


def _ticket(box: Box, notch: float) -> Shape:
    """Return a rectangle with a quarter circle out of each corner."""
    left, top, right, bottom = box.bounds
    arc = f"A {notch} {notch} 0 0 0"
    return path(
        f"M {left + notch} {top} H {right - notch} {arc} {right} {top + notch} V {bottom - notch} "
        f"{arc} {right - notch} {bottom} H {left + notch} {arc} {left} {bottom - notch} "
        f"V {top + notch} {arc} {left + notch} {top} Z"
    )


def _draw_cover_text(easel: Easel, branding: Branding, room: Box) -> None:
    """Draw the title, and under it the suits, or how many cards there are."""
    font, accent = branding.style.design.theme.title_font, branding.style.colors().accent
    heading, footing = room.rows(2.2, 1)
    easel.write(fit_text(branding.title, heading, 110, font), branding.ink)
    line, height = easel.blank(), min(0.8 * footing.height, 52)
    if branding.has_suits:
        for place, suit in enumerate(_SUITS):
            line.fill(branding.style.design.pip(suit, height).moved((place - 1.5) * 1.35 * height, 0), accent)
        taken = 5.2 * height
    elif branding.title != branding.contents:
        words = fit_text(branding.contents, _centred(room.width / 2, height), 0.8 * height, font)
        line.write(words, branding.ink)
        taken = words.width
    else:
        line.fill(star(0, 0, height / 2, height / 5, 8), accent)
        taken = height
    start, end = taken / 2 + 16, room.width / 2 - 10
    line.fill(path(f"M {start} -2.6 L {end} 0 L {start} 2.6 Z").paired(), accent)
    easel.add(line.moved(*footing.centre))
