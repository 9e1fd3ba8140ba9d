"""Writing decks out. The formats are in `formats`; the modules here are what they share."""
