from .image import SvgImage as SvgImage
