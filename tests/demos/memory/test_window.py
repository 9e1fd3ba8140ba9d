import os
import subprocess
import sys

import numpy as np
import pytest

from demos.memory import Game
from demos.memory.layout import lay_out, screen_areas
from procedural import Deck
from tests.scenes import BLUE, blocks, write


def places(player, count=54, columns=None):
    scale = min(player.size[0] / 1280, player.size[1] / 800)
    return lay_out(
        count, screen_areas(*player.size, scale if scale >= 1 else scale**0.7)[0], 1.4, columns
    ).places


def faces(pixels, boxes):
    """Which cards show mostly paper."""
    patches = (pixels[int(y) : int(y + h), int(x) : int(x + w)] for x, y, w, h in boxes)
    return [index for index, patch in enumerate(patches) if (patch.min(axis=2) > 190).mean() > 0.42]


TURN_OVER, RESTART = (1148, 712), (1070, 72)


def test_a_whole_game_for_three(sit):
    player, game = sit("memory --seed 7 --reduce-motion"), Game.deal(3, 7)
    assert "How many" in player.first_line
    for wrong in ("28", "x"):
        player.press(*wrong, "Return")
        assert "from 1 to 27" in player.hear()
    player.press("3", "Return")
    player.hear("Player 1's turn")
    table = places(player)
    order = sorted(range(54), key=lambda index: game.cards[index].match)
    pairs = list(zip(order[::2], order[1::2], strict=True))

    player.press("h", "t")  # Neither is a move yet.
    assert player.hear().startswith("Turn up one card first")
    for used, (first, mate) in enumerate(pairs[:3], 1):
        player.click(table[first].centre, TURN_OVER)
        assert player.hear() == f"Player 1 turns the {game.cards[first].name}"
        player.press("h", "h")
        assert f"has {3 - used} left" in player.hear()
        x, y, _, height = table[mate]
        player.see(
            lambda pixels, x=x, y=y, height=height: (
                tuple(pixels[int(y + height / 2), int(x) - 3]) == (0xF0, 0xBD, 0x55)
            )
        )
        player.click(table[mate].centre)
        assert player.hear("match").endswith(f"has {2 * used} cards")
    player.click(table[pairs[3][0]].centre)
    player.press("h")
    player.hear("no hints left")
    player.click(table[pairs[4][0]].centre)
    player.hear("No match")
    player.see(lambda pixels: faces(pixels, table) == sorted([pairs[3][0], pairs[4][0]]))
    player.click(TURN_OVER)
    assert player.hear() == "Player 2's turn"

    player.resize(800, 600)
    table = places(player, columns=len({box.left for box in table}))
    player.see(lambda pixels: tuple(pixels[5, -5]) == (0x10, 0x2B, 0x21))  # the sidebar, in its new place
    player.click(*(table[index].centre for pair in pairs[3:] for index in pair))
    assert player.hear("wins") == "Player 2 wins"
    player.hear("play again")
    player.press("Return")
    assert player.hear().endswith("Player 2's turn")  # The opening seat moves on.


def test_hasty_input_and_restart(sit):
    player, game = sit("memory --players Ada,Bo --seed 7"), Game.deal(2, 7)
    table = places(player)
    # During the deal: a double click, then three cards within a frame, with a key among them.
    player.click(table[0].centre, table[0].centre, table[1].centre, table[2].centre)
    player.press("Right", "space")
    assert [player.hear() for _ in range(4)] == [
        *(f"Ada turns the {card.name}" for card in game.cards[:2]),
        "No match: different ranks",
        "Press Turn over first",
    ]
    assert [player.hear(), player.hear()] == ["Row 1, column 4: face down", "Press Turn over first"]
    player.see(lambda pixels: faces(pixels, table) == [0, 1])
    player.press("t", "space")
    assert [player.hear(), player.hear()] == ["Bo's turn", f"Bo turns the {game.cards[3].name}"]
    player.click(RESTART, table[0].centre)
    assert player.hear().endswith("Ada's turn")
    assert player.hear() == f"Ada turns the {Game.deal(2, 8).cards[0].name}"


def test_the_computer_plays_by_itself_and_mismatches_turn_themselves(sit):
    player = sit("memory --players Ada,cpu:expert --pairs 2 --auto-turn 0 --seed 1")
    cards, table = Game.deal(2, 1, pairs=2).cards, places(player, 4)
    other = next(index for index, card in enumerate(cards) if card.match != cards[0].match)
    player.click(table[0].centre, table[other].centre)
    assert player.hear("wins") == "Expert computer wins"


def test_naming_seats_resuming_and_accents_in_the_c_locale(sit, data_folder):
    data_folder.mkdir(parents=True)
    (data_folder / "memory.json").write_text("{")
    player = sit("memory --seed 7", LC_ALL="C")
    assert "set aside" in player.first_line
    player.press("Tab", "Tab", "Tab", "Z", "o", "eacute", "x", "BackSpace", "Return", "space")
    name = player.hear("turns").split()[0]
    assert name in ("Zoé", "Zo")  # xdotool borrows a key for é, and X may not report it in time.
    player.press("h")
    player.hear("hint")
    player.press("F1")
    player.hear("Turn up two cards")
    player.process.kill()
    player.process.wait()
    again = sit("memory")
    assert "resumed" in again.first_line
    again.press("Tab", "Return")
    assert again.hear("columns").endswith(f"{name}'s turn")
    again.see(lambda pixels: faces(pixels, places(again)) == [0])


def test_the_back_comes_from_a_file(sit):
    write("back.png", blocks(BLUE))
    player = sit("memory --players 1 --back back.png --reduce-motion")
    x, y = np.array(places(player)[53].centre, int)
    player.see(lambda pixels: tuple(pixels[y, x]) == BLUE)


def test_on_a_hidpi_screen_the_window_fits_and_clicks_land(sit, display):
    def set_dpi(dpi):
        words = [
            "xprop",
            "-root",
            "-f",
            "RESOURCE_MANAGER",
            "8s",
            "-set",
            "RESOURCE_MANAGER",
            f"Xft.dpi: {dpi}",
        ]
        subprocess.run(words, env=os.environ | {"DISPLAY": display}, check=True)

    set_dpi(192)
    try:
        player = sit("memory --players 1 --seed 7 --reduce-motion")
    finally:
        set_dpi(96)
    player.size = tuple(map(int, player.do("getwindowgeometry", player.window).split()[-1].split("x")))
    assert player.size == (1728, 972)
    player.click(places(player)[53].centre)
    player.see(lambda pixels: faces(pixels, places(player)) == [53])


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("os.environ.pop('DISPLAY')", "no display"),
        ("os.environ.update(MESA_GL_VERSION_OVERRIDE='2.1')", "OpenGL 3.3"),
        ("sys.modules['arcade'] = None", "game extra"),
    ],
)
def test_what_is_missing_is_said_in_one_line(display, setup, words):
    script = (
        f"import os, sys; {setup}; from pixeltools.cli.main import main; sys.exit(main(['play', 'memory']))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"DISPLAY": display},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr
    assert words in run.stderr


def test_a_layout_is_played(sit):
    player = sit("memory --layout creature --pairs 3 --players 1 --seed 2 --reduce-motion")
    game = Game.deal(1, 2, pairs=3, deck=Deck.from_layout("creature"))
    table = places(player, 6)
    player.click(table[0].centre)
    assert player.hear("turns").endswith(game.cards[0].name)
    x, y, width, height = table[0]
    # The parchment under the rules, which the back does not have.
    player.see(lambda pixels: pixels[int(y + 0.885 * height), int(x + width / 2)].min() > 150)
