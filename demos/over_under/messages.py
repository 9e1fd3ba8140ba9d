"""What the game says, in a window or a terminal."""

from .rules import OverUnderGame


def welcome(game: OverUnderGame) -> str:
    return (
        "You and the computer each draw a card, and the higher one earns a win. "
        f"Jack is 11, queen 12, king 13, ace 14 and joker 15. The first to {game.target} takes the game."
    )


def outcome(game: OverUnderGame) -> str:
    if game.lead == 0:
        return "A tie: no one scores"
    return "You win the round" if game.lead > 0 else "The computer wins the round"


def ending(game: OverUnderGame) -> str:
    winner = "You win" if game.wins[0] > game.wins[1] else "The computer wins"
    return f"Game over. {winner} the game, {max(game.wins)} to {min(game.wins)}"


def farewell(game: OverUnderGame) -> tuple[str, str]:
    """Return a headline and the score, for a player who quits before the end."""
    return "Thanks for playing!", "Game over. Final score: you {}, computer {}".format(*game.wins)


def round_report(game: OverUnderGame) -> list[str]:
    lines = [f"Your card: {game.cards[0].name}", f"Computer's card: {game.cards[1].name}", outcome(game)]
    lines.append("Score: you {}, computer {}".format(*game.wins))
    if game.over:
        lines.append(ending(game))
    return lines
