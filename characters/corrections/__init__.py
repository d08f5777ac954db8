"""Putting the past right: a hit as it should have been, and one character's later history played again."""
