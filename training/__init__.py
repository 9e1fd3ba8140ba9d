"""Trains the networks in assets/models. See docs/models.md."""
