"""What a reader takes for one character, and what is there without being seen."""

import re
import unicodedata
from functools import lru_cache

SOFT_HYPHEN, ZERO_WIDTH_SPACE = "\xad", "\u200b"
# They steer joining, breaking, direction and emoji, and have no glyph.
_IGNORABLE = re.compile(
    "[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\U000e0020-\U000e01ef]"
)
_FIRST_MARK = "\u0300"
_AS_EMOJI, _AS_TEXT, _KEYCAP = "\ufe0f", "\ufe0e", "\u20e3"


def is_ignorable(character: str) -> bool:
    return bool(_IGNORABLE.match(character))


def cleaned(text: str) -> str:
    """Composed, and without control characters that mean nothing here."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    controls = {one for one in text if unicodedata.category(one) in ("Cc", "Cf")}
    return "".join(one for one in text if one not in controls or one.isspace() or is_ignorable(one))


def clusters(text: str) -> list[str]:
    """Letters with their marks, and conjuncts and emoji whole."""
    if max(text, default="") < _FIRST_MARK:
        return list(text)
    return [cluster for word in re.findall("[^ ]+| ", text) for cluster in _clusters_in(word)]


@lru_cache(maxsize=4096)
def _clusters_in(word: str) -> tuple[str, ...]:
    from uniseg.graphemecluster import grapheme_clusters  # slow to import

    return tuple(grapheme_clusters(word))


def asks_for_color(cluster: str) -> bool:
    """Whether it is an emoji. A sign such as ♥ or © is one only if it says so."""
    if cluster[0] < "\u2000" and len(cluster) == 1:
        return False
    from uniseg.emoji import emoji_presentation  # slow to import

    has_selector = _AS_EMOJI in cluster or _KEYCAP in cluster
    return _AS_TEXT not in cluster and (has_selector or any(map(emoji_presentation, cluster)))


def han_language(text: str) -> str:
    """Whose forms of Chinese characters the text wants, where a font has several. "und" if it does not tell."""
    if text.isascii() or not (ideographs := "".join(re.findall("[\u3400-\u9fff]", text))):
        return "und"
    if re.search("[\u3041-\u30ff]", text):
        return "ja"
    if re.search("[\uac00-\ud7a3]", text):
        return "ko"
    # Each country's old code page holds just the characters that it writes.
    pages = {"ja": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}
    fitting = [name for name, page in pages.items() if b"?" not in ideographs.encode(page, "replace")]
    could_be_either = "ja" in fitting and len(fitting) > 1
    return "und" if could_be_either or not fitting else fitting[0]
