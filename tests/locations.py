"""Where the tests find the project's files."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
"""A file of each stored format, as each release wrote it."""
