"""Making an invitation, which can come with a character."""
