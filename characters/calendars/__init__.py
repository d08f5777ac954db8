"""Choosing a campaign's calendar, and what that does to everyone's age."""
