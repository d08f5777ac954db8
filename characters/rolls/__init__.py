"""Rolls from a sheet, and the campaign's log of them."""
