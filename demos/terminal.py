"""Asking questions in a terminal, or of a pipe."""

import getpass
import sys


def ask(question: str, *, secret: bool = False) -> str:
    """Print a question and return the answer. Raise `EOFError` at the end of the input."""
    if secret and sys.stdin.isatty():
        return getpass.getpass(f"{question} ").strip()
    print(question, end=" " if sys.stdin.isatty() else "\n", flush=True)
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    return text.replace("\ufeff", "").strip()
