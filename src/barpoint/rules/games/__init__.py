"""The games, one module each. `rules/variants.py` lists them."""
