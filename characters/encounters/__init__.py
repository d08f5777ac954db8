"""Fights: who is in one, whose turn it is, and what the GM does from its screen."""
