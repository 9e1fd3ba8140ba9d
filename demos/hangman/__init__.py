"""Hangman: guess the word a letter at a time."""
