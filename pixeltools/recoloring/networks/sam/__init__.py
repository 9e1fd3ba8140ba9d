"""SAM 2.1 with the tiny Hiera encoder, run in numpy (Ravi et al., "SAM 2", 2024). docs/models.md describes its use."""
