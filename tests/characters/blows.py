"""Hits on Ranil under the Body Eclectic, and the dice that decide them."""

from rules.actions import DamageType, Hit

SPEAR = Hit(38, "Spear", DamageType.PENETRATING, penetration=2)
INJURED = {"injury": [1, 3], "injury_percent": [50], "injury_save": [1, 1], "knockout_save": [1, 1]}
DEADLY = Hit(60, "Axe", DamageType.PENETRATING, penetration=3)
DOOMED = {"injury": [1, 1], "injury_percent": [50], "permanent_percent": [50], "deadly_percent": [50]}
