"""Barpoint's own neural nets, and the search above them. They need numpy alone, so import them only in a worker."""
