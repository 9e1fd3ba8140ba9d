"""What the help page says."""

RULES = (
    "Turn up two cards. If they belong together, you win both and go again. "
    "Otherwise press Turn over, and the next player goes. Most cards wins. "
    "Playing cards match by rank and colour (hearts with diamonds, spades with clubs), and the two jokers match."
)
KEYS: tuple[tuple[str, str], ...] = (
    ("Arrows, Space", "Choose and turn a card"),
    ("T", "Turn over"),
    ("H", "With one card up, show its match; three each"),
    ("Ctrl+R, Ctrl+N", "Restart, new game"),
    ("Ctrl+Z", "Undo a restart"),
)
