"""The art that is drawn by code: number cards, courts, aces, backs and sets."""
