"""How much memory this process could have at most. Every doubt counts as room."""

import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def room(root: Path = Path("/")) -> float:
    """In bytes. It is infinite on macOS and Windows, whose swap files grow on demand."""
    if sys.platform != "linux":
        return math.inf
    system = _table(root / "proc/meminfo")
    swap = system.get("SwapFree", math.inf)
    # What the process holds may be free for it to use again.
    held = _table(root / "proc/self/status").get("VmRSS", 0)
    free = min([system.get("MemAvailable", math.inf) + swap, *_room_in_groups(root, swap)])
    return min([free + held, *_process_limits()])


def _process_limits() -> Iterator[int]:
    if sys.platform == "linux":
        import resource

        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            if (limit := resource.getrlimit(kind)[0]) > 0:
                yield limit


def _room_in_groups(root: Path, swap: float) -> Iterator[float]:
    """For the process's control group, and each one above it. Cached files give way, so they do not count."""
    mount = root / "sys/fs/cgroup"
    for controllers, name in re.findall(r"^\d+:([^:]*):/(.*)$", _text(root / "proc/self/cgroup"), re.M):
        group = PurePosixPath(name)
        if ".." in group.parts:  # It lies outside of what this container sees.
            continue
        for level in (group, *group.parents):
            if not controllers:
                yield _room_in_version_2(mount / level, swap)
            elif "memory" in controllers.split(","):
                yield _room_in_version_1(mount / "memory" / level, swap)


def _room_in_version_2(group: Path, swap: float) -> float:
    limit = _limit(group / "memory.max") + min(swap, _limit(group / "memory.swap.max"))
    return limit - _table(group / "memory.stat").get("anon", 0)


def _room_in_version_1(group: Path, swap: float) -> float:
    limit = min(_limit(group / "memory.limit_in_bytes") + swap, _limit(group / "memory.memsw.limit_in_bytes"))
    return limit - _table(group / "memory.stat").get("total_rss", 0)


def _limit(file: Path) -> float:
    text = _text(file).strip()
    return int(text) if text.isdecimal() else math.inf


def _table(file: Path) -> dict[str, float]:
    """Lines such as `anon 4096` or `SwapFree: 4 kB`, in bytes."""
    rows = re.findall(r"^(\w+):?\s+(\d+)( kB)?$", _text(file), re.M)
    return {name: int(number) * (1024 if unit else 1) for name, number, unit in rows}


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace")
    except OSError:
        return ""
