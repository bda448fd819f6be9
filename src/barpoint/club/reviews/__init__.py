"""Reviews of whole matches: asking for them, running them and showing them."""
