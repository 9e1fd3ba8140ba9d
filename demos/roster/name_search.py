"""Which students a typed name may mean."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from .names import join_name

_WITHOUT_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class StudentNames(NamedTuple):
    """All that one student goes by."""

    full: str
    preferred: str
    ids: Sequence[str]


def find_ids(text: str, students: Mapping[str, StudentNames]) -> list[str]:
    """Find the students that the text may mean. Stricter spellings win, and then whole names over parts."""
    typed = join_name({"name": text}) if "," in text else text
    for spelling in (_as_typed, _in_any_case, without_accents, _spelled_out):
        if not spelling(typed):
            break
        for fits in (_is_full_name, _is_other_name, _is_part_of_name):
            if found := [key for key, names in students.items() if fits(typed, names, spelling)]:
                return found
    return []


def nearest_id(text: str, students: Mapping[str, StudentNames]) -> str | None:
    """Find the student whose name may have been mistyped, or whose id has lost its zeros."""
    if text.isdecimal():
        return next((key for key in students if key.lstrip("0") == text.lstrip("0")), None)
    owners = {
        without_accents(name): key
        for key, names in students.items()
        for name in (*names.full.split(), names.preferred, names.full)
    }
    nearest = get_close_matches(without_accents(join_name({"name": text})), list(owners), n=1)
    return owners[nearest[0]] if nearest and nearest[0] else None


def _is_full_name(typed: str, names: StudentNames, spelling: Callable[[str], str]) -> bool:
    return spelling(typed) == spelling(names.full)


def _is_other_name(typed: str, names: StudentNames, spelling: Callable[[str], str]) -> bool:
    return spelling(typed) in map(spelling, (names.preferred, *names.ids))


def _is_part_of_name(typed: str, names: StudentNames, spelling: Callable[[str], str]) -> bool:
    words = f"{names.full} {names.preferred}".split()
    halves = [half for word in words for half in word.split("-")]
    return set(map(spelling, typed.split())) <= set(map(spelling, [*words, *halves]))


def _as_typed(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split())


def _in_any_case(name: str) -> str:
    return _as_typed(name).casefold()


def without_accents(name: str) -> str:
    """Fold case, and drop spaces, accents, hyphens and apostrophes. Other scripts' marks are letters, and stay."""
    apart = unicodedata.normalize("NFD", _in_any_case(name).translate(_WITHOUT_STROKES))
    return re.sub("[\u0300-\u036f'’ʼ-]", "", apart)


def _spelled_out(name: str) -> str:
    """Spell Müller as Mueller, and then fold it."""
    return without_accents(_in_any_case(name).translate(_SPELLED_OUT))
