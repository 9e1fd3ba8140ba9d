from .effects import layers_for as layers_for
from .layers import Layer as Layer
from .paints.gradients import Motif as Motif, Pattern as Pattern, Ramp as Ramp
from .paints.image_paints import sized_paint as sized_paint
from .paints.paint import Solid as Solid, over as over
from .paints.svg_paints import SvgPaint as SvgPaint
from .picture import PaintLike as PaintLike, as_paint as as_paint
from .recurring import Recurring as Recurring
from .shapes.boundaries import boundary as boundary
from .shapes.paths import Path as Path, Shape as Shape
from .shapes.region import Combination as Combination, PlacedRegion as PlacedRegion
from .shapes.skia import by_even_odd as by_even_odd
from .shapes.strokes import Stroke as Stroke
from .snapshot import Snapshot as Snapshot
from .vector.items import Page as Page, number as number, numbers as numbers
from .vector.lowering import lower as lower
from .vector.pdf_objects import (
    PdfFile as PdfFile,
    Reference as Reference,
    Stream as Stream,
    image_stream as image_stream,
)
from .vector.pdf_writer import unit_form as unit_form
from .vector.svg_art import as_scene as as_scene
from .vector.svg_writer import svg_bytes as svg_bytes
