"""The skin network, run in numpy. `training/` makes its weights, and docs/models.md describes it."""
