"""Passing game time, and the whole of the ledger."""
