"""A court figure's head, face, hair and arms."""
