"""What someone has typed into a sheet and not yet saved."""
