"""A campaign's species."""
