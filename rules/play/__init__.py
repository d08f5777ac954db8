"""Rolls at the table: a request and a character go in, and the steps of the roll come out."""
