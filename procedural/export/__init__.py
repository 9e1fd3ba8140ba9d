"""One module an export format. Each takes any Deck."""
