from .color.main_colors import palette as palette
from .drawing.effects import Shadow as Shadow
from .drawing.paints.gradients import linear_gradient as linear_gradient, radial_gradient as radial_gradient
from .drawing.paints.image_paints import image_paint as image_paint
from .drawing.paints.paint import Paint as Paint
from .drawing.picture import Picture as Picture
from .drawing.saving import save as save
from .drawing.shapes.basic import (
    circle as circle,
    ellipse as ellipse,
    half_plane as half_plane,
    mask as mask,
    path as path,
    polygon as polygon,
    rect as rect,
    sector as sector,
    star as star,
    stroke as stroke,
    where as where,
)
from .drawing.shapes.outlines import offset as offset, outline as outline
from .drawing.shapes.region import Region as Region, union as union
from .errors import PixeltoolsError as PixeltoolsError
from .files.palettes.read_write import load_palette as load_palette, save_palette as save_palette
from .files.reading import load as load
from .matting.bucket.flood import connected_area as connected_area, flood_fill as flood_fill
from .recoloring.batches.running import recolor_files as recolor_files
from .recoloring.files.jobs import recolor_file as recolor_file
from .recoloring.in_memory import recolor as recolor, select as select

__version__: str
