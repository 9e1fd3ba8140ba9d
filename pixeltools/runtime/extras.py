"""The command that installs an optional dependency."""

import shlex
import sys

_DISTRIBUTION = "pixeltools-kit"


def install_hint(extra: str) -> str:
    """Return a pip command for an extra. It names the extra's packages, so it works without the project's folder."""
    words = [sys.executable, "-m", "pip", "install", *_packages_in(extra)]
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set("<>, ") else word for word in words)
    return shlex.join(words)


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
