"""The Body Eclectic, by Jerry Stratton: what happens to a body."""
