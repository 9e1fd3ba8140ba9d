"""The two small networks, run in numpy. `training/` makes their weights, and docs/models.md describes them."""
