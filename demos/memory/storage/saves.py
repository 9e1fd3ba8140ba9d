"""The unfinished game on disk: the table as dealt and every move since, so that loading checks it by the rules."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from demos.memory.rules.computer import LEVELS
from demos.memory.rules.game import HINTS, MAX_PLAYERS, Game, TableCard
from demos.memory.rules.seats import Member, Seat
from demos.memory.session import HINT, TURN_OVER, Session
from demos.memory.settings import Settings
from demos.roster.results import Result, record
from pixeltools import PixeltoolsError

from . import json_files
from .upgrades import VERSION, upgrade_save


def save_path() -> Path:
    return json_files.path_of("memory.json")


def save(session: Session) -> None:
    document = {
        "version": VERSION,
        "id": session.id,
        "seed": session.seed,
        "settings": asdict(session.settings),
        "seats": [seat._asdict() for seat in session.seats],
        "cards": [card._asdict() for card in session.game.cards],
        "columns": session.columns,
        "opener": session.opener,
        "moves": session.history,
    }
    json_files.write(save_path(), document)


def save_progress(session: Session) -> str:
    """Save the game after a move. A finished one stays saved until it is recorded, so a crash loses nothing.

    Return why a finished game's results have to wait, if they do.
    """
    remark = ""
    try:
        save(session)
    finally:
        if session.game.over:
            remark = _record(session)
            _discard(session)
    return remark


def record_if_finished() -> None:
    """Record the saved game, if it was cut off just as it ended."""
    if (earlier := load()) and earlier.game.over:
        save_progress(earlier)


def _record(session: Session) -> str:
    if not session.settings.roster:
        return ""

    game, results = session.game, []
    for n, seat in enumerate(session.seats):
        outcome = n in game.winners, game.scores[n], game.moves[n], HINTS - game.hints_left[n]
        results += [Result(member.student, member.full_name, *outcome) for member in seat.students]
    return record(Path(session.settings.roster), session.id, results)


def _discard(session: Session) -> None:
    """Remove the save, unless another window has written its own game there."""
    with suppress(OSError):
        if session.id.encode() in save_path().read_bytes():
            save_path().unlink()


def load() -> Session | None:
    """Load the saved game, if there is one. A damaged file is set aside, and the error says where."""
    return json_files.read(save_path(), VERSION, _replay, "saved game")


def check_deck(session: Session) -> None:
    """Raise `PixeltoolsError` unless the deck still has the cards that the game was dealt from."""
    deck = session.settings.deck.cards
    if any(
        card.source not in range(len(deck)) or deck[card.source].name != card.name
        for card in session.game.cards
    ):
        raise PixeltoolsError("its deck has changed since it was saved.")


def _parse_seat(members: Sequence[Sequence[str]] = (), **words: str) -> Seat:
    return Seat(**words, members=tuple(Member(*member) for member in members))


def _replay(stored: dict[str, Any]) -> Session:
    """Rebuild a session by playing its moves again. Raise `ValueError` if the save is damaged."""
    document = upgrade_save(stored)
    cards = [TableCard(**card) for card in document["cards"]]
    seats = [_parse_seat(**seat) for seat in document["seats"]]
    settings = Settings.from_stored(document["settings"])
    words = [
        document["id"],
        *(word for seat in seats for word in (seat.name, seat.level, seat.student, seat.full_name)),
        *(word for seat in seats for member in seat.members for word in member),
        *(card.name for card in cards),
    ]
    are_paired = cards and not any(count % 2 for count in Counter(card.match for card in cards).values())
    opener, columns = document["opener"], document["columns"]
    if (
        not are_paired
        or len(seats) > MAX_PLAYERS
        or not all(isinstance(card.source, int) for card in cards)
        or opener not in range(len(seats))
        or columns not in (None, *range(1, len(cards) + 1))
        or any(seat.level not in ("", *LEVELS) for seat in seats)
        or not all(isinstance(word, str) for word in words)
    ):
        raise ValueError
    session = Session(settings, seats, int(document["seed"]), Game.from_cards(cards, len(seats)), int(opener))
    session.id, session.columns = document["id"], columns and int(columns)
    for move in document["moves"]:
        if isinstance(move, int) or move in (HINT, TURN_OVER):
            session.play(move)
    if session.history != document["moves"]:
        raise ValueError
    return session
