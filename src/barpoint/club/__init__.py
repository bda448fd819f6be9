"""The use cases of a running club."""
