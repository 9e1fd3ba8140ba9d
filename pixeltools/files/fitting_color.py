"""Keeping a frame's look in a format that describes colour in another way, or not at all."""

from .capabilities import Capabilities
from .document import Frame, Metadata

# `profiles` and `color_tags` are imported on first use: they load Little CMS, which most pictures do not need.


def fit_color(frame: Frame, holds: Capabilities, strip: bool, stays_grey: bool, lost: list[str]) -> Frame:
    """Turn colour tags that the format lacks into a profile. Failing that, convert the pixels to sRGB."""
    metadata = frame.metadata
    if metadata.cicp and (strip or not holds.cicp):
        lost.extend(_cicp_losses(metadata.cicp))
    if strip or not holds.png_chunks:
        metadata = _with_chunks_as_profile(metadata, stays_grey, lost)
    if not (icc := metadata.icc):
        return frame._replace(metadata=metadata)

    is_grey_profile = icc[16:20] == b"GRAY"
    if not strip and holds.icc and (stays_grey or not is_grey_profile):
        is_from_cicp = metadata.cicp or b"cICP" in dict(metadata.png_chunks)
        # No grey file can have an RGB profile.
        if is_from_cicp and not is_grey_profile and not holds.cicp:
            frame = frame._replace(storage=frame.storage._replace(grey=False))
        return frame._replace(metadata=metadata)

    from .metadata.profiles import is_srgb, to_srgb

    if not is_srgb(icc):
        frame = frame.with_colors(lambda colors: to_srgb(colors, icc))
        if not strip:
            lost.append(f"the {'grey' if is_grey_profile else 'colour'} profile (converted to sRGB)")
    outdated = (b"gAMA", b"cHRM")  # The profile overruled them.
    chunks = tuple(chunk for chunk in metadata.png_chunks if chunk[0] not in outdated)
    return frame._replace(metadata=metadata._replace(icc=None, png_chunks=chunks))


def _cicp_losses(cicp: tuple[int, int]) -> list[str]:
    from .metadata.color_tags import HDR_CURVES, has_profile

    if cicp[1] in HDR_CURVES:
        return ["the HDR curve (the picture will look flat; use PNG or AVIF)"]
    return [] if has_profile(cicp) else ["its colour tags (the colours will look different; use PNG or AVIF)"]


def _with_chunks_as_profile(metadata: Metadata, grey: bool, lost: list[str]) -> Metadata:
    chunks = dict(metadata.png_chunks)
    if chunks.get(b"cICP", b"").endswith(b"\0"):  # Its last byte is the full-range flag.
        lost.append("its narrow range (the picture may look flatter; use PNG)")
    if metadata.icc or metadata.cicp or not chunks.keys() & {b"gAMA", b"cHRM"}:
        return metadata

    from .metadata.color_tags import profile_for_chunks

    return metadata._replace(icc=profile_for_chunks(chunks, grey))
