"""An encounter before it starts: who is in it, on which side, and how it begins."""

from characters.encounters.planning.fighters import lineup

__all__ = ["lineup"]
