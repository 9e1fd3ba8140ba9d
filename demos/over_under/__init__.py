"""Over/Under: the higher card wins."""
