"""What all of the site's forms share. A form parses and explains; an operation writes."""
