"""The character file."""
