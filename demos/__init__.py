"""Games made with pixeltools and procedural."""
