"""The unfinished game on disk: the table as dealt and every move since, so that loading checks it by the rules."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import platformdirs

from pixeltools import PixeltoolsError
from pixeltools.files.atomic import write_file

from .computer import LEVELS
from .rules import HINTS, Game, TableCard
from .seats import Seat
from .session import HINT, TURN_OVER, Session
from .settings import Settings

# Version 2 added the settings `encoding` and `no_header`, and a list of ignored columns; 3 `layout` and `as_is`.
VERSION = 3


def save_path() -> Path:
    return platformdirs.user_data_path("pixeltools", appauthor=False) / "memory.json"


def save(session: Session) -> None:
    document = {
        "version": VERSION,
        "id": session.id,
        "seed": session.seed,
        "settings": asdict(session.settings),
        "seats": [seat._asdict() for seat in session.seats],
        "cards": [card._asdict() for card in session.game.cards],
        "moves": session.history,
    }
    with suppress(OSError):  # write_file says what is wrong.
        save_path().parent.mkdir(parents=True, exist_ok=True)
    write_file(save_path(), [json.dumps(document).encode()])


def keep(session: Session) -> None:
    """After each move. A finished game stays saved until its results are recorded, so a crash loses nothing."""
    try:
        save(session)
    finally:
        if session.game.over:
            _record(session)
            _discard(session)


def _record(session: Session) -> None:
    if session.settings.roster:
        from ..roster.results import Result, record

        game = session.game
        results = [
            Result(
                seat.student,
                seat.name,
                n in game.winners,
                game.scores[n],
                game.moves[n],
                HINTS - game.hints_left[n],
            )
            for n, seat in enumerate(session.seats)
            if seat.student
        ]
        record(Path(session.settings.roster), session.id, results)


def _discard(session: Session) -> None:
    """Remove the save, unless another window has written its own game there."""
    with suppress(OSError):
        if session.id.encode() in save_path().read_bytes():
            save_path().unlink()


def load() -> Session | None:
    """The saved game, if there is one. A damaged file is set aside, and the error says where."""
    path = save_path()
    try:
        document = json.loads(path.read_bytes())
        if document["version"] <= VERSION:
            return _replayed(document)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        aside = next(
            name for n in range(1, 10**6) if not (name := path.with_name(f"memory-damaged-{n}.json")).exists()
        )
        with suppress(OSError):
            path.rename(aside)
        raise PixeltoolsError(f"The saved game was damaged. It has been set aside as {aside.name}.") from None
    raise PixeltoolsError("The saved game is from a newer pixeltools. Upgrade to resume it.")


def check_deck(session: Session) -> None:
    """A resumed game needs the cards that it was dealt from."""
    deck = session.settings.deck.cards
    if any(
        card.source not in range(len(deck)) or deck[card.source].name != card.name
        for card in session.game.cards
    ):
        raise PixeltoolsError("its deck has changed since it was saved.")


def _replayed(document: dict[str, Any]) -> Session:
    cards = [TableCard(**card) for card in document["cards"]]
    seats = [Seat(**seat) for seat in document["seats"]]
    settings = Settings(**document["settings"])
    words = [
        document["id"],
        settings.theme,
        *(word for seat in seats for word in seat),
        *(card.name for card in cards),
    ]
    are_paired = cards and not any(count % 2 for count in Counter(card.match for card in cards).values())
    if (
        not are_paired
        or any(seat.level not in ("", *LEVELS) for seat in seats)
        or not all(isinstance(word, str) for word in words)
    ):
        raise ValueError
    session = Session(settings, seats, int(document["seed"]), Game.laid_out(cards, len(seats)))
    session.id = document["id"]
    for move in document["moves"]:
        if isinstance(move, int) or move in (HINT, TURN_OVER):
            session.play(move)
    if session.history != document["moves"]:
        raise ValueError
    return session
