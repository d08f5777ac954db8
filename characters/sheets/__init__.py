"""Reading and editing one character."""
