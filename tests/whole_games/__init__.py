"""Whole games in a real browser at real speed, played by a scripted person over a slow connection."""
