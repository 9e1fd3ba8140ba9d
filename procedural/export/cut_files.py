"""The outlines of a PDF's pieces as an SVG, for a cutting machine."""

from collections.abc import Sequence

from pixeltools.drawing import format_number, format_numbers, path_data
from procedural.cards.sizes import MM

from .imposition import PrintedSheet

_SPACE = 10  # mm between two sheets


def cut_file_bytes(sheets: Sequence[PrintedSheet]) -> bytes:
    """Write the sheets one below the other, in mm, from the front. Cuts are red, and the paper's edge blue."""
    pages, groups, top, widest = [], [], 0.0, 0.0
    for number, sheet in enumerate(sheets, 1):
        width, height = (side / MM for side in sheet.imposition.page)
        size = f'width="{format_number(width)}" height="{format_number(height)}"'
        pages.append(f'<inkscape:page x="0" y="{format_number(top)}" {size}/>')
        groups += [
            f'<g id="sheet-{number}" transform="translate(0 {format_number(top)})">',
            f'<rect {size} stroke="#0000ff"/>',
            *(f'<path d="{path_data(one.scaled(1 / MM).curves, 3)}"/>' for one in sheet.outlines()),
            "</g>",
        ]
        top, widest = top + height + _SPACE, max(widest, width)
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" '
        f'width="{format_number(widest)}mm" height="{format_number(top - _SPACE)}mm" '
        f'viewBox="0 0 {format_numbers([widest, top - _SPACE])}" fill="none" stroke="#ff0000" stroke-width="0.1">',
        f"<sodipodi:namedview>{''.join(pages)}</sodipodi:namedview>",
        *groups,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()
