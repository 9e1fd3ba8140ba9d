"""Computer players. They are told only what everyone at the table can see."""

import random
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from .strategy import new_cards_to_turn

# The chance of taking in a card that is shown, and of still knowing it after each later move.
LEVELS = {"easy": (0.6, 0.8), "normal": (0.9, 0.95), "expert": (1.0, 1.0)}
Backs = Mapping[int, Hashable]


class ComputerPlayer:
    def __init__(self, level: str, opponents: int, seed: str) -> None:
        self._level, self._opponents, self._seed = level, opponents, seed
        self._random = random.Random(seed)
        self._known: dict[int, str] = {}
        self._sightings = 0
        self._last_match_seen = ""
        self._saw_new_card = self._last_move_was_a_pass = False

    def see(self, index: int, match: str) -> None:
        """Watch a card being turned. It may not be taken in, and older ones may be forgotten."""
        self._sightings += 1
        self._saw_new_card |= index not in self._known
        if self._random.random() < LEVELS[self._level][0]:
            self._known[index] = match
        if self._sightings % 2 == 0:
            self._last_move_was_a_pass = not self._saw_new_card and match != self._last_match_seen
            self._saw_new_card = False
            self._known = {
                i: match for i, match in self._known.items() if self._random.random() < LEVELS[self._level][1]
            }
        self._last_match_seen = match

    def choose(
        self, on_table: Sequence[int], face_up: tuple[int, str] | None, backs: Backs | None = None
    ) -> int:
        """Choose the card to turn, given the one that is up already, if any.

        `backs` says which back each place shows, in a deck whose partners have different ones.
        None stands for the deck's common back, whose cards pair among themselves.
        """
        # Choosing has its own generator, so that replaying what was seen restores the same player.
        pick = random.Random(f"{self._seed} {self._sightings}").choice
        others = [index for index in on_table if not face_up or index != face_up[0]]
        known = {index: self._known[index] for index in others if index in self._known}
        unseen = [index for index in others if index not in known]
        matches = list(known.values())
        wanted = [face_up[1]] if face_up else [match for match in matches if matches.count(match) > 1]
        if sure := [index for index, match in known.items() if match in wanted]:
            return sure[0]
        if backs and unseen and len({backs[index] for index in on_table}) > 1:
            return pick(
                _possible_mates(face_up[0], unseen, backs) if face_up else _best_first_cards(unseen, backs)
            )
        turned_known = bool(face_up) and not self._saw_new_card
        new_cards = self._new_cards_wanted(len(on_table) // 2, len(known) + turned_known)
        plays_safe = new_cards < 2 if face_up else new_cards == 0
        return pick(list(known) if known and (plays_safe or not unseen) else unseen)

    def _new_cards_wanted(self, pairs: int, known: int) -> int:
        """Return how many unseen cards this move should turn: 0, 1 or 2."""
        if self._level != "expert" or not self._opponents:
            return 2
        if self._opponents > 1:
            # A second new card mostly helps the many who play next, unless a lucky match is likely.
            return 1 if known and pairs - known > 1 else 2
        # Two players who both pass would never finish. Wherever a pass is best, two new cards are next best.
        return new_cards_to_turn(pairs, known) or (2 if self._last_move_was_a_pass else 0)


def _best_first_cards(unseen: list[int], backs: Backs) -> list[int]:
    """Return the cards with the back that is least known, since their mates are then the best known."""
    counts = Counter(backs[index] for index in unseen)
    most = max(counts.values())
    return [index for index in unseen if counts[backs[index]] == most]


def _possible_mates(shown: int, unseen: list[int], backs: Backs) -> list[int]:
    """Return the cards whose back fits, or else all: two words of one language match if they share a translation."""
    if backs[shown] is None:
        mates = [index for index in unseen if backs[index] is None]
    else:
        mates = [index for index in unseen if backs[index] not in (None, backs[shown])]
    return mates or unseen
