"""Making characters: rolled, designed or typed in."""
