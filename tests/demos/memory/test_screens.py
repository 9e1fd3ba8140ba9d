"""Setting up, playing and ending a game of memory with nothing but the window."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from demos.memory.storage import saves
from demos.ui.style import PLAYER_COLORS
from pixeltools.color.parsing import parse_color
from procedural import Deck
from tests.demos.memory.memory_table import Keyboard, Mouse, dealt, table_of, win
from tests.locations import FIXTURES
from tests.scenes import BLUE, RED, blocks, write

WORDS = "English,Deutsch\ndog,Hund\ncat,Katze\nhouse,Haus\n"


def left_unfinished(sit, line="memory --players Ada,Bo --pairs 6 --seed 7 --reduce-motion"):
    player = sit(line)
    table = table_of(player, 12)
    player.click(table[0])
    player.hear("turns")
    player.process.kill()
    player.process.wait()
    return table


@pytest.mark.parametrize("size", [(800, 600), (2560, 1440)])
@pytest.mark.parametrize("hand_of", [Mouse, Keyboard])
def test_a_game_from_the_menu_to_its_end(sit, hand_of, size):
    hand = hand_of(player := sit("--seed 5 --reduce-motion", size=size))
    player.screenshot("menu")
    hand.press("Memory", "Cards: Animals", "3 pairs")
    player.look(lambda shown: len(shown.cards) == 6 + 2 * 6)  # the small table, and six decks' pictures
    player.screenshot("memory-start")
    hand.press("Start")
    hand.sit_down(6)
    first, second, third = dealt(5, 3, cards="set:animals")
    hand.turn(first[0], second[0])
    player.read("No match: different animals. Press Turn over")
    player.screenshot("memory-miss")
    hand.press("Turn over")
    player.read("Player 2, turn up a card")
    hand.turn(first[0])
    player.read("find its match")
    hand.press("Hint")
    player.read("has 2 left")
    hand.turn(first[1], second[1], third[0])
    hand.press("Turn over")
    player.read("Player 1, turn up a card")
    hand.turn(*second, *third)
    player.read("Player 1 wins")
    player.screenshot("memory-praise")
    hand.press("Scores")
    assert len(player.look().cards) == 2  # the pair whose match had been shown
    player.screenshot("memory-result")
    hand.press("Menu")
    player.look(lambda shown: "Quit" in shown.controls)


def test_choices_and_names_are_remembered_and_launch_options_are_not(sit):
    first = sit("memory --auto-turn 3 --reduce-motion")
    first.click_on("Cards: Letters", "8 pairs", "Theme: Garden", "Computer's speed: Fast", "More players")
    first.click_on("Kind of player 3", "Name of player 1")
    first.type("Ada")
    first.press("Escape")
    first.click_on("Memory", "Start")
    first.click(table_of(first, 16)[0])
    first.hear("Ada turns")
    assert (saves.load().settings.auto_turn, saves.load().settings.cards) == (3, "set:letters")
    first.process.kill()

    second = sit("memory --reduce-motion")
    second.press("Return")
    assert second.hear() == "16 cards in 4 columns. Ada's turn"
    second.press("space")
    second.hear("turns")
    session = saves.load()
    assert [seat.name for seat in session.seats] == ["Ada", "Player 2", "Easy computer"]
    chosen = session.settings
    assert (chosen.cards, chosen.theme, chosen.speed, chosen.auto_turn) == (
        "set:letters",
        "garden",
        "fast",
        None,
    )


def test_a_sheet_is_opened_and_its_words_are_read_from_afar(sit):
    Path("lists").mkdir()
    Path("lists/words.csv").write_text(WORDS)
    Path("lists/empty.csv").write_text("")
    player = sit("memory --seed 2 --reduce-motion")
    write("lists/cover.png", blocks(RED))
    player.click_on("Open cards", "Folder lists")
    player.read("This folder has 1 picture.")
    player.click_on("File empty.csv")
    player.hear("empty.csv")
    player.click_on("File words.csv", "Start")
    table = table_of(player, 6)
    backs = player.look().cards
    assert len({name for name, _ in backs}) == 2
    assert all(box[2] > box[3] for _, box in backs)
    player.click(table[0])
    name = player.hear("turns").split()[-1]
    shown = player.look(lambda shown: len(shown.cards) == 7)
    assert shown.cards[0][0] == shown.cards[1][0] == name
    assert not any(name in words for words in shown.words)  # Only --announce says it.


def test_dropping_a_folder(display, folder):
    Path("photos").mkdir()
    for name, color in (("a", RED), ("b", BLUE)):
        write(f"photos/{name}.png", blocks(color))
    script = """
