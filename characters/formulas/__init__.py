"""A GM's own stats and figures, and the box in which any formula is typed."""
