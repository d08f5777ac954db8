"""Wounds and game time, all written through the ledger."""
