"""Awards and treasure, and spending them on skills and gear."""
