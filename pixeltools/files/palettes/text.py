"""The palette formats that are text: GIMP's, JASC's, Paint.NET's, and lists of hex colours."""

import re
from collections.abc import Iterable, Sequence

from pixeltools.color.parsing import RGB, RGBA, parse_color, to_hex
from pixeltools.errors import PixeltoolsError

from .entries import PaletteEntries, without_padding

_HEX_COMMENT = re.compile(r"(?:^|\s)(?://|#\s|#$)|;")  # A # before digits starts a colour.
_PAINT_NET_HEADER = re.compile(r";.*(?:paint\.net|aarrggbb)", re.IGNORECASE)
_PAINT_NET_SLOTS = 96
_WHITE = (255, 255, 255)


def _lines(data: bytes) -> list[tuple[int, str]]:
    """Return the lines that are not empty, with their numbers."""
    lines = re.split(r"\r\n|\r|\n", data.decode("latin-1"))
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def _visible(colors: Iterable[RGBA]) -> list[RGB]:
    return [(red, green, blue) for red, green, blue, alpha in colors if alpha]


def _from_numbers(number: int, line: str, has_alpha: bool) -> RGBA:
    """Read red, green, blue and, where the format has it and the line gives it, alpha."""
    if found := re.match(r"(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s+(\d{1,3}))?(?!\S)", line):
        red, green, blue, alpha = map(int, found.groups("255"))
        if max(red, green, blue) <= 255:
            return red, green, blue, alpha if has_alpha else 255
    raise PixeltoolsError(f"line {number}, {line[:30]!r}, is not three numbers from 0 to 255. Correct it.")


def read_gpl(data: bytes) -> PaletteEntries:
    lines = _lines(data)[1:]
    # Without Aseprite's line, a fourth number is the colour's name.
    has_alpha = any(re.fullmatch(r"Channels:\s*RGBA", line) for _, line in lines)
    rows = [line for line in lines if not re.match(r"#|(Name|Columns|Channels):", line[1])]
    return PaletteEntries(_visible(_from_numbers(*row, has_alpha) for row in rows))


def write_gpl(colors: Sequence[RGB]) -> bytes:
    rows = (f"{red:3} {green:3} {blue:3}\t{to_hex((red, green, blue))[1:]}\n" for red, green, blue in colors)
    return f"GIMP Palette\n#\n{''.join(rows)}".encode()


def read_jasc(data: bytes) -> PaletteEntries:
    lines = _lines(data)
    colors = [_from_numbers(*line, has_alpha=True) for line in lines[3:]]
    if len(lines) < 3 or lines[2][1] != str(len(colors)):
        raise PixeltoolsError(
            f"it holds {len(colors)} colours, which is not what its third line says. Correct it."
        )
    return PaletteEntries(_visible(colors))


def write_jasc(colors: Sequence[RGB]) -> bytes:
    lines = ["JASC-PAL", "0100", str(len(colors)), *(" ".join(map(str, color)) for color in colors)]
    return "".join(f"{line}\r\n" for line in lines).encode()


def read_hex(data: bytes, is_txt: bool = False) -> PaletteEntries:
    """Read a list of hex colours. Paint.NET's is one, with alpha first, in a file that ends in .txt."""
    lines = _lines(data)
    words = [word for line in lines for word in _hex_words(*line)]
    alpha_first = _is_alpha_first(words, [line for _, line in lines if line.startswith(";")], is_txt)
    digits = (word.removeprefix("#") for word in words)
    colors = _visible(
        parse_color(f"#{one[2:]}{one[:2]}" if alpha_first and len(one) == 8 else f"#{one}") for one in digits
    )
    if alpha_first and len(words) == _PAINT_NET_SLOTS and words[-1] == "ffffffff":
        return without_padding(colors, _WHITE)
    return PaletteEntries(colors)


def _hex_words(number: int, line: str) -> list[str]:
    """Return a line's colours in lower case, with their # but without 0x."""
    words = _HEX_COMMENT.split(line)[0].replace(",", " ").split()
    if len(words) in (3, 4) and all(word.isdecimal() and len(word) <= 3 for word in words):
        raise PixeltoolsError(
            f"line {number} could be red, green and blue, or short hex colours. Write each colour as ff0000."
        )
    for word in words:
        if not re.fullmatch(r"(?:#|0x)?(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3})", word, re.IGNORECASE):
            raise PixeltoolsError(
                f"line {number}, {word[:30]!r}, is not a colour such as ff0000. Correct it."
            )
    return [word.lower().removeprefix("0x") for word in words]


def _is_alpha_first(words: list[str], comments: list[str], is_txt: bool) -> bool:
    """Tell AARRGGBB from RRGGBBAA. Without a header, the file's form and the place of the opaque ff must agree."""
    long = [word.removeprefix("#") for word in words if len(word) >= 8]
    if not long:
        return False
    if any(map(_PAINT_NET_HEADER.match, comments)):
        return True
    lead = sum(word.startswith("ff") - word.endswith("ff") for word in long)
    has_paint_nets_form = is_txt and not any(word.startswith("#") for word in words)
    if has_paint_nets_form and (lead > 0 or (lead == 0 and comments)):
        return True
    if not has_paint_nets_form and lead < 0:
        return False
    raise PixeltoolsError(
        f"{long[0]!r} could be RRGGBBAA, or AARRGGBB as in Paint.NET. "
        "Write each colour with six digits, or for Paint.NET's order, begin with the line '; paint.net'."
    )


def write_hex(colors: Sequence[RGB]) -> bytes:
    return "".join(f"{to_hex(color)[1:]}\n" for color in colors).encode()
