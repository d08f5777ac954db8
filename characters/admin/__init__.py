"""The GM's medical record. Its rows are read-only: every change goes through the ledger."""

from characters.admin import campaigns, characters, injuries

__all__ = ["campaigns", "characters", "injuries"]
