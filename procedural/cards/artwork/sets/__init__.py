"""Children's decks, drawn by code, which `--cards set:NAME` asks for."""
