"""Notes, and the timeline that sets them among all else that happened."""
