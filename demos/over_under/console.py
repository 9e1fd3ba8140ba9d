"""The game in a terminal."""

from demos.terminal import ask

from .messages import farewell, round_report, welcome
from .rules import OverUnderGame


def play_in_terminal(game: OverUnderGame) -> None:
    print(f"Welcome to Over/Under!\n{welcome(game)}")
    while ask("Enter 1 to start:") != "1":
        pass
    while True:
        game = game.next_round()
        print("", *round_report(game), sep="\n")
        if game.over:
            return
        answer = ask("Enter 2 to quit, 3 to restart, or any other number to continue:")
        if answer == "2":
            print("", *farewell(game), sep="\n")
            return
        if answer == "3":
            game = game.restarted()
            print("Restarted. Score: you 0, computer 0")
