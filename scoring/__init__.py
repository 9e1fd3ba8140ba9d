"""Scores recolouring on labelled photos. See docs/method.md."""
