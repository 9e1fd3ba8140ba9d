"""The user's pictures on cards: loading, finding faces, and cropping."""
