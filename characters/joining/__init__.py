"""Between a player and the GM: approving a new character, and the changes that are proposed to it afterwards."""
