"""How sh and PowerShell read a command's arguments: the real shells, and a cautious model of PowerShell."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

_SINGLE, _DOUBLE = "'\u2018\u2019\u201a\u201b", '"\u201c\u201d\u201e'
_POWERSHELL_WORD = re.compile(
    rf"""(?: (?P<bare>(?!-[^-\s]\S*[.:])[\w./:=+-]+)
           | '(?P<single>(?:[^{_SINGLE}]|[{_SINGLE}]{{2}})*)'
           | "(?P<double>[^{_DOUBLE}$`]*)"
         )(?:\ +|\Z)""",
    re.VERBOSE,
)


def modelled_powershell_words(line):
    """The arguments, or None unless each is spelt so that every version of PowerShell takes it as text."""
    words, at = [], 0
    while at < len(line) and line[at] != "#":
        if not (found := _POWERSHELL_WORD.match(line, at)):
            return None
        word = found[found.lastgroup]
        words.append(re.sub(f"[{_SINGLE}](.)", r"\1", word) if found.lastgroup == "single" else word)
        at = found.end()
    return words


def write_echo(path):
    """Make a program that prints its arguments as `run_lines` expects them."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("#!/bin/sh\nfor word; do printf '%s\\037' \"$word\"; done; printf '\\036\\n'\n")
    Path(path).chmod(0o755)


def run_lines(shell, lines):
    """Run each line in the working directory, and return the arguments that each echo program was given."""
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    Path("lines.ps1").write_text("\n".join(lines) + "\n", encoding="utf-8")
    flags = ["-NoProfile", "-NonInteractive", "-File"] if shell == "pwsh" else []
    offline = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run([shell, *flags, "lines.ps1"], capture_output=True, env=offline, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return [call.split("\x1f")[:-1] for call in done.stdout.decode().split("\x1e\n")[:-1]]


def words_in(shell, lines):
    """What a program receives, if each of the lines follows its name."""
    write_echo("echo-words")
    return run_lines(shell, [f"./echo-words {line}" for line in lines])
