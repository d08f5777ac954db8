"""The character file: its keys, their bounds, and reading it."""
