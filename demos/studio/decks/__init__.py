"""The deck page, with its layout editor and its downloads."""
