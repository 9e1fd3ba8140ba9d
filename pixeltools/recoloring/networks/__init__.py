"""The two networks, run in numpy. docs/models.md describes them."""
