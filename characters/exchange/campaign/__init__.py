"""A whole campaign as one file of JSON Lines, written and read a row at a time."""
