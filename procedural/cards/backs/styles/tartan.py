"""A woven check."""

from pixeltools import rect, union

from ....art.patterns import stripes
from ...easel import Easel
from ...theme import mixed
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    sett = field.random.uniform(190, 260)
    broad, offset = field.random.uniform(0.3, 0.42), field.random.uniform(0.06, 0.11)
    reach = max(field.right, field.bottom)
    # Each band: where it lies in the repeat, its share of the repeat, and its thread.
    threads = [
        (
            (0.5,),
            broad,
            mixed(field.deep, field.light, 0.02)
            if field.ground == field.light
            else mixed(field.deep, "black", 0.45),
        ),
        ((0,), 0.26, field.soft),
        ((offset, -offset), 0.03 * field.zoom, field.accent),
        ((0.5,), 0.022 * field.zoom, field.light),
    ]
    for places, share, color in threads:
        centres = [
            (repeat + place) * sett
            for repeat in range(-int(reach / sett) - 2, int(reach / sett) + 2)
            for place in places
        ]
        warp = union(rect(x - share * sett / 2, -reach, share * sett, 2 * reach) for x in centres)
        # In a twill, warp and weft each show on every other diagonal.
        for bands, phase in ((warp, -2.25), (warp.rotated(90), 2.25)):
            twill = stripes(9, color, "transparent").moved(phase, 0).rotated(45)
            easel.fill(bands & field.area, f"{mixed(color, color, 0)}99" if easel.small else twill)
