"""What is done to one character's health, and what is forecast for it."""
