from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from demos.memory import Game
from demos.memory.rules.computer import LEVELS, ComputerPlayer
from demos.memory.rules.game import TableCard
from demos.memory.rules.seats import Seat
from demos.memory.session import Session
from demos.memory.settings import Settings


@cache
def leads(pairs, singles):
    """The mover's exact expected lead, for each number of new cards that can be turned. It assumes no strategy."""
    if not pairs:
        return {0: Fraction(0)}

    def best(*table):
        return max(leads(*table).values())

    hidden, strangers = 2 * pairs - singles, 2 * (pairs - singles)
    found = Fraction(singles, hidden) * (1 + best(pairs - 1, singles - 1)) if singles else 0
    one = two = found
    if strangers:
        first, each = Fraction(strangers, hidden), Fraction(1, hidden - 1)
        one -= first * best(pairs, singles + 1)
        two += first * each * (1 + best(pairs - 1, singles))  # its own mate
        two -= first * each * singles * (1 + best(pairs - 1, singles))  # a gift to the opponent
        if strangers > 2:
            two -= first * each * (strangers - 2) * best(pairs, singles + 2)
    # Where passing is best, it is so for both, and nobody wins another pair.
    return {count: lead for count, lead in enumerate((Fraction(0), one, two)) if singles >= 2 - count}


def best_moves(pairs, singles, may_pass):
    allowed = {count: lead for count, lead in leads(pairs, singles).items() if count or may_pass}
    return {count for count, lead in allowed.items() if lead == max(allowed.values())}


def test_the_programme_gives_the_published_leads():
    opening = [leads(pairs, 0)[2] for pairs in range(2, 7)]
    assert opening == [*map(Fraction, ("-2/3", "-1/5", "-4/35", "-1/35", "2/1155"))]
    assert float(leads(27, 0)[2]) == pytest.approx(0.00911747, abs=1e-8)


def test_two_new_cards_are_next_best_to_every_pass():
    tables = [(pairs, singles) for pairs in range(1, 41) for singles in range(pairs + 1)]
    instead = [
        best_moves(*table, may_pass=False) for table in tables if best_moves(*table, may_pass=True) == {0}
    ]
    assert instead and all(2 in moves for moves in instead)


def moves_of(session):
    """Plays to the end. Gives the game before each move, the cards shown until then, and the move's two cards."""
    seen = set()
    while not session.game.over:
        before = session.game
        for _ in range(2):
            assert session.play(session.computers_move())
        turned = session.history[-2:]
        yield before, seen & set(before.on_table), turned
        seen.update(turned)
        if session.game.face_up:
            session.play(session.computers_move())
        assert len(session.history) < 4000


@pytest.mark.parametrize("opponent", ["easy", "normal", "expert"])
def test_every_move_of_the_expert_is_a_best_one(opponent):
    met = Counter()
    for seed in range(60):
        seats = [Seat("A", "expert"), Seat("B", opponent)][:: 1 if seed % 2 else -1]
        session = Session(Settings(), seats, seed, Game.deal(2, seed, pairs=(6, 9, 14, 27)[seed // 2 % 4]))
        after_a_pass = after_a_known_pair = False
        for game, seen, (first, second) in moves_of(session):
            known = {game.cards[place].match for place in seen}
            is_match = game.cards[first].match == game.cards[second].match
            new_cards = len({first, second} - seen)
            pairs = len(game.on_table) // 2
            if seats[game.turn].level != "expert":
                pass
            elif len(known) < len(seen):
                assert is_match and not new_cards
            elif first not in seen and game.cards[first].match in known:
                assert is_match and best_moves(pairs, len(seen), not after_a_pass) != {0}
            else:
                assert new_cards in best_moves(pairs, len(seen), not after_a_pass)
                met["a pass after a known pair"] += after_a_known_pair and not new_cards
                met["a pass ruled out"] += after_a_pass and best_moves(pairs, len(seen), True) == {0}
            after_a_pass = not new_cards and not is_match
            after_a_known_pair = not new_cards and is_match
    assert met["a pass ruled out" if opponent == "expert" else "a pass after a known pair"] >= 5


def moves_with_backs(levels, seed, cards, backs):
    """Each move's two backs, and whether it was a match."""
    game = Game.deal(len(levels), seed, deck=cards)
    sides = {place: backs[card.source] for place, card in enumerate(game.cards)}
    computers = [
        ComputerPlayer(level, len(levels) - 1, f"{seed} {seat}") for seat, level in enumerate(levels)
    ]
    while not game.over:
        shown, turned = None, []
        for _ in range(2):
            place = computers[game.turn].choose(game.on_table, shown, sides)
            game, shown = game.flip(place), (place, game.cards[place].match)
            turned.append(sides[place])
            for computer in computers:
                computer.see(*shown)
        yield turned, not game.face_up
        game = game.turn_over()
        assert sum(game.moves) < 1000


def cards_for(matches):
    return [TableCard(f"{match} {number}", match, number) for number, match in enumerate(matches)]


@pytest.mark.parametrize(
    "levels", [*([level] * 2 for level in LEVELS), ["expert"], ["expert", "easy", "expert"]]
)
def test_no_move_is_wasted_on_backs_that_cannot_match(levels):
    cards, backs = cards_for("aabbccddeeffggXY"), ["English", "Deutsch"] * 7 + [None, None]
    for seed in range(15):
        for turned, _ in moves_with_backs(levels, seed, cards, backs):
            assert set(turned) in ({"English", "Deutsch"}, {None})


@pytest.mark.parametrize("level", LEVELS)
def test_games_end_even_if_partners_share_a_back(level):
    for seed in range(15):
        moves = moves_with_backs([level] * 2, seed, cards_for("aabbccddeeee"), "LLRRLRLRLRLR")
        assert sum(is_match for _, is_match in moves) == 6


def test_one_back_for_all_changes_nothing():
    expert = ComputerPlayer("expert", 1, "seed")
    for place in range(4):
        expert.see(place, f"pair {place}")
    assert expert.choose(range(10), None, dict.fromkeys(range(10), "back")) < 4  # It still passes.
