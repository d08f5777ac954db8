"""Energion, by Henry Neufeld: who a character is, and one pool of Damage Points."""
