"""The command that adds an optional dependency, for the way in which pixeltools was installed."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

_DISTRIBUTION = "pixeltools-kit"


def install_hint(extra: str) -> str:
    """It names the extra's own packages, so it works without the project's folder."""
    prefix, packages = Path(sys.prefix), _packages(extra)
    if (prefix / "pipx_metadata.json").exists():
        words = ["pipx", "inject", prefix.name, *packages]
    elif (prefix / "uv-receipt.toml").exists() or (find_spec("pip") is None and _made_by_uv(prefix)):
        words = ["uv", "pip", "install", "--python", sys.executable, *packages]
    else:
        words = [sys.executable, "-m", "pip", "install", *packages]
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if set(word) & set("<>, ") else word for word in words)
    return shlex.join(words)


def _packages(extra: str) -> list[str]:
    from importlib.metadata import PackageNotFoundError, requires

    try:
        lines = requires(_DISTRIBUTION) or []
    except PackageNotFoundError:
        lines = []
    own = [
        line.partition(";")[0].strip() for line in lines if f'extra == "{extra}"' in line.replace("'", '"')
    ]
    return own or [f".[{extra}]"]


def _made_by_uv(prefix: Path) -> bool:
    settings = prefix / "pyvenv.cfg"
    return settings.is_file() and b"\nuv = " in settings.read_bytes()
