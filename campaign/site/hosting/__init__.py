"""What it takes to run the site for other people: its settings, the proxy before it, its logs and its processes."""
