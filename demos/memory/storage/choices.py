"""What was last chosen in the window. Options on the command line are for one launch, and are not kept."""

from dataclasses import dataclass, field
from typing import Any

from demos.memory.rules.computer import LEVELS
from demos.memory.rules.game import MAX_PLAYERS
from demos.memory.rules.seats import MAX_NAME_LENGTH, Seat
from demos.memory.settings import MAX_PAIRS, Settings
from pixeltools import PixeltoolsError

from . import json_files

VERSION = 1
_FILE = "memory-choices.json"


@dataclass
class LastChoices:
    settings: dict[str, Any] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    roster: str | None = None
    is_writable: bool = True

    @classmethod
    def load(cls) -> tuple["LastChoices", str]:
        """Read the last choices. Also return what was wrong with the file, if anything."""
        try:
            choices = json_files.read(json_files.path_of(_FILE), VERSION, _parse, "list of last choices")
            return choices or cls(), ""
        except PixeltoolsError as error:
            return cls(is_writable=not isinstance(error, json_files.FromNewerVersionError)), str(error)

    def save(self) -> None:
        if self.is_writable:
            seats = [{"name": seat.name, "level": seat.level} for seat in self.seats]
            settings = {name: value for name, value in self.settings.items() if name != "pairs" or value}
            language = settings.pop("language", None)  # An earlier release refuses a setting that it lacks.
            document = {"version": VERSION, "settings": settings, "seats": seats, "roster": self.roster}
            json_files.write(json_files.path_of(_FILE), document | {"language": language})


def _parse(document: Any) -> LastChoices:
    settings = document["settings"]
    if document.get("language") is not None:
        settings["language"] = document["language"]
    if Settings.from_stored(settings).set_name and "pairs" in settings and settings["pairs"] is None:
        settings["pairs"] = MAX_PAIRS  # Earlier releases stored the choice of a whole set so.
    seats = [Seat(str(seat["name"])[:MAX_NAME_LENGTH], seat["level"]) for seat in document["seats"]]
    if (
        len(seats) > MAX_PLAYERS
        or any(seat.level not in ("", *LEVELS) for seat in seats)
        or not isinstance(document["roster"], str | None)
    ):
        raise ValueError
    return LastChoices(settings, seats, document["roster"])
