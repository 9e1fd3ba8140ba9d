"""The deck page's requests."""

import threading
from contextlib import suppress

from flask import Blueprint, Response, abort, request

from demos.studio.fields import RequestFields
from demos.studio.pictures import allow_caching, image_response
from demos.studio.recent import RecentItems
from demos.studio.request_lock import hold_lock
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from procedural import Card, Deck
from procedural.boxes import Box
from procedural.cards.artwork.backs.back import style_names
from procedural.cards.artwork.sets.names import PREFIX, SETS
from procedural.cards.card import Drawing
from procedural.cards.guides import with_guides
from procedural.cards.layouts.drawing import crop_of
from procedural.cards.photos.loading import PictureFile
from procedural.cards.portraits.card_names import SEATS
from procedural.cards.sizes import MM, SIZES
from procedural.export.exporters import EXPORTERS

from .choices import THEMES, DeckChoices
from .error_lines import line_of
from .layout_routes import layout_text, sample_layouts
from .open_sheets import describe_sheet, open_sheets
from .photo_routes import photo_response
from .snapshot import DeckSnapshot

_MIN_WIDTH, _MAX_WIDTH = 16, 2000  # pixels
_COURTS = {seat.name for seat in SEATS}


def deck_routes(workspace: Workspace) -> Blueprint:
    routes = Blueprint("decks", __name__)
    decks: RecentItems[DeckSnapshot] = RecentItems(12)

    # Drawing holds the interpreter, so cards that are drawn side by side all come late.
    drawing_lock = threading.Lock()

    def render_card(card: Card) -> Response:
        width = min(max(request.args.get("width", 300, type=int), _MIN_WIDTH), _MAX_WIDTH)
        with hold_lock(drawing_lock):
            pixels = (with_guides(card) if "guides" in request.args else card).render(width)
        return image_response(workspace, pixels)

    @routes.get("/decks/offers")
    def offers() -> dict[str, object]:
        return {
            "themes": THEMES,
            "backs": style_names(),
            "sets": {PREFIX + name: name.capitalize() for name in SETS},
            "layouts": list(sample_layouts()),
            "sizes": [[name, f"{w / MM:.0f} × {h / MM:.0f} mm"] for name, (w, h) in SIZES.items()],
            "exports": {name: exporter.options for name, exporter in EXPORTERS.items()},
        }

    @routes.get("/decks/sample")
    def sample() -> Response:
        """Draw one card of a deck that could be chosen."""
        choices = DeckChoices.of(RequestFields.from_json(request.args.get("deck", "")), workspace)
        response = render_card(_sample_card(choices.deck(), request.args.get("card", "")))
        return response if choices.files else allow_caching(response)

    @routes.post("/decks")
    def make_deck() -> dict[str, object]:
        choices = DeckChoices.of(RequestFields.from_json(request.data), workspace)
        snapshot = DeckSnapshot.of(choices, workspace.sandbox)
        return {"number": decks.add(snapshot), **_describe(snapshot, choices, workspace)}

    @routes.get("/decks/<int:number>/cards/<int:index>")
    def card(number: int, index: int) -> Response:
        sides = decks[number].sides
        return render_card(sides[index]) if index < len(sides) else abort(404)

    def crop_at(number: int, index: int) -> tuple[PictureFile, Box] | None:
        faces = [card.face for card in decks[number].sides[index : index + 1]]
        return crop_of(faces[0]) if faces and isinstance(faces[0], Drawing) else None

    @routes.get("/decks/<int:number>/cards/<int:index>/crop")
    def crop(number: int, index: int) -> dict[str, object]:
        found = crop_at(number, index)
        return {"frame": found and found[1]}

    @routes.get("/decks/<int:number>/cards/<int:index>/photo")
    def photo(number: int, index: int) -> Response:
        return photo_response(workspace, (crop_at(number, index) or abort(404))[0])

    @routes.get("/decks/<int:number>/changed")
    def changed(number: int) -> dict[str, bool]:
        return {"changed": decks[number].has_changed()}

    return routes


def _sample_card(deck: Deck, name: str) -> Card:
    """Return the named card or the back. The first card stands in for one that the deck lacks."""
    if name == "back":
        return deck.back
    return next((card for card in deck if card.name == name), deck[0])


def _describe(snapshot: DeckSnapshot, choices: DeckChoices, workspace: Workspace) -> dict[str, object]:
    def locate(message: str) -> dict[str, object]:
        text = workspace.for_the_page(message)
        return {"text": text, "line": line_of(text, edited) if edited else None}

    on_disk = None
    with suppress(PixeltoolsError):  # It is then among the problems.
        on_disk = layout_text(choices.layout.path) if choices.layout and choices.layout.path else None
    edited = on_disk if choices.text is None else choices.text
    deck = snapshot.deck
    warnings = [*deck.warnings, *deck.notes] if deck else []
    places: dict[Card | None, int] = {card: index for index, card in enumerate(snapshot.sides)}
    courts = _COURTS if choices.is_standard else set()
    return {
        "problems": [locate(problem) for problem in snapshot.problems],
        "warnings": [locate(warning) for warning in warnings],
        "text": on_disk,
        "sheets": [describe_sheet(sheet, workspace) for sheet in open_sheets(choices, workspace)],
        "size": deck and deck.size,
        "total": sum(card.count for card in deck or ()),
        "noun": "card" if all(card.piece.is_card for card in deck or ()) else "piece",
        "cards": [
            {
                "name": card.name,
                "count": card.count,
                "is_court": card.name in courts,
                "reverse": places.get(card.back),
                "is_back": index >= len(deck or ()),
                "row": deck and deck.row_of(index),
            }
            for index, card in enumerate(snapshot.sides)
        ],
    }
