"""One character, on the way between a file and a campaign."""
