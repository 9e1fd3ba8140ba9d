"""Session: one game with its players, their memories, and the words for what happens. It knows no window."""

import uuid
from collections.abc import Sequence

from .computer import Computer
from .rules import Game
from .seats import Seat
from .settings import Settings
from .strategy import expected_moves

TURN_OVER, HINT = "turn over", "hint"
Move = int | str
"""A card's place, `TURN_OVER` or `HINT`."""


class Session:
    def __init__(
        self, settings: Settings, seats: Sequence[Seat], seed: int, game: Game | None = None
    ) -> None:
        self.settings, self.seats, self.seed = settings, tuple(seats), seed
        self.id = uuid.uuid4().hex
        self.game = game or Game.deal(len(seats), seed, pairs=settings.pairs_to_deal, deck=settings.deck)
        self.history: list[Move] = []
        self._computers = {
            number: Computer(seat.level, len(seats) - 1, f"{seed} {number}")
            for number, seat in enumerate(seats)
            if seat.level
        }

    @property
    def player(self) -> str:
        return self.seats[self.game.turn].name

    @property
    def is_computers_turn(self) -> bool:
        return self.game.turn in self._computers

    def computers_move(self) -> Move:
        game = self.game
        if len(game.face_up) == 2:
            return TURN_OVER
        shown = next(((index, game.cards[index].match) for index in game.face_up), None)
        return self._computers[game.turn].choose(game.on_table, shown)

    def play(self, move: Move) -> list[str]:
        """Make the move, and say what came of it. Nothing is said of a move that the rules ignore."""
        before, player = self.game, self.player
        self.game = after = (
            before.flip(move)
            if isinstance(move, int)
            else before.hint()
            if move == HINT
            else before.turn_over()
        )
        if after == before:
            is_spent = move == HINT and len(before.face_up) == 1 and before.hinted is None
            return [f"{player} has no hints left"] if is_spent else []
        self.history.append(move)
        if not isinstance(move, int):
            return [
                f"{player} takes a hint, and has {after.hints_left[after.turn]} left"
                if move == HINT
                else f"{self.player}'s turn"
            ]
        for computer in self._computers.values():
            computer.see(move, after.cards[move].match)
        lines = [f"{player} turns the {after.cards[move].name}"]
        if len(after.face_up) == 2:
            lines.append("No match")
        elif not after.face_up:
            lines.append(f"A match! {player} has {after.scores[after.turn]} cards")
        return [*lines, *self.result()] if after.over else lines

    def result(self) -> tuple[str, str]:
        """A headline and a line under it."""
        game = self.game
        if len(self.seats) == 1:
            pairs, moves = len(game.cards) // 2, game.moves[0]
            return (
                f"{self.player} wins in {moves} move{'s' * (moves != 1)}",
                f"A perfect memory needs {expected_moves(pairs):.1f} moves on average",
            )
        *most, last = (self.seats[winner].name for winner in game.winners)
        if most:
            return f"A tie between {', '.join(most)} and {last}", f"They have {max(game.scores)} cards each"
        return f"{last} wins", f"With {max(game.scores)} of the {len(game.cards)} cards"
