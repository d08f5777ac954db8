"""A coat of arms for each character who has no portrait."""
