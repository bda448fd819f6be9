"""Rollouts: asking for them, running them and following them."""
