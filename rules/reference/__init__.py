"""The public rules reference. This is the only part of `rules` that knows of Django."""
