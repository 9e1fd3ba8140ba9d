"""Cards, decks, themes, and the art on them."""
