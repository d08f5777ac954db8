"""Logging in, passwords, and what the owner of the site does for other accounts."""
