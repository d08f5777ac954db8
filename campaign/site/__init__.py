"""What makes a website of it: settings, addresses, the server, middleware, errors, backups and jobs."""
