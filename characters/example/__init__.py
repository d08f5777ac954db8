"""The Road to Biret: a campaign to look around in, after the scenario in the Energion chapter."""

from characters.example.story import load

__all__ = ["load"]
