"""One form for each thing that can be done to a character's health."""
