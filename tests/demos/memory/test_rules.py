import json
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from demos.memory import Game
from demos.memory.layout import lay_out, screen_areas
from demos.memory.rules.computer import ComputerPlayer
from demos.memory.rules.seats import Seat, parse_seats
from demos.memory.rules.strategy import expected_moves, new_cards_to_turn
from demos.memory.session import HINT, Session
from demos.memory.settings import Settings
from demos.memory.storage import saves
from pixeltools import PixeltoolsError
from tests.locations import FIXTURES


def are_partners(first, second):
    """From the names alone."""
    if "joker" in first.name or "joker" in second.name:
        return "joker" in first.name and "joker" in second.name
    (rank, suit), (other_rank, other_suit) = first.name.split(" of "), second.name.split(" of ")
    return rank == other_rank and {suit, other_suit} in ({"hearts", "diamonds"}, {"spades", "clubs"})


class Rules(RuleBasedStateMachine):
    @initialize(players=st.integers(1, 4), seed=st.integers(0, 99), pairs=st.sampled_from([2, 5, 27]))
    def deal(self, players, seed, pairs):
        self.game = Game.deal(players, seed, pairs=pairs)
        self.up, self.gone, self.turn, self.hinted = [], set(), 0, None
        self.scores, self.hints = [0] * players, [3] * players

    @rule(index=st.integers(-1, 10))
    def flip(self, index):
        self.game, cards = self.game.flip(index), self.game.cards
        if 0 <= index < len(cards) and index not in self.gone and index not in self.up and len(self.up) < 2:
            self.up, self.hinted = [*self.up, index], None
            if len(self.up) == 2 and are_partners(*(cards[i] for i in self.up)):
                self.scores[self.turn] += 2
                self.gone, self.up = self.gone | set(self.up), []

    @precondition(lambda self: self.hinted is not None)
    @rule()
    def follow_the_hint(self):
        self.flip(self.hinted)

    @rule()
    def turn_over(self):
        self.game = self.game.turn_over()
        if len(self.up) == 2:
            self.up, self.turn = [], (self.turn + 1) % len(self.scores)

    @rule()
    def hint(self):
        self.game, cards = self.game.hint(), self.game.cards
        if len(self.up) == 1 and self.hinted is None and self.hints[self.turn]:
            self.hints[self.turn] -= 1
            (self.hinted,) = (
                i for i, card in enumerate(cards) if i != self.up[0] and are_partners(card, cards[self.up[0]])
            )

    @invariant()
    def agrees_with_the_model(self):
        game = self.game
        assert (list(game.face_up), game.turn, game.hinted) == (self.up, self.turn, self.hinted)
        assert (list(game.scores), list(game.hints_left)) == (self.scores, self.hints)
        assert game.over == (len(self.gone) == len(game.cards))
        assert list(game.winners) == [
            n for n, score in enumerate(self.scores) if game.over and score == max(self.scores)
        ]


TestRules = Rules.TestCase
TestRules.settings = settings(stateful_step_count=80)


def test_dealing():
    assert len({card.name for card in Game.deal(seed=1).cards}) == 54
    assert Game.deal(3, 7) == Game.deal(3, 7) != Game.deal(3, 8)
    for bad in ({"players": 0}, {"players": 28}, {"pairs": 28}):
        with pytest.raises(PixeltoolsError):
            Game.deal(**bad)


def test_the_rules_need_only_the_standard_library():
    script = "import sys, demos.memory; demos.memory.Game.deal(); assert not {'arcade', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def outcomes(pairs, known, new_cards):
    """One move: each chance, pairs won by the mover, whether the turn passes, and the table after it.

    When a second new card shows the mate of a known one, the opponent takes that pair: it counts as −1.
    """
    unseen = 2 * pairs - known
    yield Fraction(known, unseen), 1, False, (pairs - 1, known - 1)
    if (fresh := Fraction(unseen - known, unseen)) and new_cards == 1:
        yield fresh, 0, True, (pairs, known + 1)
    elif fresh:
        yield fresh / (unseen - 1), 1, False, (pairs - 1, known)
        yield fresh * known / (unseen - 1), -1, True, (pairs - 1, known)
        yield fresh * (unseen - 2 - known) / (unseen - 1), 0, True, (pairs, known + 2)


def lead_after(pairs, known, new_cards):
    moves = outcomes(pairs, known, new_cards) if new_cards else ()
    return sum(p * (won + (-1 if passes else 1) * lead(*table)) for p, won, passes, table in moves if p)


@cache
def lead(pairs, known):
    return lead_after(pairs, known, new_cards_to_turn(pairs, known)) if pairs else 0


def test_the_strategy_gives_the_published_leads_and_no_other_move_is_better():
    assert [lead(n, 0) for n in range(2, 7)] == [*map(Fraction, ("-2/3", "-1/5", "-4/35", "-1/35", "2/1155"))]
    assert float(lead(27, 0)) == pytest.approx(0.00911747, abs=1e-8)
    for pairs in range(1, 28):
        for known in range(pairs + 1):
            assert lead(pairs, known) == max(lead_after(pairs, known, n) for n in range(max(2 - known, 0), 3))


