"""The game for those who cannot read yet: reasons, reminders, small tables, praise and languages."""

import json
import shutil
import subprocess
import sys
from itertools import combinations

import pytest

from demos.memory import Game, solo
from demos.memory.game_setup import GameSetup
from demos.memory.rules.game import TableCard
from demos.memory.rules.misses import explain_miss
from demos.memory.rules.seats import Seat
from demos.memory.session import HINT, TURN_OVER, Session
from demos.memory.settings import STANDARD_CARDS, Settings
from demos.memory.storage import saves
from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.cards.artwork.sets.names import SETS
from tests.demos.memory.memory_table import Keyboard, Mouse, dealt, win
from tests.locations import FIXTURES

MIA = [Seat("Mia")]


def store(data_folder, fixture, name, **settings):
    data_folder.mkdir(parents=True, exist_ok=True)
    path = shutil.copy(FIXTURES / fixture, data_folder / name)
    document = json.loads(path.read_text())
    path.write_text(json.dumps(document | {"settings": document["settings"] | settings}))
    return path


def choose(setup, cards):
    setup.change_cards(STANDARD_CARDS | {"cards": cards})
    return len(setup.deal(MIA).game.cards) // 2


def test_every_miss_of_the_playing_cards_has_a_true_reason():
    for one, other in combinations(Game.deal(seed=1).cards, 2):
        if one.match != other.match:
            if "joker" in one.name + other.name:
                reason = "a joker needs the other joker"
            elif one.name.split()[0] == other.name.split()[0]:
                reason = "same rank, different colour"
            else:
                reason = "different ranks"
            assert explain_miss(one, other) == reason


def test_own_cards_with_the_names_of_playing_cards_are_not_judged_by_colour():
    one, other = (TableCard(name, name, 0) for name in ("7 of hearts", "7 of diamonds"))
    assert explain_miss(one, other) == "they do not belong together"


@pytest.mark.parametrize("name", SETS)
def test_a_set_deals_six_pairs_and_says_why_a_miss_is_one(name):
    session = Session(Settings(cards=f"set:{name}"), MIA, 1)
    cards = session.game.cards
    assert len(cards) == 12
    session.play(0)
    said = session.play(next(place for place in range(12) if cards[place].match != cards[0].match))[-1]
    what = {"counting": "numbers", "sums": "answers"}.get(name, name)
    assert (said, session.status()) == (f"No match: different {what}", f"{said}. Press Turn over")


def test_a_hint_with_no_card_up_costs_nothing_and_says_when_it_works():
    session, (first, second) = Session(Settings(pairs=2), MIA, 1), dealt(1, 2)
    assert session.play(HINT) == ["Turn up one card first. Then a hint shows its match"]
    assert (session.history, session.game.hints_left) == ([], (3,))
    for move in 3 * (first[0], HINT, second[0], TURN_OVER):
        session.play(move)
    assert session.play(HINT) == ["Mia has no hints left"]


def test_a_chosen_size_wins_over_a_childs():
    setup = GameSetup(Settings(), 0)
    assert [choose(setup, cards) for cards in (None, "set:animals", None, "set:shapes")] == [27, 6, 27, 6]
    assert solo.levels(setup.settings) == [3, 6, 8, 10, 12, 18]
    assert GameSetup.from_last_choices(0, {}).settings.pairs_to_deal == 6
    setup.change_pairs(18)
    assert GameSetup.from_last_choices(0, {}).settings.pairs_to_deal == 18
    assert [choose(setup, cards) for cards in ("set:animals", None, "set:sums")] == [24, 27, 6]
    assert GameSetup.from_last_choices(0, {}).settings.pairs_to_deal == 6
    setup.change_pairs(8)
    assert [choose(setup, cards) for cards in ("set:animals", None)] == [8, 8]
    assert Settings(cards="set:animals", roster="class.csv").pairs_to_deal == 24


def test_a_whole_set_that_an_earlier_release_chose_or_saved_stays_whole(data_folder):
    store(data_folder, "choices-1.json", "memory-choices.json", pairs=None)
    assert GameSetup.from_last_choices(0, {}).settings.pairs_to_deal == 24
    path = store(data_folder, "saved-game-1.json", "memory.json", pairs=None, cards="set:shapes")
    cards = [card._asdict() for card in Game.deal(1, 1, deck=Deck.custom("set:shapes")).cards]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"cards": cards, "moves": [0]}))
    saves.check_deck(session := saves.load())
    assert session.settings.pairs_to_deal == 18


def test_the_language_waits_for_a_set_with_names_and_is_saved(data_folder):
    setup = GameSetup(Settings(), 0)
    setup.change(language="de")
    for cards, first in ((None, "Ace of spades"), ("set:letters", "Capital A"), ("set:animals", "Katze")):
        choose(setup, cards)
        assert GameSetup.from_last_choices(0, {}).settings.deck[0].name == first
    saves.save(setup.deal(MIA))
    setup.change(language="es")
    saves.check_deck(session := saves.load())
    assert (session.settings.deck[0].name, setup.settings.deck[0].name) == ("Katze", "Gato")
    # A release from before languages would take a file with that setting for a damaged one.
    assert "language" not in json.loads((data_folder / "memory-choices.json").read_text())["settings"]


