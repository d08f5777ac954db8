"""The sheet and the home page, which put the features' panels together."""
