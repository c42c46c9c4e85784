"""Games as they are stored: who may do what, the one write path, and reading."""
