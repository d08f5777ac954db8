"""The games. Everything here is pure: no database, no clock and no global random."""
