"""Seasons and leagues."""
