"""Text that is not Unicode is taken for Windows-1252. This says how far that can be trusted.

No detector is asked, because a class list is too short for one. Each accent is judged by its neighbours instead:
Spanish ñ stands between vowels, where the Polish ń that shares its byte never does.
"""

import re

from pixeltools import PixeltoolsError

_LATIN_RIVALS = ("windows-1250", "windows-1254", "windows-1257", "mac-roman", "cp850")
_OTHER_RIVALS = ("windows-1251", "windows-1253", "shift-jis", "gbk")
_VOWEL, _CONSONANT = "[aeiouyáéíóú]", "[b-df-hj-np-tv-z]"
_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"

_WESTERN_LETTER = re.compile(
    "|".join(
        (
            "[áäåéíóôöúüß]|(?<=[aeiou])ë|ç(?=[aouãõ])|â(?=[tgm]e|ch|n[cg])|î(?=t|[ln]e)",
            f"(?<={_VOWEL})ñ(?={_VOWEL})",
            "ã(?=[oe])|õ(?=e)|à\\b|œ(?=[ui])",
            f"(?<![aeo])è(?={_CONSONANT}{{1,2}}e|s\\b)|(?<!{_VOWEL})è\\b",
            "ê(?=tr?e|me|che|ve|nci|[st]\\b)",
            "(?<=[ao])ï(?=[a-z])|(?<=o)û|(?<=\\bo)ù",
            f"(?<={_CONSONANT})[øæ](?={_CONSONANT})",
        )
    ),
    re.IGNORECASE,
)
_PUNCTUATION = re.compile(
    "|".join(
        (
            "\xa0",
            f"(?<!{_LETTER})(?:[“‘«¿¡•–—§·×÷±]|[£€¥©½¼¾°](?!{_LETTER})|°(?=[CF]\\b))",
            f"[”…»®™–—](?!{_LETTER})|(?<=\\d)[²³ºª]|(?<=m)[²³]|(?<![a-rt-z])’(?!{_LETTER})",
            "’(?=(?:s|t|d|m|ll|re|ve)\\b)|(?<=\\b[cdjlmnstCDJLNOS])’|(?<=qu)’",
        )
    )
)
_ODD_WORD = re.compile(r"[a-z][À-ÖØ-Þ]|\b[À-ÖØ-öø-ÿ]{2}\b")  # A capital inside it, or nothing but accents.
# Runs of accents, symbols inside words, and the pairs that UTF-8 falls into.
_GARBLED = re.compile(
    r"[À-ÖØ-öø-ÿ]{4}|\b[À-ÿ]{3}\b|[a-z][‚ƒ†‡ˆ‰Š‹ŒŽ˜›Ÿ¤¦¨¬¯³¸¹][a-z]|[ÃÂ][\xa1-\xbf]|â€|(?:[ƒ‚].){3}|\ufffd"
)


def guess(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning unless it is plainly right. What is plainly wrong is refused."""
    text = data.decode("cp1252", "replace")
    if garbled := _GARBLED.search(text):
        sample = _word_around(data, garbled.start())
        raise PixeltoolsError(
            f"it is neither UTF-8 nor Windows-1252, which gives {sample.decode('cp1252', 'replace')!r}. "
            f"Save it as UTF-8, or add --encoding: {_readings(sample)}."
        )
    if not (doubts := _doubts(text)):
        return text, []
    telling = (at for at in doubts if data[at : at + 1].decode("cp1250", "replace") != text[at])
    sample = _word_around(data, next(telling, doubts[0]))
    return text, [
        f"it is not UTF-8, and was read as Windows-1252, which gives {sample.decode('cp1252')!r}. "
        f"If that is wrong, add --encoding: {_readings(sample)}."
    ]


def _doubts(text: str) -> list[int]:
    """The places of the characters that may be something else."""
    letters = {found.start() for found in _WESTERN_LETTER.finditer(text)}
    trusted = letters | {found.start() for found in _PUNCTUATION.finditer(text)}
    # Mac Roman keeps its letters where Windows keeps punctuation. One sound small letter rules it out.
    is_windows = any(text[place].islower() for place in letters)
    others = (found.start() for found in re.finditer(r"[^\0-\x7f]", text) if found.start() not in trusted)
    doubts = [place for place in others if not (is_windows and text[place] in "‘’“”–—…")]
    return doubts + [found.start() for found in _ODD_WORD.finditer(text)]


def _word_around(data: bytes, place: int) -> bytes:
    before, after = re.split(rb'[ \t\r\n,;"]', data[max(place - 40, 0) : place])[-1], data[place : place + 40]
    return before + re.split(rb'[ \t\r\n,;"]', after)[0]


def _readings(sample: bytes) -> str:
    """What the sample would be in the encodings that are likely and that differ."""
    is_latin = sum(byte < 0x80 for byte in sample) >= len(sample) / 3
    found = {sample.decode("cp1252", "replace"): ""}
    for encoding in _LATIN_RIVALS if is_latin else (*_OTHER_RIVALS, *_LATIN_RIVALS[:1]):
        if "\ufffd" not in (text := sample.decode(encoding, "replace")):
            found.setdefault(text, encoding)
    offers = [f"{encoding} gives {text!r}" for text, encoding in found.items() if encoding]
    return ", ".join(offers) or "windows-1250, for one"
