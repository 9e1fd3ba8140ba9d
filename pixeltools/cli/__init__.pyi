from . import parsing as parsing
from .replacing import (
    add_force as add_force,
    check_named_output as check_named_output,
    check_replaceable as check_replaceable,
)
from .terminal import (
    progress_bar as progress_bar,
    report as report,
    say as say,
    warn as warn,
)
from .workers import process_pool as process_pool
