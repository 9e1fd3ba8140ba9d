"""The command line: `main`, and one thin module a command."""
