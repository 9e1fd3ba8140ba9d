"""The rules, as a frozen state. A guess that the rules ignore returns an equal state."""

import unicodedata
from dataclasses import dataclass, replace

from pixeltools import PixeltoolsError

MAX_WRONG_GUESSES = 6
MAX_WORD_LENGTH = 60
# Letters that are a plainer one to a player, though Unicode does not take them apart.
_BASE_LETTERS = dict(zip("øłđðħıßæœςךםןףץ", "olddhisaoσכמנפצ", strict=True))
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهويةىء",
)


def key_for(letter: str) -> str:
    """Return the guess that reveals a letter: e for É. It is empty for anything but one letter."""
    composed = unicodedata.normalize("NFC", letter)
    if not composed[:1].isalpha() or not all(unicodedata.category(mark)[0] == "M" for mark in composed[1:]):
        return ""
    if composed.lower() == "й":  # A letter of its own, not и with an accent.
        return "й"
    first, *rest = list(unicodedata.normalize("NFD", composed[0].lower()))
    base = first if all(unicodedata.category(mark)[0] == "M" for mark in rest) else composed[0]
    return _BASE_LETTERS.get(base, base)


@dataclass(frozen=True)
class HangmanGame:
    word: str
    clue: str = ""
    guesses: tuple[str, ...] = ()

    @classmethod
    def start(cls, word: str, clue: str = "") -> "HangmanGame":
        game = cls(" ".join(unicodedata.normalize("NFC", word.lower()).split()), clue)
        if not game.needed:
            raise PixeltoolsError("A secret word needs at least one letter.")
        if len(game.word) > MAX_WORD_LENGTH:
            raise PixeltoolsError(f"A secret word has at most {MAX_WORD_LENGTH} characters.")
        return game

    @property
    def characters(self) -> list[str]:
        """The word's characters, each with its accents."""
        characters: list[str] = []
        for one in self.word:
            if characters and unicodedata.category(one)[0] == "M":
                characters[-1] += one
            else:
                characters.append(one)
        return characters

    @property
    def needed(self) -> set[str]:
        """The guesses that it takes to win."""
        return {key_for(character) for character in self.characters} - {""}

    @property
    def wrong(self) -> tuple[str, ...]:
        needed = self.needed
        return tuple(guess for guess in self.guesses if guess not in needed)

    @property
    def won(self) -> bool:
        return self.needed <= set(self.guesses)

    @property
    def over(self) -> bool:
        return self.won or len(self.wrong) >= MAX_WRONG_GUESSES

    @property
    def missed(self) -> list[str]:
        """After a loss, the letters that were never guessed, in the word's order."""
        keys = dict.fromkeys(map(key_for, self.characters)) if self.over else {}
        return [key for key in keys if key not in ("", *self.guesses)]

    @property
    def shown(self) -> list[str]:
        """The word's characters, with * for each letter that is still hidden."""
        return [one if self.over or key_for(one) in ("", *self.guesses) else "*" for one in self.characters]

    @property
    def keyboard(self) -> list[str]:
        """The keys on offer: whole alphabets, so that they give nothing away, or in other scripts some decoys."""
        keys = [key for alphabet in _ALPHABETS if self.needed & set(alphabet) for key in alphabet]
        others = self.needed - set(keys)
        nearby = (key_for(chr(ord(key) + step)) for key in others for step in (-3, -2, 2, 5))
        return keys + sorted({*others, *nearby} - {"", *keys})

    def guess(self, letter: str) -> "HangmanGame":
        key = key_for(letter)
        if self.over or key in ("", *self.guesses):
            return self
        return replace(self, guesses=(*self.guesses, key))
