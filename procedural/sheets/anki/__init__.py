"""Anki's text exports, of notes or of cards."""
