"""Over/Under, Hangman, the dot sketch and the menu."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from demos.hangman import rules as hangman
from demos.hangman.console import draw_figure
from demos.hangman.figures import draw_gallows, draw_snowman
from demos.hangman.words import built_in_words, read_word_list
from demos.over_under import rules as over_under
from pixeltools import PixeltoolsError
from procedural.cards.playing_cards import PACK
from tests.scenes import BLUE, blocks, read, write


def piped(line, typed):
    """With Arcade out of reach."""
    script = "import sys; sys.modules['arcade'] = None; from pixeltools.cli.main import run; run()"
    run = subprocess.run(
        [sys.executable, "-c", script, "play", *line.split(), "--text"],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def worth(name):
    return (
        15
        if "joker" in name
        else {"Jack": 11, "Queen": 12, "King": 13, "Ace": 14}.get(name.split()[0]) or int(name.split()[0])
    )


def test_every_cards_value_and_name():
    ranks = ["Ace", *range(2, 11), "Jack", "Queen", "King"]
    names = {f"{rank} of {suit}" for rank in ranks for suit in ("spades", "hearts", "diamonds", "clubs")}
    assert {card.name: over_under.value_of(card) for card in PACK} == {
        name: worth(name) for name in {*names, "Red joker", "Black joker"}
    }


def test_over_under_through_a_pipe():
    out = piped("over-under --seed 4", "x\n\n1\n" + "anything\n" * 99)
    assert out.count("Enter 1 to start") == 3
    wins = np.zeros(2, int)
    for ours, theirs, *score in re.findall(
        r"Your card: (.*)\nComputer's card: (.*)\n.*\nScore: you (\d+), computer (\d+)", out
    ):
        wins += worth(ours) > worth(theirs), worth(ours) < worth(theirs)
        assert list(map(int, score)) == wins.tolist()
    assert wins.max() == 10
    assert out.endswith(
        f"{'You win' if wins[0] == 10 else 'The computer wins'} the game, 10 to {wins.min()}\n"
    )
    restarted = piped("over-under --seed 4", "1\n1\n1\n3\n2\n1\n")
    assert restarted.count("Your card") == 4
    assert sum(map(int, re.findall(r"you (\d+), computer (\d+)", restarted)[-1])) <= 1


def test_in_a_terminal_any_other_number_continues_and_2_ends_with_the_score():
    out = piped("over-under --seed 3", "1\n0\n23\n2\n1\n")
    assert out.count("Your card") == 3
    assert out.endswith("Thanks for playing!\nGame over. Final score: you 2, computer 1\n")


def test_every_built_in_word_can_be_won_on_its_keyboard():
    words = built_in_words()
    assert len({game.word for game in words}) == len(words) == 350
    for game in words:
        assert game.clue
        assert len(game.keyboard) == 26
        for letter in game.word.upper():
            game = game.guess(letter)
        assert game.won
        assert not game.wrong


@pytest.mark.parametrize(
    ("word", "guesses", "shown"),
    [
        ("Café-crème 2", "e", "***é-**è*e 2"),
        ("Straße", "S", "s***ß*"),
        ("ΟΔΌΣ", "ος", "ο*ός"),
        ("ёжий", "Еи", "ё*и*"),
        ("किताब", "क", "कि**"),
    ],
)
def test_accents_and_alphabets(word, guesses, shown):
    game = hangman.HangmanGame.start(word)
    assert game.needed <= set(game.keyboard)
    for guess in guesses:
        game = game.guess(guess)
    assert "".join(game.shown) == shown


def test_only_a_new_wrong_letter_costs_and_six_end_it():
    game = hangman.HangmanGame.start("cat").guess("x")
    assert all(game.guess(free) == game for free in ("X", "7", "\r", "", " ", "ab"))
    for letter in "qwerz":
        assert not game.over
        game = game.guess(letter)
    assert (game.over, game.won, "".join(game.shown), game.guess("c")) == (True, False, "cat", game)
    with pytest.raises(PixeltoolsError):
        hangman.HangmanGame.start("12 - !")


def test_each_wrong_guess_changes_each_figure():
    for draw in (draw_gallows, draw_snowman):
        assert len({draw(wrong).render(0.2).tobytes() for wrong in range(7)}) == 7
    assert [len({draw_figure(wrong, gentle) for wrong in range(7)}) for gentle in (False, True)] == [7, 7]


def test_hangman_through_a_pipe():
    out = piped("hangman", "123\nÉté\n7\nx\nx\ne\nT\n")
    assert re.findall(r"Word: (.*)", out) == ["***"] * 4 + ["é*é"]
    assert "at least one letter" in out
    assert out.endswith("You win! The word is été.\n")
    assert piped("hangman", "\n".join(["BaNaNa", *"aqwxyzk"])).endswith("was banana. You missed B, N.\n")
    assert "Clue:" in piped("hangman --solo --seed 1", "")


def test_a_teachers_list(folder):
    Path("a.txt").write_bytes("1. café\r\n\r\n2. ice cream, pie\r\n".encode("cp1252"))
    Path("b.csv").write_bytes("Week 3\n\nWord;Hint\ncafé;a place\n".encode("utf-16"))
    assert [game.word for game in read_word_list(Path("a.txt"))[0]] == ["café", "ice cream", "pie"]
    for name, text in (("c.csv", "cat,hat,bat"), ("d.txt", "Week 3 words\n\ncat, hint\nbat")):
        Path(name).write_text(text)
        assert [game.word for game in read_word_list(Path(name))[0]][::2] == ["cat", "bat"]
    assert read_word_list(Path("b.csv")) == ([hangman.HangmanGame("café", "a place")], [])


@pytest.mark.parametrize("look", ["", "--retro"])
def test_over_under_in_a_window(sit, look):
    player, game = sit(f"over-under --wins 2 --seed 5 {look}"), over_under.OverUnderGame(5, 2).next_round()
    player.press("1")
    assert player.hear() == f"Your card: {game.cards[0].name}"
    player.see(lambda pixels: (pixels[200:500, 250:480].min(axis=2) > 200).mean() > 0.3)
    player.press("3")
    player.hear("you 0, computer 0" if game.lead else "Restarted")
    player.click(*[(330, 745)] * 20)
    assert " 2 to " in player.hear("Game over")
    player.press("2")
    assert player.process.wait(30) == 0


def test_from_the_menu_through_hangman_and_back(sit):
    player = sit("--seed 1")
    player.press("Right", "Right", "Return")
    player.hear("secret word")
    player.press("9", "Return")
    assert "at least one letter" in player.hear()
    player.press("B", "a", "d", "x", "BackSpace", "Return")
    assert player.hear() == "Word: ***"
    player.do("keydown", "q", "sleep", 1, "keyup", "q")
    player.press("5", "Return", "z")
    assert "4 wrong guesses left" in player.hear("No Z")
    player.click_on("A")
    assert player.hear().endswith("Word: *a*")
    player.press("b", "d")
    player.hear("You win")
    player.press("Escape", "1")
    player.hear("How many")
    player.press("Escape", "Escape")
    assert player.process.wait(30) == 0


def test_the_dot_sketch_fills_pauses_saves_and_clears(sit):
    write("in.png", blocks(BLUE))
    player = sit("dots --image in.png")
    player.press("Up", "Up", "Right", "Right")
    player.hear("64 px dots, 3,000 a second")
    player.see(lambda pixels: (pixels[100:600, 400:900] == BLUE).all())
    player.press("space", "s")
    player.hear("Saved")
    assert (read("dots-1.png") == BLUE).all(axis=2).mean() > 0.99
    player.press("c")
    player.see(lambda pixels: (pixels[100:600, 400:900] == 255).all())
