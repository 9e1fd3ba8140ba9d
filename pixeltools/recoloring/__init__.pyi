from .files.vectors import recolor_markup as recolor_markup
from .networks.sam.checkpoint import needs_download as needs_download
from .networks.unet import predict_skin as predict_skin
from .options.colorways import parse_colorways as parse_colorways
from .options.recipe import make_recipe as make_recipe
from .report import Report as Report
