"""Ways in that need no password: an OpenID Connect provider, and the host's one-time link."""