@pytest.mark.parametrize("language", ["", "xx", 5, "fr,fr"])
def test_a_save_with_a_damaged_language_is_set_aside(data_folder, language):
    store(data_folder, "saved-game-5.json", "memory.json", language=language)
    with pytest.raises(PixeltoolsError, match="set aside"):
        saves.load()


def test_a_set_has_its_own_back_unless_one_is_given():
    def back(**settings):
        return Settings(cards="set:animals", **settings).deck.back.render(40)

    assert (back() == Deck.custom("set:animals").back.render(40)).all()
    assert (back() != back(back="tartan")).any()


def test_a_slow_child_is_shown_the_way_and_praised(sit):
    hand = Mouse(player := sit("memory --players Mia --cards set:animals --seed 3 --reduce-motion"))
    hand.sit_down(12)
    pairs = dealt(3, 6, cards="set:animals")
    player.click(next(box[:2] for words, box in player.look().labels if words.startswith("Hint")))
    player.read("Turn up one card first")
    for _ in range(20):
        hand.turn(pairs[0][0], pairs[1][0])
        player.press("t")
    hand.turn(pairs[0][0], pairs[1][0])
    shown = player.look(lambda shown: shown.inputs == 63)
    left, top, width, height = shown.controls["Turn over"]
    on_it = [name for name, box in shown.cards if box[0] > left and top < box[1] < top + height]
    assert on_it == [saves.load().game.cards[pairs[1][0]].name, "Back"]
    assert not any("stars" in words or "moves" in words for words in shown.words)

    def has_hand(pixels):
        above = pixels[int(top) - 70 : int(top) - 10, int(left) : int(left + width)]
        return (above == 255).all(axis=2).sum() > 1000

    assert not has_hand(player.see())
    hand.turn(pairs[2][0])
    player.see(has_hand)
    assert saves.load().game.face_up == (pairs[0][0], pairs[1][0])
    hand.press("Turn over")
    player.see(lambda pixels: not has_hand(pixels))
    hand.turn(*(place for pair in pairs for place in pair))
    assert [player.hear("Well done"), player.hear(), player.hear()] == [
        "Well done!",
        "You found them all!",
        "Press Enter to play again",
    ]
    shown = player.look(lambda shown: "Well done!" in shown.words)
    assert {name for name, _ in shown.cards} == {
        card.name for card in Session(Settings(cards="set:animals"), MIA, 3).game.cards
    }
    assert set(shown.words) - set(shown.controls) == {"Well done!", "You found them all!", "Sound on", "?"}
    hand.press("Scores")
    player.read("Mia wins in 27 moves")


def test_the_hand_moves_once_for_many_clicks_and_then_the_window_is_idle(display):
    script = """
from demos.memory.game_setup import GameSetup
from demos.memory.rules.seats import Seat
from demos.memory.screen import first_screen
from demos.memory.settings import Settings
from demos.ui.options import WindowOptions
from demos.ui.window import GameWindow
window = GameWindow(WindowOptions(mute=True))
window.show(screen := first_screen(GameSetup(Settings(pairs=6), 7), [Seat("Mia")]))
cards = screen.session.game.cards
screen.act(0)
screen.act(next(place for place in range(12) if cards[place].match != cards[0].match))
for frame in range(80):
    window.needs_redraw = False
    if 20 <= frame < 35:
        screen.act(0)
    screen.on_update(0.1)
    print(int(window.needs_redraw), end="")
"""
    command = ["env", f"DISPLAY={display}", sys.executable, "-c", script]
    drawn = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (drawn[15:40], drawn[42:]) == (5 * "0" + 20 * "1", 38 * "0")


def test_two_languages_are_chosen_in_the_window_and_remembered(sit):
    hand = Keyboard(player := sit("memory --language German --seed 2 --reduce-motion"))
    assert "Language" not in player.look().controls
    player.click_on("Cards: Animals", "3 pairs")
    player.read("Deutsch")
    hand.press("Language", "Second language: Français", "Language: Français")
    player.look(lambda shown: [name for name, _ in shown.cards] == ["Chat (fr)", "Katze (de)"])
    player.press("Escape")
    player.read("Français + Deutsch")
    player.process.kill()

    hand = Mouse(again := sit("memory --seed 2 --reduce-motion"))
    hand.press("Start")
    win(hand, dealt(2, 3, cards="set:animals", language="fr,de"))
    shown = again.look()
    assert [name[-4:] for name, _ in shown.cards] == 3 * ["(fr)", "(de)"]
    assert (shown.words.count("Player 1"), "Player 1 wins" in shown.words) == (3, True)


def test_a_kit_is_played_with_its_first_kind_of_piece():
    deck = Settings(layout="board").deck
    assert [card.size for card in deck] == [(525, 750)] * 6
