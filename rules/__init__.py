"""The games, which are pure: no Django, database, clock or global random. `reference` serves their pages."""
