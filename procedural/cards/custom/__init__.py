"""Decks from a folder of pictures or a spreadsheet."""
