"""Where the faces and heads in a photo are."""
