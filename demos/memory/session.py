"""A game in progress. It knows no window."""

import uuid
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pixeltools.errors import counted, series

from .rules.computer import ComputerPlayer
from .rules.game import HINTS, Game, TableCard
from .rules.misses import explain_miss
from .rules.seats import Seat
from .rules.strategy import expected_moves
from .settings import Settings

TURN_OVER, HINT = "turn over", "hint"
Move = int | str
"""A card's place, `TURN_OVER` or `HINT`."""


class MissedPair(NamedTuple):
    cards: tuple[TableCard, TableCard]
    times: int


class Session:
    """One game with its players, the computers' memories, its history, and the words for what happens."""

    def __init__(
        self, settings: Settings, seats: Sequence[Seat], seed: int, game: Game | None = None, opener: int = 0
    ) -> None:
        self.settings, self.seats, self.seed, self.opener = settings, tuple(seats), seed, opener
        self.id = uuid.uuid4().hex
        dealt = game or Game.deal(
            len(seats), seed, pairs=settings.pairs_to_deal, deck=settings.cards_to_deal_from
        )
        self.game = replace(dealt, turn=opener)
        self.history: list[Move] = []
        self.columns: int | None = None
        """The table's columns. Players remember places, so they are fixed from the first move on."""
        self.won: list[tuple[int, int]] = []
        """The places of each pair that has been won, in order."""
        self._misses: Counter[int] = Counter()
        self._shown: set[int] = set()
        self._turns_ended = [0] * len(seats)
        self._computers = {
            number: ComputerPlayer(seat.level, len(seats) - 1, f"{seed} {number}")
            for number, seat in enumerate(seats)
            if seat.level
        }

    @property
    def player(self) -> str:
        return self.seats[self.game.turn].name

    @property
    def mover(self) -> str:
        """The name of the player, or of the member of a team, who is to move."""
        members = self.seats[self.game.turn].members
        return members[self._turns_ended[self.game.turn] % len(members)].name if members else self.player

    @property
    def whose_turn(self) -> str:
        is_team = self.seats[self.game.turn].members
        return f"{self.mover}'s turn, for {self.player}" if is_team else f"{self.player}'s turn"

    @property
    def is_computers_turn(self) -> bool:
        return self.game.turn in self._computers

    @property
    def is_solo(self) -> bool:
        return len(self.seats) == 1 and not self._computers

    @property
    def has_had_hints(self) -> bool:
        return any(left < HINTS for left in self.game.hints_left)

    @property
    def has_just_won(self) -> bool:
        """Whether the last move won a pair."""
        return bool(self.won) and self.history[-1] == self.won[-1][1]

    def computers_move(self) -> Move:
        game = self.game
        if len(game.face_up) == 2:
            return TURN_OVER
        shown = next(((index, game.cards[index].match) for index in game.face_up), None)
        return self._computers[game.turn].choose(game.on_table, shown, self._backs())

    def _backs(self) -> dict[int, Hashable] | None:
        if deck := self.settings.word_cards:
            return {index: deck[self.game.cards[index].source].back for index in self.game.on_table}
        return None

    def play(self, move: Move) -> list[str]:
        """Make the move, and say what came of it. Of the moves that the rules ignore, only a hint is explained."""
        before = self.game
        if isinstance(move, int):
            self.game = before.flip(move)
        else:
            self.game = before.hint() if move == HINT else before.turn_over()
        if self.game == before:
            return self._why_no_hint() if move == HINT else []
        self.history.append(move)
        if isinstance(move, int):
            return self._note_flip(move, before)
        if move == HINT:
            return [f"{self.player} takes a hint, and has {self.game.hints_left[self.game.turn]} left"]
        self._turns_ended[before.turn] += 1
        return [self.whose_turn]

    def _why_no_hint(self) -> list[str]:
        game = self.game
        if game.over or game.hinted is not None:
            return []
        if not game.hints_left[game.turn]:
            return [f"{self.player} has no hints left"]
        return ["Turn up one card first. Then a hint shows its match"]

    def _describe_miss(self) -> str:
        first, second = (self.game.cards[place] for place in self.game.face_up)
        return f"No match: {explain_miss(first, second, self.settings.set_name)}"

    def _note_flip(self, place: int, before: Game) -> list[str]:
        game = self.game
        for computer in self._computers.values():
            computer.see(place, game.cards[place].match)
        article = "" if self.settings.has_own_cards else "the "  # Their words may have one, in any language.
        lines = [f"{self.player} turns {article}{game.cards[place].name}"]
        if len(game.face_up) == 2:
            lines.append(self._describe_miss())
            if not self.is_computers_turn and self._knew_its_match(game.face_up[0], before):
                self._misses[game.face_up[0]] += 1
            self._shown.update(game.face_up)
        elif not game.face_up:
            self.won.append((before.face_up[0], place))
            lines.append(f"A match! {self.player} has {game.scores[game.turn]} cards")
        if game.over:
            lines += self.praise() if self.settings.set_name else self.result()
        return lines

    def _knew_its_match(self, place: int, game: Game) -> bool:
        """Whether a match of this card had been shown or hinted at, and was still on the table."""
        known = (self._shown | {game.hinted}) & set(game.on_table) - {place}
        return any(
            other is not None and game.cards[other].match == game.cards[place].match for other in known
        )

    def status(self) -> str:
        """Say what to do now. It names no card, since reading one may be the lesson."""
        game = self.game
        if game.over:
            return "That was the last pair!"
        if len(game.face_up) == 2:
            turns_itself = self.is_computers_turn or self.settings.auto_turn is not None
            return self._describe_miss() + ("" if turns_itself else ". Press Turn over")
        if self.is_computers_turn:
            return f"{self.player} is playing"
        if game.face_up:
            return f"{self.mover}, find its match"
        if self.has_just_won:
            return f"A match! {self.mover} goes again"
        return f"{self.mover}, turn up a card"

    def missed_pairs(self) -> list[MissedPair]:
        """Return the pairs that a person missed although the match had been shown, the most often missed first."""
        cards = self.game.cards
        missed = [
            MissedPair((cards[first], cards[second]), times)
            for first, second in (sorted(pair, key=lambda place: cards[place].source) for pair in self.won)
            if (times := self._misses[first] + self._misses[second])
        ]
        return sorted(missed, key=lambda pair: -pair.times)

    def praise(self) -> tuple[str, str]:
        """Return a headline and a line under it for a child, which are the same however long the game took."""
        return "Well done!", "You found them all!" if self.is_solo else self.result()[0]

    def result(self) -> tuple[str, str]:
        """Return a headline and a line under it, for a finished game."""
        game = self.game
        if len(self.seats) == 1:
            return (
                f"{self.player} wins in {counted(game.moves[0], 'move')}",
                f"A perfect memory needs {expected_moves(len(game.cards) // 2):.1f} moves on average",
            )
        winners = [self.seats[winner].name for winner in game.winners]
        if len(winners) > 1:
            return f"A tie between {series(winners)}", f"They have {max(game.scores)} cards each"
        return f"{winners[0]} wins", f"With {max(game.scores)} of the {len(game.cards)} cards"
