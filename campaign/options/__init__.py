"""Starting a campaign, its settings and its house rules."""
