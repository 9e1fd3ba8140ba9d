"""What every format says about a file that it cannot read in full."""

from pixeltools.errors import PixeltoolsError

NO_END_NOTE = "the file lacks its end marker, but no pixel is missing."


def unsupported(what: str) -> PixeltoolsError:
    return PixeltoolsError(f"{what} is not supported. Export it as PNG first.")
