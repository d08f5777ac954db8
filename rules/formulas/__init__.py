"""One language for dice, chances, damage, effects and a GM's own figures. It is the rulebook's own notation."""
