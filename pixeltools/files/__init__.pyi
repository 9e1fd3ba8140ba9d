from .change_detection import FileSignatures as FileSignatures, signatures_of as signatures_of
from .document import Document as Document, Frame as Frame, SaveOptions as SaveOptions, Storage as Storage
from .format_table import (
    GIF as GIF,
    PICTURE_SUFFIXES as PICTURE_SUFFIXES,
    READABLE as READABLE,
    WEBP as WEBP,
    WRITABLE as WRITABLE,
    format_of_output as format_of_output,
    output_format as output_format,
)
from .formats.png.chunks import PNG_SIGNATURE as PNG_SIGNATURE, UP_FILTER as UP_FILTER, parse_png as parse_png
from .formats.png.codec import encode_png as encode_png
from .limits import MAX_PIXELS as MAX_PIXELS
from .metadata.profiles import to_srgb as to_srgb
from .palettes.formats import PALETTE_SUFFIXES as PALETTE_SUFFIXES
from .palettes.read_write import read_palette as read_palette
from .paths import (
    SVG_SUFFIXES as SVG_SUFFIXES,
    PathLike as PathLike,
    is_svg_name as is_svg_name,
    is_svg_reference as is_svg_reference,
    without_duplicate_svgs as without_duplicate_svgs,
    without_fragment as without_fragment,
)
from .reading import Embedded as Embedded, open_image as open_image, open_svg as open_svg, svg_ids as svg_ids
from .safety.atomic import check_writable as check_writable, write_file as write_file
from .safety.auditing import READ_EVENT as READ_EVENT, audit_read as audit_read
from .safety.overwriting import (
    check_not_inputs as check_not_inputs,
    file_identity as file_identity,
    is_same_file as is_same_file,
)
from .safety.permissions import (
    PRIVATE_PERMISSIONS as PRIVATE_PERMISSIONS,
    USUAL_FOLDER_PERMISSIONS as USUAL_FOLDER_PERMISSIONS,
    inherit_permissions as inherit_permissions,
    permissions_from as permissions_from,
    restrict_permissions as restrict_permissions,
)
from .safety.temporary_files import (
    claim_temporary as claim_temporary,
    remove_stale_temporaries as remove_stale_temporaries,
    remove_temporary as remove_temporary,
    temporary_name as temporary_name,
)
from .safety.written import (
    FolderRecord as FolderRecord,
    overwrite_refusal as overwrite_refusal,
    record_writes as record_writes,
    written_log_path as written_log_path,
)
from .writing import write_document as write_document, write_image as write_image
