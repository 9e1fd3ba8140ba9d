"""What was last chosen in the window. Options on the command line are for one launch, and are not kept."""

from dataclasses import dataclass, field
from typing import Any

from pixeltools import PixeltoolsError

from . import storage
from .computer import LEVELS
from .rules import MOST_PLAYERS
from .seats import LONGEST_NAME, Seat
from .settings import MOST_PAIRS, SPEEDS, STANDARD_CARDS

VERSION = 1
_FILE = "memory-choices.json"
_KINDS: dict[str, type | tuple[type, ...]] = {
    "theme": str,
    "speed": str,
    "pairs": int,
    "auto_turn": (int, float),
    "cards": str,
    "layout": str,
}


@dataclass
class Choices:
    settings: dict[str, Any] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    roster: str | None = None
    is_writable: bool = True

    @classmethod
    def load(cls) -> tuple["Choices", str]:
        """Also what was wrong with the file, if anything."""
        try:
            return storage.read(storage.path_of(_FILE), VERSION, _parsed, "list of last choices") or cls(), ""
        except PixeltoolsError as error:
            return cls(is_writable=not isinstance(error, storage.FromNewerVersionError)), str(error)

    def note(self, changes: dict[str, Any]) -> None:
        self.settings |= {name: value for name, value in changes.items() if name in _KINDS}

    def without_cards(self) -> dict[str, Any]:
        """The settings that suit any deck."""
        return {
            name: value for name, value in self.settings.items() if name not in (*STANDARD_CARDS, "pairs")
        }

    def save(self) -> None:
        if self.is_writable:
            seats = [{"name": seat.name, "level": seat.level} for seat in self.seats]
            document = {"version": VERSION, "settings": self.settings, "seats": seats, "roster": self.roster}
            storage.write(storage.path_of(_FILE), document)


def _parsed(document: Any) -> Choices:
    settings = {name: value for name, value in document["settings"].items() if value is not None}
    seats = [Seat(str(seat["name"])[:LONGEST_NAME], seat["level"]) for seat in document["seats"]]
    if (
        not all(isinstance(value, _KINDS[name]) for name, value in settings.items())
        or settings.get("speed", "normal") not in SPEEDS
        or not 1 <= settings.get("pairs", 1) <= MOST_PAIRS
        or len(seats) > MOST_PLAYERS
        or any(seat.level not in ("", *LEVELS) for seat in seats)
        or not isinstance(document["roster"], str | None)
    ):
        raise ValueError
    return Choices(settings, seats, document["roster"])
