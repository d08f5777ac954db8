"""Editing one character."""
