"""The command that installs an optional dependency."""

import sys

from .quoting import quote_program, quote_word

_DISTRIBUTION = "pixeltools-kit"


def install_hint(extra: str) -> str:
    """Return a pip command for an extra. It names the extra's packages, so it works without the project's folder."""
    packages = " ".join(map(quote_word, _packages_in(extra)))
    return f"{quote_program(sys.executable)} -m pip install {packages}"


def _packages_in(extra: str) -> list[str]:
    from importlib.metadata import PackageNotFoundError, requires  # Slow to import.

    try:
        lines = requires(_DISTRIBUTION) or []
    except PackageNotFoundError:
        lines = []
    packages = [
        line.partition(";")[0].strip() for line in lines if f'extra == "{extra}"' in line.replace("'", '"')
    ]
    return packages or [f".[{extra}]"]
