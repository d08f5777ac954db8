"""An encounter before it starts: who is in it, on which side, and how it begins."""
