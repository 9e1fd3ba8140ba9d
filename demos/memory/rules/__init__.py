"""The rules, the players and their strategy. Nothing here knows of a window or a file."""
