"""Playing alone: levels, stars and personal bests."""

import math
from functools import cache
from typing import Any, NamedTuple

from .rules.strategy import expected_moves
from .session import Session
from .settings import Settings
from .storage import json_files

VERSION = 1
MAX_STARS = 3
_FILE = "memory-bests.json"
_LEVELS = (3, 6, 8, 10, 12, 18)  # pairs that fill an even grid
# For three stars and for two: the most moves, against a perfect memory's average, which luck alone can exceed.
_STAR_LIMITS = (1.25, 2)


class Challenge(NamedTuple):
    """What a personal best is kept for."""

    player: str
    cards: str
    pairs: int

    @classmethod
    def of(cls, player: str, settings: Settings, pairs: int) -> "Challenge":
        return cls(player.casefold(), settings.source, pairs)


def levels(settings: Settings) -> list[int]:
    """Return each level's number of pairs, the fewest first."""
    return [*(pairs for pairs in _LEVELS if pairs < settings.top_level_pairs), settings.top_level_pairs]


def next_level(settings: Settings) -> int | None:
    return next((pairs for pairs in levels(settings) if pairs > settings.pairs_to_deal), None)


@cache
def star_limits(pairs: int) -> tuple[int, ...]:
    """Return the most moves for three stars, and for two."""
    return tuple(math.ceil(share * expected_moves(pairs)) for share in _STAR_LIMITS)


def stars(pairs: int, moves: int) -> int:
    return 1 + sum(moves <= limit for limit in star_limits(pairs))


def read_bests() -> dict[Challenge, int]:
    """Read the fewest moves so far for each challenge."""
    return json_files.read(json_files.path_of(_FILE), VERSION, _parse, "list of personal bests") or {}


def _parse(document: Any) -> dict[Challenge, int]:
    return {
        Challenge(str(row["player"]), str(row["cards"]), int(row["pairs"])): int(row["moves"])
        for row in document["bests"]
    }


def save_best(session: Session) -> str:
    """Store a finished game if it is the player's best. Return a line that says how it compares."""
    if session.has_had_hints:
        return "A game with hints sets no personal best"
    bests, moves = read_bests(), session.game.moves[0]
    challenge = Challenge.of(session.player, session.settings, len(session.game.cards) // 2)
    best = bests.get(challenge)
    if best is not None and best <= moves:
        return "That equals your best" if best == moves else f"Your best is {best}"
    rows = [{**one._asdict(), "moves": fewest} for one, fewest in (bests | {challenge: moves}).items()]
    json_files.write(json_files.path_of(_FILE), {"version": VERSION, "bests": rows})
    return "Your first personal best!" if best is None else f"A new personal best! It was {best}"
