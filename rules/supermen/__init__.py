"""Men & Supermen, by Jerry Stratton: as much of a character as the Body Eclectic needs."""
