"""Word lists, and what the game says."""

import random
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from pixeltools import PixeltoolsError
from procedural.sheets.options import Schema, SheetOptions
from procedural.sheets.tables import read_table

from .rules import MAX_WRONG_GUESSES, HangmanGame, key_for

_SCHEMA = Schema(
    {
        "word": ("words", "title", "name", "term", "spelling word"),
        "category": ("clue", "hint", "topic", "definition"),
    },
    essential=("word",),
    most_rows=500_000,
    pair=("word", "category"),
    every_cell=True,
)


def built_in_words() -> list[HangmanGame]:
    """Return a new game for each word that ships with pixeltools."""
    lines = (files("pixeltools.assets") / "words.txt").read_text(encoding="utf-8").strip().split("\n\n")
    return [
        HangmanGame.start(word, category)
        for category, _, words in (line.partition(":") for line in lines)
        for word in words.split(",")
    ]


def read_word_list(path: Path, options: SheetOptions | None = None) -> tuple[list[HangmanGame], list[str]]:
    """Read a word a line, or a sheet with `word` and `category` columns. Return the games and any warnings."""

    table = read_table(path, _SCHEMA, options or SheetOptions())
    if "word" not in table.headings:
        raise PixeltoolsError(f"{path} has no column of words. Name one with --column word=HEADING.")
    table.warn_of_unused_columns()
    games = []
    for row in table.rows:
        try:
            # Teachers number their lists, and put several words on a line.
            line = re.sub(r"^(\d+[.)]|[-*•])\s+", "", row.cells.get("word", ""))
            words = re.split(r"\s*[,;]\s*", line.strip(",; "))
            games += [HangmanGame.start(word, row.cells.get("category", "")) for word in words]
        except PixeltoolsError as error:
            table.warn(f"row {row.number} was passed over. {error}")
    if not games:
        raise PixeltoolsError(f"{path} has no words. Write one on each line.")
    return games, table.warnings


def shuffle_forever(games: list[HangmanGame], seed: int) -> Iterator[HangmanGame]:
    """Yield the games in random order, with none again until all have been played."""
    shuffler = random.Random(seed)
    while True:
        yield from shuffler.sample(games, len(games))


def describe_guess(before: HangmanGame, after: HangmanGame, guess: str) -> str:
    if after.won:
        return f"You win! The word is {after.word}."
    if after.over:
        missed = ", ".join(after.missed).upper()
        return f"Out of guesses. You lose. The word was {after.word}. You missed {missed}."
    if after == before:
        return f"You have already tried {guess.upper()}." if key_for(guess) else "Guess one letter at a time."
    left = MAX_WRONG_GUESSES - len(after.wrong)
    if after.wrong == before.wrong:
        return f"Yes, it has {guess.upper()}."
    noun = "guess" if left == 1 else "guesses"
    return f"No {guess.upper()}. {left} wrong {noun} left."
