"""Who is in a campaign, and the invitations that bring them."""
