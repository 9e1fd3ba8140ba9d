"""A card as a page of curves."""

from pixeltools import Picture, rect
from pixeltools.drawing import Page, to_vector_page
from pixeltools.geometry import Affine
from procedural.cards.card import Card
from procedural.cards.render_size import RenderSize

_OVERLAP = 2  # dots


def vector_page(card: Card, target: RenderSize, *, for_pdf: bool) -> Page:
    """Turn a card into curves, with its bleed, and cut out where that shows. `target` sets the detail."""
    target = target.for_size(card.size)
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
    is_cut_out = not card.piece.is_rectangular if for_pdf else not bleed
    if is_cut_out:
        shown = card.piece.grown(bleed).moved(bleed, bleed)
        sheet = Picture(sheet.width, sheet.height, "transparent").fill(shown, sheet)
    return to_vector_page(sheet.snapshot(), target.scale, can_blur=not for_pdf)
