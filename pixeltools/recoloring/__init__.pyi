from .files.preview import contact_sheet as contact_sheet
from .files.vectors import recolor_markup as recolor_markup
from .networks.sam.checkpoint import download_progress as download_progress, needs_download as needs_download
from .networks.unet import predict_skin as predict_skin
from .options.colorways import Colorway as Colorway, parse_colorways as parse_colorways
from .options.recipe import make_recipe as make_recipe
from .report import Report as Report
from .stepwise.selector import StepSelector as StepSelector, StepSettings as StepSettings
from .stepwise.steps import (
    READINGS as READINGS,
    BoxStep as BoxStep,
    ClickStep as ClickStep,
    ColorStep as ColorStep,
    SelectionStep as SelectionStep,
    StrokeStep as StrokeStep,
    masks_needed as masks_needed,
    nearest_plain_steps as nearest_plain_steps,
    plain_keywords as plain_keywords,
)
