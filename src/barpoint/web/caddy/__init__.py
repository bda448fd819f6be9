"""Caddy, which `barpoint serve --domain` runs in front of the server for HTTPS."""
