"""Drills: positions that come back until a player knows them."""
