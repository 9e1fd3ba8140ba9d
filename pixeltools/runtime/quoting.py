"""Spelling the words of a command that is shown, so that it can be pasted into sh and into PowerShell."""

import os
import re
import sys

# PowerShell makes a list of a,b and cuts -a.b in two.
_PLAIN = re.compile(r"(?!=|-[^-].*[.:])[\w./:=+-]+")
# It also takes typographic quotes for plain ones.
_SINGLE_QUOTES = re.compile("['\u2018-\u201b]")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile('["\u201c-\u201e$`!]' + r"|\\(?:[\\\n]|\Z)")


def quote_word(word: str) -> str:
    """Spell text as one argument. Where no quotes suit both shells, they are those of this platform's."""
    if _PLAIN.fullmatch(word):
        return word
    is_windows = sys.platform == "win32"
    # On Windows double quotes come first, since cmd knows no others.
    if (is_windows or _SINGLE_QUOTES.search(word)) and not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    # The other shell misreads these escapes, but runs nothing of the text.
    escaped = _SINGLE_QUOTES.sub(r"\g<0>\g<0>" if is_windows else "'\"\\g<0>\"'", word)
    return f"'{escaped}'"


def quote_path(path: str | os.PathLike[str]) -> str:
    """Spell a file's name as one argument, which is not taken for a flag."""
    name = os.fspath(path)
    return quote_word(f"./{name}" if name.startswith("-") else name)


def quote_program(path: str) -> str:
    """Spell a program's whole path as a command's first word.

    PowerShell only prints a word that starts with a quote, so the path's root stays outside them.
    """
    root, slash, rest = path.replace(os.sep, "/").partition("/")
    return root + slash + quote_word(rest) if slash else path
