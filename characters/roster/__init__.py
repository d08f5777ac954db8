"""A campaign's list of characters, and what a GM does to several at once."""
