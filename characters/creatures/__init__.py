"""The library's creatures: characters that are patterns to copy from, and are not on the roster."""
