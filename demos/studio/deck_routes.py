"""The deck page's requests."""

from functools import partial

from flask import Blueprint, Response, abort, request

from pixeltools import PixeltoolsError
from procedural import Card
from procedural.cards.backs.back import style_names
from procedural.cards.guides import with_guides
from procedural.cards.portraits.card_names import SEATS
from procedural.cards.sets.names import PREFIX, SETS
from procedural.cards.sizes import MM, SIZES
from procedural.export.exporters import EXPORTERS

from .command_lines import command_line
from .deck_choices import THEMES, DeckChoices
from .drawn_decks import DrawnDeck
from .export_choices import ExportChoices
from .fields import Fields
from .jobs import Job, Jobs
from .layout_places import line_of
from .layout_routes import sample_layouts
from .pictures import image_response
from .recent import Recent
from .turns import Turns
from .workspace import Workspace

_NARROWEST, _WIDEST = 16, 2000  # pixels
_COURTS = {seat.name for seat in SEATS}


def deck_routes(workspace: Workspace, jobs: Jobs) -> Blueprint:
    routes = Blueprint("decks", __name__)
    decks: Recent[DrawnDeck] = Recent(12)

    # Drawing holds the interpreter, so cards that are drawn side by side all come late.
    turn_to_draw = Turns()

    def drawn(card: Card) -> Response:
        width = min(max(request.args.get("width", 300, type=int), _NARROWEST), _WIDEST)
        with turn_to_draw.taken():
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
        """One card of a deck that could be chosen."""
        fields = Fields.from_json(request.args.get("deck", ""))
        choices, name = DeckChoices.of(fields, workspace), request.args.get("card", "")
        deck = choices.deck()
        card = deck.back if name == "back" else next((card for card in deck if card.name == name), deck[0])
        response = drawn(card)
        if not choices.files:
            response.headers["Cache-Control"] = "private, max-age=3600"
        return response

    @routes.post("/decks")
    def make_deck() -> dict[str, object]:
        choices = DeckChoices.of(Fields.from_json(request.data), workspace)
        made = DrawnDeck.of(choices)
        deck, is_standard = made.deck, not (choices.cards or choices.layout)

        def placed(messages: list[str]) -> list[dict[str, object]]:
            lines = map(workspace.without_paths, messages)
            return [
                {"text": line, "line": line_of(line, choices.text) if choices.text else None}
                for line in lines
            ]

        return {
            "number": decks.add(made),
            "problems": placed([*made.problems]),
            "warnings": placed([*deck.warnings, *deck.notes] if deck else []),
            "size": deck and deck.size,
            "total": sum(card.count for card in deck or ()),
            "cards": [
                {"name": card.name, "count": card.count, "is_court": is_standard and card.name in _COURTS}
                for card in made.sides
            ],
        }

    @routes.get("/decks/<int:number>/cards/<int:index>")
    def card(number: int, index: int) -> Response:
        sides = decks[number].sides
        return drawn(sides[index]) if index < len(sides) else abort(404)

    @routes.get("/decks/<int:number>/changed")
    def changed(number: int) -> dict[str, bool]:
        return {"changed": decks[number].has_changed()}

    def export_asked() -> tuple[DeckChoices, ExportChoices]:
        fields = Fields.from_json(request.data)
        choices = DeckChoices.of(fields.inner("deck"), workspace)
        export = ExportChoices.of(fields, choices)
        if not export.exporter.takes_deck and (choices.cards or choices.layout):
            raise PixeltoolsError("the retro sheet holds only the standard cards. Choose the sprite atlas.")
        return choices, export

    @routes.post("/decks/command")
    def command() -> dict[str, str]:
        choices, export = export_asked()
        flags = choices.flags()
        if not export.exporter.takes_deck:
            flags = {name: value for name, value in flags.items() if name.startswith(("theme", "seed"))}
        return {"command": command_line(["deck", export.output], flags | export.flags())}

    @routes.post("/decks/export")
    def export_deck() -> dict[str, int]:
        choices, export = export_asked()
        deck = choices.deck()
        job = Job(
            workspace.new_folder(), len(deck) + len({deck.back, *(card.back for card in deck if card.back)})
        )
        return {"job": jobs.start(job, partial(export.write, deck, choices.loaded_theme(), workspace.home))}

    return routes
