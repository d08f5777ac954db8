"""The site, its accounts, and what a campaign is."""