import subprocess, sys
from demos.memory.screen import from_menu
from demos.ui.options import WindowOptions
from demos.ui.window import GameWindow
window = GameWindow(WindowOptions(announce=True))
window._enable_event_queue = False
window.show(screen := from_menu(1))
subprocess.run(["xprop", "-id", str(window._window), "XdndAware"])
for paths in (["photos/a.png"], ["photos/a.png", "photos/b.png"]):
    window.dispatch_event("on_file_drop", 0, 0, paths)
print([card.name for card in screen.setup.settings.deck])
"""
    run = subprocess.run(
        ["env", f"DISPLAY={display}", sys.executable, "-c", script],
        capture_output=True,
        text=True,
        check=True,
    )
    _, accepts_drops, *said = run.stdout.splitlines()
    assert accepts_drops.startswith("XdndAware(ATOM) =")
    assert said == ["a.png is one picture. Open the folder that it is in.", "Cards: photos", "['a', 'b']"]


def test_alone_there_are_moves_stars_bests_and_levels(sit):
    hand = Mouse(player := sit("memory --players Ada --pairs 3 --seed 1 --reduce-motion"))
    hand.sit_down(6)
    pairs = dealt(1, 3)
    for _ in range(4):
        hand.turn(pairs[0][0], pairs[1][0])
        player.press("t")
    player.look(lambda shown: "4" in shown.words and "moves" in shown.words)
    win(hand, pairs)
    assert player.hear("stars") == "2 of 3 stars. Your first personal best!"  # Three need 6 moves or fewer.
    hand.press("Play again")
    win(hand, dealt(2, 3))
    assert player.hear("stars") == "3 of 3 stars. A new personal best! It was 7"
    hand.press("Next level")
    player.hear("12 cards")


def test_hover_glow_and_the_pile(sit):
    player = sit("memory --players 2 --pairs 6 --seed 7 --reduce-motion")
    table, (first, mate) = table_of(player, 12), dealt(7, 6)[0]
    left, top, _, height = player.look().cards[first][1]
    beside = int(top + height / 2), int(left) - 2
    felt = player.see(lambda pixels: pixels[beside][1] > 60)[beside].astype(int)
    player.do("mousemove", *map(round, table[first]))
    player.see(lambda pixels: pixels[beside][2] > felt[2] + 60)
    player.click(table[first], table[mate])
    gold = parse_color(PLAYER_COLORS[0])[:3]
    player.see(lambda pixels: np.abs(pixels[beside] - np.array(gold)).max() < 60)
    player.look(lambda shown: len(shown.cards) == 10 + 1)


def test_a_double_click_stays_on_its_screen(sit):
    left_unfinished(sit)
    saved = saves.save_path().read_bytes()
    for button in ("Start", "Resume saved game"):
        player = sit("memory --reduce-motion")
        left, top, width, _ = player.look(lambda shown, name=button: name in shown.controls).controls[button]
        for x in np.linspace(left + 10, left + width - 10, 6):  # Some of them lie over a card.
            before = player.look().inputs
            player.click((x, top + 8), (x, top + 8))
            player.look(
                lambda shown, before=before: shown.inputs == before + 2 and "Restart" in shown.controls
            )
            assert saves.save_path().read_bytes() == saved
            player.click_on("New game")


def test_restart_can_be_undone(sit):
    player = sit("memory --players Ada,Bo --pairs 6 --seed 7 --reduce-motion")
    table, (first, mate) = table_of(player, 12), dealt(7, 6)[0]
    player.click(table[first], table[mate])
    player.hear("A match")
    assert player.place_of("Restart")[1] < 100
    player.click(player.place_of("Restart"), player.place_of("Restart"), table[0])
    player.hear("turns")
    assert saves.load().game.scores == (0, 0)
    player.click_on("Restart", "Undo restart")
    player.hear("10 cards")
    assert saves.load().game.scores == (2, 0)


def test_a_game_that_cannot_be_saved_still_says_what_to_press(sit, data_folder):
    data_folder.parent.mkdir()
    data_folder.write_text("A file in the folder's place.")
    hand = Mouse(player := sit("memory --players 2 --pairs 2 --seed 7 --reduce-motion"))
    hand.sit_down(4)
    first, second = dealt(7, 2)
    hand.turn(first[0])
    player.read("Not saved")
    hand.turn(second[0])
    player.read("Press Turn over")


def test_a_resumed_game_says_whose_it_is_and_keeps_its_places(sit):
    before = left_unfinished(sit)
    assert saves.load().columns == 4
    player = sit("memory --reduce-motion", size=(640, 1000))
    assert player.read("The game of") == "The game of Ada and Bo, with 6 pairs left"
    player.click_on("Resume saved game")
    assert len({x for x, _ in table_of(player, 12)}) == len({x for x, _ in before}) == 4
    player.click_on("Restart")
    player.hear("in 3 columns")  # What this window would have had.


def test_a_released_save_is_resumed(sit, data_folder):
    data_folder.mkdir(parents=True)
    fixture = FIXTURES / "saved-game-1.json"
    shutil.copy(fixture, data_folder / "memory.json")
    player = sit("memory")
    player.press("Tab", "Return")
    assert player.hear("columns").startswith(f"{len(json.loads(fixture.read_text())['cards']) - 2} cards")
    player.read("2 cards")


def test_27_scores_stand_clear_of_the_ranks(sit):
    player = sit("memory --players 27 --pairs 1 --reduce-motion", size=(800, 600))
    win(Mouse(player), [(0, 1)])
    boxes = sorted(player.look().labels, key=lambda label: label[1][0])
    scores = [box for words, box in boxes if words == "0"]
    ranks = [box for words, box in boxes if words == "2nd"]
    assert len(scores) == len(ranks) == 26
    assert scores[0][0] + scores[0][2] + 12 < ranks[-1][0]


def test_sound_says_what_it_does_and_printing_is_not_mentioned(sit):
    Path("photos").mkdir()
    write("photos/tiny.png", np.random.default_rng(0).integers(0, 255, (60, 60, 3), np.uint8))
    player = sit("memory --players 1 --cards photos")
    player.press("ctrl+m")
    player.look(lambda shown: shown.words.count("Sound off") == 2)  # the button, and a notice
    player.click_on("Sound")
    player.hear("Sound on")
    player.process.kill()
    assert "print" not in player.process.stderr.read()


def test_cards_keep_their_jumbo_index_on_a_large_screen(sit, folder):
    player = sit("memory --players 1 --pairs 6 --seed 7 --reduce-motion", size=(2560, 1440))
    player.click(table_of(player, 12)[0])
    name, (left, top, width, height) = player.look(lambda shown: shown.cards[0][0] != "Back").cards[0]
    assert width > 260  # where a card's index would turn small by itself
    inside = np.s_[20 : int(height) - 20, 20 : int(width) - 20, :3]
    seen = player.see(lambda pixels: (pixels[int(top) + 9, int(left + width / 2)] > 190).all())[top:, left:]
    jumbo, usual = (
        np.abs(Deck.standard(index=index)[name].render(width)[inside] - seen[inside].astype(int)).mean()
        for index in ("jumbo", "standard")
    )
    assert jumbo < usual / 2
