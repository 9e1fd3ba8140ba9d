"""Bringing a saved game of any earlier version up to today's."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from demos.memory.layout import columns_of_largest_cards, screen_areas
from demos.memory.settings import CHILDS_PAIRS, Settings
from pixeltools import PixeltoolsError

VERSION = 5
_DEFAULT_WINDOW = (1280, 800)
_POKER_ASPECT = 1.4  # a poker card's height over its width


def upgrade_save(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a save in today's form. A setting that a version added has a default, and needs no step here."""
    version, document = stored["version"], dict(stored)
    if version < 3:
        document["settings"] = document["settings"] | {"frames_an_export": _is_export(document["settings"])}
    if version < 4:
        document |= {"opener": 0, "columns": _columns_played_on(document)}
    if version < 5:  # Only the name at the table was stored.
        document["seats"] = [
            seat | {"members": [[id, name, name] for id, name in seat.get("members", ())]}
            for seat in document["seats"]
        ]
    settings, pairs = Settings.from_stored(document["settings"]), len(document["cards"]) // 2
    if settings.set_name and settings.pairs is None and pairs > CHILDS_PAIRS:  # A set was once dealt whole.
        document["settings"] = document["settings"] | {"pairs": pairs}
    return document


def _is_export(settings: dict[str, Any]) -> bool:
    """Whether the cards are an exported deck. Until version 3, that was taken for any folder of pictures."""
    if not (settings.get("cards") and os.path.isdir(settings["cards"])):
        return False

    from procedural.cards.manifest import is_export  # It is slow to import.

    return is_export(Path(settings["cards"]))


def _columns_played_on(document: dict[str, Any]) -> int | None:
    """Work out the columns of a save before version 4: the largest cards won, and word cards were upright."""
    if not (document["moves"] and document["cards"]):
        return None
    settings, aspect = Settings.from_stored(document["settings"]), _POKER_ASPECT
    with suppress(PixeltoolsError):  # Resuming says that the cards are gone.
        if not settings.word_cards:
            aspect = settings.card_aspect
    return columns_of_largest_cards(len(document["cards"]), screen_areas(*_DEFAULT_WINDOW, 1)[0], aspect)
