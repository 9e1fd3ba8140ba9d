"""The live dot sketch."""
