"""All that is printed on one piece of a box. Lengths are mm."""

from pixeltools import Picture, polygon, stroke
from pixeltools.drawing import Layer
from procedural.boxes import Box
from procedural.cards.artwork.easel import Easel
from procedural.cards.sizes import MM
from procedural.typography.paragraphs import fit_text

from .branding import Branding
from .fitting import BLEED
from .net import CartonPanel, CartonPiece
from .panels import draw_front, draw_lid, draw_rear, draw_spine

_DRAW_PANEL = {
    "front": draw_front,
    "rear": draw_rear,
    "left": draw_spine,
    "right": draw_spine,
    "top": draw_lid,
    "bottom": draw_lid,
}
_ONTO_TAB = 1.0  # The ground goes this far round the fold, so that no white shows at the seam.
_LABEL_GREY = "#767676"


def draw_artwork(piece: CartonPiece, branding: Branding) -> list[Layer]:
    picture = Picture(1, 1)
    _draw_ground(picture, piece, branding.style.colors().ground)
    for panel in piece.panels:
        picture.extend(_draw_panel(panel, branding).layers)
    _draw_glue_label(picture, piece)
    return list(picture.snapshot().layers)


def _draw_ground(picture: Picture, piece: CartonPiece, color: str) -> None:
    body = polygon([(point.real, point.imag) for point in piece.body])
    foot, head = piece.body[0], piece.body[-1]
    bare = polygon([(point.real + _ONTO_TAB, point.imag) for point in (head, *piece.tab, foot)])
    picture.fill((body | stroke(body, 2 * BLEED)) - bare, color)


def _draw_panel(panel: CartonPanel, branding: Branding) -> Easel:
    design, box = branding.style.design, panel.box
    units = MM / design.unit  # in a mm
    width, height = box.width * units, box.height * units
    easel = design.easel()
    _DRAW_PANEL[panel.name](easel, branding, Box(-width / 2, -height / 2, width, height))
    return easel.rotated(180 if panel.is_upside_down else 0).scaled(1 / units).moved(*box.centre)


def _draw_glue_label(picture: Picture, piece: CartonPiece) -> None:
    head, foot = piece.tab
    bare = Box.of((piece.body[0].real + _ONTO_TAB, head.imag, foot.real, foot.imag))
    turned = -bare.height / 2, -bare.width / 2, bare.height, bare.width
    label = fit_text("GLUE HERE", turned, 2.6, "sans")
    picture.fill(label.region.rotated(90).moved(*bare.centre), _LABEL_GREY)
