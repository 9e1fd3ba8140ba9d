"""The user's own people on the courts and jokers: who sits where, and how each photo is framed."""