def test_against_a_greedy_player_the_strategy_wins_two_games_in_three():
    @cache
    def chance(pairs, known, ahead, ours):
        if not pairs:
            return float(ahead > 0)
        if not (new_cards := new_cards_to_turn(pairs, known) if ours else 2):
            return chance(pairs, known, ahead, False)
        moves = outcomes(pairs, known, new_cards)
        return sum(
            float(p) * chance(*table, ahead + (won if ours else -won), ours != passes)
            for p, won, passes, table in moves
            if p
        )

    assert (chance(27, 0, 0, True) + chance(27, 0, 0, False)) / 2 == pytest.approx(0.674, abs=0.001)


def test_expected_moves_alone():
    right = [8 / 3, 13 / 3, 622 / 105, 793 / 105, 43.057287]
    assert [expected_moves(n) for n in (2, 3, 4, 5, 27)] == pytest.approx(right, abs=1e-6)


def play_out(levels, seed, pairs=10):
    session = Session(
        Settings(), [Seat(level, level) for level in levels], seed, Game.deal(len(levels), seed, pairs=pairs)
    )
    while not session.game.over:
        assert session.play(session.computers_move())
        assert len(session.history) < 4000
    return session.game


def test_computers_finish_and_rank_by_level():
    for weaker, stronger in (("easy", "normal"), ("normal", "expert")):
        games = [play_out([weaker, stronger], seed, 20) for seed in range(40)]
        assert sum(game.scores[1] - game.scores[0] for game in games) > 80
    assert all(play_out(["expert"] * count, seed).over for count in (2, 3, 27) for seed in range(25))
    assert sum(play_out(["expert"], seed).moves[0] for seed in range(200)) / 200 == pytest.approx(
        expected_moves(10), abs=0.25
    )


def test_the_expert_passes_but_not_in_answer_to_a_pass():
    expert = ComputerPlayer("expert", 1, "seed")
    for index in range(4):
        expert.see(index, f"pair {index}")
    table = range(10)  # five pairs, four known singles: a passing position
    assert expert.choose(table, None) < 4
    expert.see(0, "pair 0")
    assert expert.choose(table, (0, "pair 0")) < 4
    expert.see(1, "pair 1")
    assert expert.choose(table, None) >= 4


def test_seats():
    assert parse_seats("Ada, Ada,cpu:Expert") == [
        Seat("Ada 1"),
        Seat("Ada 2"),
        Seat("Expert computer", "expert"),
    ]
    assert [seat.name for seat in parse_seats("2")] == ["Player 1", "Player 2"]
    for bad in ("0", "28", "-1", "2.5", "a,cpu:genius"):
        with pytest.raises(PixeltoolsError):
            parse_seats(bad)


@given(
    st.integers(1, 150), st.integers(480, 4000), st.integers(360, 2200), st.sampled_from([0.6, 1, 1.4, 1.73])
)
def test_cards_never_overlap_or_leave_the_table(pairs, width, height, aspect):
    area = screen_areas(width, height, min(width / 1280, height / 800))[0]
    places = lay_out(2 * pairs, area, aspect).places
    assert all(
        area.inset(-1).contains(x, y) and area.inset(-1).contains(x + w, y + h) for x, y, w, h in places
    )
    assert all(
        abs(a.left - b.left) >= a.width or abs(a.top - b.top) >= a.height
        for a, b in combinations(places[:60], 2)
    )


def test_a_saved_game_resumes_with_its_computers_memories():
    session = Session(Settings(pairs=9), [Seat("A", "normal"), Seat("B", "easy")], 5)
    for _ in range(20):
        session.play(session.computers_move())
    session.play(HINT)
    saves.save(session)
    resumed = saves.load()
    while not session.game.over:
        assert resumed.play(resumed.computers_move()) == session.play(session.computers_move())
    assert resumed.game == session.game


def test_a_version_1_save(data_folder):
    data_folder.mkdir(parents=True)
    shutil.copy(FIXTURES / "saved-game-1.json", data_folder / "memory.json")
    session = saves.load()
    saves.check_deck(session)
    assert (session.game.scores, session.game.hints_left, session.player, len(session.game.face_up)) == (
        (2, 0),
        (2, 3),
        "Ada",
        1,
    )


def test_a_version_3_save(data_folder):
    data_folder.mkdir(parents=True)
    shutil.copy(FIXTURES / "saved-game-3.json", data_folder / "memory.json")
    session = saves.load()
    assert (session.settings.layout, len(session.game.cards), session.history) == ("party", 4, [0])


def test_a_version_2_save(data_folder, folder):
    data_folder.mkdir(parents=True)
    shutil.copy(FIXTURES / "saved-game-2.json", data_folder / "memory.json")
    Path("cards.csv").write_bytes("żółw,x,turtle".encode("cp1250"))
    session = saves.load()
    saves.check_deck(session)
    assert ([card.name for card in session.settings.deck], session.history) == (["żółw", "turtle"], [0])


@pytest.mark.parametrize(
    "change",
    [
        None,
        {"moves": [0, 0]},
        {"cards": []},
        {"seats": [{"name": 3}]},
        {"seats": [{"name": "A", "level": "x"}]},
    ],
)
def test_a_damaged_save_is_set_aside(data_folder, change):
    data_folder.mkdir(parents=True)
    good = json.loads((FIXTURES / "saved-game-1.json").read_text())
    (data_folder / "memory.json").write_text(text := json.dumps(good | change) if change else '{"vers')
    with pytest.raises(PixeltoolsError, match="set aside"):
        saves.load()
    assert saves.load() is None
    assert (data_folder / "memory-damaged-1.json").read_text() == text
