"""The recolour page's downloads: one picture, or all of them with a sheet to check them on."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pixeltools
from demos.studio.jobs import DownloadJob
from demos.studio.pictures import full_size, load_for_display
from pixeltools import PixeltoolsError
from pixeltools.arrays import expand_grey
from pixeltools.color import to_hex
from pixeltools.errors import file_errors
from pixeltools.files import (
    Document,
    Frame,
    SaveOptions,
    Storage,
    format_of_output,
    is_svg_name,
    write_document,
)
from pixeltools.messages import Message
from pixeltools.recoloring import Colorway, contact_sheet

from .choices import SHEET_NAME, RecolorChoices


class ChosenPicture(NamedTuple):
    path: Path
    choices: RecolorChoices

    def versions(self, colorways: Sequence[Colorway]) -> dict[str, RecolorChoices]:
        """Return its colourways by their names, or else its own result, which has none."""
        if self.choices.cuts_out or not colorways:
            return {"": self.choices}
        return {one.name: self.choices.in_colorway(to_hex(one.color)) for one in colorways}


def save_one(job: DownloadJob, picture: ChosenPicture) -> Path:
    """Write the result. If its command needs masks, they all go in a folder."""
    (folder := job.folder / PurePosixPath(picture.choices.output_name(picture.path.name)).stem).mkdir()
    outputs = _write_versions(job, picture, (), folder, picture.path.name)
    return folder if picture.choices.needs_mask else outputs[""]


def save_all(job: DownloadJob, pictures: Sequence[ChosenPicture], colorways: Sequence[Colorway]) -> Path:
    """Write every version of every picture, and the sheet. A picture that fails is named, and the others go on."""
    kind = "colorways" if colorways else "recolored"
    (folder := job.folder / (f"{pictures[0].path.stem}-{kind}" if len(pictures) == 1 else kind)).mkdir()
    rows, failures, taken = [], [], set[str]()
    for picture in pictures:
        name = _free_name(picture, colorways, taken)
        try:
            with file_errors():
                outputs = _write_versions(job, picture, colorways, folder, name)
                cells = [
                    (name, picture.path),
                    *((label or path.name, path) for label, path in outputs.items()),
                ]
                rows.append([(label, _as_pixel_file(path, job.folder)) for label, path in cells])
        except PixeltoolsError as error:
            if job.is_cancelled or len(pictures) == 1:
                raise
            failures.append(Message(f"{name} is left out: {error}", error))
    if not rows:
        raise PixeltoolsError(failures[0])
    job.warnings[:0] = failures
    pixeltools.save(contact_sheet(rows), folder / SHEET_NAME)
    return folder


def _write_versions(
    job: DownloadJob, picture: ChosenPicture, colorways: Sequence[Colorway], folder: Path, name: str
) -> dict[str, Path]:
    versions, outputs = picture.versions(colorways), {}
    masks = {keyword: folder / file for keyword, file in picture.choices.mask_names(name).items()}
    if masks:
        steps, settings = picture.choices.steps, picture.choices.settings
        for keyword, mask in full_size(picture.path).masks(steps, settings).items():
            document = Document.still(Frame(expand_grey(mask), storage=Storage(grey=True)))
            write_document(document, masks[keyword], format_of_output(masks[keyword]), SaveOptions())
    for label, choices in versions.items():
        outputs[label] = folder / choices.output_name(name, label)
        report = pixeltools.recolor_file(picture.path, outputs[label], **choices.keywords(masks))
        messages = list(report.warnings)
        if report.remarks.dropped_location:
            messages.append("The photo's GPS position is left out of the copy.")
        if not report.changed:
            messages.append(f"Nothing changed in {outputs[label].name}.")
        job.warnings += [message for message in messages if message not in job.warnings]
        job.advance()
    return outputs


def _free_name(picture: ChosenPicture, colorways: Sequence[Colorway], taken: set[str]) -> str:
    """Return the picture's name, with a number if one of its files would replace another's. Those are now taken."""
    path, versions = picture.path, picture.versions(colorways)
    for number in count(1):
        name = path.name if number == 1 else f"{path.stem} ({number}){path.suffix}"
        files = {own.output_name(name, label).casefold() for label, own in versions.items()}
        files |= {file.casefold() for file in picture.choices.mask_names(name).values()}
        if not files & taken:
            break
    taken |= files
    return name


def _as_pixel_file(path: Path, scratch: Path) -> Path:
    """Return the file, or for an SVG a drawing of it."""
    if not is_svg_name(path):
        return path
    drawing = scratch / f"{len(list(scratch.iterdir()))}.png"
    pixeltools.save(load_for_display(path), drawing)
    return drawing
