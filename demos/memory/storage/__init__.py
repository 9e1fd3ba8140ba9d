"""What the game keeps between launches."""
