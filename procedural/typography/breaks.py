"""Where a line may end: by Unicode's rules, and in Thai, Chinese and Japanese between words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from .characters import HANGUL, ZERO_WIDTH_SPACE, clusters
from .marks import PICTURE

_FIRST_UNSPACED = "\u0e00"  # Every script before Thai has spaces between its words.
_KANA = "\u3041-\u30ff\uff66-\uff9f"
_IDEOGRAPHIC = re.compile(f"[{_KANA}\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
_THAI = re.compile("[\u0e01-\u0e4e]+")
_LAO_BURMESE_KHMER = re.compile(
    "[\u0e80-\u0eff\u1000-\u109f\u1780-\u17ff]{20,}"
)  # No model finds their words.
_HANGUL = re.compile(f"[{HANGUL}]+")
# A run no longer than this is taken for one word, such as a flashcard's.
_LONGEST_IDEOGRAPHIC_WORD, _LONGEST_THAI_WORD = 6, 14
_SHORTEST_PART = 3  # on each side of a hyphen or slash, which keeps T-shirt and km/h whole


def find_breaks(text: str) -> list[int]:
    """Find where each unbreakable piece of one paragraph ends, after its spaces."""
    text = text.replace(PICTURE, "x")  # A picture keeps to its number and its comma, as a letter would.
    places = []
    for found in re.finditer(r"([^ \t]+)[ \t]*", text):
        word, end = found[1], found.end()
        if not _is_unbreakable(word):
            places += [found.start() + place for place in _breaks_within(word)]
        if end == len(text) or _may_break_between(word[-2:], text[end : end + 2]):
            places.append(end)
    return places or [len(text)]


def _is_unbreakable(word: str) -> bool:
    """Tell whether a word surely has no break inside. Most have none, and Unicode's rules are slow to say so."""
    letters = word.strip(".,:;!?'’\"“”()").replace("'", "").replace("’", "")
    return letters.isalnum() and max(word) < _FIRST_UNSPACED


def _unicode_breaks(text: str) -> set[int]:
    from uniseg.linebreak import line_break_boundaries  # slow to import

    return set(line_break_boundaries(text)) - {0, len(text)}


@lru_cache(maxsize=4096)
def _may_break_between(before: str, after: str) -> bool:
    if after[0].isalnum() and (before[-1].isalnum() or before[-1] in ".,:;!?"):
        return True
    return len(before) + 1 in _unicode_breaks(f"{before} {after}")


@lru_cache(maxsize=4096)
def _breaks_within(word: str) -> list[int]:
    """Find the breaks in text without spaces."""
    places = {place for place in _unicode_breaks(word) if not _leaves_a_short_part(word, place)}
    for run in _HANGUL.finditer(word):  # Korean has spaces between its words.
        places -= set(range(run.start() + 1, run.end()))
    for run in _IDEOGRAPHIC.finditer(word):
        language = "japanese" if re.search(f"[{_KANA}]", run[0]) else "simplified_chinese"
        between = _word_boundaries(run, language, _LONGEST_IDEOGRAPHIC_WORD)
        places -= set(range(run.start() + 1, run.end())) - between
    if ZERO_WIDTH_SPACE not in word:  # Otherwise the writer has marked the words.
        places |= set(_breaks_in_unspaced_scripts(word)) & set(accumulate(map(len, clusters(word))))
    return sorted(places)


def _leaves_a_short_part(word: str, place: int) -> bool:
    return word[place - 1] in "-/" and min(place - 1, len(word) - place) < _SHORTEST_PART


def _breaks_in_unspaced_scripts(word: str) -> Iterator[int]:
    for run in _THAI.finditer(word):
        # ๆ and ฯ belong to the word before them, and some vowels to the letter after them.
        between = _word_boundaries(run, "thai", _LONGEST_THAI_WORD)
        yield from (at for at in between if word[at] not in "ๆฯะา" and word[at - 1] not in "เแโใไ")
    for run in _LAO_BURMESE_KHMER.finditer(word):
        yield from range(run.start() + 1, run.end())


def _word_boundaries(run: re.Match[str], language: str, longest_word: int) -> set[int]:
    if len(run[0]) <= longest_word:
        return set()
    ends = accumulate(map(len, _word_segmenter(language).parse(run[0])), initial=run.start())
    return {place for place in ends if run.start() + 1 < place < run.end() - 1}


@cache
def _word_segmenter(language: str) -> Any:
    import budoux  # slow to import

    return getattr(budoux, f"load_default_{language}_parser")()
