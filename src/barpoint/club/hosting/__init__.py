"""What looks after the club for its host: the daily backups, and the facts on the host's page."""
