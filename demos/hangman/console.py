"""The game in a terminal."""

from demos.terminal import ask
from pixeltools import PixeltoolsError

from .rules import HangmanGame
from .words import describe_guess

# Each drawing, and for each of its characters, from which wrong guess on it shows or is gone.
_GALLOWS = ("  +---+\n  |   O\n  |  /|\\\n  |  / \\\n=====", "0000000\n0000001\n00000324\n00000506\n00000")
_SNOWMAN = ('   _=_\n   (")\n \\( : )/\n (  :  )\n~~~~~~~~~', "777111\n777444\n72555553\n76666666\n777777777")


def draw_figure(wrong: int, gentle: bool) -> str:
    """Return the gallows or the snowman as ASCII art, after this many wrong guesses."""
    art, steps = _SNOWMAN if gentle else _GALLOWS
    pairs = zip(art, steps, strict=True)
    return "".join(one if one == "\n" or (int(step) <= wrong) != gentle else " " for one, step in pairs)


def play_in_terminal(game: HangmanGame | None, gentle: bool) -> None:
    """Play one game. Without a `game`, ask for a secret word first."""
    while game is None:
        try:
            game = HangmanGame.start(ask("Type the secret word:", secret=True))
        except PixeltoolsError as error:
            print(error)
    if game.clue:
        print(f"Clue: {game.clue}")
    while not game.over:
        print(f"\n{draw_figure(len(game.wrong), gentle)}\nWord: {''.join(game.shown)}")
        if game.wrong:
            print(f"Wrong: {' '.join(game.wrong)}")
        guess = ask("Guess a letter:")
        before, game = game, game.guess(guess)
        if game.over:
            print(f"\n{draw_figure(len(game.wrong), gentle)}")
        print(describe_guess(before, game, guess))
