"""The club's own name, headline, colour and logo."""
