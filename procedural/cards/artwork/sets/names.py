"""Which sets there are, and in which languages. It draws nothing, so it is cheap to import."""

import os
import re
import unicodedata

from pixeltools.errors import PixeltoolsError, series

PREFIX = "set:"
SETS: dict[str, str] = {
    "animals": "24 animals with their names",
    "shapes": "18 shapes with their names",
    "letters": "each capital with its small letter, and a picture of an English word",
    "counting": "each numeral from 1 to 20 with that many things",
    "sums": "sums up to 20 with their answers",
}
ENGLISH = "en"
LANGUAGES: dict[str, str] = {
    ENGLISH: "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "it": "Italiano",
    "pt": "Português",
    "nl": "Nederlands",
    "pl": "Polski",
}
"""Each language's code, and its own name."""
_ENGLISH_NAMES = ("English", "Spanish", "French", "German", "Italian", "Portuguese", "Dutch", "Polish")
_NAMED_SETS = (f"{PREFIX}animals", f"{PREFIX}shapes")
_LOCALE = re.compile(r"([a-z]{2})[-_]([a-z]{2}|\d{3})(?:\.[\w-]+)?")  # as pt-br, es-419 or fr_fr.utf-8


def is_set(source: str | os.PathLike[str]) -> bool:
    """Whether it asks for a set, known or not. A file of that very name comes first."""
    return os.fspath(source).startswith(PREFIX) and not os.path.exists(source)


def set_name(source: str | os.PathLike[str]) -> str:
    """Return the name after the prefix, as `SETS` would spell it."""
    return os.fspath(source).removeprefix(PREFIX).strip().lower()


def has_names(source: str | os.PathLike[str] | None) -> bool:
    """Whether it is a set, such as "set:animals", whose pictures have names in all of `LANGUAGES`."""
    return source is not None and is_set(source) and PREFIX + set_name(source) in _NAMED_SETS


def parse_languages(text: str) -> tuple[str, ...]:
    """Read one language, or two with a comma between them, and return their codes."""
    if not isinstance(text, str):
        raise PixeltoolsError(f'the language is text, as "fr" or "fr,en", not {text!r}.')
    codes = tuple(map(_code_of, text.split(",")))
    if len(codes) > 2:
        raise PixeltoolsError(f"a pair has two cards, so give one language or two, not {len(codes)}.")
    if len(set(codes)) < len(codes):
        raise PixeltoolsError(f"{text!r} names one language twice. Give it once, or two that differ.")
    return codes


def languages_for(source: str | os.PathLike[str] | None, language: str | None) -> tuple[str, ...]:
    """Return the codes of the languages asked for, or English. Raise if these cards do not come in them."""
    if language is None:
        return (ENGLISH,)
    codes = parse_languages(language)
    name = set_name(source) if source is not None and is_set(source) else None
    is_misspelt = name is not None and name not in SETS  # That has its own message.
    if has_names(source) or is_misspelt or (name == "letters" and codes == (ENGLISH,)):
        return codes
    if name == "letters":
        cause = f"{PREFIX}letters has only English words, as each starts with its letter"
    elif name:
        cause = f"{PREFIX}{name} has no words to translate"
    else:
        cause = "only a children's set has names in other languages"
    raise PixeltoolsError(f"{cause}. Leave out the language, or use {series(_NAMED_SETS, 'or')}.")


def _code_of(language: str) -> str:
    wanted = _plain(language)
    if locale := _LOCALE.fullmatch(wanted):
        wanted, country = locale.groups()
        if country in LANGUAGES and country != wanted:  # fr-en is more likely two languages than a locale.
            raise PixeltoolsError(
                f"write one language as {wanted}, or two with a comma, as {wanted},{country}."
            )
    names = dict(zip(LANGUAGES, _ENGLISH_NAMES, strict=True))
    for code, own_name in LANGUAGES.items():
        if wanted in (code, _plain(own_name), _plain(names[code])):
            return code
    listed = series((f"{code} ({name})" for code, name in names.items()), "or")
    raise PixeltoolsError(f"the sets have no language {language.strip()!r}. Use {listed}.")


def _plain(word: str) -> str:
    """Return a word in lower case, without accents."""
    letters = unicodedata.normalize("NFD", word.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
