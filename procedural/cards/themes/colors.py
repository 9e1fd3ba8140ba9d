"""Comparing and mixing a theme's colours."""

from pixeltools.color import parse_color


def contrast(first: str, second: str) -> float:
    """Return WCAG's contrast ratio, from 1 to 21."""

    def luminance(color: str) -> float:
        rgb = parse_color(color)[:3]
        red, green, blue = (v / 255 / 12.92 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in rgb)
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def mix_colors(first: str, second: str, share: float) -> str:
    """Return the colour that is `share` of the way from one to another, as hex."""
    pairs = zip(parse_color(first)[:3], parse_color(second)[:3], strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
