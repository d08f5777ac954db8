"""Scuffle, a tiny game that is added to the site just as docs/architecture.md says, and only for a test."""
