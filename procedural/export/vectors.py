"""A card as a page of curves."""

from pixeltools import Picture, rect
from pixeltools.drawing import Page, to_vector_page
from pixeltools.geometry import Affine
from procedural.cards.card import Card
from procedural.cards.render_size import RenderSize
from procedural.cards.trimming import CORNER

_OVERLAP = 2  # dots


def vector_page(card: Card, target: RenderSize, *, for_pdf: bool) -> Page:
    """Turn a card into curves, with its bleed, or for an SVG without one, round corners. `target` sets the detail."""
    face = card.picture(target.width - 2 * target.bleed).snapshot()
    bleed, width, height = target.bleed / target.scale, face.width, face.height
    sheet = Picture(width + 2 * bleed, height + 2 * bleed, "transparent")
    whole = rect(0, 0, sheet.width, sheet.height)
    if bleed and face.background[3] < 255:
        # Where a face stops at the trim, as a photo does, a larger copy fills the bleed around it.
        inset = bleed + _OVERLAP
        inside = rect(0, 0, width - 2 * _OVERLAP, height - 2 * _OVERLAP).moved(inset, inset)
        sheet.fill(whole - inside, face.scaled(sheet.width / width, sheet.height / height))
    inward = Affine(shift=complex(bleed, bleed))
    sheet.fill(whole, face.background).extend(layer.transformed(inward) for layer in face.layers)
    if not (bleed or for_pdf):
        corners = rect(0, 0, width, height, CORNER * min(width, height))
        sheet = Picture(width, height, "transparent").fill(corners, sheet)
    return to_vector_page(sheet.snapshot(), target.scale, can_blur=not for_pdf)
