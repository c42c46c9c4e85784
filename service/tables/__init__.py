"""Games as they are stored: who may do what, the one command handler, and reading."""
