"""Over/Under, Hangman and Dots in a real window: by mouse alone, by keyboard alone, small and large."""

import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageColor

from demos.ui.style import ALERT, PLAYER_COLORS
from tests.scenes import BLUE, blocks, read, write

at_both_sizes = pytest.mark.parametrize("size", [(800, 600), (2560, 1440)], ids=["small", "large"])


def part(pixels, box):
    left, top, width, height = map(round, box)
    return pixels[top : top + height, left : left + width]


def has_color(pixels, color):
    return (pixels == ImageColor.getrgb(color)).all(axis=2)


def has_confetti(pixels):
    """Nothing else on these screens is lilac."""
    return has_color(pixels, PLAYER_COLORS[4]).sum() > 100


def contrast(pixels):
    """As WCAG defines it, between the lightest and the darkest."""
    light = ((pixels / 255 + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722)
    return (light.max() + 0.05) / (light.min() + 0.05)


def use_the_toolbar(player, use, name):
    use("Sound")
    player.read("Sound off")
    use("Help")
    player.read("How to play")
    player.screenshot(f"{name}-help")
    use("Close", "Menu")
    player.read("Esc comes back here")


@at_both_sizes
def test_over_under_by_mouse_and_by_keyboard(sit, size):
    # This seed's rounds go to you, the computer and you.
    player = sit("over-under --wins 3 --seed 3 --reduce-motion", size=size)
    player.screenshot("over-under-start")
    player.click_on("Fewer wins", "Deal", "Deal")
    player.read("The computer wins the round")
    player.screenshot("over-under-round")
    assert not has_confetti(player.see())
    player.click_on("Quit")
    player.read("Final score: you 1, computer 1")
    player.screenshot("over-under-quit")
    player.click_on("Keep playing", "Deal")
    player.read("You win the game, 2 to 1")
    player.see(has_confetti)
    player.screenshot("over-under-won")
    player.click_on("Restart")
    player.read("1  Start")

    player.press_on("Cards: Retro")
    player.look(lambda shown: not shown.cards)
    player.press(*"14567890" * 2)
    player.read("Game over")
    player.screenshot("over-under-retro")
    use_the_toolbar(player, player.press_on, "over-under")


def test_any_number_but_2_and_3_continues_and_2_shows_an_end_message(sit):
    player = sit("over-under --wins 99 --seed 3 --reduce-motion --retro")
    for number in ("1", *"0456789", "KP_7"):
        player.press(number)
        score = player.hear("Score: ").removeprefix("Score: ")
    player.press("2")
    player.read("Thanks for playing")
    player.read(f"Final score: {score}")
    assert score in player.hear("Thanks for playing")
    player.press("2")
    assert player.process.wait(30) == 0


def test_over_under_keeps_its_options_and_choices_past_the_menu(sit):
    player = sit("over-under --wins 4 --retro --reduce-motion")
    for is_retro in (True, False):
        player.click_on("Menu", "Over/Under")
        player.read("0 of 4")
        assert bool(player.look().cards) != is_retro
        player.click_on("Cards: Standard")


@at_both_sizes
def test_hangman_by_mouse_and_by_keyboard(sit, size):
    player = sit("hangman --seed 1 --reduce-motion", size=size)
    player.click_on("Picture: Snowman", *"EGGS", "Delete", "Show or hide")
    player.read("egg")
    player.screenshot("hangman-secret")
    player.click_on("Start", "X", "G")
    player.read("Wrong guesses left: 5")
    player.screenshot("hangman-playing")
    assert not has_confetti(player.see())
    player.click_on("E")
    assert player.hear("You win") == "You win! The word is egg."
    player.see(has_confetti)
    player.screenshot("hangman-won")
    player.click_on("Play again", "Players: One")
    player.read("Clue: ")
    player.screenshot("hangman-solo")

    player.press_on("Picture: Gallows", "Players: Two")
    player.type("Ice Cream\r")
    assert player.hear("Word: *** *****")
    player.read("Wrong guesses left: 6")
    player.press_on("C")
    player.read("Yes, it has C.")
    player.type("eqwxyzk")
    assert player.hear("You lose").endswith("The word was ice cream. You missed I, R, A, M.")
    player.read("Out of guesses")
    player.screenshot("hangman-lost")
    player.press("Return")
    player.read("secret word")
    use_the_toolbar(player, player.press_on, "hangman")


def test_used_letters_are_legible_and_a_loss_boxes_the_missed_ones(sit):
    player = sit("hangman --reduce-motion")
    player.type("BANANA\rax")
    player.read("No X")
    shown, pixels = player.look(), player.see()
    assert (shown.words.count("a"), shown.words.count("*")) == (3, 3)
    for letter in "AX":
        left, top, width, height = shown.controls[letter]
        assert contrast(part(pixels, (left + width / 4, top + height / 3, width / 2, height / 2))) > 7
    player.type("qwyzk")
    player.read("Out of guesses")
    # Solid blocks are far taller than any letter's stroke: one each for b, n and n.
    boxed = has_color(player.see()[:, 520:], ALERT).sum(axis=0) > 20
    assert (np.diff(boxed.astype(int)) == 1).sum() == 3


def test_a_double_click_costs_no_life_and_the_list_outlasts_the_menu(sit):
    Path("words.txt").write_text("zzz")
    player = sit("hangman --words words.txt --reduce-motion")
    place = player.place_of("L")
    player.press("Escape")
    player.read("Esc comes back here")
    left, top, width, height = player.look().controls["Hangman"]
    assert left < place[0] < left + width
    assert top < place[1] < top + height
    before = player.look().inputs
    player.click(place, place)
    assert "Wrong guesses left: 6" in player.look(lambda shown: shown.inputs == before + 2).words
    time.sleep(0.6)
    player.click(place)
    player.read("Wrong guesses left: 5")
    player.press("z")
    player.hear("The word is zzz")


def test_the_menu_shows_the_snowman_and_opens_it(sit):
    player = sit("--reduce-motion")
    tile = player.look().controls["Hangman"]
    player.see(lambda pixels: has_color(part(pixels, tile), "white").mean() > 0.03)
    player.screenshot("menu")
    player.click_on("Hangman")
    assert player.look(lambda shown: "Start" in shown.controls).words.count("Snowman") == 2


def test_confetti_falls_and_then_the_window_rests(sit):
    player = sit("hangman", size=(800, 600))
    player.type("a\ra")
    player.see(has_confetti)
    player.screenshot("hangman-confetti")
    player.see(lambda pixels: not has_color(pixels, PLAYER_COLORS[4]).any())
    deadline, drawn = time.monotonic() + 30, None
    while drawn != (drawn := player._spied.stat().st_mtime_ns):
        assert time.monotonic() < deadline, "it is still drawing"
        time.sleep(0.5)


@at_both_sizes
def test_dots_by_mouse_and_by_keyboard(sit, size):
    write("in.png", blocks(BLUE))
    player = sit("dots --image in.png", size=size)
    middle = size[0] / 2 - 50, size[1] / 2 - 50, 100, 100
    player.click_on("Pause", "Larger", "Larger", "Larger", "Faster", "Faster")
    player.read("96 px dots, 3,000 a second")
    player.click_on("Pause")
    player.see(lambda pixels: (part(pixels, middle) == BLUE).all())
    player.click_on("Pause", "Save")
    player.read("Saved dots-1.png")
    player.screenshot("dots-saved")
    assert (read("dots-1.png") == BLUE).all(axis=2).mean() > 0.3

    player.press("c", "Down", "s")
    player.read("64 px dots")
    player.read("Saved dots-2.png")
    assert (read("dots-2.png") == 255).all()
    use_the_toolbar(player, player.press_on, "dots")
    player.press("4")
    player.read("64 px dots")


def test_the_sound_notice_leaves_the_dots(sit):
    player = sit("dots", size=(800, 600))
    player.click_on("Pause", "Sound")
    player.look(lambda shown: shown.words.count("Sound off") == 2)
    player.look(lambda shown: shown.words.count("Sound off") == 1)
    player.screenshot("dots-paused")
