"""What the help page says."""

RULES = (
    "Turn up two cards. They match if they have the same rank and colour (hearts with diamonds, spades with clubs), "
    "or are the two jokers; in your own deck, if they are partners. A match wins both cards and another go. "
    "Otherwise press Turn over, and the next player goes. Most cards wins."
)
KEYS: tuple[tuple[str, str], ...] = (
    ("Arrows, Space", "Choose and turn a card"),
    ("T", "Turn over"),
    ("H", "With one card up, show its match; three each"),
    ("Ctrl+R, Ctrl+N", "Restart, new game"),
    ("Ctrl+Z", "Undo a restart"),
)
