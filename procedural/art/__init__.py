"""What pictures are decorated with: ornaments, patterns, and a sample scene."""
