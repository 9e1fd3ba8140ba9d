"""Unpacking a zip that was dropped on the page."""

import zipfile
import zlib
from pathlib import Path

from demos.studio.workspace import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, Workspace, is_hidden
from pixeltools import PixeltoolsError


def unpack_zip(path: Path, workspace: Workspace) -> list[Path]:
    """Unpack a zip as an upload of its own. An entry gives no more bytes than it declares, and a link only its text."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [one for one in archive.infolist() if not one.is_dir() and not is_hidden(one.filename)]
            room = max(min(MAX_UPLOAD_BYTES, workspace.room()), 0)
            if len(entries) > MAX_UPLOAD_FILES or sum(one.file_size for one in entries) > room:
                raise PixeltoolsError(
                    f"{path.name} unpacks to over {room // 10**6} MB or {MAX_UPLOAD_FILES:,} files. "
                    "Unpack it yourself, and start the studio with its folder."
                )
            if any(one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in entries):
                raise zipfile.BadZipFile  # The others are unpacked in memory, without a limit.
            folder, files = workspace.new_upload(), []
            for entry in entries:
                with archive.open(entry) as content:
                    files.append(workspace.store(folder, entry.filename.removeprefix("./"), content))
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        raise PixeltoolsError(
            f"{path.name} is damaged, has a password, or is packed in a rare way. Unpack it, and drop its folder."
        ) from None
