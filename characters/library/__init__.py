"""A campaign's skills, items, powers, effects and kits: its pages, and keeping copies up with their entries."""
