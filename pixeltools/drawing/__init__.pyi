from .effects import layers_for as layers_for
from .layers import Layer as Layer
from .paints.gradients import ColorRamp as ColorRamp, Motif as Motif, Pattern as Pattern
from .paints.image_paints import sized_paint as sized_paint
from .paints.paint import Solid as Solid, composite_over as composite_over
from .paints.svg_paints import SvgPaint as SvgPaint
from .picture import PaintLike as PaintLike, as_paint as as_paint
from .raster_cache import RecurringLayer as RecurringLayer
from .shapes.boundaries import boundary as boundary
from .shapes.paths import Path as Path, Shape as Shape
from .shapes.region import (
    Combination as Combination,
    PlacedRegion as PlacedRegion,
    checked_coordinates as checked_coordinates,
)
from .shapes.skia import even_odd_to_nonzero as even_odd_to_nonzero
from .shapes.strokes import Stroke as Stroke
from .snapshot import Snapshot as Snapshot
from .vector.items import Page as Page, format_number as format_number, format_numbers as format_numbers
from .vector.lowering import to_vector_page as to_vector_page
from .vector.pdf_objects import (
    PdfFile as PdfFile,
    PdfReference as PdfReference,
    PdfStream as PdfStream,
    pdf_image as pdf_image,
)
from .vector.pdf_writer import pdf_form as pdf_form
from .vector.svg_art import svg_to_snapshot as svg_to_snapshot
from .vector.svg_writer import path_data as path_data, svg_bytes as svg_bytes
