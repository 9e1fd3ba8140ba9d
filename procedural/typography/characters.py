"""Unicode characters: normalising, grapheme clusters, emoji, and the language of ideographs."""

import re
import unicodedata
from functools import lru_cache

from pixeltools import PixeltoolsError

SOFT_HYPHEN, ZERO_WIDTH_SPACE = "\xad", "\u200b"
HANGUL = "\uac00-\ud7a3"
# They steer joining, breaking, direction and emoji, and have no glyph.
_IGNORABLE = re.compile(
    "[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\U000e0020-\U000e01ef]"
)
_FIRST_COMBINING_MARK = "\u0300"
_EMOJI_SELECTOR, _TEXT_SELECTOR, _KEYCAP = "\ufe0f", "\ufe0e", "\u20e3"


def check_is_text(words: object) -> None:
    if not isinstance(words, str):
        raise PixeltoolsError(f"the words are text, not {type(words).__name__}. Use str().")


def is_ignorable(character: str) -> bool:
    return bool(_IGNORABLE.match(character))


def normalize_text(text: str) -> str:
    """Normalise text to NFC, and drop the control characters that mean nothing here."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    controls = {one for one in text if unicodedata.category(one) in ("Cc", "Cf")}
    return "".join(one for one in text if one not in controls or one.isspace() or is_ignorable(one))


def clusters(text: str) -> list[str]:
    """Split text into grapheme clusters: letters with their marks, and whole conjuncts and emoji."""
    if max(text, default="") < _FIRST_COMBINING_MARK:
        return list(text)
    return [cluster for word in re.findall("[^ ]+| ", text) for cluster in _clusters_in(word)]


@lru_cache(maxsize=4096)
def _clusters_in(word: str) -> tuple[str, ...]:
    from uniseg.graphemecluster import grapheme_clusters  # slow to import

    return tuple(grapheme_clusters(word))


def is_emoji(cluster: str) -> bool:
    """Tell whether a cluster is an emoji. A sign such as ♥ or © is one only with the emoji selector."""
    if cluster[0] < "\u2000" and len(cluster) == 1:
        return False
    from uniseg.emoji import emoji_presentation  # slow to import

    has_selector = _EMOJI_SELECTOR in cluster or _KEYCAP in cluster
    return _TEXT_SELECTOR not in cluster and (has_selector or any(map(emoji_presentation, cluster)))


def han_language(text: str) -> str:
    """Guess the language of a text's Chinese characters, to pick their regional forms. "und" is unknown."""
    if text.isascii() or not (ideographs := "".join(re.findall("[\u3400-\u9fff]", text))):
        return "und"
    if re.search("[\u3041-\u30ff]", text):
        return "ja"
    if re.search(f"[{HANGUL}]", text):
        return "ko"
    # Each country's old code page holds just the characters that it writes.
    pages = {"ja": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}
    fitting = [name for name, page in pages.items() if b"?" not in ideographs.encode(page, "replace")]
    could_be_either = "ja" in fitting and len(fitting) > 1
    return "und" if could_be_either or not fitting else fitting[0]
