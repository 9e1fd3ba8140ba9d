"""What the figures hold. Each prop stands upright with the hand at the origin, and may rise to about −380."""
