"""Counters, effects, what a skill or item can do, and handing things on."""
